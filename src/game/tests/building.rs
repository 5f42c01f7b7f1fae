//! Building with pastes and selections.

use super::commands::*;
use super::{Story, tell};
use crate::formats::read_pattern;
use crate::game::{EditCommand, PasteMode, Tool};
use crate::model::{self, RuleChoice, Shape};

const GLIDER: &str = "bo$2bo$3o!";

fn paste(rle: &str) -> EditCommand {
    Paste(Box::new(read_pattern(rle.as_bytes()).unwrap().pattern))
}

/// With its top left corner at the origin.
fn story_of(cells: &str) -> Story {
    let mut story = Story::with("!", Shape::MEDIUM);
    tell!(story, paste(&placed(cells)), PasteInPlace);
    story
}

fn placed(cells: &str) -> String {
    format!("#CXRLE Pos=0,0\nx = 0, y = 0\n{cells}")
}

impl Story {
    fn select_between(&mut self, from: (i64, i64), to: (i64, i64)) {
        tell!(self, SetTool(Tool::Select), Deselect);
        self.drag(&[from, to]);
    }
}

#[test]
fn each_paste_mode_leaves_its_own_cells() {
    for (mode, expected) in [
        (PasteMode::Or, vec![0, 1, 3, 5]),
        (PasteMode::Copy, vec![0, 3, 5]),
        (PasteMode::Xor, vec![1, 3, 5]),
        (PasteMode::And, vec![0, 5]),
    ] {
        let mut story = story_of("2o3bo!");
        tell!(
            story,
            SetPasteMode(mode),
            paste(&placed("o2bo!")),
            PasteInPlace
        );
        assert_eq!(
            story.cells(),
            Vec::from_iter(expected.into_iter().map(|x| (x, 0))),
            "{mode:?}"
        );
    }
}

#[test]
fn a_paste_is_turned_as_the_last_one_was() {
    let mut story = story_of("!");
    tell!(story, paste("3o!"));
    story.tell(vec![Turn(model::Turn::Clockwise); 5]);
    tell!(story, DropPaste, paste("5o!"));
    let area = story.status().floating.unwrap();
    assert_eq!((area.width(), area.height()), (1, 5));
}

#[test]
fn a_floating_glider_goes_through_its_phases_both_ways() {
    let after = |commands: Vec<EditCommand>, steps: usize| {
        let mut story = story_of("!");
        tell!(story, paste(GLIDER));
        story.tell(commands);
        story.click((0, 0));
        story.tell(vec![Step; steps]);
        story.cells()
    };
    assert_eq!(after(vec![Advance; 3], 0), after(vec![], 3));
    assert_eq!(after(vec![RewindPaste; 6], 6), after(vec![], 0));
    assert_eq!(
        after(vec![Advance, Advance, RewindPaste], 0),
        after(vec![], 1)
    );

    let mut story = story_of("!");
    tell!(story, paste("4o!"), RewindPaste);
    assert!(story.notice().contains("does not repeat"));
}

#[test]
fn the_selection_or_all_else_goes_on_while_the_generation_stays() {
    let mut story = story_of("3o7b3o!");
    story.select_between((0, 0), (2, 0));
    tell!(story, Advance);
    assert_eq!(
        story.cells(),
        [(1, -1), (1, 0), (10, 0), (11, 0), (12, 0), (1, 1)]
    );
    tell!(story, AdvanceOutside);
    assert_eq!(
        story.cells(),
        [(1, -1), (11, -1), (1, 0), (11, 0), (1, 1), (11, 1)]
    );
    assert_eq!(story.status().generation, 0);
}

#[test]
fn a_selection_is_shrunk_inverted_and_kept_alone() {
    let mut story = story_of("obo7bo!");
    story.select_between((-3, -3), (5, 4));
    tell!(story, ShrinkSelection, InvertSelection);
    assert_eq!(story.cells(), [(1, 0), (10, 0)]);
    tell!(story, ClearOutside);
    assert_eq!(story.cells(), [(1, 0)]);
    tell!(story, Undo, Undo);
    assert_eq!(story.cells(), [(0, 0), (2, 0), (10, 0)]);
}

#[test]
fn one_seed_is_tried_under_several_rules() {
    let mut story = story_of("b2o$2o$bo!");
    let seed = story.cells();
    for (rule, population) in [("B3/S23", 6), ("B36/S23", 6), ("B2/S", 3)] {
        let choice = RuleChoice {
            rule: rule.parse().unwrap(),
            space: None,
        };
        tell!(story, Step, Step, SetRule(choice), GoToStart);
        story.finish_seek();
        assert_eq!(story.cells(), seed);
        tell!(story, Step);
        assert_eq!(story.status().population, population, "{rule}");
    }
}
