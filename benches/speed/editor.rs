//! What the user waits for in the window: a frame, and a seek back in time.

use std::time::{Duration, Instant};

use gameolife::bench::BenchGame;
use gameolife::{Rule, Shape, World};

use crate::timing::best_of;

const WIDTH: u32 = 1920;
const HEIGHT: u32 = 1080;

fn random_game(shape: Shape, rule: Rule) -> BenchGame {
    let mut game = BenchGame::new(World::new(shape, rule), WIDTH, HEIGHT);
    game.randomize();
    game
}

pub fn frames() {
    println!(
        "{:<52} {:>10} {:>16}",
        "a frame at 1920 x 1080, slowest zoom", "ms", "pixels a cell"
    );
    for (shape, rule, look) in [
        (Shape::rectangle(60, 40), Rule::LIFE, ""),
        (Shape::rectangle(400, 400), Rule::LIFE, ", Glow"),
        (Shape::hexagon(5), Rule::HEX_LIFE, ", Glow"),
        (Shape::hexagon(250), Rule::HEX_LIFE, ", Glow"),
        (Shape::rectangle(16_384, 16_384), Rule::LIFE, ""),
        (Shape::hexagon(8192), Rule::HEX_LIFE, ", Glow"),
    ] {
        let shape = shape.expect("within the limits");
        let mut game = random_game(shape, rule);
        if !look.is_empty() {
            game.glow();
        }
        let mut pixels = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
        let zooms = (0..45).map(|_| {
            let seconds = best_of(5, || game.paint(&mut pixels));
            let zoom = game.paint(&mut pixels);
            game.zoom(1.25);
            (seconds, zoom)
        });
        let (seconds, zoom) = zooms
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("some zooms");
        println!(
            "{:<52} {:>10.1} {zoom:>16.2}",
            format!("soup, {shape}{look}"),
            seconds * 1e3
        );
    }
}

pub fn rewinding() {
    const GENERATIONS: u64 = 1_000_000;
    let mut game = random_game(
        Shape::rectangle(150, 100).expect("within the limits"),
        Rule::LIFE,
    );
    let clock = Instant::now();
    let tick = |game: &mut BenchGame| {
        let now = clock.elapsed();
        game.tick(now, || clock.elapsed() > now + Duration::from_millis(8))
    };
    game.start_flat_out();
    while tick(&mut game) < GENERATIONS {}
    let seeks = (0..200).map(|index| {
        let target = index * 618_033 % GENERATIONS;
        best_of(1, || {
            game.go_to(target);
            while tick(&mut game) != target {}
        })
    });
    println!(
        "slowest of 200 journeys within a million generations of the Huge board: {:.1} ms",
        seeks.fold(0.0, f64::max) * 1e3
    );
}
