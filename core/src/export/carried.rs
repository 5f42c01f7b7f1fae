//! The pattern that a picture's file carries. It has nothing that the user did not see or ask for.

use super::subject::Subject;
use crate::engine::BoardError;
use crate::model::{Cells, Pattern, Progress};
use crate::render::{Animation, Extras, PictureStyle};

pub(super) fn in_picture(subject: Subject, style: &PictureStyle) -> Pattern {
    let shown = || (style.framed_cells(subject.board), subject.generation);
    carried(subject, style.extras, shown)
}

/// The pattern for an animation: the recorded board if a frame shows it, and otherwise the first frame.
pub(super) fn in_animation(
    subject: Subject,
    mut extras: Extras,
    animation: &Animation,
    progress: &dyn Progress,
) -> Result<Pattern, BoardError> {
    if !extras.whole_board && animation.first_generation() != subject.generation {
        extras.whole_board = animation.shows(&subject.board.cells(), progress)?;
    }
    let first_frame = || (animation.first_cells(), animation.first_generation());
    Ok(carried(subject, extras, first_frame))
}

/// The pattern to carry. `shown` gives the cells that the picture shows, and their generation.
fn carried(subject: Subject, extras: Extras, shown: impl FnOnce() -> (Cells, u64)) -> Pattern {
    let board = subject.board;
    let (cells, generation) = if extras.whole_board {
        (board.cells(), subject.generation)
    } else {
        shown()
    };
    let (rule, notes) = if extras.notes {
        (board.rule(), subject.notes.clone())
    } else {
        (board.rule().without_comments(), subject.notes.only_name())
    };
    Pattern {
        cells,
        rule,
        space: board.space(),
        generation,
        notes,
    }
}
