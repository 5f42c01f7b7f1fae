//! One course of events: snapshots from which any of its generations can be recomputed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Curve;
use crate::engine::{Board, MemoryCount};

const MOST_SNAPSHOTS: usize = 256;

#[derive(Clone)]
struct Keyframe {
    board: Arc<Board>,
    /// It does not follow from the snapshot before, so it cannot be recomputed.
    is_edit: bool,
}

/// Clones share their boards.
#[derive(Clone)]
pub(in crate::game) struct Timeline {
    /// By generation, one each at most. The first is an edit.
    snapshots: Vec<Keyframe>,
    /// The furthest generation reached.
    end: u64,
    curve: Arc<Curve>,
}

impl Timeline {
    pub(in crate::game) fn starting_with(board: &Board) -> Self {
        let mut timeline = Self {
            snapshots: Vec::new(),
            end: 0,
            curve: Arc::default(),
        };
        timeline.note_edit(board);
        timeline
    }

    pub(in crate::game) fn span(&self) -> RangeInclusive<u64> {
        self.snapshots[0].board.generation()..=self.end
    }

    pub(in crate::game) fn curve(&self) -> Arc<Curve> {
        Arc::clone(&self.curve)
    }

    /// How many snapshots are of `generation` or earlier.
    fn up_to(&self, generation: u64) -> usize {
        self.snapshots
            .partition_point(|snapshot| snapshot.board.generation() <= generation)
    }

    /// The board from which `generation` is soonest reached.
    pub(in crate::game) fn nearest_before(&self, generation: u64) -> &Board {
        &self.snapshots[self.up_to(generation).saturating_sub(1)].board
    }

    /// The edit from which `generation` follows by the rule alone.
    pub(in crate::game) fn origin_of(&self, generation: u64) -> &Board {
        let edit = self.snapshots[..self.up_to(generation)]
            .iter()
            .rfind(|snapshot| snapshot.is_edit);
        &edit.unwrap_or(&self.snapshots[0]).board
    }

    /// Starts a new future at `board`.
    pub(in crate::game) fn note_edit(&mut self, board: &Board) {
        self.cut_at(board.generation());
        self.end = board.generation();
        Arc::make_mut(&mut self.curve).push(self.end, board.population());
        self.insert(board, true);
    }

    /// Running on from `generation` obeys the rule, so any later edits are left behind.
    pub(in crate::game) fn leave_edits_after(&mut self, generation: u64) {
        if let Some(edit) = self.snapshots[self.up_to(generation)..]
            .iter()
            .find(|snapshot| snapshot.is_edit)
        {
            self.cut_at(edit.board.generation());
        }
    }

    fn cut_at(&mut self, generation: u64) {
        self.snapshots
            .retain(|snapshot| snapshot.board.generation() < generation);
        self.end = generation.saturating_sub(1);
        Arc::make_mut(&mut self.curve).cut_at(generation);
    }

    /// Takes note of a board that the rule led to, and keeps it if the last snapshot is `spacing`
    /// or more generations back.
    pub(in crate::game) fn note_generation(&mut self, board: &Board, spacing: u64) {
        let generation = board.generation();
        self.end = self.end.max(generation);
        if self.curve.wants(generation) {
            Arc::make_mut(&mut self.curve).push(generation, board.population());
        }
        if self.nearest_before(generation).generation() + spacing.max(1) <= generation {
            self.insert(board, false);
        }
    }

    fn insert(&mut self, board: &Board, is_edit: bool) {
        self.snapshots.insert(
            self.up_to(board.generation()),
            Keyframe {
                board: Arc::new(board.clone()),
                is_edit,
            },
        );
        if self.snapshots.len() > MOST_SNAPSHOTS {
            let is_crowded = self
                .snapshots
                .iter()
                .filter(|snapshot| snapshot.is_edit)
                .count()
                > MOST_SNAPSHOTS * 3 / 4;
            _ = is_crowded && self.drop_oldest_edit(board.generation())
                || self.thin(board.generation());
        }
    }

    /// Drops the snapshot that is missed least: one with close neighbours, far from `now`.
    /// Returns whether there was one to drop.
    pub(super) fn thin(&mut self, now: u64) -> bool {
        let generation = |index: usize| {
            self.snapshots
                .get(index)
                .map_or(self.end, |snapshot| snapshot.board.generation())
        };
        let loss = |index: usize| {
            (generation(index + 1) - generation(index - 1)) as f64
                / (generation(index).abs_diff(now) as f64).sqrt()
        };
        let spare = (1..self.snapshots.len()).filter(|&index| !self.snapshots[index].is_edit);
        let least = spare
            .map(|index| (index, loss(index).min(f64::MAX)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        least
            .map(|(index, _)| self.snapshots.remove(index))
            .is_some()
    }

    /// Makes the timeline start at its second edit, if that is not after `now`.
    pub(super) fn drop_oldest_edit(&mut self, now: u64) -> bool {
        let second = (1..self.up_to(now)).find(|&index| self.snapshots[index].is_edit);
        second.map(|index| self.snapshots.drain(..index)).is_some()
    }

    /// Drops every snapshot that can be recomputed, and says whether there were any.
    pub(super) fn keep_only_edits(&mut self) -> bool {
        let before = self.snapshots.len();
        self.snapshots.retain(|snapshot| snapshot.is_edit);
        self.snapshots.len() < before
    }

    pub(super) fn own_bytes(&self) -> usize {
        size_of_val(&self.snapshots[..]) + size_of_val(self.curve.points())
    }

    pub(super) fn count_memory(&self, memory: &mut MemoryCount) {
        memory.add_own(self.own_bytes());
        for Keyframe { board, .. } in &self.snapshots {
            if memory.add_shared(board, 0) {
                board.count_memory(memory);
            }
        }
    }
}
