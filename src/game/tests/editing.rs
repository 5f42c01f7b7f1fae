//! Drawing, selecting, pasting and undoing.

use super::commands::*;
use super::{Story, tell};
use crate::engine::Board;
use crate::formats::read_pattern;
use crate::game::{EditCommand, Tool};
use crate::model::{self, Lattice, Rule, Shape, Turn as Turning};

const GLIDER: &str = "bo$2bo$3o!";

fn both_grids() -> [Story; 2] {
    [
        Board::empty(Shape::MEDIUM, Rule::LIFE),
        Board::empty(Shape::hexagon(30).unwrap(), Rule::HEX_LIFE),
    ]
    .map(Story::on)
}

fn paste(rle: &str) -> EditCommand {
    Paste(Box::new(read_pattern(rle.as_bytes()).unwrap().pattern))
}

#[test]
fn three_pointer_events_draw_an_unbroken_line_that_one_undo_removes() {
    for mut story in both_grids() {
        story.drag(&[(2, 5), (21, 5), (10, 5)]);
        assert_eq!(story.cells(), (2..=21).map(|x| (x, 5)).collect::<Vec<_>>());
        story.drag(&[(4, 5), (25, 5)]);
        assert_eq!(
            story.cells(),
            [(2, 5), (3, 5)],
            "a stroke from a live cell erases"
        );
        tell!(story, Undo, Undo);
        assert_eq!(story.cells(), []);
    }
}

#[test]
fn a_stroke_in_any_direction_is_connected_even_while_running() {
    for mut story in both_grids() {
        tell!(story, StartStop);
        for end in [(11, 4), (-3, 13), (12, -7), (-9, -9), (0, -8), (6, -6)] {
            tell!(story, Press(story.pixel((0, 0))));
            story.pass(3.0);
            tell!(story, PointAt(story.pixel(end)));
            let cells = story.cells();
            let lattice = story.status().rule.lattice();
            let touching = |&(x, y): &(i64, i64)| {
                lattice
                    .directions()
                    .filter(|step| cells.contains(&(x + step.x, y + step.y)))
                    .count()
            };
            assert!(
                cells
                    .iter()
                    .all(|cell| touching(cell) >= if [(0, 0), end].contains(cell) { 1 } else { 2 }),
                "{cells:?}"
            );
            assert!(cells.contains(&end));
            tell!(story, Reset, Release, StartStop);
        }
    }
}

#[test]
fn everything_that_changes_the_board_is_undone_and_redone() {
    let mut story = Story::with(GLIDER, Shape::MEDIUM);
    let other = Box::new(
        read_pattern(b"x = 2, y = 1, rule = B2/S:P9,7\n2o!")
            .unwrap()
            .pattern,
    );
    let changes: [&dyn Fn(&mut Story); 13] = [
        &|story| story.click((9, 9)),
        &|story| tell!(story, Step),
        &|story| {
            tell!(story, StartStop);
            story.pass(2.0);
            tell!(story, StartStop);
        },
        &|story| tell!(story, GoTo(3), GoTo(7)),
        &|story| tell!(story, paste(GLIDER), Press(story.pixel((-9, -9))), Release),
        &|story| tell!(story, SelectAll, Nudge(model::Point::new(1, 0))),
        &|story| tell!(story, FillSelection),
        &|story| tell!(story, Resize(Some(Shape::PRESETS[0].1))),
        &|story| tell!(story, SelectAll, Cut),
        &|story| tell!(story, Randomize),
        &|story| tell!(story, SetGrid(Lattice::Hex)),
        &|story| tell!(story, Open(other.clone(), String::new())),
        &|story| tell!(story, Reset),
    ];
    let mut boards = vec![story.pattern()];
    for change in changes {
        change(&mut story);
        assert_ne!(boards.last(), Some(&story.pattern()));
        boards.push(story.pattern());
    }
    for (command, expected) in boards
        .iter()
        .rev()
        .skip(1)
        .map(|board| (Undo, board))
        .chain(boards[1..].iter().map(|board| (Redo, board)))
    {
        tell!(story, command);
        assert_eq!(&story.pattern(), expected);
    }
    assert_eq!(story.status().redo, None);
}

#[test]
fn a_selection_turns_as_it_is_drawn_and_comes_full_circle() {
    for (mut story, turns) in both_grids().into_iter().zip([4, 6]) {
        story.drag(&[(0, 0), (3, 0)]);
        story.click((3, 1));
        let start = story.cells();
        tell!(story, SetTool(Tool::Select));
        story.drag(&[(-3, -2), (3, 1)]);
        tell!(story, Turn(Turning::Clockwise));
        let arm = if turns == 4 { (-1, 3) } else { (3, 3) };
        assert!(
            story.cells().contains(&arm),
            "east turns towards the south: {:?}",
            story.cells()
        );
        story.tell((1..turns).map(|_| Turn(Turning::Clockwise)));
        assert_eq!(story.cells(), start);
        for pair in [
            [Turning::FlipLeftRight; 2],
            [Turning::FlipTopBottom; 2],
            [Turning::Anticlockwise, Turning::Clockwise],
        ] {
            tell!(story, Turn(pair[0]));
            assert_ne!(story.cells(), start);
            tell!(story, Turn(pair[1]));
            assert_eq!(story.cells(), start);
        }
    }
}

