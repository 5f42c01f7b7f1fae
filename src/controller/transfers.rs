//! Starts what brings patterns in or takes them out: opening, saving and the clipboard.

use std::path::PathBuf;

use super::Controller;
use super::output::Output;
use super::slow_work::{self, Reader};
use super::task::TaskKind;
use crate::engine::Interrupt;
use crate::files::{Destination, Format, Recent};
use crate::game::{BoardCommand, EditCommand, Notice};
use crate::model::{Pattern, States};
use crate::render::PictureStyle;

/// Less is copied or pasted at once, so that a key pressed straight afterwards finds the pattern.
const LONG_TEXT: usize = 1 << 20;
const MANY_CELLS: u128 = 1 << 19;

impl Controller {
    pub(super) fn copy(&mut self, pattern: Pattern) {
        self.tasks.cancel(TaskKind::Copying);
        if pattern.cells.population() < MANY_CELLS {
            self.take_in(Ok(slow_work::copy(pattern)));
        } else {
            self.tasks
                .start(TaskKind::Copying, move |_| slow_work::copy(pattern));
        }
    }

    /// The pattern for which `text` stands in, if it does.
    fn long_copy_behind(&self, text: &str) -> Option<Pattern> {
        let copy = self.long_copy.as_ref().filter(|copy| copy.line == text)?;
        Some(copy.pattern.clone())
    }

    pub(super) fn copy_picture(&mut self) {
        let Some(clipboard) = self.devices.clipboard.clone() else {
            return self.announce(Notice::problem("There is no clipboard"));
        };
        let snapshot = self.tabs.game().shown_snapshot();
        let style = self.style_on_screen();
        self.tasks.start(TaskKind::Copying, move |on_progress| {
            slow_work::copy_picture(&snapshot, &style, &*clipboard, on_progress)
        });
    }

    fn reader(&self) -> Reader {
        Reader {
            tab: self.tabs.front().id,
            memory_mib: self.tabs.game().memory_mib(),
            folders: self.rule_folders.clone(),
            board_rule: self.tabs.game().rule(),
        }
    }

    pub(super) fn open(&mut self, recent: Recent, member: Option<String>) {
        let reader = self.reader();
        self.tasks
            .start(TaskKind::Opening(reader.tab), move |on_progress| {
                slow_work::open(recent, member.as_deref(), &reader, on_progress)
            });
    }

    pub(super) fn open_text(&mut self, text: String, interrupt: Interrupt) {
        self.tasks.cancel(TaskKind::Opening(self.tabs.front().id));
        if let Some(pattern) = self.long_copy_behind(&text) {
            let name = "the clipboard".to_owned();
            return self.apply(BoardCommand::Open(Box::new(pattern), name), interrupt);
        }
        let reader = self.reader();
        self.tasks
            .start(TaskKind::Opening(reader.tab), move |on_progress| {
                slow_work::open_text(&text, &reader, on_progress)
            });
    }

    pub(super) fn paste_text(&mut self, text: String) {
        self.tasks.cancel(TaskKind::Pasting);
        let reader = self.reader();
        if let Some(pattern) = self.long_copy_behind(&text) {
            self.apply(EditCommand::Paste(Box::new(pattern)), &|| false);
        } else if text.len() < LONG_TEXT {
            self.take_in(Ok(slow_work::paste_text(&text, &reader)));
        } else {
            self.tasks.start(TaskKind::Pasting, move |_| {
                slow_work::paste_text(&text, &reader)
            });
        }
    }

    pub(super) fn paste_file(&mut self, path: PathBuf) {
        let reader = self.reader();
        self.tasks.start(TaskKind::Pasting, move |_| {
            slow_work::paste_file(path, &reader)
        });
    }

    pub(super) fn copy_history(&mut self) {
        let game = self.tabs.game();
        let own = game.rule();
        let Some(rule) = own
            .with_marks(States::History)
            .or(own.has_marks().then_some(own))
        else {
            return self.announce(Notice::problem(
                "History needs a rule of two states that is from no file",
            ));
        };
        let (snapshot, past) = (game.snapshot(), game.past());
        self.tasks.start(TaskKind::Copying, move |on_progress| {
            slow_work::copy_history(&snapshot, &past, rule, on_progress)
        });
    }

    pub(super) fn save_pattern(&mut self) {
        match self.tabs.front().pattern_file() {
            Some(file) if file.path.exists() && !file.is_as_left() => {
                self.outputs.push(Output::AskBeforeReplacing(file.path));
            }
            Some(file) => self.export(Destination::File(file.path), self.style_on_screen()),
            None => self.outputs.push(Output::AskForFile),
        }
    }

    pub(super) fn export(&mut self, to: Destination, style: PictureStyle) {
        // A picture may be of the finale, but a pattern file stands for the game.
        let snapshot = match &to {
            Destination::File(path)
                if Format::of(path).is_ok_and(|format| !format.is_picture()) =>
            {
                self.tabs.game().snapshot()
            }
            _ => self.tabs.game().shown_snapshot(),
        };
        let taken = self.tabs.front().take();
        self.tasks.start(TaskKind::Saving, move |on_progress| {
            slow_work::export(&snapshot, taken, &style, &to, on_progress)
        });
    }

    pub(super) fn style_on_screen(&self) -> PictureStyle {
        PictureStyle::plain(self.tabs.game().look())
    }
}
