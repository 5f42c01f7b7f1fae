//! The board as everything above the engines sees it.

use std::ops::Range;

use super::{Footprint, Interrupt, Pacing, Soup, Watch, World};
use crate::model::{Bitmap, Cells, Lattice, Pattern, Point, REACH, Rect, Rule, Shape, ShapeError};

/// Why a board cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StepError {
    #[error("the generation would pass the limit of 2^60")]
    LastGeneration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board(World);

impl Board {
    /// The room that a pattern gets on every side when it names no board.
    const MARGIN: i64 = 64;

    pub(crate) fn empty(shape: Shape, rule: Rule) -> Self {
        Self(World::new(shape, rule))
    }

    /// `pattern` on a board of `shape`, or else on the one it names.
    pub(crate) fn open(pattern: &Pattern, shape: Option<Shape>) -> Result<Self, ShapeError> {
        let room = pattern.bounds().unwrap_or_default().grown(Self::MARGIN);
        let shape = match shape.or(pattern.shape) {
            Some(shape) => shape,
            None => Shape::rectangle(room.width() as u64, room.height() as u64)?,
        };
        if shape.hexagon_side().is_some() && pattern.rule.lattice() != Lattice::Hex {
            return Err(ShapeError(format!("a hexagon needs a rule that ends in H, not {}", pattern.rule)));
        }
        World::from_pattern(pattern, shape).map(Self)
    }

    pub(crate) fn to_pattern(&self) -> Pattern {
        self.0.to_pattern()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.0.rule()
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.rule().lattice()
    }

    /// The 61-cell hexagon as a number, a bit for each cell.
    pub(crate) fn hex_state(&self) -> Option<u64> {
        (self.shape() == Shape::HEX_61).then(|| self.0.fingerprint())
    }

    /// See [`World::spread`].
    pub(crate) fn spread(&mut self, reach: Range<i64>) {
        self.0.spread(reach);
    }

    pub(crate) fn shape(&self) -> Shape {
        self.0.shape()
    }

    pub(crate) fn generation(&self) -> u64 {
        self.0.generation()
    }

    pub(crate) fn population(&self) -> u128 {
        self.0.population().into()
    }

    pub(crate) fn contains(&self, cell: Point) -> bool {
        self.0.shape().contains(cell)
    }

    pub(crate) fn is_alive(&self, cell: Point) -> bool {
        self.0.is_alive(cell)
    }

    pub(crate) fn set(&mut self, cell: Point, alive: bool) {
        self.0.set(cell, alive);
    }

    /// The cells that the board has room for.
    pub(crate) fn bounds(&self) -> Rect {
        self.0.shape().bounds()
    }

    /// The smallest rectangle around the live cells.
    pub(crate) fn live_bounds(&self) -> Option<Rect> {
        self.0.live_bounds()
    }

    pub(crate) fn has_room_for(&self, cells: &Cells) -> bool {
        self.0.shape().holds(cells)
    }

    pub(crate) fn cells_in(&self, area: Rect) -> Cells {
        self.0.cells_in(area)
    }

    pub(crate) fn add(&mut self, cells: &Cells) {
        self.0.add(cells);
    }

    pub(crate) fn clear(&mut self, area: Rect) {
        self.0.clear(area);
    }

    pub(crate) fn count_memory(&self, footprint: &mut Footprint) {
        footprint.add_own(size_of::<Self>());
        self.0.count_memory(footprint);
    }

    pub(crate) fn fill(&mut self, area: Rect, soup: Soup) {
        self.0.fill(area, soup);
    }

    /// For each of `blocks`, squares of `2^level` cells a side, whether a cell lives in it.
    pub(crate) fn sample(&self, blocks: Rect, level: u32) -> Bitmap {
        self.0.sample(blocks, level)
    }

    /// The same game on another board; the cells that fit stay.
    pub(crate) fn reshaped(&self, shape: Shape, rule: Rule) -> Self {
        Self(self.0.reshaped(shape, rule))
    }

    /// Moves on by `generations`, or by fewer if interrupted. On failure it is as it was.
    pub(crate) fn advance(&mut self, generations: u64, interrupt: Interrupt) -> Result<(), StepError> {
        self.check_room_for(generations)?;
        self.0.advance_unless(generations, interrupt);
        Ok(())
    }

    /// How many generations are worth doing in one piece when there are many to do.
    pub(crate) fn long_leap(&self) -> u64 {
        ((1 << 30) / self.0.shape().cell_count()).clamp(64, 2048).next_power_of_two()
    }

    /// A watch for the end of this board's life.
    pub(crate) fn watch(&self) -> Watch {
        Watch::since(&self.0)
    }

    /// Like `advance`, but also stops when `watch` finds the end. While the watch is checking a
    /// suspicion, an interrupted call may not move on at all.
    pub(crate) fn advance_watched(
        &mut self,
        generations: u64,
        watch: &mut Watch,
        pacing: Pacing,
        interrupt: Interrupt,
    ) -> Result<(), StepError> {
        self.check_room_for(generations)?;
        watch.advance(&mut self.0, generations, pacing, interrupt);
        Ok(())
    }

    /// The board at the end of the first lap of the loop that `watch` has found.
    pub(crate) fn at_end_of(watch: &Watch) -> Option<Self> {
        watch.after_first_lap().cloned().map(Self)
    }

    fn check_room_for(&self, generations: u64) -> Result<(), StepError> {
        if self.generation().saturating_add(generations) > REACH as u64 {
            Err(StepError::LastGeneration)
        } else {
            Ok(())
        }
    }
}