#[test]
fn a_moved_selection_leaves_alone_what_it_passes_and_never_falls_off() {
    let mut story = Story::with("2o3bo!", Shape::MEDIUM);
    tell!(story, SetTool(Tool::Select));
    story.drag(&[(-3, 0), (-2, 0)]);
    story.drag(&[(-3, 0), (2, 0), (10, 3), (29, 3)]);
    assert_eq!(story.cells(), [(2, 0), (10, 3), (11, 3)]);
    assert!(story.notice().contains("no room"));
    tell!(story, Undo);
    assert_eq!(story.cells(), [(-3, 0), (-2, 0), (2, 0)]);
}

#[test]
fn a_paste_floats_turns_and_lands_or_is_cancelled() {
    let mut story = Story::with("3o!", Shape::MEDIUM);
    tell!(story, SelectAll, Cut);
    let copied = story.clipboard.clone();
    tell!(
        story,
        Paste(copied.clone()),
        DropPaste,
        Paste(copied),
        Turn(Turning::Clockwise),
        PointAt(story.pixel((5, 19))),
    );
    assert_eq!(story.cells(), []);
    story.click((5, 19));
    assert_eq!(
        (story.cells(), story.status().floating),
        (vec![(5, 17), (5, 18), (5, 19)], None)
    );
}

#[test]
fn a_paste_that_does_not_suit_the_board_can_be_opened_as_it_is() {
    let mut story = Story::with(GLIDER, Shape::MEDIUM);
    tell!(story, paste("70o!"));
    assert!(
        story
            .status()
            .unsuited_paste
            .unwrap()
            .to_string()
            .contains("(70 x 1) does not fit the board (60 x 40)")
    );
    tell!(story, paste("x = 1, y = 1, rule = B36/S23\no!"));
    assert!(
        story
            .status()
            .unsuited_paste
            .unwrap()
            .to_string()
            .contains("B36/S23")
            && story.status().floating.is_some()
    );
    tell!(story, OpenPasted);
    assert_eq!(
        (story.status().rule.to_string(), story.status().population),
        ("B36/S23".to_owned(), 1)
    );
}

#[test]
fn the_keyboard_draws_and_selects() {
    let [mut story, _] = both_grids();
    let right = || MoveCursor(model::Point::new(1, 0));
    tell!(
        story,
        ClickAtCursor,
        right(),
        ClickAtCursor,
        right(),
        ClickAtCursor,
    );
    assert_eq!(story.cells(), [(0, 0), (1, 0), (2, 0)]);
    tell!(
        story,
        SetTool(Tool::Select),
        ClickAtCursor,
        MoveCursor(model::Point::new(-1, 0)),
        ClickAtCursor,
        Delete,
    );
    assert_eq!(story.cells(), [(0, 0)]);
}

#[test]
fn a_nudged_paste_lands_where_it_is_shown() {
    let mut story = Story::with("b!", Shape::MEDIUM);
    let dot = crate::read_pattern(b"o!").unwrap().pattern;
    let pointer = story.pixel((5, 5));
    tell!(
        story,
        PointAt(pointer),
        Paste(Box::new(dot)),
        Nudge(crate::Point::new(2, -1))
    );
    assert_eq!(
        story.status().floating.unwrap().corner(),
        crate::Point::new(7, 4)
    );
    tell!(story, Press(pointer), Release);
    assert_eq!(story.cells(), [(7, 4)]);
}

#[test]
fn holding_the_button_still_banks_no_generations() {
    let mut story = Story::with("3o!", Shape::MEDIUM);
    tell!(story, StartStop);
    story.pass(0.5);
    tell!(story, Press(story.pixel((9, 9))));
    let held_at = story.status().generation;
    story.pass(5.0);
    tell!(story, Release);
    story.pass(0.1);
    assert!((held_at..=held_at + 2).contains(&story.status().generation));
}

#[test]
fn slower_never_speeds_up_nor_faster_slows_down() {
    use crate::game::Speed::PerSecond;
    for (from, notches, to) in [
        (0.01, -1, 0.01),
        (0.01, 1, 0.1),
        (4.0, -1, 3.0),
        (4.0, 1, 5.0),
    ] {
        let mut story = Story::with("3o!", Shape::MEDIUM);
        tell!(story, SetSpeed(PerSecond(from)), ChangeSpeed(notches));
        assert_eq!(story.status().speed, PerSecond(to));
    }
}
