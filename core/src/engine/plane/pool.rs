//! The nodes that all generations of one plane share, and collecting those that none needs.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::chooser::{MethodChooser, TrialAdvice};
use super::collector;
use super::costs::CostModel;
use super::leaf_tiles::LeafTiles;
use super::sparse_run::{LegOutcome, NextMethod, SparseRun, StepContext, TrialState};
use super::step::{Step, StepMemory, Tags};
use super::tiles::{TileKind, Tiles};
use super::{parallel, ranged};
use crate::engine::kernel::Kernel;
use crate::model::{
    Forest, Halt, Id, LEAF_LEVEL, Populations, Progress, Rule, Space, Square, WORD_LEVEL,
};

/// A 32-bit program, such as the one in a browser, has 4 GiB at most for everything.
pub const USUAL_MEMORY_MIB: u32 = if usize::BITS < 64 { 512 } else { 2048 };

/// Fewer bytes of garbage than this are not worth collecting.
const FEWEST_GARBAGE_BYTES: usize = 4 << 20;

/// Keeps a root alive, and follows it when the nodes are renumbered. It is only read or changed
/// while the pool is locked.
#[derive(Debug)]
pub(super) struct PinnedRoot(Mutex<Id>);

impl PinnedRoot {
    pub(super) fn id(&self) -> Id {
        *self.0.lock()
    }
}

pub(super) struct NodePool {
    pub forest: Forest,
    pub populations: Populations,
    pub limit: usize,
    /// Whether the pool is only kept for undo, with no garbage.
    pub is_idle: bool,
    pub kernel: Kernel,
    tags: Tags,
    step_memory: StepMemory,
    pins: Vec<Weak<PinnedRoot>>,
    /// The longest step that is likely to fit in memory.
    longest_step: u64,
    /// Whether the last collection has not yet been followed by a finished step.
    is_freshly_collected: bool,
    bytes_after_collection: usize,
    /// The forest's largest size before a collection. The forest keeps that memory for new nodes.
    bytes_before_collection: usize,
    /// Chooses between HashLife and sparse tiles. None where only HashLife can run.
    pub chooser: Option<MethodChooser>,
    sparse_run: Option<SparseRun>,
    /// The last generation that had too many leaves for `advance_counting`.
    pub too_large_to_count: Option<u64>,
    /// The root that `chooser` and `sparse_run` apply to.
    latest: Weak<PinnedRoot>,
}

/// What became of an attempt at a step.
pub(super) enum StepOutcome {
    Done {
        id: Id,
        level: u32,
        generations: u64,
    },
    TryAgain,
    Interrupted,
    OutOfMemory,
}

impl NodePool {
    pub(super) fn new(rule: Rule, space: Space) -> Self {
        let kernel = Kernel::new(rule);
        // Sparse tiles do not run on a strip, which is cut after every step.
        let has_tiles = space == Space::Plane && LeafTiles::can_run(&kernel);
        let chooser = has_tiles.then(|| MethodChooser::new(CostModel::under(&kernel)));
        Self {
            forest: Forest::default(),
            populations: Populations::under(rule),
            limit: (USUAL_MEMORY_MIB as usize) << 20,
            is_idle: false,
            kernel,
            tags: Tags::default(),
            step_memory: StepMemory::default(),
            pins: Vec::new(),
            longest_step: u64::MAX,
            is_freshly_collected: false,
            bytes_after_collection: 0,
            bytes_before_collection: 0,
            chooser,
            sparse_run: None,
            too_large_to_count: None,
            latest: Weak::new(),
        }
    }

    pub(super) fn pin(&mut self, id: Id) -> Arc<PinnedRoot> {
        if self.pins.len() == self.pins.capacity() {
            self.pins.retain(|pin| pin.strong_count() > 0);
            self.pins.reserve(self.pins.len());
        }
        let pin = Arc::new(PinnedRoot(Mutex::new(id)));
        self.pins.push(Arc::downgrade(&pin));
        self.is_idle = false;
        pin
    }

    pub(super) fn collect(&mut self) {
        let pins: Vec<Arc<PinnedRoot>> = self.pins.iter().filter_map(Weak::upgrade).collect();
        let mut roots: Vec<Id> = pins.iter().map(|pin| pin.id()).collect();
        self.bytes_before_collection = self.bytes_held();
        self.populations.forget();
        self.step_memory = StepMemory::default();
        collector::keep_only(&mut self.forest, &mut roots);
        for (pin, root) in pins.iter().zip(roots) {
            *pin.0.lock() = root;
        }
        self.bytes_after_collection = self.forest.bytes();
        self.sparse_run = None;
    }

    /// Collects the garbage, and returns its memory to the system.
    pub(super) fn release_garbage(&mut self) {
        self.collect();
        collector::shrink(&mut self.forest);
        self.bytes_before_collection = 0;
    }

    fn bytes_held(&self) -> usize {
        collector::bytes_of(&self.forest).max(self.bytes_before_collection)
    }

