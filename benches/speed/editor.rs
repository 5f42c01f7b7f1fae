//! What the user waits for in the window: a frame, and a journey back in time.

use std::time::{Duration, Instant};

use crate::engine::Board;
use crate::game::{Command, Game, Speed};
use crate::model::{Rule, Shape};
use crate::render::Viewport;
use crate::timing::best_of;

fn random_game(shape: Shape, rule: Rule) -> Game {
    let mut game = Game::new(Board::empty(shape, rule), Default::default(), 1);
    game.apply(Command::Randomize);
    game
}

pub fn frames() {
    println!(
        "{:<52} {:>10} {:>16}",
        "a frame at 1920 x 1080, slowest zoom", "ms", "pixels a cell"
    );
    let largest = [
        (Shape::rectangle(16_384, 16_384), Rule::LIFE),
        (Shape::hexagon(8192), Rule::HEX_LIFE),
    ];
    for (shape, rule) in [
        (Ok(Shape::MEDIUM), Rule::LIFE),
        (Ok(Shape::HEX_61), Rule::HEX_LIFE),
    ]
    .into_iter()
    .chain(largest)
    {
        let shape = shape.expect("within the limits");
        let mut game = random_game(shape, rule);
        game.apply(Command::SetViewport(Viewport {
            width: 1920,
            height: 1080,
        }));
        let mut pixels = vec![[0; 4]; 1920 * 1080];
        let zooms = (0..45).map(|_| {
            let seconds = best_of(5, || game.scene().0.paint(&mut pixels));
            let zoom = game.scene().0.camera.pitch()[0];
            game.apply(Command::Zoom(1.25, None));
            (seconds, zoom)
        });
        let (seconds, zoom) = zooms
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("some zooms");
        println!(
            "{:<52} {:>10.1} {zoom:>16.2}",
            format!("soup, {shape}"),
            seconds * 1e3
        );
    }
}

pub fn rewinding() {
    const GENERATIONS: u64 = 1_000_000;
    let mut game = random_game(Shape::PRESETS[4].1, Rule::LIFE);
    let clock = Instant::now();
    let tick = |game: &mut Game| {
        let now = clock.elapsed();
        game.tick(now, &|| clock.elapsed() > now + Duration::from_millis(8));
    };
    [Command::SetSpeed(Speed::FlatOut), Command::StartStop]
        .into_iter()
        .for_each(|command| game.apply(command));
    while game.status().generation < GENERATIONS {
        tick(&mut game);
    }
    let journeys = (0..200).map(|index| {
        best_of(1, || {
            game.apply(Command::GoTo(index * 618_033 % GENERATIONS));
            while game.status().progress.is_some() {
                tick(&mut game);
            }
        })
    });
    println!(
        "slowest of 200 journeys within a million generations of the Huge board: {:.1} ms",
        journeys.fold(0.0, f64::max) * 1e3
    );
}
