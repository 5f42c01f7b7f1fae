//! Makes the boards on which finds start.

use crate::engine::{Board, BoardError};
use crate::model::{Space, Unwatched};

pub(super) fn on_the_plane(board: &Board) -> Result<Board, BoardError> {
    board.reshaped(Space::Plane, board.rule(), &Unwatched)
}

/// The number for a board that is so many `generations` before this one. Where that would be negative
/// it is 0, or 1 if a flashing background needs an odd generation.
pub(super) fn generation_before(board: &Board, generations: u64) -> u64 {
    let parity = (board.generation() ^ generations) & u64::from(board.rule().alternates());
    board
        .generation()
        .checked_sub(generations)
        .unwrap_or(parity)
}