    /// Tiles may take what the nodes leave of the limit, up to half of it.
    fn room_for_tiles(&self) -> usize {
        (self.limit / 2).min(self.limit.saturating_sub(self.bytes_held()))
    }

    /// Whether the nodes hold some of the memory that tiles may need.
    fn is_short_of_room(&self) -> bool {
        self.bytes_held() > self.limit / 2
    }

    fn has_much_garbage(&self, fewest_bytes: usize) -> bool {
        self.forest.bytes() > 2 * self.bytes_after_collection + fewest_bytes
    }

    pub(super) fn collect_if_much_garbage(&mut self, fewest_bytes: usize) {
        if self.has_much_garbage(fewest_bytes) {
            self.collect();
        }
    }

    /// Resets the chooser and drops the sparse run, unless `root` is where the last step ended.
    pub(super) fn resume_at(&mut self, root: &Arc<PinnedRoot>) {
        if self.latest.as_ptr() != Arc::as_ptr(root) {
            self.chooser = self.chooser.map(|old| MethodChooser::new(old.costs));
            self.sparse_run = None;
            self.latest = Arc::downgrade(root);
        }
    }

    pub(super) fn set_latest(&mut self, root: &Arc<PinnedRoot>) {
        self.latest = Arc::downgrade(root);
    }

    #[cfg(test)]
    pub(super) fn has_sparse_run(&self) -> bool {
        self.sparse_run.is_some()
    }

    #[cfg(test)]
    pub(super) fn bytes_with_tiles(&self) -> usize {
        let tiles = self.sparse_run.as_ref().map(|run| run.bytes(&self.kernel));
        self.bytes_held() + tiles.unwrap_or(0)
    }

    /// Tries for up to `generations`, by the method that is likely to be quicker.
    pub(super) fn attempt(
        &mut self,
        root: Square,
        generation: u64,
        generations: u64,
        progress: &dyn Progress,
    ) -> StepOutcome {
        self.sparse_run.take_if(|work| work.is_past(generations));
        // Collect early: each leg of a sparse run leaves a whole tree behind, and needs no HashLife
        // results.
        let has_much_garbage = self.has_much_garbage(FEWEST_GARBAGE_BYTES);
        if let Some(work) = self
            .sparse_run
            .take_if(|work| has_much_garbage && work.is_running())
        {
            if self.is_short_of_room() {
                self.release_garbage();
            } else {
                self.collect();
            }
            self.sparse_run = Some(work);
            return StepOutcome::TryAgain;
        }
        if let Some(attempt) = self.attempt_in_sparse(root, generation, generations, progress) {
            return attempt;
        }
        let leg = self.chooser.map_or(u64::MAX, |chooser| chooser.leg());
        self.attempt_by_hashlife(root, generation, generations.min(leg), progress)
    }

    /// Tries the step in sparse tiles. None if HashLife is to do it.
    fn attempt_in_sparse(
        &mut self,
        root: Square,
        generation: u64,
        generations: u64,
        progress: &dyn Progress,
    ) -> Option<StepOutcome> {
        if self.sparse_run.is_none() {
            self.sparse_run = self.trial_if_due(root, generation, generations);
            // Beginning a run may have renumbered `root`.
            return self.sparse_run.as_ref().map(|_| StepOutcome::TryAgain);
        }
        let mut context = StepContext {
            room_for_tiles: self.room_for_tiles(),
            forest: &mut self.forest,
            chooser: self.chooser.as_mut()?,
            kernel: &self.kernel,
            limit: self.limit,
            progress,
        };
        let was_running = self.sparse_run.as_ref()?.has_taken_over();
        match self.sparse_run.as_mut()?.advance(generations, &mut context) {
            Ok(LegOutcome::Done(id, level, generations)) => {
                if !was_running {
                    // Do not count HashLife's results as garbage, since its next trial reuses them.
                    self.bytes_after_collection = self.forest.bytes();
                }
                Some(StepOutcome::Done {
                    id,
                    level,
                    generations,
                })
            }
            Ok(LegOutcome::Ended(NextMethod::Tiles(kind))) => {
                let old_kind = self.sparse_run.take()?.kind();
                let (leaves, _) = self.forest.occupied_squares(root, LEAF_LEVEL);
                // The other kind may not fit in memory.
                self.sparse_run = [kind, old_kind].into_iter().find_map(|kind| {
                    self.begin_run(kind, root, generation, leaves, TrialState::Passed)
                });
                self.sparse_run.as_ref().map(|_| StepOutcome::TryAgain)
            }
            Err(Halt::Interrupted) => Some(StepOutcome::Interrupted),
            Ok(LegOutcome::Ended(NextMethod::HashLife)) => {
                self.sparse_run = None;
                None
            }
            Err(Halt::Full) => {
                context.chooser.forget_tiles();
                self.sparse_run = None;
                None
            }
        }
    }

