//! The past, under a memory budget: the timeline for rewinding, and earlier ones for undo.

mod curve;
mod timeline;

use std::collections::VecDeque;

pub(crate) use self::curve::Curve;
pub(super) use self::timeline::Timeline;
use crate::engine::{Board, MemoryCount};
use crate::model::{Notes, Rect};

const BUDGET: usize = 256 << 20;

/// Something that can be undone, by the name that the menu gives it.
pub(crate) type Deed = &'static str;

/// All that undo brings back.
#[derive(Clone)]
pub(super) struct Moment {
    pub board: Board,
    pub timeline: Timeline,
    pub selection: Option<Rect>,
    pub notes: std::sync::Arc<Notes>,
}

pub(super) struct History {
    /// The moment before each deed, oldest first.
    undo: VecDeque<(Deed, Moment)>,
    redo: Vec<(Deed, Moment)>,
    /// The deed that is still going on, and needs no further entry.
    open: Option<Deed>,
    /// At least as much as is really used, so that exact counts are rare.
    estimate: usize,
    budget: usize,
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            undo: VecDeque::new(),
            redo: Vec::new(),
            open: None,
            estimate: 0,
            budget: BUDGET,
        }
    }

    /// Whether `deed` is the continuation of the last one.
    pub(super) fn continues(&self, deed: Deed) -> bool {
        self.open == Some(deed)
    }

    pub(super) fn begin(&mut self, deed: Deed, before: Moment) {
        self.estimate +=
            size_of::<Moment>() + before.timeline.own_bytes() + bytes_of(&before.board);
        self.undo.push_back((deed, before));
        self.redo.clear();
        self.open = Some(deed);
    }

    /// Makes the next deed an entry of its own.
    pub(super) fn close(&mut self) {
        self.open = None;
    }

    pub(super) fn next_undo(&self) -> Option<Deed> {
        self.undo.back().map(|(deed, _)| *deed)
    }

    pub(super) fn next_redo(&self) -> Option<Deed> {
        self.redo.last().map(|(deed, _)| *deed)
    }

    pub(super) fn undo(&mut self, now: Moment) -> Option<(Deed, Moment)> {
        self.close();
        self.undo
            .pop_back()
            .inspect(|(deed, _)| self.redo.push((deed, now)))
    }

    pub(super) fn redo(&mut self, now: Moment) -> Option<(Deed, Moment)> {
        self.close();
        self.redo
            .pop()
            .inspect(|(deed, _)| self.undo.push_back((deed, now)))
    }

    /// To be called when `board` has been added to `timeline`. Over budget, what can be recomputed
    /// goes first, the oldest first; then the oldest deeds. The last can always be undone.
    pub(super) fn make_room(&mut self, timeline: &mut Timeline, board: &Board) {
        self.estimate += bytes_of(board);
        if self.estimate <= self.budget {
            return;
        }
        loop {
            self.estimate = self.bytes_with(timeline);
            // Stopping short of the budget spares the next few calls the exact count.
            if self.estimate <= self.budget - self.budget / 16
                || !self.shed(timeline, board.generation())
            {
                return;
            }
        }
    }

    fn shed(&mut self, timeline: &mut Timeline, now: u64) -> bool {
        if self
            .undo
            .iter_mut()
            .chain(&mut self.redo)
            .any(|(_, moment)| moment.timeline.keep_only_edits())
        {
            return true;
        }
        // Old deeds may not crowd the present run out altogether.
        let mut own = MemoryCount::default();
        timeline.count_memory(&mut own);
        if own.bytes() > self.budget / 4 && timeline.thin(now) {
            return true;
        }
        if self.undo.len() > 1 {
            self.undo.drain(..self.undo.len().div_ceil(8));
            return true;
        }
        timeline.thin(now) || timeline.drop_oldest_edit(now)
    }

    pub(super) fn bytes_with(&self, timeline: &Timeline) -> usize {
        let mut memory = MemoryCount::default();
        timeline.count_memory(&mut memory);
        for (_, moment) in self.undo.iter().chain(&self.redo) {
            memory.add_own(size_of::<Moment>());
            moment.board.count_memory(&mut memory);
            moment.timeline.count_memory(&mut memory);
        }
        memory.bytes()
    }

    #[cfg(test)]
    pub(super) fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
    }
}

fn bytes_of(board: &Board) -> usize {
    let mut memory = MemoryCount::default();
    board.count_memory(&mut memory);
    memory.bytes()
}
