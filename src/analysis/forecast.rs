//! What would come of a change to a board, in one line.

use super::census::{Census, Growth, Limits};
use super::wording::capitalised;
use crate::engine::{Board, BoardError, OnProgress};
use crate::model::grouped;

/// It is asked again at every move of the pointer, so it does not look as far as a census.
const GENERATIONS: u64 = 20_000;

pub(crate) struct Forecast {
    pub text: String,
    pub census: Census,
}

impl Forecast {
    /// `before` is the census of the board as it was, from [`Self::census_of`].
    pub(crate) fn of(
        board: &Board,
        before: Option<&Census>,
        on_progress: OnProgress,
    ) -> Result<Self, BoardError> {
        let census = Self::census_of(board, on_progress)?;
        let text = match (&census, before.and_then(machine_of)) {
            (Census::Settled(settled), Some(("gun", period)))
                if settled
                    .tally
                    .0
                    .iter()
                    .any(|object| object.period.is_multiple_of(period)) =>
            {
                format!(
                    "The gun fires on, and nothing escapes after {}",
                    grouped(settled.lifespan)
                )
            }
            (Census::Settled(_), Some((kind, _))) => format!("The {kind} is destroyed"),
            (Census::Settled(settled), None) if settled.tally.0.is_empty() => {
                format!("Nothing is left, at {}", grouped(settled.lifespan))
            }
            (Census::Settled(settled), None) => {
                let (objects, is_later) = (
                    capitalised(&settled.tally.to_string()),
                    settled.lifespan > board.generation(),
                );
                if is_later {
                    format!("{objects}, at {}", grouped(settled.lifespan))
                } else {
                    format!("{objects}, and no more happens")
                }
            }
            (_, Some(machine @ (kind, _))) if machine_of(&census) == Some(machine) => {
                format!("The {kind} goes on")
            }
            (Census::Unsettled(unsettled), _) => unsettled.seen(),
        };
        Ok(Self { text, census })
    }

    pub(crate) fn census_of(board: &Board, on_progress: OnProgress) -> Result<Census, BoardError> {
        let usual = Limits::usual_for(board);
        Census::of(
            board,
            Limits {
                generations: GENERATIONS,
                effort: usual.effort / 64,
                ..usual
            },
            on_progress,
        )
    }
}

/// The kind and the period of a gun, a puffer or a rake.
fn machine_of(census: &Census) -> Option<(&'static str, u64)> {
    match census.growth()? {
        Growth::Machine(machine) => Some((machine.kind(), machine.period)),
        Growth::Steady { .. } => None,
    }
}