    /// A run in tiles on trial, if the chooser wants one.
    fn trial_if_due(
        &mut self,
        root: Square,
        generation: u64,
        generations: u64,
    ) -> Option<SparseRun> {
        let chooser = self.chooser.as_mut()?;
        let advice = chooser.advice(generations);
        if advice == TrialAdvice::GoOn {
            return None;
        }
        let costs = chooser.costs;
        let (squares, different) = self
            .forest
            .occupied_squares(root, WORD_LEVEL.min(root.level));
        let population = self.populations.of(&self.forest, root.id);
        // Take a dense pattern with few repeated squares for a soup, since no built pattern is like that.
        let is_soup = different > squares / 4 * 3 && population > 500 * squares as u128;
        let leaves = squares
            .saturating_mul(4)
            .max((population / 80).try_into().unwrap_or(usize::MAX));
        let trial =
            leaves as f64 * (costs.leaf_transfer + 4.0 * costs.leaf_tile + 256.0 * costs.cell);
        if advice == TrialAdvice::Look && !chooser.is_worth_a_trial(trial, is_soup) {
            return None;
        }
        let is_dense =
            is_soup && costs.of_small_tiles(leaves / 8) < costs.leaf_tile * leaves as f64;
        let kind = if is_dense {
            TileKind::Small
        } else {
            TileKind::Leaves
        };
        self.begin_run(kind, root, generation, leaves, TrialState::Needed)
    }

    /// Begins a run in tiles if they fit in memory. It may collect the garbage to make room for them.
    fn begin_run(
        &mut self,
        kind: TileKind,
        mut root: Square,
        generation: u64,
        leaves: usize,
        trial: TrialState,
    ) -> Option<SparseRun> {
        let Some(tiles) = Tiles::new(kind, &self.kernel, leaves, self.limit) else {
            self.chooser.as_mut()?.forget_tiles();
            return None;
        };
        if self.is_short_of_room() {
            let pin = self.pin(root.id);
            self.release_garbage();
            root.id = pin.id();
        }
        Some(SparseRun::begin(
            &mut self.forest,
            root,
            generation,
            tiles,
            trial,
        ))
    }

    /// Tries the step by HashLife. When memory runs out it collects the garbage, and if a step does not
    /// fit even then, it makes the steps shorter.
    fn attempt_by_hashlife(
        &mut self,
        root: Square,
        generation: u64,
        generations: u64,
        progress: &dyn Progress,
    ) -> StepOutcome {
        let is_odd = self.kernel.rule.alternates() && generation % 2 == 1;
        let generations = if is_odd {
            1
        } else {
            generations.min(self.longest_step)
        };
        match self.step(root, is_odd, generations, progress) {
            Ok((id, level, generations)) => {
                if let Some(chooser) = &mut self.chooser {
                    chooser.end_hashlife_leg(generations);
                }
                if !std::mem::take(&mut self.is_freshly_collected)
                    && collector::bytes_of(&self.forest) < self.limit / 4
                {
                    self.longest_step = self.longest_step.saturating_mul(2);
                }
                StepOutcome::Done {
                    id,
                    level,
                    generations,
                }
            }
            Err(Halt::Interrupted) => StepOutcome::Interrupted,
            Err(Halt::Full) => {
                let was_fresh = std::mem::replace(&mut self.is_freshly_collected, true);
                self.collect();
                // Give up: collecting again and again to free very little would look like a hang.
                if was_fresh && generations == 1
                    || collector::bytes_of(&self.forest) > self.limit - self.limit / 8
                {
                    self.is_freshly_collected = false;
                    self.longest_step = u64::MAX;
                    return StepOutcome::OutOfMemory;
                } else if was_fresh || generations > 64 {
                    self.longest_step = 1 << (generations / 4).max(1).ilog2();
                }
                StepOutcome::TryAgain
            }
        }
    }

    fn step(
        &mut self,
        root: Square,
        is_odd: bool,
        generations: u64,
        progress: &dyn Progress,
    ) -> Result<(Id, u32, u64), Halt> {
        // Finish any cancelled rehash here, since a lookup would finish it with no way to cancel.
        collector::make_room(&mut self.forest, 0, self.limit, progress)?;
        let rule = self.kernel.rule;
        if rule.is_ranged() {
            return ranged::advance(
                &mut self.forest,
                &self.kernel,
                root,
                is_odd,
                generations,
                self.limit,
                progress,
            );
        }
        let Square {
            mut id, mut level, ..
        } = root;
        // The result is the middle half, and the pattern may grow by a cell in each generation.
        for _ in 0..(generations.next_power_of_two().ilog2() + 3)
            .saturating_sub(level)
            .max(2)
        {
            id = self.forest.with_border(id);
            level += 1;
        }
        let step = Step {
            node: id,
            level,
            generations,
            is_odd,
            kernel: &self.kernel,
            tags: &self.tags,
            limit: self.limit,
            progress,
            is_backwards: false,
            repeated: &Default::default(),
        };
        let result = parallel::run(step, &mut self.forest, &mut self.step_memory);
        let nodes = std::mem::take(&mut self.step_memory.nodes_computed);
        if let Some(chooser) = &mut self.chooser {
            chooser.count_nodes(nodes);
        }
        let (id, level) = self.forest.trimmed(result?, level - 1);
        Ok((id, level, generations))
    }
}
