//! A step on the plane that is shown only once it is complete, however often it is interrupted, so
//! that leaps keep the pattern's phase.

use crate::engine::{Board, BoardError};
use crate::model::Progress;

/// The partly advanced board, and the revision of the board that the step began with.
#[derive(Default)]
pub(super) struct WholeStep(Option<(Board, u64)>);

impl WholeStep {
    /// Moves `board` on by all `generations`, or not at all. A failure leaves the last good board.
    pub(super) fn advance(
        &mut self,
        board: &mut Board,
        revision: u64,
        generations: u64,
        progress: &dyn Progress,
    ) -> Result<(), BoardError> {
        board.check_room_for(generations)?;
        let target = board.generation() + generations;
        let mut ahead = match self.0.take() {
            Some((ahead, since)) if since == revision && ahead.generation() <= target => ahead,
            _ => board.clone(),
        };
        let result = ahead.advance(target - ahead.generation(), progress);
        if ahead.generation() == target || result.is_err() {
            *board = ahead;
        } else {
            self.0 = Some((ahead, revision));
        }
        result
    }
}
