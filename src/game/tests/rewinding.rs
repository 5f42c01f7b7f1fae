//! Going back and forth in time.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::commands::*;
use super::{Story, tell};
use crate::engine::Board;
use crate::game::Speed;
use crate::model::{Pattern, Rule, Shape, Unwatched};

/// The reference for every seek: the same board, run straight to that generation.
fn fresh_run(start: &Pattern, generation: u64) -> Pattern {
    let mut board = Board::of(start);
    board
        .advance(generation - start.generation, &Unwatched)
        .unwrap();
    board.to_pattern()
}

#[test]
fn a_step_back_equals_a_fresh_run() {
    let mut story = Story::with(
        include_str!("../../../tests/cases/step-back.rle"),
        Shape::MEDIUM,
    );
    let start = story.pattern();
    tell!(story, GoTo(10), StepBack);
    assert_eq!(story.pattern(), fresh_run(&start, 9));
    story.tell((0..12).map(|_| StepBack));
    assert_eq!(
        (story.pattern(), story.notice()),
        (start, "This is the first generation".to_owned())
    );
}

#[test]
fn any_generation_of_a_long_run_comes_back_exactly_within_the_budget() {
    // The population curve takes up to 64 KiB of it, and cannot be thinned.
    const BUDGET: usize = 150_000;
    let mut story = Story::on(Board::empty(Shape::hexagon(32).unwrap(), Rule::HEX_LIFE));
    story.game.document.set_history_budget(BUDGET);
    tell!(story, Randomize);
    let start = story.pattern();
    tell!(story, SetSpeed(Speed::FlatOut), StartStop);
    story.wait(600.0, |game| game.status().generation > 30_000);
    let end = story.status().generation;
    tell!(story, StepBack);
    story.finish_seek();
    assert_eq!(story.pattern(), fresh_run(&start, end - 1));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for generation in (0..8).map(|_| random.random_range(0..end)) {
        tell!(story, GoTo(generation));
        story.finish_seek();
        assert_eq!(story.pattern(), fresh_run(&start, generation));
        assert!(story.game.document.history_bytes() <= BUDGET);
    }
    let status = story.status();
    assert_eq!(status.span, 0..=end);
    let last = status.curve.points().last().unwrap().0;
    assert!(end - last < status.curve.stride());
}

#[test]
fn an_edit_in_the_past_starts_a_new_future_and_undo_brings_the_old_one_back() {
    let mut story = Story::with("b2o$2o$bo!", Shape::MEDIUM);
    let start = story.pattern();
    tell!(story, GoTo(100), GoTo(40));
    story.drag(&[(-20, 0), (-10, 0)]);
    let edited = story.pattern();
    assert_eq!(story.status().span, 0..=40);
    tell!(story, GoTo(60), GoTo(39));
    assert_eq!(story.pattern(), fresh_run(&start, 39));
    tell!(story, GoTo(50));
    assert_eq!(story.pattern(), fresh_run(&edited, 50));

    tell!(story, GoTo(39), Step);
    assert_eq!(
        (story.pattern(), story.status().span),
        (fresh_run(&start, 40), 0..=40),
        "a step obeys the rule"
    );
    tell!(story, Undo, Undo, Undo);
    assert_eq!(
        (story.pattern(), story.status().span),
        (fresh_run(&start, 40), 0..=100)
    );
}

#[test]
fn the_last_edit_can_be_undone_whatever_the_budget() {
    let mut story = Story::with("3o!", Shape::MEDIUM);
    story.game.document.set_history_budget(1);
    tell!(story, Randomize, Randomize);
    let before = story.pattern();
    tell!(story, Randomize, Undo);
    assert_eq!((story.pattern(), story.status().undo), (before, None));
}

#[test]
fn rewinding_keeps_the_true_start_of_a_loop() {
    let mut story = Story::with("2o$o!", Shape::MEDIUM);
    tell!(story, GoTo(30), GoTo(0));
    assert_eq!(story.status().ending, None);
    tell!(story, GoTo(20), Step, Undo, Step, Step, Step);
    assert_eq!(
        story.status().ending.unwrap().to_string(),
        "Unchanged since generation 1"
    );
}

#[test]
fn a_lamp_restarts_for_ever_in_constant_memory() {
    let mut story = Story::on(Board::empty(Shape::hexagon(2).unwrap(), Rule::HEX_LIFE));
    story.game.set_music_length(Duration::from_millis(100));
    tell!(story, SetSpeed(Speed::PerSecond(30.0)), StartStop,);
    let mut bytes_after = |restarts| {
        story.wait(1e5, |game| game.status().restarts == restarts);
        assert_eq!(story.status().restarts, restarts);
        story.game.document.history_bytes()
    };
    assert!(bytes_after(10).abs_diff(bytes_after(1000)) < 300);
}
