//! The board as everything above the engines sees it, and the only place that asks which it is.

use std::ops::Range;

use super::plane::Plane;
use super::{BoardError, Interrupt, MemoryCount, Soup, World};
use crate::model::{Bitmap, Cells, Lattice, Pattern, Point, REACH, Rect, Rule, Shape};

#[derive(Clone)]
pub(crate) struct Board(Engine);

#[derive(Clone)]
enum Engine {
    Bounded(World),
    Unbounded(Plane),
}

fn is_obtainable(bytes: u64) -> bool {
    // Unless it is used somehow, the optimiser assumes that an allocation succeeds.
    let mut memory = Vec::<u8>::new();
    bytes < 1 << 20
        || memory.try_reserve_exact(bytes as usize).is_ok()
            && std::hint::black_box(memory).capacity() > 0
}

/// Calls the method of the same name on whichever engine it is.
macro_rules! either {
    ($engine:expr, $method:ident($($argument:expr),*)) => {
        match $engine {
            Engine::Bounded(world) => world.$method($($argument),*).into(),
            Engine::Unbounded(plane) => plane.$method($($argument),*),
        }
    };
}

impl Board {
    pub(crate) fn empty(shape: Shape, rule: Rule) -> Self {
        Self(Engine::Bounded(World::new(shape, rule)))
    }

    /// `pattern` on the board that it names, which is the unbounded plane if it names none.
    pub(crate) fn open(pattern: &Pattern) -> Result<Self, BoardError> {
        Self::open_on(pattern, pattern.shape)
    }

    /// `pattern` on a board of `shape`, or else on the unbounded plane. Nothing is cropped.
    pub(crate) fn open_on(pattern: &Pattern, shape: Option<Shape>) -> Result<Self, BoardError> {
        Ok(Self(match shape {
            Some(shape)
                if shape.hexagon_side().is_some() && pattern.rule.lattice() != Lattice::Hex =>
            {
                return Err(BoardError::SquareRuleOnHexagon(pattern.rule));
            }
            // Asking once beforehand is the only way to fail with a message, since a tile that
            // cannot be had ends the program. A step needs two boards, and saving one more.
            Some(shape) if !is_obtainable(3 * shape.cell_count() / 8) => {
                return Err(BoardError::NoMemoryFor(shape));
            }
            Some(shape) => Engine::Bounded(World::from_pattern(pattern, shape)?),
            None => {
                let mut plane = Plane::new(pattern.rule, pattern.generation)?;
                plane.add(&pattern.cells);
                Engine::Unbounded(plane)
            }
        }))
    }

    /// The same game on another board; the cells that fit stay.
    pub(crate) fn reshaped(&self, shape: Option<Shape>, rule: Rule) -> Result<Self, BoardError> {
        let mut board = Self::open(&Pattern {
            rule,
            shape,
            generation: self.generation(),
            ..Pattern::default()
        })?;
        board.add(&self.cells_in(board.bounds()));
        Ok(board)
    }

    /// The same board and rule with no cells, at generation 0.
    pub(crate) fn emptied(&self) -> Self {
        let mut board = self.clone();
        match &mut board.0 {
            Engine::Bounded(world) => *world = World::new(world.shape(), world.rule()),
            Engine::Unbounded(plane) => {
                plane.clear(Plane::BOUNDS);
                plane.generation = 0;
            }
        }
        board
    }

    /// The cells of `area` by themselves, on the plane if their rule allows; with no area, all of it.
    pub(crate) fn only(&self, area: Option<Rect>) -> Self {
        let Some(area) = area else {
            return self.clone();
        };
        let mut alone = self.clone();
        alone.clear(alone.bounds());
        alone.add(&self.cells_in(area));
        alone.reshaped(None, alone.rule()).unwrap_or(alone)
    }

    pub(crate) fn to_pattern(&self) -> Pattern {
        Pattern {
            cells: self.cells(),
            rule: self.rule(),
            shape: self.shape(),
            generation: self.generation(),
            ..Pattern::default()
        }
    }

    fn world(&self) -> Option<&World> {
        if let Engine::Bounded(world) = &self.0 {
            Some(world)
        } else {
            None
        }
    }

    fn plane(&self) -> Option<&Plane> {
        if let Engine::Unbounded(plane) = &self.0 {
            Some(plane)
        } else {
            None
        }
    }

    pub(crate) fn rule(&self) -> Rule {
        match &self.0 {
            Engine::Bounded(world) => world.rule(),
            Engine::Unbounded(plane) => plane.rule,
        }
    }

    pub(crate) fn generation(&self) -> u64 {
        match &self.0 {
            Engine::Bounded(world) => world.generation(),
            Engine::Unbounded(plane) => plane.generation,
        }
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.rule().lattice()
    }

    /// None on the unbounded plane.
    pub(crate) fn shape(&self) -> Option<Shape> {
        self.world().map(World::shape)
    }

    /// How many cells there are, live or dead; on the plane, more than can be counted.
    pub(crate) fn cell_count(&self) -> u64 {
        self.shape().map_or(u64::MAX, Shape::cell_count)
    }

    /// The cells that the board has room for.
    pub(crate) fn bounds(&self) -> Rect {
        self.shape().map_or(Plane::BOUNDS, Shape::bounds)
    }

    /// The columns that row `y` has.
    pub(crate) fn row_span(&self, y: i64) -> Range<i64> {
        self.shape()
            .map_or(Plane::BOUNDS.columns(), |shape| shape.row_span(y))
    }

    pub(crate) fn contains(&self, cell: Point) -> bool {
        self.bounds().contains(cell) && self.row_span(cell.y).contains(&cell.x)
    }

