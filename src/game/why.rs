//! The teaching view: what is about to happen to each cell, and why.

use super::Game;
use crate::model::{Bitmap, Lattice, Point, Rect, Rule, counted};
use crate::render::Shading;

/// In pixels: smaller cells could not be told apart, and there would be too many to work out.
const SMALLEST_MARKED_CELL: f64 = 3.0;
const SMALLEST_NUMBERED_CELL: f64 = 12.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lesson {
    /// The cells in view that live or have a live neighbour: how many, and whether they live.
    pub counts: Vec<(Point, u32, bool)>,
    /// Those of the cell that is pointed at.
    pub neighbours: Vec<Point>,
    pub text: String,
}

impl Game {
    /// The cell that is seen at `cell`, which is on the board or one step from it.
    fn seen_at(&self, cell: Point) -> Option<Point> {
        let Some(shape) = self.board.shape().filter(|shape| !shape.contains(cell)) else {
            return Some(cell);
        };
        let board = shape.bounds();
        Some(
            shape
                .edges()
                .cell_seen_at(cell - board.corner(), board.width(), board.height())?
                + board.corner(),
        )
    }

    /// Whether `cell` lives, and a bit for each cell around it. `near` covers all of these.
    fn surroundings(&self, cell: Point, near: &Bitmap) -> (bool, u8) {
        let is_alive = |cell| {
            self.seen_at(cell).is_some_and(|seen| {
                if seen == cell {
                    near.has(cell)
                } else {
                    self.board.is_alive(seen)
                }
            })
        };
        (
            near.has(cell),
            Lattice::Square
                .directions()
                .zip(0..)
                .map(|(step, bit)| u8::from(is_alive(cell + step)) << bit)
                .sum(),
        )
    }

    /// Marks the cells that are about to change, and returns the rest of the lesson.
    pub(super) fn teach(&self, shading: &mut Shading) -> Lesson {
        let width = self.camera.pitch()[0];
        if width < SMALLEST_MARKED_CELL {
            return Lesson {
                text: "Zoom in to see what happens to each cell".to_owned(),
                ..Lesson::default()
            };
        }
        let (rule, area) = (
            self.board.rule().as_shown(self.board.generation()),
            self.camera.visible().intersection(self.board.bounds()),
        );
        let (near, mut changes) = (self.board.sample(area.grown(1), 0), Bitmap::new(area));
        let mut lesson = Lesson {
            text: "Point at a cell to see why it lives or dies".to_owned(),
            ..Lesson::default()
        };
        for cell in area
            .rows()
            .flat_map(|y| area.columns().map(move |x| Point::new(x, y)))
            .filter(|&cell| self.board.contains(cell))
        {
            let (alive, around) = self.surroundings(cell, &near);
            let count = rule.neighbourhood().count(around);
            changes.add_word(cell, u64::from(rule.lives(alive, around) != alive));
            if width >= SMALLEST_NUMBERED_CELL && (alive || count > 0) {
                lesson.counts.push((cell, count, alive));
            }
        }
        shading.foretell(&changes);
        if let Some(cell) = self
            .pointed_cell()
            .filter(|&cell| self.board.contains(cell))
        {
            let (alive, around) =
                self.surroundings(cell, &self.board.sample(Rect::at(cell, 1, 1).grown(1), 0));
            let steps = Lattice::Square
                .directions()
                .zip(0..)
                .filter(|(_, bit)| rule.neighbourhood().count(1 << bit) == 1);
            lesson.neighbours = steps
                .filter_map(|(step, _)| self.seen_at(cell + step))
                .collect();
            lesson.text = reason(rule, alive, around);
        }
        lesson
    }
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
