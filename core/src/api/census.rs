//! The census as a request and a report.

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::universe::Universe;
use crate::analysis::{Census, Limits, ObjectCount};
use crate::model::Progress;

/// Asks when a universe settles, and into which objects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CensusRequest {
    /// The most generations to look ahead; 1,000,000 by default.
    pub generations: u64,
}

/// What a census has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CensusReport {
    /// The first generation that holds nothing but the final objects, if it was seen to settle.
    pub lifespan: Option<u64>,
    /// The final objects, the commonest first. There are none unless it settles.
    pub objects: Vec<ObjectCount>,
    /// The same in words, with what was seen instead if it does not settle.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub summary: String,
}

impl Default for CensusRequest {
    fn default() -> Self {
        Self {
            generations: Limits::USUAL_GENERATIONS,
        }
    }
}

impl CensusRequest {
    /// Runs a copy of `universe` until its objects are proved to repeat and never to meet again.
    ///
    /// # Errors
    /// If `progress` cancels it, or the board cannot be run.
    pub fn run(&self, universe: &Universe, progress: &dyn Progress) -> Result<CensusReport, Error> {
        let board = universe.board.detached(progress)?;
        let mut limits = Limits::usual_for(&board);
        limits.generations = self.generations;
        let census = Census::of(&board, limits, progress)?;
        let settled = census.settled();
        Ok(CensusReport {
            lifespan: settled.map(|settled| settled.lifespan),
            objects: settled
                .map(|settled| settled.tally.0.clone())
                .unwrap_or_default(),
            summary: census.to_string(),
        })
    }
}
