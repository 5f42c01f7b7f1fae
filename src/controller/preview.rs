//! Works out what a picture or an animation would look like.

use std::io;

use super::background::{Background, WorkQueue};
use super::output::Output;
use super::task::Task;
use crate::game::{Game, Notice};
use crate::render::{ExportKind, Preview, Viewport};

#[derive(Default)]
pub(super) struct Previewer(Option<Task<io::Result<Preview>>>);

impl Previewer {
    pub(super) fn start(
        export_kind: ExportKind,
        room: Viewport,
        game: &Game,
        background: &mut dyn Background,
    ) -> Self {
        let is_animation = matches!(export_kind, ExportKind::Animation(_));
        let mut board = if is_animation {
            game.board().clone()
        } else {
            game.shown_board().clone()
        };
        Self(Some(Task::start(
            background,
            WorkQueue::Unqueued,
            move |progress| {
                if is_animation {
                    board = board.detached(progress)?;
                }
                Ok(export_kind.preview(&board, room, progress))
            },
        )))
    }

    pub(super) fn take_output(&mut self) -> Option<Output> {
        let result = Task::take_finished(&mut self.0)?.map_err(Notice::problem);
        Some(Output::Preview(
            result.and_then(|preview| preview.map_err(Notice::problem)),
        ))
    }
}
