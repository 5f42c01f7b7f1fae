//! The unbounded plane.

use super::commands::*;
use super::{Story, tell};
use crate::engine::Board;
use crate::formats::read_pattern;
use crate::game::{Speed, Tool};
use crate::model::{self, Shape, Turn as Turning};

const GUN: &[u8] = include_bytes!("../../../core/assets/patterns/gosper-glider-gun.rle");

fn on_plane(file: &[u8]) -> Story {
    Story::on(Board::of(&read_pattern(file).unwrap().pattern))
}

#[test]
fn cells_are_drawn_selected_and_turned_a_long_way_from_the_origin() {
    const FAR: i64 = 1_000_000_000_000_000;
    let mut story = on_plane(format!("#CXRLE Pos={FAR},-{FAR}\nx = 1, y = 1\no!").as_bytes());
    story.drag(&[(FAR + 1, -FAR), (FAR + 2, -FAR)]);
    assert_eq!(story.cells(), [0, 1, 2].map(|x| (FAR + x, -FAR)));
    tell!(
        story,
        SetTool(Tool::Select),
        SelectAll,
        Turn(Turning::Clockwise),
        Nudge(model::Point::new(1, 0)),
        Step,
    );
    assert_eq!(story.cells(), [1, 2, 3].map(|x| (FAR + x, -FAR)));
    tell!(story, Undo, Undo, Undo, Undo);
    assert_eq!(story.cells(), [(FAR, -FAR)]);
}

#[test]
fn the_speed_goes_on_into_leaps_which_can_be_rewound() {
    let mut story = on_plane(GUN);
    story.tell((0..99).map(|_| ChangeSpeed(1)));
    assert_eq!(story.status().speed.to_string(), "steps of 2^48");
    tell!(story, StartStop);
    story.wait(60.0, |game| game.status().generation >= 3 << 48);
    tell!(story, StartStop);
    assert!(!story.status().running && story.status().generation == 3 << 48);
    tell!(story, FitBoard, GoTo(30_000_000_000));
    story.finish_seek();
    assert_eq!(story.status().population, 36 + 5_000_000_000);
    tell!(story, SelectAll, Copy);
    let copied = story.clipboard.clone();
    tell!(
        story,
        Paste(copied),
        Press(story.pixel((-(1 << 48), 1 << 40))),
        Release,
    );
    assert_eq!(story.status().population, 2 * (36 + 5_000_000_000));
}

#[test]
fn a_board_goes_to_the_plane_and_back() {
    let mut story = Story::with("bo$2bo$3o!", Shape::MEDIUM);
    let start = story.cells();
    tell!(story, SetSpeed(Speed::FlatOut), Resize(None), GoTo(400));
    story.finish_seek();
    assert!(matches!(story.status().speed, Speed::Leap(_)));
    tell!(story, Resize(Shape::rectangle(300, 300).ok()));
    assert_eq!(
        story.cells(),
        start
            .iter()
            .map(|(x, y)| (x + 100, y + 100))
            .collect::<Vec<_>>()
    );
    tell!(story, Undo, Resize(Some(Shape::MEDIUM)));
    assert!(story.notice().contains("5 cells did not fit"));
    tell!(
        story,
        SetRule("R1,C3,M0,S2..3,B0..3,NM".parse().unwrap()),
        Resize(None)
    );
    assert!(story.notice().contains("B0") && story.status().space.shape().is_some());
}

#[test]
fn randomize_fills_the_view_or_the_selection() {
    let mut story = on_plane(b"o!");
    tell!(story, Randomize);
    assert_eq!(story.pattern().bounds(), Some(story.camera().visible()));
    tell!(story, Reset, SetTool(Tool::Select));
    story.drag(&[(0, 0), (19, 9)]);
    tell!(story, Randomize);
    assert_eq!(
        story.pattern().bounds(),
        Some(model::Rect::at(model::Point::new(0, 0), 20, 10))
    );
    story.tell([Zoom(0.5, None); 200]);
    tell!(story, Deselect, Randomize);
    assert_eq!(story.pattern().bounds().unwrap().width(), 2048);
}
