//! The nodes that all generations of one plane share, and collecting those that none needs.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::chooser::{MethodChooser, SquareCounts};
use super::collector::{self};
use super::costs::CostModel;
use super::leaves::{LeafMemory, LeafStepper};
use super::ranged;
use super::sparse_run::{SparseRun, StepContext};
use super::step::{Lists, Stepper, Tags};
use crate::engine::kernel::Kernel;
use crate::model::{Forest, Halt, Id, Populations, Progress, Rule, Space, Square, WORD_LEVEL};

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
    pub is_resting: bool,
    pub kernel: Kernel,
    tags: Tags,
    lists: Vec<Lists>,
    leaf_memory: LeafMemory,
    pins: Vec<Weak<PinnedRoot>>,
    /// The longest step that is likely to fit in memory.
    longest_step: u64,
    /// Whether the last collection has not yet been followed by a finished step.
    is_freshly_collected: bool,
    bytes_after_collection: usize,
    /// Chooses between HashLife and sparse tiles. None where only HashLife can run.
    pub chooser: Option<MethodChooser>,
    sparse_run: Option<SparseRun>,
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
        let circuits = kernel
            .two_state_circuits()
            .filter(|_| space == Space::Plane);
        let chooser = circuits.map(|circuits| MethodChooser::new(CostModel::under(circuits)));
        Self {
            forest: Forest::default(),
            populations: Populations::under(rule),
            limit: (USUAL_MEMORY_MIB as usize) << 20,
            is_resting: false,
            kernel,
            tags: Tags::default(),
            lists: Vec::new(),
            leaf_memory: LeafMemory::default(),
            pins: Vec::new(),
            longest_step: u64::MAX,
            is_freshly_collected: false,
            bytes_after_collection: 0,
            chooser,
            sparse_run: None,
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
        self.is_resting = false;
        pin
    }

    pub(super) fn collect(&mut self) {
        let pins: Vec<Arc<PinnedRoot>> = self.pins.iter().filter_map(Weak::upgrade).collect();
        let mut roots: Vec<Id> = pins.iter().map(|pin| pin.id()).collect();
        self.populations.forget();
        self.leaf_memory = LeafMemory::default();
        collector::keep_only(&mut self.forest, &mut roots);
        for (pin, root) in pins.iter().zip(roots) {
            *pin.0.lock() = root;
        }
        self.bytes_after_collection = self.forest.bytes();
        self.sparse_run = None;
    }

    /// Resets the chooser and drops the sparse run, unless `root` is where the last step ended.
    pub(super) fn resume_at(&mut self, root: &Arc<PinnedRoot>) {
        if self.latest.as_ptr() != Arc::as_ptr(root) {
            self.chooser = self.chooser.map(|old| MethodChooser::new(old.costs));
            self.sparse_run = None;
            self.latest = Arc::downgrade(root);
        }
    }

    pub(super) fn go_on_with(&mut self, root: &Arc<PinnedRoot>, ends_request: bool) {
        self.latest = Arc::downgrade(root);
        if let Some(chooser) = self.chooser.as_mut().filter(|_| ends_request) {
            chooser.end_request();
        }
    }

    #[cfg(test)]
    pub(super) fn has_sparse_run(&self) -> bool {
        self.sparse_run.is_some()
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
        let is_littered =
            self.forest.bytes() > 2 * self.bytes_after_collection + FEWEST_GARBAGE_BYTES;
        if let Some(work) = self
            .sparse_run
            .take_if(|work| is_littered && work.is_running())
        {
            self.collect();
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
        let (chooser, circuits) = (self.chooser.as_mut()?, self.kernel.circuits()?);
        if self.sparse_run.is_none() {
            let counts = || {
                let (squares, different) = self.forest.occupied_squares(root, WORD_LEVEL);
                let population = self.populations.of(&self.forest, root.id);
                SquareCounts {
                    squares,
                    different,
                    population,
                }
            };
            let small_tiles = chooser.small_tiles_for_trial(generations, counts)?;
            self.sparse_run =
                SparseRun::begin(&mut self.forest, root, generation, small_tiles, self.limit);
        }
        let mut context = StepContext {
            forest: &mut self.forest,
            chooser,
            circuits,
            limit: self.limit,
            progress,
        };
        match self.sparse_run.as_mut()?.advance(generations, &mut context) {
            Ok(Some((id, level, generations))) => Some(StepOutcome::Done {
                id,
                level,
                generations,
            }),
            Err(Halt::Interrupted) => Some(StepOutcome::Interrupted),
            Ok(None) | Err(Halt::Full) => {
                self.sparse_run = None;
                None
            }
        }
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
        let mut nodes = 0;
        let result = Stepper {
            forest: &mut self.forest,
            tags: &mut self.tags,
            leaves: LeafStepper {
                kernel: &self.kernel,
                is_odd,
                memory: &mut self.leaf_memory,
            },
            limit: self.limit,
            progress,
            since_check: 0,
            nodes_computed: &mut nodes,
        }
        .start(id, level, generations, &mut self.lists);
        if let Some(chooser) = &mut self.chooser {
            chooser.count_nodes(nodes);
        }
        let (id, level) = self.forest.trimmed(result?, level - 1);
        Ok((id, level, generations))
    }
}
