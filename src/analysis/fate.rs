//! What a pattern comes to: it dies, repeats in place, or repeats further on.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::{Board, OnProgress};
use crate::model::{Cells, Point};

/// The search also ends once it has looked at this many live cells in all.
const MOST_EFFORT: u128 = 40_000_000;

#[derive(Clone)]
pub(crate) enum Fate {
    Dies { at: u64 },
    Repeats(Cycle),
    Unknown { tried: u64 },
}

#[derive(Clone)]
pub(crate) struct Cycle {
    /// The first generation of the cycle; on the plane, if it repeats there too.
    pub first: Board,
    pub period: u64,
    /// How far it moves in a period.
    pub shift: Point,
}

impl Cycle {
    /// The cells of each generation of one period.
    pub(crate) fn phases(&self) -> impl Iterator<Item = Cells> {
        let boards = std::iter::successors(Some(self.first.clone()), |board| later(board, 1));
        boards.take(self.period as usize).map(|board| board.cells())
    }

    /// Whether it is an object in its own right, which owes nothing to a board's edges.
    pub(crate) fn is_free(&self) -> bool {
        self.first.shape().is_none()
    }

    fn holds(&self) -> bool {
        later(&self.first, self.period)
            .is_some_and(|board| board.cells() == self.first.cells().moved(self.shift))
    }
}

fn later(board: &Board, generations: u64) -> Option<Board> {
    let mut board = board.clone();
    board.advance(generations, &|| false).ok().map(|()| board)
}

impl Fate {
    /// Runs a copy of `origin` for up to `limit` generations. None if `on_progress` calls it off.
    pub(crate) fn of(origin: &Board, limit: u64, on_progress: OnProgress) -> Option<Self> {
        let mut board = origin.clone();
        let mut seen = FxHashMap::default();
        let mut effort = 0;
        loop {
            let tried = board.generation() - origin.generation();
            effort += board.population();
            let Some(bounds) = board.live_bounds() else {
                return Some(Self::Dies {
                    at: board.generation(),
                });
            };
            if effort > MOST_EFFORT {
                return Some(Self::Unknown {
                    tried: tried.saturating_sub(1),
                });
            } else if !on_progress(
                (tried as f32 / limit as f32).max(effort as f32 / MOST_EFFORT as f32),
            ) {
                return None;
            }
            let mut hasher = FxBuildHasher.build_hasher();
            (board.rule().alternates() && board.generation() % 2 == 1).hash(&mut hasher);
            for run in board.cells_in(bounds).runs() {
                (run.at - bounds.corner(), run.length).hash(&mut hasher);
            }
            // Near an edge a shape may move a little and then stop, so its place counts too.
            for place in [Some(bounds.corner()), None] {
                if let Some((before, corner)) =
                    seen.insert((hasher.finish(), place), (tried, bounds.corner()))
                    && let Some(cycle) =
                        confirm(origin, before, tried - before, bounds.corner() - corner)
                {
                    return Some(Self::Repeats(cycle));
                }
            }
            if tried == limit || board.advance(1, &|| false).is_err() {
                return Some(Self::Unknown { tried });
            }
        }
    }
}

fn confirm(origin: &Board, start: u64, period: u64, shift: Point) -> Option<Cycle> {
    let first = later(origin, start)?;
    let free = first.reshaped(None, first.rule()).ok().map(|first| Cycle {
        first,
        period,
        shift,
    });
    free.filter(Cycle::holds).or_else(|| {
        Some(Cycle {
            first,
            period,
            shift,
        })
        .filter(|cycle| shift == Point::default() && cycle.holds())
    })
}
