//! The unbounded engine.

mod blocks;
mod chooser;
mod collector;
mod costs;
mod counting;
mod leaf_tiles;
mod leaves;
mod memo;
mod overlaps;
mod parallel;
mod pool;
mod ranged;
mod sparse;
mod sparse_run;
mod step;
mod store;
#[cfg(test)]
mod tests;
mod tile_graph;
mod tiles;
mod transfer;

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard};

pub use self::pool::USUAL_MEMORY_MIB;
use self::pool::{NodePool, PinnedRoot, StepOutcome};
use super::repeats::RepeatFinder;
use super::{BoardError, MemoryCount};
use crate::model::{
    Bitmap, Budget, Cells, Combine, Forest, Halt, Id, LEAF_LEVEL, Point, Precedence, Progress,
    Rect, Rule, Space, Square, StateMap, Strip, TreeBuilder, Unwatched,
};

/// One generation on the unbounded plane, or on a strip of it. Clones, and the generations that follow, share a pool.
#[derive(Clone)]
pub(super) struct Plane {
    pub rule: Rule,
    pub generation: u64,
    /// The plane or a strip, never a bounded board.
    pub space: Space,
    pool: Arc<Mutex<NodePool>>,
    root: Arc<PinnedRoot>,
    level: u32,
    bounds: Arc<OnceLock<Option<Rect>>>,
}

/// Each leg on a strip, or of counting, leaves whole trees behind. They are collected once they take this many bytes.
const GARBAGE_BYTES: usize = 32 << 20;

impl Plane {
    /// Every cell that has coordinates within the limit.
    pub(super) const BOUNDS: Rect = Space::Plane.bounds();

    /// An empty plane. `rule` must not fill emptiness.
    pub(super) fn new(rule: Rule, space: Space, generation: u64) -> Self {
        let mut pool = NodePool::new(rule, space);
        let root = pool.pin(Id::EMPTY);
        Self {
            rule,
            generation,
            space,
            pool: Arc::new(Mutex::new(pool)),
            root,
            level: LEAF_LEVEL + 1,
            bounds: Arc::default(),
        }
    }

    /// Locks the pool, and returns it with the root, whose id is valid while the lock is held.
    fn lock(&self) -> (MutexGuard<'_, NodePool>, Square) {
        let pool = self.pool.lock();
        (pool, Square::root(self.root.id(), self.level))
    }

    fn with_root(&self, pool: &mut NodePool, id: Id, level: u32) -> Self {
        Self {
            root: pool.pin(id),
            level,
            bounds: Arc::default(),
            ..self.clone()
        }
    }

    /// Replaces the root by what `change` makes of it, after growing it to hold `area`.
    fn edit<E>(
        &mut self,
        area: Rect,
        change: impl FnOnce(&mut Forest, Square) -> Result<Id, E>,
    ) -> Result<(), E> {
        let (
            mut pool,
            Square {
                mut id, mut level, ..
            },
        ) = self.lock();
        while level < Square::root_level(area) {
            id = pool.forest.with_border(id);
            level += 1;
        }
        let id = change(&mut pool.forest, Square::root(id, level))?;
        let (id, level) = pool.forest.trimmed(id, level);
        let edited = self.with_root(&mut pool, id, level);
        drop(pool);
        *self = edited;
        Ok(())
    }

    /// Adds `cells` within the memory limit, collecting the garbage if that is what it takes.
    pub(super) fn add(&mut self, cells: &Cells, progress: &dyn Progress) -> Result<(), BoardError> {
        let limit = self.lock().0.limit;
        let budget = Budget {
            bytes: limit,
            progress,
        };
        let mut result = self.add_within(cells, budget);
        if result == Err(Halt::Full) {
            self.lock().0.collect();
            result = self.add_within(cells, budget);
        }
        result.map_err(|halt| BoardError::of_halt(halt, limit))
    }

    /// Adds one cell. It ignores the memory limit, so it cannot fail.
    pub(super) fn add_cell(&mut self, cell: Point, state: u8) {
        self.add_within(&Cells::from_iter([(cell, state)]), Budget::UNLIMITED)
            .expect("nothing stops work without a limit");
    }

