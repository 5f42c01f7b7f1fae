use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::check::{LoopCheck, Verdict};
use super::{EndWatch, LoopDetector, Pacing};
use crate::engine::{Board, World};
use crate::model::{Point, Rect, Rule, Shape};

#[test]
fn the_slots_find_the_exact_period_before_the_third_lap_ends() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let chance = (0..2000).map(|_| (random.random_range(0..3000), random.random_range(1..600)));
    let edges = [
        (0, 1),
        (1, 1),
        (0, 2),
        (1, 32_768),
        (65_537, 32_769),
        (0, 65_536),
        (65_537, 65_536),
        (3, 200_001),
    ];
    for (start, period) in chance.chain(edges) {
        let mut detector = LoopDetector::new();
        let value = |time: u64| {
            if time < start {
                time
            } else {
                start + (time - start) % period
            }
        };
        let found =
            (0..start + 3 * period).find_map(|time| Some((time, detector.observe(value(time))?)));
        let (time, reported) =
            found.unwrap_or_else(|| panic!("missed period {period} from {start}"));
        assert!(
            reported == period && time >= start + period,
            "period {period} from {start}"
        );
    }
}

/// The start and period, found by remembering every generation.
fn by_remembering(mut world: World) -> (u64, u64) {
    let mut seen: HashMap<Vec<Point>, u64> = HashMap::new();
    loop {
        if let Some(start) = seen.insert(
            world.to_pattern().live_cells().collect(),
            world.generation(),
        ) {
            return (start, world.generation() - start);
        }
        world = world.next_generation();
    }
}

#[test]
fn loops_are_exact_however_the_board_is_sampled_or_interrupted() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    for seed in 0..24 {
        let (width, height) = [(8, 8), (20, 13), (2100, 18)][seed as usize % 3];
        let mut world = World::new(Shape::rectangle(width, height).unwrap(), Rule::LIFE);
        world.advance(seed * 7);
        world.fill(
            Rect::centred(24, 18),
            crate::engine::Soup { seed, density: 0.4 },
        );
        let (start, period) = by_remembering(world.clone());
        assert_eq!(
            world
                .find_ending(1 << 20)
                .map(|ending| (ending.start, ending.period)),
            Some((start, period))
        );

        let mut board = Board::from(world);
        let mut watch = EndWatch::since(&board);
        while watch.ending().is_none() {
            let pacing = if random.random_ratio(1, 4) {
                Pacing::EveryGeneration
            } else {
                Pacing::Sampled
            };
            watch
                .advance(&mut board, random.random_range(1..100), pacing, &|| true)
                .unwrap();
        }
        assert_eq!(
            watch.ending().map(|ending| (ending.start, ending.period)),
            Some((start, period))
        );
        assert_eq!(
            watch.after_first_lap().unwrap().generation(),
            start + period
        );
    }
}

#[test]
fn under_a_flashing_background_a_loop_is_a_repeat_of_the_true_state() {
    let rule: Rule = "B013/S1".parse().unwrap();
    for seed in 0..60 {
        let world = World::random(Shape::rectangle(4, 3).unwrap(), rule, seed, 0.3);
        let ending = world.find_ending(10_000).unwrap();
        let at =
            |generation| (0..generation).fold(world.clone(), |world, _| world.next_generation());
        assert!((0..4).all(|later| at(ending.start + later) == at(ending.first_repeat() + later)));
        assert!(ending.start == 0 || at(ending.start - 1) != at(ending.first_repeat() - 1));
        assert_eq!(ending.died_out, at(ending.start).population() == 0);
    }
}

#[test]
fn a_match_of_hashes_alone_is_no_loop() {
    let world = World::random(Shape::MEDIUM, Rule::LIFE, 1, 0.5);
    let mut check = LoopCheck::new(&world.into(), 64, &[]);
    let verdict = std::iter::repeat_with(|| check.work(&|| false).unwrap())
        .flatten()
        .next();
    assert!(matches!(verdict, Some(Verdict::FalseAlarm)));
}

#[test]
fn a_fingerprint_depends_on_the_cells_alone() {
    let empty = World::new(Shape::MEDIUM, Rule::LIFE);
    let mut erased = empty.clone();
    erased.set(Point::new(1, 1), true);
    assert_ne!(erased.fingerprint(), empty.fingerprint());
    erased.set(Point::new(1, 1), false);
    assert_eq!(erased.fingerprint(), empty.fingerprint());
}
