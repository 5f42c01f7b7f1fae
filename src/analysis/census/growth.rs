//! Patterns that grow for ever by doing the same thing again: guns, puffers and rakes.

use std::fmt;

use super::ash::{Ash, Effort};
use super::cell::{Cell, moved, shift_between, sorted};
use super::isolator::Isolator;
use crate::analysis::tally::Tally;
use crate::analysis::wording::course;
use crate::engine::{Board, BoardError, Interrupt};
use crate::model::{Lattice, Point, counted, grouped};

/// Cells, over all the generations that are looked at.
const MOST_EFFORT: u128 = 400_000_000;
/// The population may repeat several times in a period, as when two barrels fire in turn.
const MOST_BEATS: u64 = 8;
/// What is emitted is simple, and the machine need not be understood.
const EFFORT: Effort = Effort {
    longest_period: 16,
    widenings: 1,
    needs_all: false,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Growth {
    Machine(Machine),
    /// Only the population was seen to repeat its rise.
    Steady {
        cells: u64,
        period: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Machine {
    pub period: u64,
    /// In each period: how far it moves, and what comes out.
    pub shift: Point,
    pub emits: Tally,
    /// Its own cells, at one generation.
    pub(super) cells: Vec<Cell>,
    pub(super) seen_at: u64,
    lattice: Lattice,
}

impl Machine {
    pub(crate) fn kind(&self) -> &'static str {
        if self.shift == Point::default() {
            "gun"
        } else if self.emits.0.iter().all(|object| object.moves) {
            "rake"
        } else {
            "puffer"
        }
    }

    /// Old debris may hide the true period, as when a pulsar falls apart into huddles in one phase.
    fn shortened(mut self, board: &Board, interrupt: Interrupt) -> Result<Self, BoardError> {
        let counts = self.emits.0.iter().map(|object| object.count);
        let steps = [self.shift.x, self.shift.y].map(i64::unsigned_abs);
        let most = counts.chain(steps).fold(self.period, num_integer::gcd);
        for parts in (2..=most).rev().filter(|&parts| most.is_multiple_of(parts)) {
            let later = board.later(self.period / parts, interrupt)?;
            let shift = Point::new(self.shift.x / parts as i64, self.shift.y / parts as i64);
            let is_in_step = (self.period / parts).is_multiple_of(2) || !board.rule().alternates();
            if is_in_step && moved(&self.cells, shift).all(|(at, state)| later.state(at) == state) {
                self.period /= parts;
                self.shift = shift;
                for object in &mut self.emits.0 {
                    object.count /= parts;
                }
                break;
            }
        }
        Ok(self)
    }
}

impl Growth {
    /// Watches `board` for up to `generations`, which must be six periods or more.
    pub(super) fn of(
        board: &Board,
        generations: u64,
        isolator: &mut Isolator,
        interrupt: Interrupt,
    ) -> Result<Option<Self>, BoardError> {
        let generations = generations.min((MOST_EFFORT / board.population().max(1)) as u64);
        let (first, mut board) = (board.live_bounds(), board.clone());
        let most = 4 * board.population() + 10_000;
        let mut populations = Vec::new();
        while (populations.len() as u64) < generations / 2 * 2 && board.population() < most {
            populations.push(board.population() as i64);
            board = board.later(1, interrupt)?;
        }
        let recent = &populations[populations.len() / 2..];
        let gain = |period: usize| {
            let mut gains = recent
                .iter()
                .zip(&recent[period..])
                .map(|(then, now)| now - then);
            let first = gains.next().filter(|&gain| gain > 0)?;
            gains
                .all(|gain| gain == first)
                .then_some((first as u64, period as u64))
        };
        // A stream on its way to an eater grows too, but only for a while.
        let Some((cells, beat)) = (1..=recent.len() / 3)
            .find_map(gain)
            .filter(|_| board.live_bounds() != first)
        else {
            return Ok(None);
        };
        // In some phases, what it has left behind is too close together to be told from it.
        let stride = 1 + u64::from(board.rule().alternates());
        board = board.later(board.generation() % stride, interrupt)?;
        // An oscillator that was left at the start may lengthen the beat.
        let is_possible = |period: &u64| {
            (beat.is_multiple_of(*period) || period.is_multiple_of(beat))
                && period.is_multiple_of(stride)
        };
        let periods = Vec::from_iter((1..=MOST_BEATS * beat).filter(is_possible));
        for _ in 0..4 {
            let now = parts_of(&board, isolator, interrupt)?;
            for &period in &periods {
                let later = parts_of(&board.later(period, interrupt)?, isolator, interrupt)?;
                if let Some(machine) = machine_between(&now, &later, board.lattice()) {
                    let machine = machine.shortened(&board, interrupt)?;
                    return Ok(Some(Self::Machine(machine)));
                }
            }
            board = board.later(stride, interrupt)?;
        }
        Ok(Some(Self::Steady {
            cells,
            period: beat,
        }))
    }
}

fn parts_of(
    board: &Board,
    isolator: &mut Isolator,
    interrupt: Interrupt,
) -> Result<Ash, BoardError> {
    let mut ash = Ash::of(
        &Vec::from_iter(board.cells().states()),
        board.generation(),
        isolator,
        EFFORT,
        interrupt,
    )?;
    ash.rest = sorted(ash.rest);
    Ok(ash)
}

/// What does not repeat by itself is the machine, if it is back and there are more objects.
fn machine_between(now: &Ash, later: &Ash, lattice: Lattice) -> Option<Machine> {
    let shift = shift_between(&now.rest, &later.rest)?;
    let emits = Tally::of(later.objects()).less(&Tally::of(now.objects()))?;
    let period = later.generation - now.generation;
    (!emits.0.is_empty()).then_some(Machine {
        period,
        shift,
        emits,
        cells: now.rest.clone(),
        seen_at: now.generation,
        lattice,
    })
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
            Self::Machine(
                machine @ Machine {
                    period,
                    shift,
                    emits,
                    lattice,
                    ..
                },
            ) => {
                write!(f, "A {} of period {}", machine.kind(), grouped(*period))?;
                if *shift != Point::default() {
                    write!(f, " ({})", course(*shift, *period, *lattice))?;
                }
                write!(f, ", which emits {emits} in each period")
            }
        }
    }
}
