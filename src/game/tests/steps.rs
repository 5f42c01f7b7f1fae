//! Long steps, and finding one's way round what is large.

use super::commands::*;
use super::{Story, tell};
use crate::formats::read_pattern;
use crate::game::Speed;
use crate::model::{Point, Shape};

const GLIDER: &str = "bo$2bo$3o!";

fn on_the_plane(rle: &str) -> Story {
    let mut story = Story::with("!", Shape::MEDIUM);
    tell!(
        story,
        Open(
            Box::new(read_pattern(rle.as_bytes()).unwrap().pattern),
            String::new()
        )
    );
    story
}

#[test]
fn steps_of_any_size_are_run_or_taken_one_by_one() {
    for mut story in [on_the_plane(GLIDER), Story::with("3o!", Shape::MEDIUM)] {
        tell!(story, SetSpeed(Speed::Leap(30)), Leap, Leap);
        story.finish_seek();
        assert_eq!(story.status().generation, 60);
        tell!(story, Start);
        story.pass(1.0);
        let generation = story.status().generation;
        assert!(
            generation > 1000 && generation.is_multiple_of(30),
            "{generation}"
        );
    }
}

#[test]
fn the_step_doubles_by_itself_until_a_speed_is_chosen() {
    let mut story = on_the_plane(GLIDER);
    tell!(story, SetSpeed(Speed::Leap(3)), SpeedUp(true));
    story.pass(3.0);
    assert_eq!(story.status().speed, Speed::Leap(48));
    tell!(story, SetSpeed(Speed::Leap(5)));
    story.pass(3.0);
    assert_eq!(
        (story.status().speed, story.status().speeds_up),
        (Speed::Leap(5), false)
    );
}

#[test]
fn opening_a_pattern_resets_the_step_and_a_restart_keeps_it() {
    let mut story = on_the_plane(GLIDER);
    tell!(story, SetSpeed(Speed::Leap(35_328)));
    let stored = serde_json::to_string(&story.game.saved_view()).unwrap();
    tell!(story, Open(Box::default(), String::new()));
    assert_eq!(
        (story.status().speed, story.status().leap),
        (Speed::PerSecond(10.0), 100)
    );
    story
        .game
        .restore_view(serde_json::from_str(&stored).unwrap());
    assert_eq!(story.status().speed, Speed::Leap(35_328));
}

#[test]
fn a_far_cell_is_brought_to_the_middle_with_a_map_of_the_whole() {
    let mut story = on_the_plane("2o$2o100000$70000b2o$70000b2o!");
    assert!(story.game.overview().is_none());
    let cell = Point::new(30_123, 40_456);
    tell!(story, Inspect(cell));
    let camera = story.camera();
    assert_eq!(
        (camera.cell_at(camera.middle()), camera.zoom()),
        (cell, 8.0)
    );
    assert!(
        story
            .game
            .overview()
            .unwrap()
            .camera
            .visible()
            .contains(cell)
    );
}
