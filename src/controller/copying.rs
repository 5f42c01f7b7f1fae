//! Answers the requests that put something on the clipboard.

use super::Controller;
use super::clipboard::{self, Clipboard, Copied};
use super::error::TaskError;
use super::jobs::JobKind;
use super::output::Output;
use super::task::TaskResult;
use crate::analysis::{GenerationSpan, Trail};
use crate::engine::{Board, BoardError};
use crate::game::{Notice, Snapshot};
use crate::model::{Pattern, Progress, Rule, States};
use crate::render::{PictureStyle, render};

/// Fewer cells than this are copied without a job, so that a paste straight afterwards finds them.
const MANY_CELLS: u128 = 1 << 19;
/// The most pixels to copy, so that even a soup's PNG fits the 16 MiB that X11 takes in one piece.
const MOST_PIXELS: u32 = 4096 * 4096;

impl Controller {
    pub(super) fn copy(&mut self, pattern: Pattern) {
        self.jobs.cancel(JobKind::Copying);
        if pattern.cells.population() < MANY_CELLS {
            self.go_on_with(clipboard::copy(pattern), Self::put_on_clipboard);
        } else {
            self.start_job(
                JobKind::Copying,
                |_| clipboard::copy(pattern),
                Self::put_on_clipboard,
            );
        }
    }

    pub(super) fn copy_history(&mut self) {
        let own = self.game().board().rule();
        let Some(rule) = own
            .with_annotations(States::History)
            .or(own.has_annotations().then_some(own))
        else {
            return self.announce(Notice::problem(
                "History needs a rule of two states that is from no file",
            ));
        };
        let (snapshot, past) = (self.game().snapshot(), self.game().past());
        self.start_job(
            JobKind::Copying,
            move |progress| copy_history(&snapshot, &past, rule, progress),
            Self::put_on_clipboard,
        );
    }

    pub(super) fn copy_picture(&mut self) {
        let Some(clipboard) = self.devices.clipboard.clone() else {
            return self.announce(Notice::problem("There is no clipboard"));
        };
        let (board, style) = (self.game().shown_board().clone(), self.style_on_screen());
        self.start_job(
            JobKind::Copying,
            move |progress| copy_picture(&board, &style, &*clipboard, progress),
            |controller, ()| controller.announce(Notice::info("Copied a picture of the board")),
        );
    }

    fn put_on_clipboard(&mut self, copied: Copied) {
        self.outputs.push(Output::CopyText(copied.text));
        self.long_copy = copied.long_copy;
        if let Some(remark) = copied.remark {
            self.announce(remark);
        }
    }
}

/// Copies the selection, or else the board, with its trail. `rule` is the board's, with annotations.
fn copy_history(
    snapshot: &Snapshot,
    past: &[GenerationSpan],
    rule: Rule,
    progress: &dyn Progress,
) -> TaskResult<Copied> {
    let mut trail = Trail::default();
    while !trail.go_on(past, progress)? {
        progress.report(trail.generation() as f32 / snapshot.generation.max(1) as f32);
        if progress.is_cancelled() {
            return Err(BoardError::Interrupted.into());
        }
    }
    let area = snapshot.selection.unwrap_or(snapshot.board.bounds());
    let history = trail.as_history(&snapshot.board, &snapshot.marks, area, rule, progress)?;
    let mut copied = clipboard::copy(history)?;
    copied.remark.get_or_insert(Notice::info(format!(
        "Copied as {rule}, with the trail and the marks"
    )));
    Ok(copied)
}

fn copy_picture(
    board: &Board,
    style: &PictureStyle,
    clipboard: &dyn Clipboard,
    progress: &dyn Progress,
) -> TaskResult<()> {
    let picture = render(board, style).map_err(TaskError::Copy)?;
    if picture.width().saturating_mul(picture.height()) > MOST_PIXELS {
        return Err(TaskError::LargePicture);
    }
    if progress.is_cancelled() {
        return Err(BoardError::Interrupted.into());
    }
    clipboard.put(picture).map_err(TaskError::PictureRefused)
}
