//! What becomes of cells when their rule is replaced by one that lacks their states.

use std::fmt;

use super::whole::Rule;
use crate::model::{Cells, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateLoss {
    from: Rule,
    to: Rule,
}

impl StateLoss {
    /// The states lost in going from `from` to `to`, or None if `to` has them all.
    pub fn between(from: Rule, to: Rule) -> Option<Self> {
        let loss = Self { from, to };
        loss.states().next().map(|_| loss)
    }

    fn states(self) -> impl Iterator<Item = u8> {
        let all = (0..=u8::MAX).take(self.from.state_count());
        all.filter(move |&state| self.from.state_under(self.to, state) != state)
    }

    /// What the change of rule does to `cells`, in words; None if it touches none of them.
    pub fn as_it_affects(self, cells: &Cells) -> Option<String> {
        let counts = cells.state_counts();
        let touched: u128 = self.states().map(|state| counts[usize::from(state)]).sum();
        (touched > 0).then(|| format!("{self} ({})", counted(touched, "cell")))
    }
}

impl fmt::Display for StateLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.states().next().unwrap_or_default();
        match (self.from.has_annotations(), self.to.has_annotations()) {
            (true, false) => f.write_str("marks and trails are cleared, and the live cells stay"),
            (true, true) => write!(
                f,
                "marks from state {first} up are cleared, and the live cells stay"
            ),
            (false, _) => write!(f, "cells from state {first} up are cleared"),
        }
    }
}
