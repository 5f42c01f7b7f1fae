//! The Why view: what is about to happen to each cell, and why.

use crate::analysis::{Neighbours, Outlook};
use crate::engine::Board;
use crate::model::{Point, Rect, Rule, counted};
use crate::render::Scene;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WhyOverlay {
    /// Those of the cell that is pointed at.
    pub neighbours: Vec<Point>,
    pub text: String,
}

/// Marks the cells of `scene` that are about to change, and returns what is to be shown with them.
pub(super) fn explain(board: &Board, scene: &mut Scene, pointed: Option<Point>) -> WhyOverlay {
    let saying = |text: &str| WhyOverlay {
        neighbours: Vec::new(),
        text: text.to_owned(),
    };
    if !scene.explain(board) {
        return saying("Zoom in to see what happens to each cell");
    }
    let Some(cell) = pointed.filter(|&cell| board.contains(cell)) else {
        return saying("The numbers count neighbours. Point at a cell to see why");
    };
    let neighbours = Neighbours::new(board, Rect::at(cell, 1, 1));
    WhyOverlay {
        neighbours: neighbours.of(cell),
        text: reason(
            board.rule().as_shown(board.generation()),
            neighbours.outlook(cell),
        ),
    }
}

fn reason(rule: Rule, outlook: Outlook) -> String {
    let count = outlook.neighbours as usize;
    let survives_with =
        |mut counts: std::ops::Range<usize>| counts.any(|count| rule.lives_with(true, count));
    let outcome = match (outlook.is_alive, outlook.will_live) {
        (true, true) => "it survives",
        (false, true) => "a cell will be born here",
        (false, false) if rule.lives_with(false, count) => {
            "it stays empty, because of where they are"
        }
        (false, false) => "it stays empty",
        (true, false) if rule.lives_with(true, count) => "it will die, because of where they are",
        (true, false) => match (survives_with(0..count), survives_with(count..9)) {
            (true, false) => "it will die of crowding",
            (false, true) => "it will die of loneliness",
            _ => "it will die",
        },
    };
    let subject = if outlook.is_alive { "cell" } else { "place" };
    let neighbours = if count == 0 {
        "no neighbours".to_owned()
    } else {
        counted(count, "neighbour")
    };
    format!("This {subject} has {neighbours}, so {outcome}")
}