    pub(crate) fn has_room_for(&self, cells: &Cells) -> bool {
        let is_in_reach = || {
            cells
                .bounds()
                .is_none_or(|bounds| bounds.intersection(Plane::BOUNDS) == bounds)
        };
        self.shape()
            .map_or_else(is_in_reach, |shape| shape.holds(cells))
    }

    /// The 61-cell hexagon as a number, a bit for each cell.
    pub(crate) fn hex_state(&self) -> Option<u64> {
        self.world()
            .filter(|world| world.shape() == Shape::HEX_61)
            .map(World::fingerprint)
    }

    pub(crate) fn population(&self) -> u128 {
        either!(&self.0, population())
    }

    /// The smallest rectangle around the live cells.
    pub(crate) fn live_bounds(&self) -> Option<Rect> {
        either!(&self.0, live_bounds())
    }

    pub(crate) fn is_alive(&self, cell: Point) -> bool {
        either!(&self.0, is_alive(cell))
    }

    pub(crate) fn cells(&self) -> Cells {
        self.cells_in(self.bounds())
    }

    /// The same board with nothing shared that the game might have to wait for.
    pub(crate) fn detached(&self) -> Self {
        self.plane()
            .and_then(|plane| self.reshaped(None, plane.rule).ok())
            .unwrap_or_else(|| self.clone())
    }

    pub(crate) fn cells_in(&self, area: Rect) -> Cells {
        either!(&self.0, cells_in(area))
    }

    /// For each of `blocks`, squares of `2^level` cells a side, whether a cell lives in it.
    pub(crate) fn sample(&self, blocks: Rect, level: u32) -> Bitmap {
        either!(&self.0, sample(blocks, level))
    }

    pub(crate) fn add(&mut self, cells: &Cells) {
        either!(&mut self.0, add(cells))
    }

    pub(crate) fn clear(&mut self, area: Rect) {
        either!(&mut self.0, clear(area))
    }

    pub(crate) fn set(&mut self, cell: Point, alive: bool) {
        if alive {
            self.add(&std::iter::once(cell).collect())
        } else {
            self.clear(Rect::at(cell, 1, 1))
        }
    }

    /// Replaces the cells of `area` by random ones. It may be as large as a bounded board.
    pub(crate) fn fill(&mut self, area: Rect, soup: Soup) -> Result<(), BoardError> {
        match &mut self.0 {
            Engine::Bounded(world) => world.fill(area, soup),
            Engine::Unbounded(plane) => {
                let shape = Shape::rectangle(area.width() as u64, area.height() as u64)?;
                let cells = World::random(shape, Rule::LIFE, soup.seed, soup.density)
                    .cells_in(shape.bounds());
                plane.clear(area);
                plane.add(&cells.moved(area.centre()));
            }
        }
        Ok(())
    }

    /// See [`World::spread`]. The plane can never be filled, and stays as it is.
    pub(crate) fn spread(&mut self, reach: Range<i64>) {
        if let Engine::Bounded(world) = &mut self.0 {
            world.spread(reach);
        }
    }

    pub(crate) fn count_memory(&self, memory: &mut MemoryCount) {
        memory.add_own(size_of::<Self>());
        either!(&self.0, count_memory(memory))
    }

    /// For HashLife's nodes; a bounded board needs what it needs.
    pub(crate) fn set_memory_limit(&self, mebibytes: u32) {
        if let Some(plane) = self.plane() {
            plane.set_memory_limit((mebibytes as usize).saturating_mul(1 << 20));
        }
    }

    /// Frees what only served to run this board, now that the game goes on with `next`.
    pub(crate) fn give_way_to(&self, next: &Self) {
        if let Some(plane) = self.plane() {
            plane.rest(next.plane());
        }
    }

    /// How many generations are worth doing in one piece when there are many to do.
    pub(crate) fn long_leap(&self) -> u64 {
        self.shape().map_or(REACH as u64, |shape| {
            ((1 << 30) / shape.cell_count())
                .clamp(64, 2048)
                .next_power_of_two()
        })
    }

    /// Moves on by `generations`, or by fewer if interrupted; on the plane that may be none, and
    /// asking for the same again takes the work up. A failure leaves the last good board.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        interrupt: Interrupt,
    ) -> Result<(), BoardError> {
        self.check_room_for(generations)?;
        self.advance_past_limit(generations, interrupt)
    }

    /// Like `advance`, for a copy that is only run ahead to be compared, and is never shown.
    pub(crate) fn advance_past_limit(
        &mut self,
        generations: u64,
        interrupt: Interrupt,
    ) -> Result<(), BoardError> {
        match &mut self.0 {
            Engine::Bounded(world) => world.advance_unless(generations, interrupt),
            Engine::Unbounded(plane) => plane.advance(generations, interrupt)?,
        }
        Ok(())
    }

    /// See [`World::fingerprint`]. The plane has none, since it need never repeat.
    pub(crate) fn fingerprint(&self) -> Option<u64> {
        self.world().map(World::fingerprint)
    }

    pub(crate) fn check_room_for(&self, generations: u64) -> Result<(), BoardError> {
        if self.generation().saturating_add(generations) > REACH as u64 {
            Err(BoardError::LastGeneration)
        } else {
            Ok(())
        }
    }
}

impl From<World> for Board {
    fn from(world: World) -> Self {
        Self(Engine::Bounded(world))
    }
}

/// Boards are equal when rule, shape and cells are; the generation does not count.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Engine::Bounded(own), Engine::Bounded(other)) => own == other,
            (Engine::Unbounded(own), Engine::Unbounded(theirs)) => {
                own.rule == theirs.rule && self.cells() == other.cells()
            }
            _ => false,
        }
    }
}
