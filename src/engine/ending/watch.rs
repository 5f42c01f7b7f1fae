//! Follows a running board and reports its loop, exactly.

use super::inquiry::{Inquiry, Verdict};
use super::{Ending, LoopDetector};
use crate::engine::{Interrupt, World};

/// Large boards that run fast are looked at once in this many generations.
const STRIDE: u64 = 64;
/// Boards up to this many cells are looked at in every generation, whatever the speed.
const SMALL_BOARD: u64 = 1 << 15;
/// From this many cells up, a close look costs too much to be taken unasked.
const VAST_BOARD: u64 = 1 << 20;
const CHECKPOINT_BYTES: u64 = 64 << 20;

/// How closely a large board is watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pacing {
    EveryGeneration,
    Sampled,
    /// Sampled, but closely towards the last generation asked for, after which nobody will look.
    UpToLimit,
}

pub(crate) struct Watch {
    origin: u64,
    /// Earlier boards from which to replay, oldest first. The first is where life began.
    checkpoints: Vec<World>,
    every: Sampler,
    sampled: Sampler,
    inquiry: Option<Inquiry>,
    found: Option<(Ending, World)>,
}

/// A detector that is fed at a fixed interval, and starts afresh after any gap.
struct Sampler {
    detector: LoopDetector,
    interval: u64,
    last: Option<u64>,
}

impl Sampler {
    fn new(interval: u64) -> Self {
        Self {
            detector: LoopDetector::new(),
            interval,
            last: None,
        }
    }

    /// A number of generations after which `world` seems to repeat.
    fn observe(&mut self, world: &World) -> Option<u64> {
        match self.last.replace(world.generation()) {
            Some(last) if last == world.generation() => return None,
            Some(last) if last + self.interval == world.generation() => {}
            _ => self.detector = LoopDetector::new(),
        }
        self.detector
            .observe(world.fingerprint())
            .map(|samples| samples * self.interval)
    }
}

impl Watch {
    pub(in crate::engine) fn since(origin: &World) -> Self {
        let mut watch = Self {
            checkpoints: vec![origin.clone()],
            ..Self::idle(origin.generation())
        };
        watch.look_at(origin, true);
        watch
    }

    /// A watch that will never be shown a board.
    pub(in crate::engine) fn idle(origin: u64) -> Self {
        Self {
            origin,
            checkpoints: Vec::new(),
            every: Sampler::new(1),
            sampled: Sampler::new(STRIDE),
            inquiry: None,
            found: None,
        }
    }

    /// The generation at which the watch began.
    pub(crate) fn origin(&self) -> u64 {
        self.origin
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.found.as_ref().map(|(ending, _)| *ending)
    }

    /// Whether a suspected loop is still being checked.
    pub(crate) fn is_checking(&self) -> bool {
        self.inquiry.is_some()
    }

    pub(in crate::engine) fn after_first_lap(&self) -> Option<&World> {
        self.found.as_ref().map(|(_, world)| world)
    }

    /// Moves `world`, a later generation of the origin, on by `generations`. Stops early when
    /// interrupted, or at the moment when the ending is found.
    pub(in crate::engine) fn advance(
        &mut self,
        world: &mut World,
        generations: u64,
        pacing: Pacing,
        interrupt: Interrupt,
    ) {
        if self.found.is_some() {
            return world.advance_unless(generations, interrupt);
        }
        let target = world.generation().saturating_add(generations);
        let is_small = world.shape().cell_count() <= SMALL_BOARD;
        let is_vast = world.shape().cell_count() >= VAST_BOARD;
        let mut may_stop = false;
        loop {
            let left = target - world.generation();
            let closely = is_small
                || pacing == Pacing::EveryGeneration
                || pacing == Pacing::UpToLimit && left <= 4 * STRIDE && !is_vast;
            if self.inquiry.is_none() {
                self.look_at(world, closely);
            }
            if !self.inquire(interrupt)
                || self.found.is_some()
                || left == 0
                || may_stop && interrupt()
            {
                return;
            }
            world.advance(if closely {
                1
            } else {
                left.min(STRIDE - world.generation() % STRIDE)
            });
            // On a small board, asking after every generation would cost more than computing it.
            may_stop = !is_small || world.generation().is_multiple_of(STRIDE);
        }
    }

    fn look_at(&mut self, world: &World, closely: bool) {
        let mut suspected = if closely {
            self.every.observe(world)
        } else {
            None
        };
        if world.generation().is_multiple_of(STRIDE) {
            suspected = suspected.or(self.sampled.observe(world));
            self.keep_checkpoint(world);
        }
        self.inquiry =
            suspected.map(|generations| Inquiry::new(world, generations, &self.checkpoints));
    }

    /// Keeps boards at growing distances, so that replays are short and memory is bounded.
    fn keep_checkpoint(&mut self, world: &World) {
        let origin = self.origin();
        let newest = self.checkpoints[self.checkpoints.len() - 1].generation();
        let room = (CHECKPOINT_BYTES / world.shape().cell_count().div_ceil(8)).clamp(2, 32);
        if world.generation() > newest + (newest - origin) * 4 / room {
            self.checkpoints.push(world.clone());
            if self.checkpoints.len() as u64 > room + 1 {
                self.checkpoints.remove(1);
            }
        }
    }

    /// Works on the inquiry, if there is one. Returns false if it was interrupted.
    fn inquire(&mut self, interrupt: Interrupt) -> bool {
        while let Some(inquiry) = &mut self.inquiry {
            match inquiry.work(interrupt) {
                Some(Verdict::FalseAlarm) => self.inquiry = None,
                Some(Verdict::Loop(ending, world)) => {
                    (self.inquiry, self.found) = (None, Some((ending, world)))
                }
                None if interrupt() => return false,
                None => {}
            }
        }
        true
    }
}
