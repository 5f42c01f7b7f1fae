//! The states in a rectangle of cells, or of blocks of cells, a byte for each.

use super::{Point, Rect, Rule};

/// Which state stands for a block of cells: the lowest but 0. That is the live cell among dying
/// ones, and the signal on a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Precedence {
    /// Whether the odd states, which are the live ones under History and Super, go first.
    odd_first: bool,
}

impl Precedence {
    pub(crate) fn under(rule: Rule) -> Self {
        Self {
            odd_first: rule.has_annotations(),
        }
    }

    /// The rank of `state`. A block shows the state with the lowest rank.
    #[inline]
    fn rank(self, state: u8) -> u8 {
        state.wrapping_sub(1).rotate_right(self.odd_first.into())
    }

    #[inline]
    pub(crate) fn first(self, a: u8, b: u8) -> u8 {
        if self.rank(a) <= self.rank(b) { a } else { b }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StateMap {
    area: Rect,
    states: Vec<u8>,
}

impl StateMap {
    pub(crate) fn new(area: Rect) -> Self {
        Self {
            area,
            states: vec![0; (area.width() * area.height()) as usize],
        }
    }

    /// The state at `place`, which is 0 outside the area.
    pub(crate) fn at(&self, place: Point) -> u8 {
        if self.area.contains(place) {
            self.states[self.index(place)]
        } else {
            0
        }
    }

    /// The states in reading order.
    pub(crate) fn into_states(self) -> Vec<u8> {
        self.states
    }

    fn index(&self, place: Point) -> usize {
        ((place.y - self.area.top) * self.area.width() + place.x - self.area.left) as usize
    }

    /// Merges in a row of `states` that begins at `start`. Each entry here covers `2^level` of them.
    pub(crate) fn add(&mut self, start: Point, states: &[u8], level: u32, precedence: Precedence) {
        let row = Rect::at(start, states.len() as i64, 1);
        let blocks = row.in_blocks(level).intersection(self.area);
        if blocks.is_empty() {
            return;
        }
        let first = self.index(blocks.corner());
        let shown = &mut self.states[first..][..blocks.width() as usize];
        let offset = |block: i64| ((block << level) - start.x).clamp(0, row.width()) as usize;
        if level == 0 {
            for (shown, &state) in shown.iter_mut().zip(&states[offset(blocks.left)..]) {
                *shown = precedence.first(*shown, state);
            }
            return;
        }
        for (shown, block) in shown.iter_mut().zip(blocks.columns()) {
            let states = states[offset(block)..offset(block + 1)].iter();
            *shown = states.fold(*shown, |a, &b| precedence.first(a, b));
        }
    }
}
