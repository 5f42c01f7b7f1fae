//! The states that a rule adds to dead and alive.

use super::super_states::{self, StatesBeside};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    Two,
    /// Generations: a cell that does not survive grows old, from state 2 to `last`, and is in the
    /// way until then.
    Ageing {
        last: u8,
    },
    /// The odd states are live, and all but 0 and 1 carry annotations, such as trails.
    History,
    /// History with more annotations, among them labels and colours that newborn cells inherit.
    Super,
}

impl States {
    /// The History and Super state that never changes, and kills its live neighbours.
    pub(crate) const BOUNDARY: u8 = super_states::BOUNDARY;

    /// The states of a Generations rule with `count` states. None unless `count` is from 2 to 256.
    pub fn ageing(count: u64) -> Option<Self> {
        match u8::try_from(count.checked_sub(1)?).ok()? {
            0 => None,
            1 => Some(Self::Two),
            last => Some(Self::Ageing { last }),
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::Two => 2,
            Self::Ageing { last } => usize::from(last) + 1,
            Self::History => 7,
            Self::Super => 26,
        }
    }

    /// Whether a cell in `state` counts as a live neighbour.
    pub(crate) fn is_live(self, state: u8) -> bool {
        match self {
            Self::Two | Self::Ageing { .. } => state == 1,
            Self::History | Self::Super => state % 2 == 1,
        }
    }

    /// The state after `state`. `lives` says whether the two-state rule would have the cell live.
    /// `beside` is only called under History and Super.
    pub(crate) fn next(self, state: u8, lives: bool, beside: impl FnOnce() -> StatesBeside) -> u8 {
        match (self, state, lives) {
            // Super treats the states that History has just as History does.
            (Self::History | Self::Super, ..) => super_states::next(state, lives, beside()),
            (_, 0 | 1, true) => 1,
            (_, 0, false) | (Self::Two, ..) => 0,
            (Self::Ageing { last }, ..) if state == last => 0,
            (Self::Ageing { .. }, ..) => state + 1,
        }
    }

    pub(super) fn name(self, state: u8) -> Option<&'static str> {
        Some(match (self, state) {
            (_, 0) => "Empty",
            (_, 1) => "Live",
            (Self::Two, _) => return None,
            (Self::Ageing { .. }, _) => "Dying",
            (_, 2) => "Once live",
            (_, 3 | 7 | 9 | 11) => "Marked, live",
            (_, 4 | 8 | 10 | 12) => "Marked, dead",
            (_, 5) => "Live from the start",
            (_, Self::BOUNDARY) => "Boundary",
            _ if self.is_live(state) => "Live, without a trail",
            _ => "Label",
        })
    }
}
