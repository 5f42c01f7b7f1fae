//! Watches a pattern that grows, and looks for the machine that makes it grow.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::ash::Ash;
use super::cell::{shift_between, sorted};
use super::machine::{Candidate, EFFORT, Machine};
use super::orbit_cache::OrbitCache;
use crate::analysis::Tail;
use crate::engine::{Board, BoardError};
use crate::model::{Point, Progress, counted, grouped};

/// The most work spent on watching: live cells, summed over the generations.
const MOST_EFFORT: u128 = 400_000_000;
const COUNTED_AT_ONCE: u64 = 128;
/// The most times that the population's rise may repeat in one period, as when barrels fire in turn.
const MOST_BEATS: u64 = 8;
/// Several phases are tried, since in some a machine's output is too close to be told from the machine.
const PHASES_TRIED: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Growth {
    Machine(Machine),
    /// Only the population was seen to repeat its rise.
    Steady {
        cells: u64,
        period: u64,
    },
}

impl Growth {
    /// Watches `board` for up to `generations`, which must be six periods or more.
    pub(super) fn of(
        board: &Board,
        generations: u64,
        orbit_cache: &mut OrbitCache,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, BoardError> {
        let generations = generations.min((MOST_EFFORT / board.population().max(1)) as u64);
        let (first, mut board) = (board.live_bounds(), board.clone());
        let most = 4 * board.population() + 10_000;
        let mut populations = Vec::new();
        let end = board.generation() + generations / 2 * 2;
        populations.push(board.population() as i64);
        while board.generation() < end && board.population() < most {
            match board.advance_counting(1, (end - board.generation()).min(COUNTED_AT_ONCE)) {
                Some(_) if progress.is_cancelled() => return Err(BoardError::Interrupted),
                Some(counts) => populations.extend(counts.into_iter().map(|count| count as i64)),
                None => {
                    board = board.later(1, progress)?;
                    populations.push(board.population() as i64);
                }
            }
        }
        populations.pop();
        let recent = &populations[populations.len() / 2..];
        let gains = Vec::from_iter(recent.windows(2).map(|pair| pair[1] - pair[0]));
        let tail = Tail::of(&gains, recent.len() / 3, |period| gains.len() - period);
        let rise = tail.map(|tail| (recent[tail.period] - recent[0], tail.period as u64));
        // A stream on its way to an eater grows too, but only for a while.
        let Some((cells @ 1.., beat)) = rise.filter(|_| board.live_bounds() != first) else {
            return Ok(None);
        };
        let machine = find_machine(board, beat, orbit_cache, progress)?;
        Ok(Some(machine.map_or(
            Self::Steady {
                cells: cells as u64,
                period: beat,
            },
            Self::Machine,
        )))
    }
}

/// Looks for a gun, puffer or rake on `board`. `beat` is the period of the population's rise.
fn find_machine(
    mut board: Board,
    beat: u64,
    orbit_cache: &mut OrbitCache,
    progress: &dyn Progress,
) -> Result<Option<Machine>, BoardError> {
    let stride = 1 + u64::from(board.rule().alternates());
    board = board.later(board.generation() % stride, progress)?;
    let mut phases = Vec::new();
    for _ in 0..PHASES_TRIED {
        let next = board.later(stride, progress)?;
        phases.push((parts_of(&board, orbit_cache, progress)?, board));
        board = next;
    }
    // An oscillator that was left at the start may lengthen the beat.
    let is_possible = |period: &u64| {
        (beat.is_multiple_of(*period) || period.is_multiple_of(beat))
            && period.is_multiple_of(stride)
    };
    for (parts, board) in &phases {
        for period in (1..=MOST_BEATS * beat).filter(is_possible) {
            let later = parts_of(&board.later(period, progress)?, orbit_cache, progress)?;
            let Some(shift) = shift_between(&parts.rest, &later.rest) else {
                continue;
            };
            let candidate = Candidate {
                period,
                shift,
                beat,
            };
            if let Some(machine) = Machine::proved(board, parts, candidate, orbit_cache, progress)?
            {
                return shortened(machine, beat, &phases, orbit_cache, progress).map(Some);
            }
        }
    }
    Ok(None)
}

/// `machine` with its shortest provable period. Old debris may hide the true period, as when a
/// pulsar falls apart into groups in one phase.
fn shortened(
    machine: Machine,
    beat: u64,
    phases: &[(Ash, Board)],
    orbit_cache: &mut OrbitCache,
    progress: &dyn Progress,
) -> Result<Machine, BoardError> {
    let Machine { period, shift, .. } = machine;
    let counts = machine.emits.0.iter().map(|object| object.count);
    let steps = [shift.x, shift.y].map(i64::unsigned_abs);
    let most = counts.chain(steps).fold(period, num_integer::gcd);
    for times in (2..=most).rev().filter(|&times| most.is_multiple_of(times)) {
        let candidate = Candidate {
            period: period / times,
            shift: Point::new(shift.x / times as i64, shift.y / times as i64),
            beat,
        };
        for (parts, board) in phases {
            let is_in_step = candidate.period.is_multiple_of(2) || !board.rule().alternates();
            if is_in_step
                && let Some(shorter) =
                    Machine::proved(board, parts, candidate, orbit_cache, progress)?
            {
                return Ok(shorter);
            }
        }
    }
    Ok(machine)
}

fn parts_of(
    board: &Board,
    orbit_cache: &mut OrbitCache,
    progress: &dyn Progress,
) -> Result<Ash, BoardError> {
    let mut ash = Ash::of(
        &Vec::from_iter(board.cells().states()),
        board.generation(),
        orbit_cache,
        EFFORT,
        progress,
    )?;
    ash.rest = sorted(ash.rest);
    Ok(ash)
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steady { cells, period: 1 } => write!(
                f,
                "It gains {} in every generation",
                counted(*cells, "cell")
            ),
            Self::Steady { cells, period } => write!(
                f,
                "It gains {} every {} generations",
                counted(*cells, "cell"),
                grouped(*period)
            ),
            Self::Machine(machine) => machine.fmt(f),
        }
    }
}
