//! The bounded engine against a plain loop with a byte for each cell.

use crate::engine::World;
use crate::model::{Point, Rule, Shape};

use crate::timing::{best_of, on_threads};

const SIDE: usize = 4096;

/// One generation of a board that has a dead border one cell wide.
fn plain_step(cells: &[u8]) -> Vec<u8> {
    let stride = SIDE + 2;
    let mut next = vec![0; cells.len()];
    for y in 1..=SIDE {
        for x in 1..=SIDE {
            let mut neighbours = 0;
            for (dx, dy) in [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)] {
                neighbours += cells[(y + dy - 1) * stride + x + dx - 1];
            }
            next[y * stride + x] = u8::from(neighbours == 3 || neighbours == 2 && cells[y * stride + x] == 1);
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
        .map(|cell| soup.is_alive(cell).into())
        .collect();
    let population: u64 = plain_step(&bytes).into_iter().map(u64::from).sum();
    assert_eq!(population, soup.next_generation().population());

    let baseline = best_of(3, || plain_step(&bytes));
    let thousand = |threads| on_threads(threads, || best_of(3, || soup.clone().advance(1000)) / 1000.0);
    println!("{:<44} {:>16} {:>10}", "4096 x 4096 soup", "10^9 cells a s", "x baseline");
    for (name, seconds) in [
        ("byte per cell (baseline)", baseline),
        ("next_generation", best_of(50, || soup.next_generation())),
        ("next_generation_parallel", best_of(50, || soup.next_generation_parallel())),
        ("advance(1000), one thread", thousand(1)),
        ("advance(1000), two threads", thousand(2)),
        ("watching for a loop, one thread", on_threads(1, || best_of(3, || soup.find_ending(1000)) / 1000.0)),
    ] {
        println!("{name:<44} {:>16.2} {:>10.0}", (SIDE * SIDE) as f64 / seconds / 1e9, baseline / seconds);
    }
}
