//! Generations of a board as variables of a formula.

use std::cell::Cell;

use batsat::Lit;
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::FindError;
use super::formula::Formula;
use super::rule_clauses::{RuleClauses, Sums};
use crate::engine::Board;
use crate::model::{Point, Progress, Rect, Space};

/// The most unknown cells, summed over all generations.
pub(super) const MOST_UNKNOWN_CELLS: u64 = 40_000;

pub(super) type CellSet = FxHashSet<Point>;

/// What all formulas of one search have in common.
pub(super) struct Encoder<'a> {
    clauses: RuleClauses,
    pub space: Space,
    most_bytes: usize,
    /// The memory of a formula that is kept while others are solved.
    pub held_bytes: Cell<usize>,
    pub progress: &'a dyn Progress,
}

impl<'a> Encoder<'a> {
    /// An encoder for the rule and the memory limit of `board`, in `space`.
    pub(super) fn new(
        board: &Board,
        space: Space,
        progress: &'a dyn Progress,
    ) -> Result<Self, FindError> {
        Ok(Self {
            clauses: RuleClauses::of(board.rule())?,
            space,
            most_bytes: (board.memory_mib() as usize).saturating_mul(1 << 20),
            held_bytes: Cell::new(0),
            progress,
        })
    }

    /// An empty encoding. See [`Formula::new`] for `attempt`.
    pub(super) fn begin(&self, attempt: u32) -> Encoding<'_> {
        let mut formula = Formula::new(attempt, self.most_bytes, self.progress);
        formula.share_memory(self.held_bytes.get());
        Encoding {
            formula,
            sums: Sums::default(),
            clauses: &self.clauses,
            space: self.space,
        }
    }

    /// Fails if `generations` of `area` are too many cells.
    pub(super) fn check_size(&self, area: Rect, generations: u64) -> Result<(), FindError> {
        let room = self.space.bounds();
        let (width, height) = (
            area.width().min(room.width()),
            area.height().min(room.height()),
        );
        let cells = (width as u64)
            .saturating_mul(height as u64)
            .saturating_mul(generations);
        if cells > MOST_UNKNOWN_CELLS {
            return Err(FindError::BoxTooLarge {
                width,
                height,
                generations,
                most: MOST_UNKNOWN_CELLS,
            });
        }
        Ok(())
    }

    /// The cells of the board that are in `area`, or within `margin` steps of it.
    pub(super) fn cells_around(&self, area: Rect, margin: u64) -> Vec<Point> {
        let cells = area.intersection(self.space.bounds()).cells();
        let own = cells.filter(|&cell| self.space.contains(cell)).collect();
        (0..margin).fold(own, |cells, _| self.grown(&cells))
    }

    /// `cells` and those next to them, across any joined edges, in reading order.
    pub(super) fn grown(&self, cells: &[Point]) -> Vec<Point> {
        let around = cells
            .iter()
            .flat_map(|&cell| Rect::at(cell, 1, 1).grown(1).cells());
        in_reading_order(around.filter_map(|cell| self.space.seen_at(cell)))
    }
}

/// `cells`, each once.
pub(super) fn in_reading_order(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    cells
}

/// One generation. A cell that has no variable lives if it is in `known`.
#[derive(Clone, Default)]
pub(super) struct Layer<'a> {
    pub variables: FxHashMap<Point, Lit>,
    pub known: Option<&'a CellSet>,
}

impl<'a> Layer<'a> {
    pub(super) fn of(known: &'a CellSet) -> Self {
        Self {
            variables: FxHashMap::default(),
            known: Some(known),
        }
    }

    pub(super) fn at(&self, cell: Point, formula: &Formula) -> Lit {
        let is_live = || self.known.is_some_and(|known| known.contains(&cell));
        self.variables
            .get(&cell)
            .copied()
            .unwrap_or_else(|| formula.constant(is_live()))
    }

    /// The live cells, in the solution that has just been found.
    pub(super) fn solution(&self, formula: &Formula) -> CellSet {
        let candidates = self
            .variables
            .keys()
            .chain(self.known.into_iter().flatten());
        candidates
            .copied()
            .filter(|&cell| formula.holds(self.at(cell, formula)))
            .collect()
    }
}

pub(super) struct Encoding<'a> {
    pub formula: Formula<'a>,
    sums: Sums,
    clauses: &'a RuleClauses,
    pub space: Space,
}

impl Encoding<'_> {
    /// A layer with a new variable for each of `cells`, and `known` elsewhere.
    pub(super) fn layer<'k>(&mut self, cells: &[Point], known: Option<&'k CellSet>) -> Layer<'k> {
        let variables = cells
            .iter()
            .map(|&cell| (cell, self.formula.variable()))
            .collect();
        Layer { variables, known }
    }

    /// Requires that `cells` of `next` follow from `now`, which is of `generation`.
    pub(super) fn require_steps(
        &mut self,
        [now, next]: [&Layer; 2],
        generation: u64,
        cells: impl IntoIterator<Item = Point>,
    ) -> Result<(), FindError> {
        for cell in cells {
            self.formula.check()?;
            let block = std::array::from_fn(|index| {
                let step = Point::new(index as i64 % 3 - 1, index as i64 / 3 - 1);
                let seen = self.space.seen_at(cell + step);
                seen.map_or(self.formula.constant(false), |seen| {
                    now.at(seen, &self.formula)
                })
            });
            let next = next.at(cell, &self.formula);
            self.clauses.require_step(
                (&mut self.formula, &mut self.sums),
                (block, cell.y),
                generation,
                next,
            );
        }
        Ok(())
    }
}
