//! The pattern that a picture's file carries. It has nothing that the user did not see or ask for.

use crate::engine::BoardError;
use crate::game::Snapshot;
use crate::model::{Cells, Notes, Pattern, Progress};
use crate::render::{Animation, Extras, PictureStyle};

pub(super) fn in_picture(snapshot: &Snapshot, style: &PictureStyle) -> Pattern {
    let shown = || (style.framed_cells(&snapshot.board), snapshot.generation);
    carried(snapshot, style.extras, shown)
}

/// The board that was recorded, if a frame shows it, and otherwise the first frame.
pub(super) fn in_animation(
    snapshot: &Snapshot,
    mut extras: Extras,
    animation: &Animation,
    progress: &dyn Progress,
) -> Result<Pattern, BoardError> {
    if !extras.whole_board && animation.first_generation() != snapshot.generation {
        extras.whole_board = animation.shows(&snapshot.board.cells(), progress)?;
    }
    let first_frame = || (animation.first_cells(), animation.first_generation());
    Ok(carried(snapshot, extras, first_frame))
}

/// `shown` gives the cells that the picture shows, and their generation.
fn carried(snapshot: &Snapshot, extras: Extras, shown: impl FnOnce() -> (Cells, u64)) -> Pattern {
    let board = &snapshot.board;
    let (cells, generation) = if extras.whole_board {
        (board.cells(), snapshot.generation)
    } else {
        shown()
    };
    let (rule, notes) = if extras.notes {
        (board.rule(), Notes::clone(&snapshot.notes))
    } else {
        (board.rule().without_comments(), snapshot.notes.only_name())
    };
    Pattern {
        cells,
        rule,
        space: board.space(),
        generation,
        notes,
    }
}
