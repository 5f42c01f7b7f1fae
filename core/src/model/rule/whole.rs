//! A rule of any family, and the plain definition of what it does.

use std::sync::Arc;

use super::background::Background;
use super::file::{RuleFile, without_comments};
use super::interned::{Interned, RuleOwner};
use super::nearby::{NearbyRule, Neighbourhood};
use super::ranged::{LivingTotals, Ranged};
use super::states::States;
use super::super_states::StatesBeside;
use crate::model::{Lattice, Point, layers_for};

/// A rule. It parses from any usual spelling: `B36/S23`, `23/36` or `HighLife`; with `H` for
/// hexagons, `V` for the von Neumann neighbourhood, or letters (`B2-a/S12`); Generations
/// (`345/2/4`), Larger than Life (`R5,C0,M1,S34..58,B34..45,NM`), MAP and Wolfram rules; with
/// `History` or `Super` after it; or the name of a built-in table such as `WireWorld`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    #[doc(hidden)]
    pub base: Base,
    /// The rule's states. A rule file has states of its own, and `States::Two` here.
    #[doc(hidden)]
    pub states: States,
}

/// How a cell's neighbours decide its next state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Nearby(NearbyRule),
    Ranged(Interned<Ranged>),
    File(Interned<RuleFile>),
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::of(Base::Nearby(NearbyRule::LIFE));

    /// Hexagonal Life, `B23/S23H`.
    pub const HEX_LIFE: Self = Self::of(Base::Nearby(NearbyRule::HEX_LIFE));

    pub(crate) const fn of(base: Base) -> Self {
        Self {
            base,
            states: States::Two,
        }
    }

    #[doc(hidden)]
    pub fn nearby(self) -> Option<NearbyRule> {
        match self.base {
            Base::Nearby(nearby) => Some(nearby),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub fn file(self) -> Option<Arc<RuleFile>> {
        match self.base {
            Base::File(file) => Some(file.get()),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub fn owner(self) -> RuleOwner {
        match self.base {
            Base::Nearby(_) => RuleOwner::default(),
            Base::Ranged(ranged) => ranged.owner(),
            Base::File(file) => file.owner(),
        }
    }

    #[doc(hidden)]
    pub fn is_ranged(self) -> bool {
        matches!(self.base, Base::Ranged(_))
    }

    #[doc(hidden)]
    pub fn lattice(self) -> Lattice {
        let is_hex = match self.base {
            Base::Nearby(nearby) => nearby.neighbourhood() == Neighbourhood::Hex,
            Base::Ranged(ranged) => ranged.get().is_hex(),
            Base::File(file) => file.get().tree.is_hex(),
        };
        if is_hex {
            Lattice::Hex
        } else {
            Lattice::Square
        }
    }

    /// Whether a pattern is known to do the same whichever way it is turned.
    pub(crate) fn is_symmetric(self) -> bool {
        match self.base {
            Base::Nearby(nearby) => nearby.is_isotropic(),
            Base::Ranged(ranged) => ranged.get().is_symmetric(),
            Base::File(_) => false,
        }
    }

    /// How far a cell's neighbourhood reaches, in cells.
    #[doc(hidden)]
    pub fn range(self) -> i64 {
        match self.base {
            Base::Ranged(ranged) => ranged.get().range,
            _ => 1,
        }
    }

    /// The number of states, including the empty one.
    #[doc(hidden)]
    pub fn state_count(self) -> usize {
        match self.file() {
            Some(file) => file.tree.state_count(),
            None => self.states.count(),
        }
    }

    pub(crate) fn layers(self) -> usize {
        layers_for(self.state_count())
    }

    #[doc(hidden)]
    pub fn state_name(self, state: u8) -> Option<String> {
        match self.file() {
            Some(file) => file.state_name(state).map(str::to_owned),
            None => self.states.name(state).map(str::to_owned),
        }
    }

    /// A state's number and name, such as `3: Wire`.
    #[doc(hidden)]
    pub fn describe_state(self, state: u8) -> String {
        match self.state_name(state) {
            Some(name) => format!("{state}: {name}"),
            None => format!("State {state}"),
        }
    }

    /// Whether the extra states are only annotations, so that the odd states are the live ones.
    #[doc(hidden)]
    pub fn has_annotations(self) -> bool {
        matches!(self.states, States::History | States::Super)
    }

    /// The same rule with `states`. None unless this is a two-state rule that is not from a file.
    #[doc(hidden)]
    pub fn with_annotations(self, states: States) -> Option<Self> {
        (self.states == States::Two && self.file().is_none()).then_some(Self { states, ..self })
    }

    #[doc(hidden)]
    pub fn without_annotations(self) -> Self {
        if self.has_annotations() {
            Self::of(self.base)
        } else {
            self
        }
    }

    /// The same rule, whose file is written with nothing but its transitions, colours and names.
    #[doc(hidden)]
    pub fn without_comments(self) -> Self {
        match self.base {
            Base::File(file) => Self::of(Base::File(without_comments(file))),
            _ => self,
        }
    }

    /// Whether a cell in `state` is part of the population.
    pub fn counts(self, state: u8) -> bool {
        if self.has_annotations() {
            self.states.is_live(state)
        } else {
            state != 0
        }
    }

    /// What a cell in `state` becomes when this rule is replaced by `other`.
    pub(crate) fn state_under(self, other: Self, state: u8) -> u8 {
        let is_known = usize::from(state) < other.state_count();
        if self.has_annotations() && !(other.has_annotations() && is_known) {
            state % 2
        } else if is_known {
            state
        } else {
            0
        }
    }

    /// The background that the shown cells differ from. Ageing cells have no inverse, and Golly defines
    /// none for negative weights, so a long-range rule with either shows its true states.
    pub(super) fn background(self) -> Background {
        match self.base {
            Base::Nearby(nearby) => nearby.background(),
            Base::Ranged(ranged)
                if let ranged = ranged.get()
                    && ranged.lives(false, 0)
                    && !matches!(self.states, States::Ageing { .. })
                    && !ranged.has_negative_weight() =>
            {
                Background::of(true, ranged.lives(true, ranged.full_total))
            }
            _ => Background::StaysEmpty,
        }
    }

    /// Whether the empty background of this rule flashes, so that even and odd generations differ.
    #[doc(hidden)]
    pub fn alternates(self) -> bool {
        self.background() == Background::Flashes
    }

    /// The totals that the shown cells of a long range follow, from `generation` to the next.
    pub(crate) fn totals_as_shown(self, ranged: &Ranged, generation: u64) -> LivingTotals {
        ranged.totals_as_shown(self.background().inversion(generation))
    }

    /// Whether cells appear in the midst of emptiness, so that only a bounded board can hold them.
    #[doc(hidden)]
    pub fn fills_emptiness(self) -> bool {
        match self.base {
            Base::Nearby(_) => false,
            Base::Ranged(ranged) => {
                ranged.get().lives(false, 0) && self.background() == Background::StaysEmpty
            }
            Base::File(file) => file.get().tree.next(|_| 0) != 0,
        }
    }

    /// The steps from a cell to its neighbours.
    pub(crate) fn neighbours(self) -> Vec<Point> {
        let mut steps: Vec<Point> = match self.base {
            Base::Nearby(nearby) => nearby.neighbourhood().steps().collect(),
            Base::Ranged(ranged) => ranged.get().weights().map(|(step, _)| step).collect(),
            Base::File(file) => file.get().tree.order().to_vec(),
        };
        steps.retain(|&step| step != Point::default());
        steps
    }

    /// The state of a cell after `generation`. `seen` gives the state at any step from the cell.
    pub(crate) fn next_state(self, generation: u64, seen: impl Fn(Point) -> u8) -> u8 {
        self.next_state_among(generation, &seen, || {
            self.neighbours().into_iter().map(&seen).collect()
        })
    }

    /// Like `next_state`, for a caller that has the steps to the neighbours at hand.
    pub(crate) fn next_state_among(
        self,
        generation: u64,
        seen: impl Fn(Point) -> u8,
        beside: impl Fn() -> StatesBeside,
    ) -> u8 {
        let is_live = |step| self.states.is_live(seen(step));
        let alive = is_live(Point::default());
        let lives = match self.base {
            Base::Nearby(nearby) => nearby
                .as_shown(generation)
                .lives(alive, NearbyRule::arrangement(is_live)),
            Base::Ranged(ranged) => {
                let inversion = self.background().inversion(generation);
                let ranged = ranged.get();
                let weights = ranged.weights();
                let live = weights.filter(|&(step, _)| is_live(step) != inversion.before);
                let total = live.map(|(_, weight)| weight).sum();
                ranged.lives(alive != inversion.before, total) != inversion.after
            }
            Base::File(file) => return file.get().tree.next(seen),
        };
        self.states.next(seen(Point::default()), lives, beside)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
