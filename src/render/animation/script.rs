//! Decides what an animation shows: which generations, and which part of the board.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::analysis::{Cycle, Fate};
use crate::engine::{Board, BoardError, Interrupt, OnProgress};
use crate::model::{Point, Rect};
use crate::render::Outline;

const LONGEST_LOOP: u64 = 400;
/// How long a pattern may take to settle into its loop.
const PATIENCE: u64 = 20_000;
/// For a pattern that has no short loop.
const USUAL_FRAMES: u64 = 200;
/// A frame of more cells is not searched for a loop of its own.
const LARGEST_WATCHED_FRAME: i64 = 1 << 20;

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
    pub(super) fn new(
        board: &Board,
        selection: Option<Rect>,
        frames: Option<u64>,
        on_progress: OnProgress,
    ) -> Result<Self, BoardError> {
        let mut script = Self {
            first: board.clone(),
            frames: frames.unwrap_or(USUAL_FRAMES),
            is_seamless: false,
            area: selection,
            follow: (Point::default(), 1),
        };
        let is_whole_board = board.shape().is_some() && selection.is_none();
        if is_whole_board && frames.is_some() {
            return Ok(script);
        }
        let subject = board.only(selection, &|| !on_progress(0.0))?;
        let patience = if frames.is_some() {
            LONGEST_LOOP
        } else {
            PATIENCE
        };
        let fate = Fate::of(&subject, patience, on_progress)?;
        let interrupt = &|| !on_progress(1.0);
        let starts_in_time =
            |cycle: &Cycle| frames.is_none() || cycle.first.generation() == board.generation();
        match fate {
            Fate::Repeats(cycle) if cycle.period <= LONGEST_LOOP && starts_in_time(&cycle) => {
                let frames = frames.unwrap_or(cycle.period);
                let is_whole_plane = board.shape().is_none() && selection.is_none();
                if cycle.shift != Point::default() || is_whole_plane {
                    script = Self::following(&cycle, interrupt)?;
                } else if is_whole_board {
                    script.first = cycle
                        .first
                        .reshaped(board.shape(), board.rule(), interrupt)?;
                } else {
                    return script.cropped(frames == cycle.period, interrupt);
                }
                script.frames = frames;
                script.is_seamless = frames.is_multiple_of(cycle.period);
                Ok(script)
            }
            Fate::Dies { at } if frames.is_none() => {
                script.frames = (at - board.generation() + 1).min(LONGEST_LOOP);
                script.cropped(false, interrupt)
            }
            _ => script.cropped(frames.is_none() && !is_whole_board, interrupt),
        }
    }

    fn following(cycle: &Cycle, interrupt: Interrupt) -> Result<Self, BoardError> {
        let mut script = Self {
            first: cycle.first.clone(),
            frames: cycle.period,
            is_seamless: true,
            area: None,
            follow: (cycle.shift, cycle.period),
        };
        let held_still =
            cycle
                .phases(interrupt)?
                .into_iter()
                .zip(0..)
                .filter_map(|(cells, frame)| {
                    let back = Point::default() - script.offset(frame);
                    Some(cells.bounds()?.moved(back))
                });
        script.area = held_still.reduce(Rect::union).map(|area| area.grown(2));
        Ok(script)
    }

    /// Gives the plane a frame. A gun never repeats, but what a fixed frame sees of it does.
    fn cropped(mut self, may_loop: bool, interrupt: Interrupt) -> Result<Self, BoardError> {
        let start = self.first.live_bounds().unwrap_or_default();
        let margin = 4 + start.width().max(start.height()) / 4;
        let close = self.area.unwrap_or(start.grown(margin));
        if may_loop
            && let Some((first, period)) = loop_within(&self.first, close, interrupt)?
            && (period > 1 || self.area.is_some())
        {
            return Ok(Self {
                first,
                frames: period,
                is_seamless: true,
                area: Some(close),
                ..self
            });
        }
        if self.area.is_none() && self.first.shape().is_none() {
            self.area = Some(self.reach(start, interrupt)?.grown(2));
        }
        Ok(self)
    }

    /// Where the cells go from `start`, by a few looks along the way.
    fn reach(&self, start: Rect, interrupt: Interrupt) -> Result<Rect, BoardError> {
        const LOOKS: u64 = 32;
        let mut board = self.first.clone();
        let mut area = start;
        for _ in 0..LOOKS.min(self.frames) {
            board = board.later(self.frames.div_ceil(LOOKS), interrupt)?;
            area = area.union(board.live_bounds().unwrap_or(area));
        }
        Ok(area)
    }

    fn offset(&self, frame: u64) -> Point {
        let (shift, period) = self.follow;
        let share = |distance: i64| distance * frame as i64 / period as i64;
        Point::new(share(shift.x), share(shift.y))
    }

    pub(super) fn area(&self, frame: u64) -> Option<Rect> {
        self.area.map(|area| area.moved(self.offset(frame)))
    }

    pub(super) fn outline(&self, frame: u64) -> Outline {
        match self.area(frame) {
            Some(area) => Outline::of_area(area, self.first.lattice()),
            None => Outline::of_board(&self.first),
        }
    }
}

/// The first board and the period from which `area` repeats, for at least the longest loop's length.
fn loop_within(
    start: &Board,
    area: Rect,
    interrupt: Interrupt,
) -> Result<Option<(Board, u64)>, BoardError> {
    const LONGEST: usize = LONGEST_LOOP as usize;
    if area.width().saturating_mul(area.height()) > LARGEST_WATCHED_FRAME {
        return Ok(None);
    }
    let mut board = start.clone();
    let mut pictures = Vec::new();
    for _ in 0..3 * LONGEST {
        pictures.push(FxBuildHasher.hash_one(board.sample(area, 0)));
        board = match board.later(1, interrupt) {
            Ok(next) => next,
            Err(BoardError::Interrupted) => return Err(BoardError::Interrupted),
            // The frames themselves may stop short of that trouble.
            Err(_) => break,
        };
    }
    let settled_by = |period: usize| {
        let last_change =
            (period..pictures.len()).rfind(|&at| pictures[at] != pictures[at - period]);
        last_change.map_or(0, |at| at + 1 - period)
    };
    let Some(period) =
        (1..=LONGEST).find(|&period| settled_by(period) + period + LONGEST <= pictures.len())
    else {
        return Ok(None);
    };
    Ok(Some((
        start.later(settled_by(period) as u64, interrupt)?,
        period as u64,
    )))
}
