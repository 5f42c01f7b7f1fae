//! The bounded engine against a plain loop with a byte for each cell.

use gameolife::{Point, Rule, Shape, World, read_pattern};

use crate::timing::{best_of, on_threads};

const SIDE: usize = 4096;

/// One generation of a board that has a dead border one cell wide.
fn plain_step(cells: &[u8]) -> Vec<u8> {
    let stride = SIDE + 2;
    let mut next = vec![0; cells.len()];
    for y in 1..=SIDE {
        for x in 1..=SIDE {
            let mut neighbours = 0;
            for (dx, dy) in [
                (0, 0),
                (1, 0),
                (2, 0),
                (0, 1),
                (2, 1),
                (0, 2),
                (1, 2),
                (2, 2),
            ] {
                neighbours += cells[(y + dy - 1) * stride + x + dx - 1];
            }
            next[y * stride + x] =
                u8::from(neighbours == 3 || neighbours == 2 && cells[y * stride + x] == 1);
        }
    }
    next
}

pub fn report() {
    let shape = Shape::rectangle(SIDE as u64, SIDE as u64).expect("within the limits");
    let soup = World::random(shape, Rule::LIFE, 1, 0.5);
    let around = -(SIDE as i64) / 2 - 1..SIDE as i64 / 2 + 1;
    let bytes: Vec<u8> = around
        .clone()
        .flat_map(|y| around.clone().map(move |x| Point::new(x, y)))
        .map(|cell| u8::from(soup.is_alive(cell)))
        .collect();
    let population: u64 = plain_step(&bytes).into_iter().map(u64::from).sum();
    assert_eq!(population, soup.next_generation().population());

    let baseline = (SIDE * SIDE) as f64 / best_of(3, || plain_step(&bytes));
    let row = |name: &str, rate: f64| {
        println!("{name:<58} {:>16.2} {:>10.0}", rate / 1e9, rate / baseline)
    };
    println!(
        "{:<58} {:>16} {:>10}",
        "a soup on one thread, unless it says otherwise", "10^9 cells a s", "x baseline"
    );
    row("4096 x 4096, byte per cell (baseline)", baseline);
    row(
        "4096 x 4096, next_generation",
        (SIDE * SIDE) as f64 / best_of(50, || soup.next_generation()),
    );
    row(
        "4096 x 4096, next_generation_parallel",
        (SIDE * SIDE) as f64 / best_of(50, || soup.next_generation_parallel()),
    );
    row(
        "4096 x 4096, watching for a loop",
        (SIDE * SIDE * 1000) as f64 / on_threads(1, || best_of(5, || soup.find_ending(1000))),
    );
    for (rule, threads) in [
        ("B3/S23:P4096,4096", 1),
        ("B3/S23:T4096,4096", 1),
        ("B23/S23H:P4096,4096", 1),
        ("B3678/S34678:P4096,4096", 1),
        ("B3/S2-i34q:P4096,4096", 1),
        ("B3/S23:P16384,16384", 1),
        ("B3/S23:P16384,16384", 2),
        ("B3/S23:P150,100", 1),
        ("B3/S23:P150,100", 2),
    ] {
        let header = format!("x = 0, y = 0, rule = {rule}\n!");
        let empty = read_pattern(header.as_bytes()).expect("a rule").pattern;
        let soup = World::random(empty.shape().expect("a board"), empty.rule(), 1, 0.5);
        row(
            &format!(
                "{rule}, 1,000 generations{}",
                if threads > 1 { ", two threads" } else { "" }
            ),
            rate(&soup, threads),
        );
    }

    let largest = Shape::rectangle(16_384, 16_384).expect("within the limits");
    let mut gliders = World::new(largest, Rule::LIFE);
    for (index, (x, y)) in
        (0..5).flat_map(|index| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|cell| (index, cell)))
    {
        gliders.set(
            Point::new(3000 * index - 7000 + x, 2500 * index - 6000 + y),
            true,
        );
    }
    row("five gliders on 16,384 x 16,384", rate(&gliders, 1));
    row(
        "Randomize on 16,384 x 16,384",
        cell_count(largest) as f64 / best_of(3, || World::random(largest, Rule::LIFE, 1, 0.5)),
    );
}

/// Cell updates a second over the first thousand generations.
fn rate(world: &World, threads: usize) -> f64 {
    let cells = cell_count(world.shape());
    1000.0 * cells as f64
        / on_threads(threads, || {
            best_of(if cells > 1 << 24 { 2 } else { 5 }, || {
                world.clone().advance(1000)
            })
        })
}

fn cell_count(rectangle: Shape) -> u64 {
    u64::from(rectangle.width()) * u64::from(rectangle.height())
}
