//! What can be sought, and what comes of it.

use serde::{Deserialize, Serialize};

use crate::analysis::Symmetry;
use crate::analysis::wording::{capitalised, speed};
use crate::engine::Board;
use crate::model::{Point, Rect, counted, grouped};

/// What to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Cells that become the pattern.
    Parent {
        /// How far back to go, from 1 to 32.
        generations: u64,
        /// How far it may reach beyond the pattern's rectangle; by default two more than `generations`.
        margin: Option<u64>,
        /// Whether to go on until it has as few cells as can be found.
        fewest: bool,
    },
    /// A still life that holds the pattern's live cells.
    Stable {
        /// How far it may reach beyond the pattern's rectangle; 4 by default.
        margin: Option<u64>,
    },
    /// An oscillator whose first phase holds the pattern's live cells.
    Oscillator {
        /// Its true period, from 1 to 64.
        period: u64,
        /// The box that holds all its phases.
        area: Rect,
        /// The symmetry of each phase, about the middle of the box.
        symmetry: Symmetry,
    },
    /// A ship whose first phase holds the pattern's live cells.
    Ship {
        /// Its true period, from 1 to 64.
        period: u64,
        /// How far it moves in a period.
        shift: Point,
        /// The box that holds the phases of one period.
        area: Rect,
        /// C1, or D2 for a mirror along its heading.
        symmetry: Symmetry,
    },
    /// Gliders that come from afar, make the pattern, and leave nothing else.
    Synthesis {
        /// The most gliders: 2 or 3.
        gliders: u64,
    },
    /// The pattern's separate objects as they were earlier.
    Rewind {
        /// How far back to go, unless the objects meet sooner.
        generations: u64,
    },
}

/// Why nothing was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NotFound {
    /// Nothing becomes the pattern's rectangle, whatever surrounds it.
    #[serde(rename = "garden of eden")]
    GardenOfEden,
    /// There is none within the limits of the search.
    #[serde(rename = "none in this box")]
    NoneInBox,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    pub board: Board,
    /// The generations that it takes to become the pattern, or to repeat.
    pub generations: u64,
}

pub type Answer = Result<Found, NotFound>;

impl Goal {
    /// The `answer` to this goal as a sentence. `is_next` says whether earlier finds were left out.
    #[doc(hidden)]
    pub fn describe(self, answer: &Answer, is_next: bool) -> String {
        let found = match answer {
            Ok(found) => found,
            Err(why) => return self.describe_failure(*why, is_next).to_owned(),
        };
        let (cells, time) = (
            counted(found.board.population(), "cell"),
            counted(found.generations, "generation"),
        );
        match self {
            Self::Parent { .. } => format!("A parent of {cells}, {time} back"),
            Self::Stable { .. } | Self::Oscillator { period: 1, .. } => {
                format!("A still life of {cells}")
            }
            Self::Oscillator { period, .. } => {
                format!("An oscillator of {cells}, with period {period}")
            }
            Self::Ship { period, shift, .. } => {
                format!(
                    "A ship of {cells}, with period {period} ({})",
                    speed(shift, period, found.board.lattice())
                )
            }
            Self::Synthesis { .. } => format!(
                "{} gliders make it in {time}",
                grouped(found.board.population() / 5)
            ),
            Self::Rewind { generations } if found.generations < generations => capitalised(
                &format!("{time} back, and any further the objects would meet or leave the board"),
            ),
            Self::Rewind { .. } => format!("{time} back"),
        }
    }

    fn describe_failure(self, why: NotFound, is_next: bool) -> &'static str {
        match self {
            _ if why == NotFound::GardenOfEden => {
                "A Garden of Eden: it has no parent, whatever surrounds it"
            }
            Self::Parent { .. } | Self::Stable { .. } => {
                "None in this box. Where the board has room, a wider margin may help"
            }
            Self::Synthesis { .. } => "None of the collisions that were tried makes it",
            Self::Rewind { .. } => {
                "The objects would meet or leave the board in the first step back"
            }
            _ if is_next => "No other in this box",
            _ => "None in this box",
        }
    }
}
