//! Under a rule with B0 the empty background comes alive. As in Golly, a cell is then shown when it
//! differs from the background, and the shown cells follow a rule that has no B0.

/// What the empty plane does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Background {
    StaysEmpty,
    /// The background is live in odd generations.
    Flashes,
    /// The background is taken to have always been live.
    StaysLive,
}

/// Whether the shown cells are the inverse of the true ones, before a step and after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Inversion {
    pub before: bool,
    pub after: bool,
}

impl Background {
    /// `is_born` says whether a dead cell amid dead ones is born, and `survives` whether a live cell
    /// amid live ones survives.
    pub(super) fn of(is_born: bool, survives: bool) -> Self {
        match (is_born, survives) {
            (false, _) => Self::StaysEmpty,
            (true, false) => Self::Flashes,
            (true, true) => Self::StaysLive,
        }
    }

    /// The inversion for the step from `generation` to the next.
    pub(super) fn inversion(self, generation: u64) -> Inversion {
        let is_odd = generation % 2 == 1;
        let (before, after) = match self {
            Self::StaysEmpty => (false, false),
            Self::Flashes => (is_odd, !is_odd),
            Self::StaysLive => (true, true),
        };
        Inversion { before, after }
    }
}
