//! `gameolife census`: when a pattern settles, and into what.

use serde::Serialize;

use super::questions::Answer;
use crate::analysis::{Census, Limits, ObjectCount};
use crate::engine::{Board, BoardError};
use crate::model::Progress;

#[derive(Serialize)]
struct CensusReport<'a> {
    lifespan: Option<u64>,
    objects: &'a [ObjectCount],
}

impl Answer for Census {
    fn about(board: &Board, progress: &dyn Progress) -> Result<Self, BoardError> {
        Self::of(board, Limits::usual_for(board), progress)
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn report(&self) -> impl Serialize {
        CensusReport {
            lifespan: self.settled().map(|settled| settled.lifespan),
            objects: self.settled().map_or(&[], |settled| &settled.tally.0),
        }
    }
}
