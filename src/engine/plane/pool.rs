//! The nodes that all generations of one plane share, and collecting those that none needs.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::collector::{self, Halt};
use super::leaves::{LeafMemory, LeafStepper};
use super::ranged;
use super::step::{Lists, Stepper, Tags};
use crate::engine::Interrupt;
use crate::engine::kernel::Kernel;
use crate::model::{Forest, Id, Populations, Rule, Square};

pub(crate) const USUAL_MEMORY_MIB: u32 = 2048;

/// Keeps a root alive, and follows it when the nodes are renumbered. It is only read or changed
/// while the pool is locked.
#[derive(Debug)]
pub(super) struct Pin(Mutex<Id>);

impl Pin {
    pub(super) fn id(&self) -> Id {
        *self.0.lock()
    }
}

pub(super) struct NodePool {
    pub forest: Forest,
    pub populations: Populations,
    pub limit: usize,
    /// Whether it is only kept for undo, with no garbage.
    pub is_resting: bool,
    pub kernel: Kernel,
    tags: Tags,
    lists: Vec<Lists>,
    leaf_memory: LeafMemory,
    pins: Vec<Weak<Pin>>,
    /// The longest step that is likely to fit in memory.
    longest_step: u64,
    /// Whether the last collection has not yet been followed by a finished step.
    is_freshly_collected: bool,
}

/// What became of an attempt at a step.
pub(super) enum Attempt {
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
    pub(super) fn new(rule: Rule) -> Self {
        Self {
            forest: Forest::default(),
            populations: Populations::under(rule),
            limit: (USUAL_MEMORY_MIB as usize) << 20,
            is_resting: false,
            kernel: Kernel::new(rule),
            tags: Tags::default(),
            lists: Vec::new(),
            leaf_memory: LeafMemory::default(),
            pins: Vec::new(),
            longest_step: u64::MAX,
            is_freshly_collected: false,
        }
    }

    pub(super) fn pin(&mut self, id: Id) -> Arc<Pin> {
        if self.pins.len() == self.pins.capacity() {
            self.pins.retain(|pin| pin.strong_count() > 0);
            self.pins.reserve(self.pins.len());
        }
        let pin = Arc::new(Pin(Mutex::new(id)));
        self.pins.push(Arc::downgrade(&pin));
        self.is_resting = false;
        pin
    }

    pub(super) fn collect(&mut self) {
        let pins: Vec<Arc<Pin>> = self.pins.iter().filter_map(Weak::upgrade).collect();
        let mut roots: Vec<Id> = pins.iter().map(|pin| pin.id()).collect();
        self.populations.forget();
        self.leaf_memory = LeafMemory::default();
        collector::keep_only(&mut self.forest, &mut roots);
        for (pin, root) in pins.iter().zip(roots) {
            *pin.0.lock() = root;
        }
    }

    /// Tries for up to `generations`. When memory runs out it collects the garbage, and if a step
    /// does not fit even then, it makes the steps shorter.
    pub(super) fn attempt(
        &mut self,
        root: Square,
        generation: u64,
        generations: u64,
        interrupt: Interrupt,
    ) -> Attempt {
        let is_odd = self.kernel.rule.alternates() && generation % 2 == 1;
        let generations = if is_odd {
            1
        } else {
            generations.min(self.longest_step)
        };
        match self.step(root, is_odd, generations, interrupt) {
            Ok((id, level, generations)) => {
                if !std::mem::take(&mut self.is_freshly_collected)
                    && collector::bytes_of(&self.forest) < self.limit / 4
                {
                    self.longest_step = self.longest_step.saturating_mul(2);
                }
                Attempt::Done {
                    id,
                    level,
                    generations,
                }
            }
            Err(Halt::Interrupted) => Attempt::Interrupted,
            Err(Halt::Full) => {
                let was_fresh = std::mem::replace(&mut self.is_freshly_collected, true);
                self.collect();
                // Collecting again and again to win a sliver would look like a hang.
                if was_fresh && generations == 1
                    || collector::bytes_of(&self.forest) > self.limit - self.limit / 8
                {
                    self.is_freshly_collected = false;
                    self.longest_step = u64::MAX;
                    return Attempt::OutOfMemory;
                } else if was_fresh || generations > 64 {
                    self.longest_step = 1 << (generations / 4).max(1).ilog2();
                }
                Attempt::TryAgain
            }
        }
    }

    fn step(
        &mut self,
        root: Square,
        is_odd: bool,
        generations: u64,
        interrupt: Interrupt,
    ) -> Result<(Id, u32, u64), Halt> {
        // Looking anything up would finish an interrupted rehash without asking.
        collector::make_room(&mut self.forest, 0, self.limit, interrupt)?;
        let rule = self.kernel.rule;
        if rule.is_ranged() {
            return ranged::advance(
                &mut self.forest,
                &self.kernel,
                root,
                generations,
                self.limit,
                interrupt,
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
        let id = Stepper {
            forest: &mut self.forest,
            tags: &mut self.tags,
            leaves: LeafStepper {
                kernel: &self.kernel,
                is_odd,
                memory: &mut self.leaf_memory,
            },
            limit: self.limit,
            interrupt,
            since_check: 0,
        }
        .start(id, level, generations, &mut self.lists)?;
        let (id, level) = self.forest.trimmed(id, level - 1);
        Ok((id, level, generations))
    }
}