    fn add_within(&mut self, cells: &Cells, budget: Budget) -> Result<(), Halt> {
        let Some(area) = cells.bounds() else {
            return Ok(());
        };
        self.edit(area, |forest, root| {
            let mut builder = TreeBuilder::new(forest, budget);
            let added = cells.build_in(&mut builder, root.level)?;
            let id = builder.combined(root.id, added, Combine::Or)?;
            budget.check(forest.bytes())?;
            Ok(id)
        })
    }

    pub(super) fn clear(&mut self, area: Rect) {
        self.clip(area, false);
    }

    fn clip(&mut self, area: Rect, keep_inside: bool) {
        let Ok(()) = self.edit::<Infallible>(Rect::default(), |forest, root| {
            Ok(forest.clipped(root, area, keep_inside))
        });
    }

    pub(super) fn cells_in(&self, area: Rect) -> Cells {
        let (mut pool, root) = self.lock();
        let id = pool.forest.clipped(root, area, true);
        let mut own = Forest::default();
        let id = TreeBuilder::unlimited(&mut own, |builder| builder.import(&pool.forest, id));
        drop(pool);
        Cells::from_tree(own, Square { id, ..root })
    }

    /// Whether other boards hold more than a sixteenth of the memory limit in nodes that this one lacks.
    pub(super) fn is_crowded(&self) -> bool {
        let (mut pool, _) = self.lock();
        pool.collect();
        collector::bytes_outside(&pool.forest, self.root.id()) > pool.limit / 16
    }

