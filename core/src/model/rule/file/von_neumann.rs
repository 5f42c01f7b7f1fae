//! John von Neumann's 29 states, and Renato Nobili's three more, with which wires can cross.
//!
//! State 0 is empty, and 1 to 8 are being built. Then come arrows to the east, north, west and
//! south: ordinary ones from 9, excited from 13; special ones from 17, excited from 21. The
//! junctions are 25, plus 1 if they will be excited next and 2 if they are now. Nobili's 29 excites
//! what lies east and west of it, 30 north and south, and 31 both.

use super::tree::{CENTRE, E, N, RuleTree, S, W};
use crate::model::Point;

const DIRECTIONS: [Point; 4] = [E, N, W, S];
const JUNCTION: u8 = 25;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrow {
    is_special: bool,
    is_excited: bool,
}

/// The arrow that `state` is, if any, and the index of its direction in `DIRECTIONS`.
fn arrow(state: u8) -> Option<(Arrow, usize)> {
    let number = state.checked_sub(9).filter(|&number| number < 16)?;
    let arrow = Arrow {
        is_special: number >= 8,
        is_excited: number % 8 >= 4,
    };
    Some((arrow, usize::from(number % 4)))
}

/// All that matters about a neighbour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    /// An arrow that points at the cell.
    Input(Arrow),
    /// Any other arrow.
    Output,
    ExcitedJunction,
    Other,
}

impl Side {
    fn of(state: u8, side: usize) -> Self {
        let is_beside = side.is_multiple_of(2);
        match (arrow(state), state) {
            (Some((arrow, direction)), _) if direction == (side + 2) % 4 => Self::Input(arrow),
            (Some(_), _) => Self::Output,
            (_, 27 | 28 | 31) => Self::ExcitedJunction,
            (_, 29) if is_beside => Self::ExcitedJunction,
            (_, 30) if !is_beside => Self::ExcitedJunction,
            _ => Self::Other,
        }
    }

    const fn input(is_special: bool, is_excited: bool) -> Self {
        Self::Input(Arrow {
            is_special,
            is_excited,
        })
    }
}

/// The rule's tree. `state_count` is 29 or 32.
pub(super) fn tree(state_count: usize) -> RuleTree {
    RuleTree::of(
        state_count,
        &[E, N, W, S, CENTRE],
        ([Side::Other; 4], None),
        |&(mut sides, _), cell, state| match DIRECTIONS.iter().position(|&side| side == cell) {
            Some(side) => {
                sides[side] = Side::of(state, side);
                (sides, None)
            }
            None => ([Side::Other; 4], Some(next(state, sides, state_count > 29))),
        },
        |&(_, outcome)| outcome.unwrap_or_default(),
    )
}

fn next(state: u8, sides: [Side; 4], has_crossings: bool) -> u8 {
    let is_fed_by = |is_special| sides.contains(&Side::input(is_special, true));
    match arrow(state) {
        Some((own, _)) if is_fed_by(!own.is_special) => 0,
        Some((own, direction)) => {
            let excites = |side: usize| {
                side != direction
                    && [Side::input(own.is_special, true), Side::ExcitedJunction]
                        .contains(&sides[side])
            };
            state - 4 * u8::from(own.is_excited) + 4 * u8::from((0..4).any(excites))
        }
        None if state >= JUNCTION && is_fed_by(true) => 0,
        None if state >= JUNCTION => next_junction(state, sides, has_crossings),
        None if is_fed_by(false) || is_fed_by(true) => {
            [1, 3, 5, 7, 11, 17, 19, 25, 10][usize::from(state)]
        }
        None => [0, 2, 4, 6, 8, 12, 18, 20, 9][usize::from(state)],
    }
}

fn next_junction(state: u8, sides: [Side; 4], has_crossings: bool) -> u8 {
    const RESTING: Side = Side::input(false, false);
    const EXCITED: Side = Side::input(false, true);
    let is_fed = sides.contains(&EXCITED) && !sides.contains(&RESTING);
    // Whether the input is excited, if there is one on this axis with an output across from it.
    let through = |axis: usize| match (sides[axis], sides[axis + 2]) {
        (Side::Output, input) | (input, Side::Output) if [RESTING, EXCITED].contains(&input) => {
            Some(input == EXCITED)
        }
        _ => None,
    };
    match (through(0), through(1)) {
        (Some(false), Some(false)) if has_crossings => JUNCTION,
        (Some(across), Some(down)) if has_crossings => 28 + u8::from(across) + 2 * u8::from(down),
        _ if has_crossings && state <= 28 && !is_fed && !sides.contains(&Side::Output) => state,
        _ => JUNCTION + u8::from(is_fed) + 2 * u8::from(matches!(state, 26 | 28)),
    }
}
