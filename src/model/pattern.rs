//! What a pattern file holds.

use super::{Cells, Point, Rect, Rule, Shape};

/// What people wrote about a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found it, and often when.
    pub author: Option<String>,
    /// Free text, a line each.
    pub comments: Vec<String>,
}

/// Live cells with their rule, board and generation, but no engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    pub(crate) shape: Option<Shape>,
    pub(crate) generation: u64,
    pub(crate) notes: Notes,
}

impl Pattern {
    /// The live cells, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.cells.points()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// The rule that the pattern runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board that the pattern names, if it names one.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// The generation that the cells belong to.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The name, author and comments.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }
}
