//! Find as requests and reports.

use serde::{Deserialize, Serialize};

use super::census::CensusRequest;
use super::error::Error;
use super::universe::Universe;
use crate::analysis::{Goal, NotFound, ObjectCount, Placements, collisions, find};
use crate::formats::write_rle;
use crate::model::{Notes, Pattern, Point, Progress, Rule};

/// Asks for a parent, a still life, an oscillator, a ship, a synthesis or an earlier generation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindRequest {
    /// What to find.
    pub goal: Goal,
    /// Cells that have to be dead in a still life, or in the first phase of an oscillator or a ship.
    #[serde(default)]
    pub dead: Vec<Point>,
    /// The live cells of oscillators or ships that are not wanted again, in any place, phase or orientation.
    #[serde(default)]
    pub earlier: Vec<Vec<Point>>,
}

/// What Find has found. A find has been run forwards by the engine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FindReport {
    /// Whether something was found. None if the search was cancelled before it could tell.
    pub found: Option<bool>,
    /// The find as RLE, with its position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rle: Option<String>,
    /// The generations that the find takes to become the pattern, or to repeat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generations: Option<u64>,
    /// Why there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<NotFound>,
    /// The same in a sentence.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub summary: String,
    /// The find, ready to be run. It is not serialised.
    #[serde(skip)]
    pub universe: Option<Universe>,
}

impl FindRequest {
    /// A request for `goal`, with no further conditions.
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            dead: Vec::new(),
            earlier: Vec::new(),
        }
    }

    /// Searches under the rule and on the board of `universe`. If `progress` cancels it, the report has the
    /// best find so far, or says that it cannot tell.
    ///
    /// # Errors
    /// If the rule or the box is out of reach, or the search passes the memory limit.
    pub fn run(&self, universe: &Universe, progress: &dyn Progress) -> Result<FindReport, Error> {
        let answer = universe.board.detached(progress).map_err(Into::into);
        let answer =
            answer.and_then(|board| find(self.goal, &board, &self.dead, &self.earlier, progress));
        let answer = match answer.map_err(Error::from) {
            Err(Error::Cancelled) => {
                return Ok(FindReport {
                    summary: "The search was stopped before it could tell".to_owned(),
                    ..FindReport::default()
                });
            }
            answer => answer?,
        };
        let found = answer.as_ref().ok();
        let universe = found.map(|found| unnamed(universe.with_board(found.board.clone())));
        Ok(FindReport {
            found: Some(found.is_some()),
            rle: universe.as_ref().map(Universe::rle).transpose()?,
            generations: found.map(|found| found.generations),
            why: answer.as_ref().err().copied(),
            summary: self.goal.describe(&answer, !self.earlier.is_empty()),
            universe,
        })
    }
}

fn unnamed(mut universe: Universe) -> Universe {
    universe.set_notes(Notes::default());
    universe
}

/// Asks for every way in which two gliders can collide.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CollisionsRequest {
    /// The rule; Life by default.
    pub rule: Rule,
}

/// One collision, and its census.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collision {
    /// The gliders a little before they meet, as RLE.
    pub rle: String,
    /// The first generation that holds nothing but the final objects, if it was seen to settle.
    pub lifespan: Option<u64>,
    /// The final objects.
    pub objects: Vec<ObjectCount>,
}

impl CollisionsRequest {
    /// Lists the collisions, each once whatever its place and orientation.
    ///
    /// # Errors
    /// If gliders do not fly under the rule, or `progress` cancels it.
    pub fn run(&self, progress: &dyn Progress) -> Result<Vec<Collision>, Error> {
        let empty = Universe::new(self.rule)?;
        let collision = |board| {
            let universe = empty.with_board(board);
            let census = CensusRequest {
                generations: 20_000,
            }
            .run(&universe, progress)?;
            Ok(Collision {
                rle: universe.rle()?,
                lifespan: census.lifespan,
                objects: census.objects,
            })
        };
        collisions(&empty.board)?
            .into_iter()
            .map(collision)
            .collect()
    }
}

/// Asks what comes of a paste in every place near its own, in each phase and orientation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlacementsRequest {
    /// How far the paste is moved each way; 8 cells by default.
    pub reach: u64,
}

/// One kind of outcome of a paste.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlacementKind {
    /// What happens, such as `The gun goes on, and the eater survives`.
    pub outcome: String,
    /// The paste alone as RLE, with its position, for each placement that leads to this. The nearest come first.
    pub placements: Vec<String>,
}

impl Default for PlacementsRequest {
    fn default() -> Self {
        Self { reach: 8 }
    }
}

impl PlacementsRequest {
    /// Tries `paste` on `universe`, on rayon's threads.
    ///
    /// # Errors
    /// If there are more than 5,000 cells or 200,000 placements, or `progress` cancels it.
    pub fn run(
        &self,
        universe: &Universe,
        paste: &Pattern,
        progress: &dyn Progress,
    ) -> Result<Vec<PlacementKind>, Error> {
        let paste = paste.cells.carried_over(paste.rule, universe.rule());
        let tried = Placements::of(
            &universe.board.detached(progress)?,
            &paste,
            self.reach,
            progress,
        )?;
        let rle_of = |&place| {
            if progress.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let (rule, space) = (
                universe.rule().without_annotations(),
                universe.board.space(),
            );
            let mut rle = Vec::new();
            write_rle(
                &Pattern {
                    cells: tried.cells_at(place),
                    rule,
                    space,
                    ..Pattern::default()
                },
                &mut rle,
            )?;
            Ok(String::from_utf8_lossy(&rle).into_owned())
        };
        let kinds = tried.outcomes.iter().map(|outcome| {
            Ok(PlacementKind {
                outcome: outcome.text.clone(),
                placements: outcome
                    .places
                    .iter()
                    .map(rle_of)
                    .collect::<Result<_, _>>()?,
            })
        });
        kinds.collect()
    }
}
