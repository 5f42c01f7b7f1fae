//! The cells of a Super board whose next state depends on the states beside them.
//!
//! [`UpperLayers::follow`] moves all cells on at once, and is right where only History's states
//! occur. Where others do, the cells that are born, or are in those states and do not simply
//! survive, are then worked out one by one.

use std::ops::Range;

use super::upper::{Lanes, UpperLayers};
use crate::model::{Point, States, bits_of};

/// A copy of a piece of a board, taken before a generation.
pub(in crate::engine) struct SuperCells<'a> {
    neighbours: &'a [Point],
    live: Vec<u32>,
    /// For each lane, its bits in the five layers above the first.
    digits: Vec<[u32; 5]>,
}

/// The cells in state 7 or above, whose digits spell 6 or more.
fn past_history([_, two, four, eight, sixteen]: [u32; 5]) -> u32 {
    two & four | eight | sixteen
}

/// Whether any of `lanes` has a cell in a state that History lacks.
pub(super) fn has_any(upper: &UpperLayers, mut lanes: Range<usize>) -> bool {
    lanes.any(|lane| past_history(upper.digits(lane)) != 0)
}

impl<'a> SuperCells<'a> {
    pub(super) fn new(neighbours: &'a [Point], live: &[u32], upper: &UpperLayers) -> Self {
        Self {
            neighbours,
            live: live.to_vec(),
            digits: (0..live.len()).map(|lane| upper.digits(lane)).collect(),
        }
    }

    /// `cell` counts bits from the first lane. Past either end of the copy there is state 0.
    fn state(&self, cell: i64) -> u8 {
        let (lane, bit) = ((cell >> 5) as usize, cell & 31);
        let (Some(live), Some(digits)) = (self.live.get(lane), self.digits.get(lane)) else {
            return 0;
        };
        let places = digits.iter().enumerate();
        let above_one: u32 = places.map(|(place, bits)| (bits >> bit & 1) << place).sum();
        ((live | digits[0]) >> bit & 1) as u8 + above_one as u8
    }

    /// Corrects `lanes` of `next` and `upper`, once `next` has the live cells of the next generation. A
    /// row of the board is `row_lanes` long.
    pub(in crate::engine) fn correct(
        &self,
        next: &mut [u32],
        upper: &mut UpperLayers,
        lanes: Lanes,
        row_lanes: usize,
    ) {
        let rows = lanes.lanes.step_by(lanes.stride);
        for lane in rows.flat_map(|start| start..start + lanes.width) {
            let (lived, lives) = (self.live[lane], next[lane]);
            let in_doubt = (lives | past_history(self.digits[lane])) & !(lived & lives);
            for bit in bits_of(in_doubt.into()) {
                let cell = (32 * lane + bit) as i64;
                let beside = || {
                    let steps = self.neighbours.iter();
                    steps
                        .map(|step| self.state(cell + 32 * row_lanes as i64 * step.y + step.x))
                        .collect()
                };
                let state = States::Super.next(self.state(cell), lives >> bit & 1 == 1, beside);
                next[lane] = next[lane] & !(1 << bit) | u32::from(state % 2) << bit;
                upper.set_digits(lane, bit, state.saturating_sub(1));
            }
        }
    }
}
