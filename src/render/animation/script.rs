//! Decides what an animation shows: which generations, and which part of the board.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::analysis::{Cycle, Fate};
use crate::engine::{Board, OnProgress};
use crate::model::{Point, Rect};
use crate::render::Outline;

const LONGEST_LOOP: u64 = 400;
/// How long a pattern may take to settle into its loop.
const PATIENCE: u64 = 20_000;
/// For a pattern that has no short loop.
const USUAL_FRAMES: u64 = 200;

pub(super) struct Script {
    pub first: Board,
    pub frames: u64,
    pub is_seamless: bool,
    /// None for the whole of a bounded board.
    area: Option<Rect>,
    /// The view moves this far in this many generations.
    follow: (Point, u64),
}

impl Script {
    /// None if `on_progress` calls it off.
    pub(super) fn new(
        board: &Board,
        selection: Option<Rect>,
        frames: Option<u64>,
        on_progress: OnProgress,
    ) -> Option<Self> {
        let plain = Self {
            first: board.clone(),
            frames: frames.unwrap_or(USUAL_FRAMES),
            is_seamless: false,
            area: selection,
            follow: (Point::default(), 1),
        };
        let is_whole_board = board.shape().is_some() && selection.is_none();
        if is_whole_board && frames.is_some() {
            return Some(plain);
        }
        let fate = Fate::of(
            &board.only(selection),
            if frames.is_some() {
                LONGEST_LOOP
            } else {
                PATIENCE
            },
            on_progress,
        )?;
        Some(match fate {
            Fate::Repeats(cycle)
                if cycle.period <= LONGEST_LOOP
                    && (frames.is_none() || cycle.first.generation() == board.generation()) =>
            {
                let (frames, is_seamless) = (
                    frames.unwrap_or(cycle.period),
                    frames.is_none_or(|frames| frames % cycle.period == 0),
                );
                if cycle.shift != Point::default() || board.shape().is_none() && selection.is_none()
                {
                    return Some(Self {
                        frames,
                        is_seamless,
                        ..Self::following(&cycle)
                    });
                } else if is_whole_board {
                    return Some(Self {
                        first: cycle.first.reshaped(board.shape(), board.rule()).ok()?,
                        frames,
                        is_seamless,
                        ..plain
                    });
                }
                plain.cropped(frames == cycle.period)
            }
            Fate::Dies { at } if frames.is_none() => Self {
                frames: (at - board.generation() + 1).min(LONGEST_LOOP),
                ..plain
            }
            .cropped(false),
            _ => plain.cropped(frames.is_none() && !is_whole_board),
        })
    }

    fn following(cycle: &Cycle) -> Self {
        let mut script = Self {
            first: cycle.first.clone(),
            frames: cycle.period,
            is_seamless: true,
            area: None,
            follow: (cycle.shift, cycle.period),
        };
        let held_still = cycle.phases().zip(0..).filter_map(|(cells, frame)| {
            Some(
                cells
                    .bounds()?
                    .moved(Point::default() - script.offset(frame)),
            )
        });
        script.area = held_still.reduce(Rect::union).map(|area| area.grown(2));
        script
    }

    /// Gives the plane a frame. A gun never repeats, but what a fixed frame sees of it does.
    fn cropped(self, may_loop: bool) -> Self {
        let start = self.first.live_bounds().unwrap_or_default();
        let close = self
            .area
            .unwrap_or(start.grown(4 + start.width().max(start.height()) / 4));
        if may_loop
            && let Some((first, frames)) = loop_within(&self.first, close)
                .filter(|&(_, period)| period > 1 || self.area.is_some())
        {
            return Self {
                first,
                frames,
                is_seamless: true,
                area: Some(close),
                ..self
            };
        } else if self.area.is_some() || self.first.shape().is_some() {
            return self;
        }
        let mut board = self.first.clone();
        let later = std::iter::from_fn(|| {
            board
                .advance(self.frames.div_ceil(32), &|| false)
                .ok()
                .and(board.live_bounds())
        });
        Self {
            area: Some(later.take(32).fold(start, Rect::union).grown(2)),
            ..self
        }
    }

    fn offset(&self, frame: u64) -> Point {
        let (shift, period) = self.follow;
        Point::new(
            shift.x * frame as i64 / period as i64,
            shift.y * frame as i64 / period as i64,
        )
    }

    pub(super) fn area(&self, frame: u64) -> Option<Rect> {
        self.area.map(|area| area.moved(self.offset(frame)))
    }

    pub(super) fn outline(&self, frame: u64) -> Outline {
        self.area(frame).map_or_else(
            || Outline::of_board(&self.first),
            |area| Outline::of_area(area, self.first.lattice()),
        )
    }
}

/// The first board and the period from which `area` repeats, for at least the longest loop's length.
fn loop_within(board: &Board, area: Rect) -> Option<(Board, u64)> {
    const WATCHED: usize = 3 * LONGEST_LOOP as usize;
    if area.width().saturating_mul(area.height()) > 1 << 20 {
        return None;
    }
    let boards = std::iter::successors(Some(board.clone()), |board| {
        let mut next = board.clone();
        next.advance(1, &|| false).ok().map(|()| next)
    });
    let pictures: Vec<u64> = boards
        .take(WATCHED)
        .map(|board| FxBuildHasher.hash_one(board.sample(area, 0)))
        .collect();
    let settled_by = |period: usize| {
        (period..pictures.len())
            .rfind(|&at| pictures[at] != pictures[at - period])
            .map_or(0, |at| at + 1 - period)
    };
    let period = (1..=LONGEST_LOOP as usize)
        .find(|&period| settled_by(period) + period + LONGEST_LOOP as usize <= pictures.len())?;
    let mut first = board.clone();
    first.advance(settled_by(period) as u64, &|| false).ok()?;
    Some((first, period as u64))
}
