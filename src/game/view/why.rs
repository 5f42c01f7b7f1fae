//! The Why view: what is about to happen to each cell, and why.

use crate::engine::Board;
use crate::model::{Bitmap, Lattice, Point, Rect, Rule, counted};
use crate::render::Scene;

/// In pixels: smaller cells could not be told apart, and there would be too many to work out.
const SMALLEST_MARKED_CELL: f64 = 3.0;
const SMALLEST_NUMBERED_CELL: f64 = 12.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WhyOverlay {
    /// The cells in view that live or have a live neighbour: how many, and whether they live.
    pub counts: Vec<(Point, u32, bool)>,
    /// Those of the cell that is pointed at.
    pub neighbours: Vec<Point>,
    pub text: String,
}

/// Marks the cells of `scene` that are about to change, and returns what is to be drawn over them.
pub(super) fn explain(board: &Board, scene: &mut Scene, pointed: Option<Point>) -> WhyOverlay {
    let mut overlay = WhyOverlay::default();
    let cell_width = scene.camera.pitch()[0];
    if cell_width < SMALLEST_MARKED_CELL {
        overlay.text = "Zoom in to see what happens to each cell".to_owned();
        return overlay;
    }
    let rule = board.rule().as_shown(board.generation());
    let area = scene.camera.visible().intersection(board.bounds());
    let near = board.sample(area.grown(1), 0);
    let mut changes = Bitmap::new(area);
    for cell in area.cells().filter(|&cell| board.contains(cell)) {
        let alive = near.has(cell);
        let around = cells_around(cell, board, &near);
        let count = rule.neighbourhood().count(around);
        if rule.lives(alive, around) != alive {
            changes.add_word(cell, 1);
        }
        if cell_width >= SMALLEST_NUMBERED_CELL && (alive || count > 0) {
            overlay.counts.push((cell, count, alive));
        }
    }
    scene.shading.foretell(&changes);

    let Some(cell) = pointed.filter(|&cell| board.contains(cell)) else {
        overlay.text = "Point at a cell to see why it lives or dies".to_owned();
        return overlay;
    };
    for (bit, step) in Lattice::Square.directions().enumerate() {
        if rule.neighbourhood().count(1 << bit) == 1 {
            overlay.neighbours.extend(seen_at(cell + step, board));
        }
    }
    let near = board.sample(Rect::at(cell, 1, 1).grown(1), 0);
    overlay.text = reason(rule, near.has(cell), cells_around(cell, board, &near));
    overlay
}

/// The cell that is seen at `cell`, which is on the board or one step from it.
fn seen_at(cell: Point, board: &Board) -> Option<Point> {
    let Some(shape) = board.shape().filter(|shape| !shape.contains(cell)) else {
        return Some(cell);
    };
    let bounds = shape.bounds();
    let local =
        shape
            .edges()
            .cell_seen_at(cell - bounds.corner(), bounds.width(), bounds.height())?;
    Some(local + bounds.corner())
}

/// A bit for each cell around `cell`. `near` covers all of them that are not across an edge.
fn cells_around(cell: Point, board: &Board, near: &Bitmap) -> u8 {
    let mut around = 0;
    for (bit, step) in Lattice::Square.directions().enumerate() {
        let is_alive = match seen_at(cell + step, board) {
            Some(seen) if seen == cell + step => near.has(seen),
            Some(seen) => board.is_alive(seen),
            None => false,
        };
        around |= u8::from(is_alive) << bit;
    }
    around
}

fn reason(rule: Rule, alive: bool, around: u8) -> String {
    let count = rule.neighbourhood().count(around) as usize;
    let survives_with = |counts: std::ops::Range<usize>| {
        counts.into_iter().any(|count| rule.lives_with(true, count))
    };
    let outcome = match (alive, rule.lives(alive, around)) {
        (true, true) => "survives",
        (false, true) => "is born",
        (false, false) if rule.lives_with(false, count) => "stays dead, because of where they are",
        (false, false) => "stays dead",
        (true, false) if rule.lives_with(true, count) => "dies, because of where they are",
        (true, false) => match (survives_with(0..count), survives_with(count..9)) {
            (true, false) => "dies of overpopulation",
            (false, true) => "dies of loneliness",
            _ => "dies",
        },
    };
    format!("{}: {outcome}", counted(count, "neighbour"))
}
