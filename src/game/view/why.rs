//! The Why view: what is about to happen to each cell, and why.

use crate::analysis::{CellOutcome, Neighbours};
use crate::engine::Board;
use crate::model::{NearbyRule, Point, Rect, Rule, counted};
use crate::render::{SMALLEST_NUMBERED_CELL, Scene};

/// A larger neighbourhood is not outlined, since the outline would be unreadable.
const MOST_SHOWN_NEIGHBOURS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WhyOverlay {
    /// The neighbours of the cell that is pointed at.
    pub neighbours: Vec<Point>,
    pub text: String,
    /// Whether symbols and numbers are shown. Only rules that count the nearest neighbours have them.
    pub has_symbols: bool,
}

/// Adds symbols to the cells of `scene` that are about to change, and returns the overlay for them.
pub(super) fn explain(board: &Board, scene: &mut Scene, pointed: Option<Point>) -> WhyOverlay {
    let rule = board.rule();
    let has_symbols = rule.nearby().is_some();
    let saying = |text: &str| WhyOverlay {
        neighbours: Vec::new(),
        text: text.to_owned(),
        has_symbols,
    };
    if !scene.explain(board) {
        return saying("Zoom in to see what happens to each cell");
    }
    let Some(cell) = pointed.filter(|&cell| board.contains(cell)) else {
        let has_numbers = scene.camera.pitch()[0] >= SMALLEST_NUMBERED_CELL;
        return saying(match (has_symbols, has_numbers) {
            (true, true) => "The numbers count neighbours. Point at a cell to see why",
            (true, false) => "Point at a cell to see why, or zoom in for its number of neighbours",
            (false, _) => "Point at a cell to see what it becomes",
        });
    };
    let neighbours = Neighbours::new(board, Rect::at(cell, 1, 1));
    let (state, next) = (board.state(cell), neighbours.next_state(cell));
    let text = match (rule.nearby(), neighbours.outcome_of_cell(cell)) {
        (Some(nearby), Some(outcome_of_cell)) if rule.state_count() == 2 => {
            reason(nearby.as_shown(board.generation()), outcome_of_cell)
        }
        (_, outcome_of_cell) => change_of_state(rule, state, next, outcome_of_cell),
    };
    let all = neighbours.of(cell);
    WhyOverlay {
        neighbours: if all.len() <= MOST_SHOWN_NEIGHBOURS {
            all
        } else {
            Vec::new()
        },
        text,
        has_symbols,
    }
}

fn change_of_state(
    rule: Rule,
    state: u8,
    next: u8,
    outcome_of_cell: Option<CellOutcome>,
) -> String {
    let named = |state| match rule.state_name(state) {
        Some(name) => format!("state {state} ({name})"),
        None => format!("state {state}"),
    };
    let count = outcome_of_cell.map(|outcome_of_cell| {
        format!(
            " with {}",
            counted(outcome_of_cell.neighbours, "live neighbour")
        )
    });
    let outcome = if next == state {
        "stays so".to_owned()
    } else {
        format!("goes to {}", named(next))
    };
    format!(
        "This cell is in {}{}, and {outcome}",
        named(state),
        count.unwrap_or_default()
    )
}

fn reason(rule: NearbyRule, outcome_of_cell: CellOutcome) -> String {
    let count = outcome_of_cell.neighbours;
    let survives_with =
        |mut counts: std::ops::Range<usize>| counts.any(|count| rule.lives_with(true, count));
    let outcome = match (outcome_of_cell.is_alive, outcome_of_cell.will_live) {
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
    let subject = if outcome_of_cell.is_alive {
        "cell"
    } else {
        "place"
    };
    let neighbours = if count == 0 {
        "no neighbours".to_owned()
    } else {
        counted(count, "neighbour")
    };
    format!("This {subject} has {neighbours}, so {outcome}")
}
