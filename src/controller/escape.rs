//! Decides what Esc does.

use super::Controller;
use super::autosaver::Autosaver;
use super::output::Output;
use crate::game::{EditCommand, Notice, PlayCommand, ViewCommand};

impl Controller {
    /// Ends the first of these that is under way: quitting, a seek, a job, ambient mode, the offer
    /// of a parent, Identify's answer, a floating paste, the run, and the selection.
    pub(super) fn escape(&mut self) {
        if self
            .autosaver
            .as_mut()
            .is_some_and(Autosaver::cancel_quitting)
        {
            self.outputs.push(Output::QuitCancelled);
            self.announce(Notice::info("Cancelled"));
        } else if self.game().is_seeking() {
            self.apply(PlayCommand::CancelSeek);
        } else if self.jobs.cancel_newest(self.now) {
            if let Some(startup) = &mut self.startup {
                startup.skip_waiting_files();
            }
            self.announce(Notice::info("Cancelled"));
        } else if self.is_ambient {
            self.outputs.push(Output::LeaveAmbientMode);
        } else if self.find.offered_at.is_some() {
            self.find.offered_at = None;
        } else if self.game().shows_identity() {
            self.apply(ViewCommand::CloseIdentity);
        } else if self.game().is_pasting() {
            self.apply(EditCommand::DropPaste);
        } else if self.game().is_moving() {
            self.apply(PlayCommand::StartStop);
        } else {
            self.apply(EditCommand::Release);
            self.apply(EditCommand::Deselect);
        }
    }
}
