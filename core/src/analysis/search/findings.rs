//! What one or more searches have found. It is written as JSON, so a field may never be renamed.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::soups::Symmetry;
use crate::analysis::tally::Tally;
use crate::engine::BoardError;
use crate::formats::read_pattern;
use crate::model::{RuleTree, excerpt};

pub(super) const MOST_LONGEST: usize = 10;
pub(super) const MOST_UNSETTLED: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub soups: u64,
    pub objects: Tally,
    /// The longest first.
    pub longest: Vec<LongLived>,
    /// The first few, of so many.
    pub unsettled: Vec<String>,
    pub unsettled_soups: u64,
    pub rule: String,
    pub symmetry: Symmetry,
    pub seeds: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongLived {
    pub lifespan: u64,
    pub rle: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error("hexagons have no symmetry {0}, only C1 and C2")]
    NotOnHexagons(Symmetry),
    #[error("it is a search of {0}, and those before are of {1}")]
    OtherSearch(String, String),
    #[error(
        "its rule is called {0} too, but has other transitions than that of the searches before"
    )]
    OtherTable(String),
    #[error("its seed, {0}, has been counted already")]
    SameSeed(u64),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Findings {
    /// `B3/S23 with symmetry C1`
    #[doc(hidden)]
    pub fn subject(&self) -> String {
        format!("{} with symmetry {}", excerpt(&self.rule), self.symmetry)
    }

    /// The transitions of its rule, if that is a file's. Each of its patterns has the file inside.
    fn rule_tree(&self) -> Option<&'static RuleTree> {
        let objects = self.objects.0.iter().map(|object| &object.rle);
        let soups = self
            .longest
            .iter()
            .map(|soup| &soup.rle)
            .chain(&self.unsettled);
        let reading = objects
            .chain(soups)
            .find_map(|rle| read_pattern(rle.as_bytes()).ok())?;
        Some(&reading.pattern.rule.file()?.tree)
    }

    #[doc(hidden)]
    pub fn merge(&mut self, other: Self) -> Result<(), SearchError> {
        if (&self.rule, self.symmetry) != (&other.rule, other.symmetry) {
            return Err(SearchError::OtherSearch(other.subject(), self.subject()));
        } else if let Some((own, theirs)) = self.rule_tree().zip(other.rule_tree())
            && own != theirs
        {
            return Err(SearchError::OtherTable(excerpt(&self.rule)));
        } else if let Some(&seed) = other.seeds.iter().find(|seed| self.seeds.contains(seed)) {
            return Err(SearchError::SameSeed(seed));
        }
        self.soups = self.soups.saturating_add(other.soups);
        self.objects.add(other.objects.0);
        self.longest.extend(other.longest);
        self.longest.sort_by_key(|soup| Reverse(soup.lifespan));
        self.longest.truncate(MOST_LONGEST);
        self.unsettled.extend(other.unsettled);
        self.unsettled.truncate(MOST_UNSETTLED);
        self.unsettled_soups = self.unsettled_soups.saturating_add(other.unsettled_soups);
        self.seeds.extend(other.seeds);
        Ok(())
    }
}
