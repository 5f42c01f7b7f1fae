//! The soup search as a request.

use serde::{Deserialize, Serialize};

use super::error::Error;
use crate::analysis::{Findings, Search, Symmetry};
use crate::model::{Progress, Rule};

/// Asks what random 16 x 16 soups leave behind. The same request always has the same findings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchRequest {
    /// The rule; Life by default.
    pub rule: Rule,
    /// The symmetry of the soups; none by default.
    pub symmetry: Symmetry,
    /// The seed from which all the soups follow.
    pub seed: u64,
    /// The number of soups; 10,000 by default.
    pub soups: u64,
    /// The number of threads to start for it. By default it runs on rayon's pool.
    pub threads: Option<usize>,
}

impl Default for SearchRequest {
    fn default() -> Self {
        Self {
            rule: Rule::LIFE,
            symmetry: Symmetry::default(),
            seed: 0,
            soups: 10_000,
            threads: None,
        }
    }
}

impl SearchRequest {
    /// Runs the soups. If `progress` cancels it, the findings are those of fewer soups.
    ///
    /// # Errors
    /// If the rule needs a bounded board, or its lattice lacks the symmetry.
    pub fn run(&self, progress: &dyn Progress) -> Result<Findings, Error> {
        let mut search = Search::new(self.rule, self.symmetry, self.seed, self.threads)?;
        search.run_up_to(self.soups, progress)?;
        Ok(search.findings())
    }
}
