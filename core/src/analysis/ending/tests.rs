//! Tests loop detection against a search that remembers every generation.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::check::{LoopCheck, Verdict};
use super::{EndWatch, LoopCheckRate, LoopDetector};
use crate::engine::reference::seeded;
use crate::engine::{Board, Soup, World};
use crate::model::{Point, Rect, Rule, Shape, Unwatched};

/// Whether the detector finds the exact period, and neither too soon nor after the third lap.
fn is_detected(start: u64, period: u64) -> bool {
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
    found.is_some_and(|(time, reported)| reported == period && time >= start + period)
}

#[test]
fn the_slots_find_periods_on_both_sides_of_a_power_of_two() {
    for (start, period) in [
        (0, 1),
        (1, 1),
        (0, 2),
        (1, 32_768),
        (65_537, 32_769),
        (0, 65_536),
        (65_537, 65_536),
        (3, 200_001),
    ] {
        assert!(is_detected(start, period), "period {period} from {start}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_slots_find_any_period(start in 0..3000_u64, period in 1..600_u64) {
        prop_assert!(is_detected(start, period));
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

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn loops_are_exact_however_the_board_is_sampled_or_interrupted(
        (width, height) in select(&[(8, 8), (20, 13), (2100, 18)]),
        (seed, first_generation) in (any::<u64>(), 0..200_u64),
        legs in vec((1..100_u64, select(&[LoopCheckRate::EveryGeneration, LoopCheckRate::Sampled])), 1..20),
    ) {
        let mut world = World::new(Shape::rectangle(width, height).unwrap(), Rule::LIFE);
        world.advance(first_generation);
        world.fill(Rect::centred(24, 18), Soup { seed, density: 0.4 });
        let (start, period) = by_remembering(world.clone());
        let ending = world.find_ending(1 << 20).unwrap();
        prop_assert_eq!((ending.start, ending.period), (start, period));

        let mut board = Board::from(world);
        let mut watch = EndWatch::since(&board);
        for &(generations, check_rate) in legs.iter().cycle() {
            watch.advance(&mut board, generations, check_rate, &|| true).unwrap();
            if watch.ending().is_some() {
                break;
            }
        }
        prop_assert_eq!(watch.ending(), Some(ending));
        let outcome = watch.outcome(&board, u64::MAX);
        prop_assert!(matches!(outcome, Some(super::RunOutcome::Loop(_, end)) if end.generation() == start + period));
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
    let verdict = std::iter::repeat_with(|| check.work(&Unwatched).unwrap())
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
