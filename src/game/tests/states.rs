//! Editing and showing boards of many states.

use super::commands::*;
use super::{Story, tell};
use crate::engine::Board;
use crate::formats::read_own;
use crate::model::{self, Pattern, Point, Rect};

fn read(rle: &str) -> Pattern {
    read_own(rle.as_bytes()).unwrap().pattern
}

/// On a bounded board and on the plane.
fn stories(rule: &str, cells: &str) -> [Story; 2] {
    [":P60,40", ""].map(|board| {
        Story::on(Board::of(&read(&format!(
            "#CXRLE Pos=0,0\nx = 9, y = 9, rule = {rule}{board}\n{cells}"
        ))))
    })
}

impl Story {
    fn states(&self) -> Vec<(i64, i64, u8)> {
        let pattern = self.pattern();
        pattern
            .states()
            .map(|(Point { x, y }, state)| (x, y, state))
            .collect()
    }

    fn click_on(&mut self, x: i64, y: i64) {
        let pixel = self.camera().centre_of(Point::new(x, y));
        tell!(self, Press(pixel), Release);
    }
}

#[test]
fn the_pen_draws_its_state_over_any_other_and_erases_its_own() {
    for mut story in stories("WireWorld", "AB!") {
        tell!(story, SetPen(3));
        for x in [0, 1, 2, 1] {
            story.click_on(x, 0);
        }
        assert_eq!(story.states(), [(0, 0, 3), (2, 0, 3)]);
        tell!(story, SetPen(4), SetPen(0));
        story.click_on(2, 0);
        assert_eq!(story.states(), [(0, 0, 3)]);
        tell!(story, SetPen(3), SetRule("/2/3".parse().unwrap()));
        assert_eq!(story.status().pen, 1);
    }
}

#[test]
fn turning_moving_and_pasting_carry_states_and_overwrite() {
    for mut story in stories("JvN29", "ABpC!") {
        tell!(story, SelectAll, Copy, Deselect);
        let copied = story.clipboard.clone();
        tell!(story, Paste(copied), Turn(model::Turn::FlipLeftRight));
        story.click_on(2, 0);
        assert_eq!(
            story.states(),
            [(0, 0, 1), (1, 0, 27), (2, 0, 2), (3, 0, 1)]
        );
        tell!(story, Undo, SelectAll, Cut, Undo);
        assert_eq!(story.states(), [(0, 0, 1), (1, 0, 2), (2, 0, 27)]);
    }
}

#[test]
fn arrows_turn_with_their_pattern() {
    use model::Turn::{Anticlockwise, Clockwise, FlipLeftRight, FlipTopBottom};
    for turn in [Clockwise, Anticlockwise, FlipLeftRight, FlipTopBottom] {
        // A signal that runs east, and round a corner.
        for mut story in stories("JvN29", "M2IL$3.L!") {
            tell!(story, SelectAll, Turn(turn), GoTo(3));
            let excited = story.states().into_iter().filter(|cell| cell.2 > 12);
            assert_eq!(excited.count(), 1, "{turn:?}");
        }
    }
}

#[test]
fn a_floating_paste_shows_its_states() {
    for mut story in stories("WireWorld", "!") {
        tell!(
            story,
            Paste(Box::new(read("x = 2, y = 1, rule = WireWorld\nAC!")))
        );
        let corner = story.status().floating.unwrap().corner();
        let shading = story.game.scene().0.shading;
        let states = [0, 1].map(|x| shading.tint(corner + Point::new(x, 0)).state);
        assert_eq!(states, [1, 3]);
    }
}

#[test]
fn a_rule_with_fewer_states_says_what_it_clears_and_can_be_undone() {
    for mut story in stories("345/2/4", "AB2C!") {
        tell!(story, SetRule("Life".parse().unwrap()));
        assert!(
            story
                .notice()
                .ends_with("cells from state 2 up are cleared (3 cells)")
        );
        assert_eq!(story.states(), [(0, 0, 1)]);
        tell!(story, Undo);
        assert_eq!(story.states().len(), 4);
    }
    for mut story in stories("LifeHistory", "ABCDE!") {
        tell!(story, SetRule("HighLife".parse().unwrap()));
        assert!(story.notice().contains("the live cells stay"));
        assert_eq!(story.states(), [(0, 0, 1), (2, 0, 1), (4, 0, 1)]);
    }
}

#[test]
fn a_marked_pattern_is_pasted_into_life_as_its_live_cells_or_opened_as_it_is() {
    for mut story in stories("Life", "o!") {
        let marked = read("x = 3, y = 1, rule = LifeHistory\nCBE!");
        tell!(story, Paste(Box::new(marked.clone())));
        story.click_on(0, 1);
        assert_eq!(story.states(), [(0, 0, 1), (-1, 1, 1), (1, 1, 1)]);
        tell!(story, Paste(Box::new(marked.clone())), OpenPasted);
        assert_eq!(story.pattern(), marked);
    }
}

#[test]
fn a_paste_says_how_many_of_its_cells_have_no_state_here() {
    for mut story in stories("/2/3", "A!") {
        let wire = read("x = 4, y = 1, rule = WireWorld\nAB2C!");
        tell!(story, Paste(Box::new(wire)));
        let warning = story.status().unsuited_paste.unwrap().to_string();
        assert!(
            warning.ends_with("no state for 2 of its cells."),
            "{warning}"
        );
    }
}

#[test]
fn rewinding_brings_every_state_back() {
    for mut story in stories("2/13/21", "2AS$.T!") {
        tell!(story, GoTo(9));
        let ninth = story.states();
        tell!(story, GoTo(30), GoTo(9));
        assert!(ninth.len() > 20 && story.states() == ninth);
    }
}

#[test]
fn lights_have_the_colours_of_the_states_and_none_for_an_empty_cell() {
    for story in stories("WireWorld", "A.C!") {
        let lights = story.game.lights(Rect::centred(9, 9));
        let colours = [0, 1, 2].map(|x| lights.colour(lights.tint(Point::new(x, 0))).0);
        assert_eq!(colours, [[70, 160, 255], [0; 3], [214, 126, 44]]);
    }
}
