//! A rule as files write it, with its board after a colon: `B3/S23:P60,40`.

use std::fmt;
use std::str::FromStr;

use super::error::{RuleError, RuleFault};
use super::file::RulePlace;
use super::whole::Rule;
use crate::model::{Space, excerpt};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    pub rule: Rule,
    /// The board after the colon, if there is one. `:T0,0` names the plane.
    pub space: Option<Space>,
}

impl RuleChoice {
    pub fn find(text: &str, places: &[&dyn RulePlace]) -> Result<Self, RuleError> {
        let (rule, suffix) = match text.rsplit_once(':') {
            Some((rule, suffix)) if !Rule::is_community_name(text) => (rule, Some(suffix)),
            _ => (text, None),
        };
        let rule = Rule::find(rule, places)?;
        let space = suffix.map(|suffix| {
            // As in Golly, a Larger than Life board without a size is 400 cells a side.
            let is_bare = rule.is_ranged() && suffix.trim().len() == 1;
            let size = if is_bare { "400" } else { "" };
            Space::from_suffix(&format!("{suffix}{size}"))
                .and_then(|space| space.fitted_to(rule))
                .map_err(|cause| RuleFault::Board(excerpt(suffix), cause))
        });
        Ok(Self {
            rule,
            space: space.transpose()?,
        })
    }
}

impl FromStr for RuleChoice {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::find(text, &[])
    }
}

impl fmt::Display for RuleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        self.space
            .map_or(Ok(()), |space| write!(f, ":{}", space.suffix()))
    }
}