    pub(super) fn state(&self, cell: Point) -> u8 {
        let (pool, root) = self.lock();
        pool.forest.state_at(root, cell)
    }

    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.pool) > 1
    }

    /// The bytes of all the pool's nodes, with those that only remember steps.
    pub(super) fn pool_bytes(&self) -> usize {
        collector::bytes_of(&self.lock().0.forest)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lock().1.id == Id::EMPTY
    }

    pub(super) fn population(&self) -> u128 {
        let (mut pool, root) = self.lock();
        let NodePool {
            populations,
            forest,
            ..
        } = &mut *pool;
        populations.of(forest, root.id)
    }

    pub(super) fn live_bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| {
            let (pool, root) = self.lock();
            pool.forest.bounds(root)
        })
    }

    pub(super) fn sample(&self, blocks: Rect, level: u32) -> Bitmap {
        let (pool, root) = self.lock();
        pool.forest.sample(root, blocks, level)
    }

    pub(super) fn sample_states(
        &self,
        blocks: Rect,
        level: u32,
        precedence: Precedence,
    ) -> StateMap {
        let (pool, root) = self.lock();
        pool.forest.sample_states(root, blocks, level, precedence)
    }

    pub(super) fn set_memory_limit(&self, bytes: usize) {
        self.lock().0.limit = bytes;
    }

    /// Frees the nodes that no board pins and marks the pool idle, unless `next` shares it.
    pub(super) fn release_for(&self, next: Option<&Self>) {
        if next.is_none_or(|next| !Arc::ptr_eq(&self.pool, &next.pool)) {
            self.tidy();
            self.lock().0.is_idle = true;
        }
    }

    /// Frees all that no board needs, and returns how many bytes are left.
    pub(super) fn tidy(&self) -> usize {
        let (mut pool, _) = self.lock();
        pool.release_garbage();
        collector::bytes_of(&pool.forest)
    }

    /// Counts the pool only while it is idle, since a pool that is in use has a limit of its own.
    pub(super) fn count_memory(&self, memory: &mut MemoryCount) {
        let (pool, _) = self.lock();
        memory.add_shared(
            &self.pool,
            if pool.is_idle {
                collector::bytes_of(&pool.forest)
            } else {
                0
            },
        );
    }

    /// Moves on by `generations`, or by fewer, perhaps none, if `progress` cancels it. The work of a
    /// cancelled step is kept for the next call that asks for the same.
    pub(super) fn advance(
        &mut self,
        generations: u64,
        progress: &dyn Progress,
    ) -> Result<(), BoardError> {
        match self.space {
            Space::Strip(strip) => self.advance_on_strip(strip, generations, progress),
            _ => self.advance_on_plane(generations, progress),
        }
    }

    /// Moves a strip on, and cuts off what leaves it. A tube is run between two copies of itself, for up
    /// to its breadth in generations. A strip with dead edges is cut after every generation.
    fn advance_on_strip(
        &mut self,
        strip: Strip,
        generations: u64,
        progress: &dyn Progress,
    ) -> Result<(), BoardError> {
        let target = self.generation + generations;
        let mut repeats = RepeatFinder::new(self.rule, self.generation);
        while self.generation < target && !self.is_empty() {
            let mut wide = self.clone();
            let mut leg = 1;
            if strip.is_tube {
                let cells = self.cells_in(Self::BOUNDS);
                for shift in [strip.size, Point::default() - strip.size] {
                    wide.add(&cells.moved(shift), &Unwatched)?;
                }
                leg = 1 << strip.breadth().ilog2();
            }
            wide.advance_on_plane(leg.min(target - self.generation), progress)?;
            wide.clip(self.space.bounds(), true);
            *self = wide;
            let span = (self.generation, target - self.generation);
            if let Some(skip) =
                repeats.look(span, |old| self.shift_from(old, strip), || self.clone())
            {
                let cells = self.cells_in(Self::BOUNDS).moved(skip.shift);
                let mut later = self.clone();
                later.clear(Self::BOUNDS);
                later.add(&cells, &Unwatched)?;
                later.generation += skip.generations;
                if !later.is_within_reach() {
                    return Err(BoardError::OutOfReach);
                }
                *self = later;
            }
            if progress.is_cancelled() {
                return Ok(());
            }
            // The nodes of a cancelled leg are no garbage, since asking again goes on from them.
            self.lock().0.collect_if_much_garbage(GARBAGE_BYTES);
        }
        self.generation = target;
        Ok(())
    }

    /// How far along `strip` the cells of `old` have moved, if they are otherwise the same.
    fn shift_from(&self, old: &Self, strip: Strip) -> Option<Point> {
        if self.population() != old.population() {
            return None;
        }
        let (bounds, old_bounds) = self.live_bounds().zip(old.live_bounds())?;
        let shift = bounds.corner() - old_bounds.corner();
        let is_along = if strip.size.x == 0 {
            shift.y == 0
        } else {
            shift.x == 0
        };
        let is_same = is_along
            && old_bounds.moved(shift) == bounds
            && old.cells_in(Self::BOUNDS).moved(shift) == self.cells_in(Self::BOUNDS);
        is_same.then_some(shift)
    }

    fn advance_on_plane(
        &mut self,
        mut generations: u64,
        progress: &dyn Progress,
    ) -> Result<(), BoardError> {
        while generations > 0 {
            let (mut pool, root) = self.lock();
            pool.resume_at(&self.root);
            let next = match pool.attempt(root, self.generation, generations, progress) {
                StepOutcome::Done {
                    id,
                    level,
                    generations,
                } => Self {
                    generation: self.generation + generations,
                    ..self.with_root(&mut pool, id, level)
                },
                StepOutcome::TryAgain => continue,
                StepOutcome::Interrupted => return Ok(()),
                StepOutcome::OutOfMemory => {
                    return Err(BoardError::Memory {
                        mebibytes: pool.limit >> 20,
                    });
                }
            };
            pool.set_latest(&next.root);
            drop(pool);
            if !next.is_within_reach() {
                return Err(BoardError::OutOfReach);
            }
            generations -= next.generation - self.generation;
            *self = next;
            if generations > 0 && progress.is_cancelled() {
                break;
            }
        }
        Ok(())
    }

    fn is_within_reach(&self) -> bool {
        let level = Square::root_level(Self::BOUNDS);
        self.level < level - 1
            || self.level <= level
                && self
                    .live_bounds()
                    .is_none_or(|bounds| bounds.intersection(Self::BOUNDS) == bounds)
    }
}
