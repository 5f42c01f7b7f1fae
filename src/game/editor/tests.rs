//! The editor by itself, on a document and through a camera.

use super::command::{EditError, EditResult};
use super::{EditCommand, EditOutcome, Editor, Tool, Unsuited};
use crate::engine::Board;
use crate::formats::read_pattern;
use crate::game::document::Document;
use crate::model::{Lattice, Notes, Point, Rule, Shape, Unwatched};
use crate::render::{Camera, DrawnExtent, Pixel};

struct Desk {
    editor: Editor,
    document: Document,
    camera: Camera,
}

impl Desk {
    fn new() -> Self {
        Self {
            editor: Editor::default(),
            document: Document::new(Board::empty(Shape::MEDIUM, Rule::LIFE), Notes::default(), 1),
            camera: Camera::framing(DrawnExtent::of_shape(Shape::MEDIUM, Lattice::Square), 10.0),
        }
    }

    fn apply(&mut self, command: EditCommand) -> EditResult {
        self.editor
            .apply(command, &mut self.document, &self.camera, &Unwatched)
    }

    fn at(&self, x: i64, y: i64) -> Pixel {
        self.camera.centre_of(Point::new(x, y))
    }
}

#[test]
fn a_stroke_holds_the_board_until_it_is_released() {
    let mut desk = Desk::new();
    desk.apply(EditCommand::Press(desk.at(0, 0))).unwrap();
    let outcome = desk.apply(EditCommand::PointAt(desk.at(4, 0))).unwrap();
    assert_eq!(outcome, EditOutcome::saying("Drew 5 cells"));
    assert!(desk.editor.holds_cells());
    desk.apply(EditCommand::Release).unwrap();
    assert!(!desk.editor.holds_cells());
    assert_eq!(desk.document.board().population(), 5);
}

#[test]
fn the_pan_tool_asks_for_the_picture_to_move_and_changes_no_cell() {
    let mut desk = Desk::new();
    desk.apply(EditCommand::SetTool(Tool::Pan)).unwrap();
    desk.apply(EditCommand::Press(desk.at(0, 0))).unwrap();
    let outcome = desk.apply(EditCommand::PointAt(desk.at(3, -2))).unwrap();
    assert_eq!(outcome, EditOutcome::Pan(30.0, -20.0));
    assert_eq!(desk.document.revision(), 0);
}

#[test]
fn copying_needs_a_selection_and_hands_back_its_cells() {
    let mut desk = Desk::new();
    desk.apply(EditCommand::Randomize).unwrap();
    assert!(matches!(
        desk.apply(EditCommand::Copy),
        Err(EditError::NothingSelected)
    ));
    desk.apply(EditCommand::SelectAll).unwrap();
    let Ok(EditOutcome::Copied(pattern, _)) = desk.apply(EditCommand::Copy) else {
        panic!("nothing was copied")
    };
    assert!(pattern.cells == desk.document.board().cells());
}

#[test]
fn a_paste_under_another_rule_floats_and_says_why_it_does_not_suit() {
    let mut desk = Desk::new();
    let pattern = read_pattern(b"x = 1, y = 1, rule = B2/S\no!")
        .unwrap()
        .pattern;
    desk.apply(EditCommand::Paste(Box::new(pattern))).unwrap();
    assert!(
        desk.editor
            .floating_paste(desk.document.board(), &desk.camera)
            .is_some()
    );
    assert!(matches!(
        desk.editor.unsuited_paste(),
        Some(Unsuited::OtherRule { .. })
    ));
    desk.apply(EditCommand::DropPaste).unwrap();
    assert!(!desk.editor.is_pasting());
}
