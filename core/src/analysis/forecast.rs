//! What would come of a change to a board, in one line.

use serde::{Deserialize, Serialize};

use super::census::{Census, Limits, Settled};
use super::wording::capitalised;
use crate::engine::{Board, BoardError};
use crate::model::{Progress, grouped};

/// How far a forecast looks. It is redone at every move of the pointer, so it looks less far than a
/// census.
const GENERATIONS: u64 = 20_000;

#[derive(Serialize, Deserialize)]
pub struct Forecast {
    pub text: String,
    /// The objects that are left in the end. None if nothing settles, or the same gun fires on.
    pub remains: Option<Settled>,
}

impl Forecast {
    /// The forecast for the changed `board`. `before` is from [`Self::census_of`] before the change.
    pub fn of(
        board: &Board,
        before: Option<&Census>,
        progress: &dyn Progress,
    ) -> Result<Self, BoardError> {
        let census = Self::census_of(board, progress)?;
        let machine = before.and_then(Census::machine);
        let both = census.settled().zip(machine);
        let is_kept = both.is_some_and(|(settled, machine)| settled.keeps(machine));
        let text = match (&census, machine) {
            (Census::Settled(settled), _) if is_kept => {
                format!(
                    "The gun fires on, and nothing escapes after generation {}",
                    grouped(settled.lifespan)
                )
            }
            (Census::Settled(_), Some(machine)) => format!("The {} is destroyed", machine.kind()),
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
            (_, Some(old))
                if census.machine().is_some_and(|new| {
                    (new.period, new.shift, &new.emits) == (old.period, old.shift, &old.emits)
                }) =>
            {
                format!("The {} goes on", old.kind())
            }
            (Census::Unsettled(unsettled), _) => unsettled.seen(),
        };
        let remains = match census {
            Census::Settled(settled) if !is_kept => Some(settled),
            _ => None,
        };
        Ok(Self { text, remains })
    }

    pub fn census_of(board: &Board, progress: &dyn Progress) -> Result<Census, BoardError> {
        let usual = Limits::usual_for(board);
        Census::of(
            board,
            Limits {
                generations: GENERATIONS,
                effort: usual.effort / 64,
                ..usual
            },
            progress,
        )
    }
}
