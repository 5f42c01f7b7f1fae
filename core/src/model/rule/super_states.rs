//! How the 26 states of a Super rule change, as in Golly 5. History has the first seven of them.

pub(super) const BOUNDARY: u8 = 6;
/// The live states, which are the odd ones, a bit for each.
const LIVE: u32 = 0xaaaa_aaaa;
/// A cell in this state or a higher one leaves no trail when it dies.
const FIRST_WITHOUT_TRAIL: u8 = 13;

/// The set of states that a cell's neighbours are in, a bit for each.
#[derive(Clone, Copy)]
pub(crate) struct StatesBeside(u32);

impl FromIterator<u8> for StatesBeside {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        Self(states.into_iter().fold(0, |set, state| set | 1 << state))
    }
}

impl StatesBeside {
    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn has_live(self) -> bool {
        self.0 & LIVE != 0
    }

    /// The state of a cell that is born beside these states.
    fn inherited(self) -> u8 {
        let parents = self.0 & LIVE;
        let highest = parents.checked_ilog2().unwrap_or_default() as u8;
        let others = parents & !(1 << highest);
        let with_trail = parents & !(u32::MAX << FIRST_WITHOUT_TRAIL);
        match highest {
            9.. if others == 0 => highest,
            FIRST_WITHOUT_TRAIL.. if others == 1 << 3 => highest,
            9 | 11 if others == 1 << 7 => highest,
            7.. if with_trail & !(1 << 7) == 0 => FIRST_WITHOUT_TRAIL,
            _ => 1,
        }
    }
}

/// What follows `state`. `lives` says whether the two-state rule would have the cell live.
pub(super) fn next(state: u8, lives: bool, beside: StatesBeside) -> u8 {
    let is_live = state % 2 == 1;
    let is_at_boundary = beside.has(BOUNDARY);
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | FIRST_WITHOUT_TRAIL.. if is_at_boundary => 0,
        _ if is_live && lives && !is_at_boundary => state,
        5 => 4,
        FIRST_WITHOUT_TRAIL.. if is_live => 0,
        _ if is_live => state + 1,
        4 | 8 if lives => state - 1,
        _ if lives => beside.inherited(),
        14 => 0,
        16 if beside.has(14) || beside.has_live() => 14,
        24 if beside.has(14) || beside.has(18) || beside.has_live() => 18,
        18 if beside.has(22) => 22,
        20 if beside.has(18) => 18,
        22 if beside.has(20) => 20,
        _ => state,
    }
}
