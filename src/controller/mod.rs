//! Connects a game to files, devices and background work. Requests go in, and frames and outputs
//! come out.
//!
//! The [`Controller`] is told the time, and has slow work done through [`Background`]. So the
//! window, the terminal and the tests all drive the same thing, the tests with no thread or clock.

mod autosave;
mod background;
mod errands;
mod output;
mod request;
mod task;
#[cfg(test)]
mod tests;
mod threads;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use self::autosave::{Autosave, Unsaved};
use self::background::{Background, Lane};
use self::errands::{ErrandError, ErrandResult, Finished};
pub(crate) use self::output::{Frame, Output};
pub(crate) use self::request::{Question, Request, WindowRequest};
use self::task::Tasks;
pub(crate) use self::threads::Threads;
use crate::devices::{Lamp, LampEvent};
use crate::engine::{Board, Interrupt, OnProgress};
use crate::files::{Destination, Format, Recent, Store};
use crate::formats::{read_pattern, write_compactly};
use crate::game::{
    BoardCommand, Command, EditCommand, Effect, Game, Notice, Screen, Setting, Status,
};
use crate::model::Pattern;
use crate::render::PictureStyle;

/// What a controller starts with.
pub(crate) struct Setup {
    pub game: Game,
    /// Without one, nothing is autosaved.
    pub store: Option<Store>,
    /// Where Save puts its pictures.
    pub folder: PathBuf,
    pub notice: Option<Notice>,
}

pub(crate) struct Controller {
    game: Game,
    tasks: Tasks<ErrandResult>,
    store: Option<Arc<Mutex<Store>>>,
    autosave: Option<Autosave>,
    lamp: Option<Lamp>,
    folder: PathBuf,
    recent: Arc<[Recent]>,
    notice: Option<Notice>,
    outputs: Vec<Output>,
}

/// The game that was last open, if no other window has it.
pub(crate) fn resume_game(store: &mut Store, seed: u64) -> Option<Game> {
    let (pattern, view) = store.resume()?;
    let mut game = Game::new(Board::open(&pattern).ok()?, pattern.notes, seed);
    game.restore_view(view);
    Some(game)
}

impl Controller {
    pub(crate) fn new(
        setup: Setup,
        background: impl Background + 'static,
        lamp: Option<Lamp>,
    ) -> Self {
        let Setup {
            game,
            store,
            folder,
            notice,
        } = setup;
        let mut controller = Self {
            autosave: store.as_ref().map(|store| Autosave::new(&game, store)),
            store: store.map(|store| Arc::new(Mutex::new(store))),
            game,
            tasks: Tasks::new(Box::new(background)),
            lamp,
            folder,
            recent: Arc::default(),
            notice,
            outputs: Vec::new(),
        };
        controller.use_store(None, None);
        controller
    }

    pub(crate) fn handle(&mut self, request: Request) -> Vec<Output> {
        let as_on_screen = PictureStyle {
            look: self.game.look(),
            cell_size: None,
        };
        match request {
            Request::Game(Command::Cancel) if self.tasks.cancel_newest() => {}
            Request::Game(command) => self.apply(command),
            Request::Open(recent) => self
                .tasks
                .start(None, Lane::Saves, |_| errands::read(recent)),
            Request::OpenText(text) => {
                self.read_clipboard(&text, "Cannot open the clipboard", |pattern| {
                    BoardCommand::Open(pattern, "the clipboard".to_owned()).into()
                })
            }
            Request::PasteText(text) => {
                self.read_clipboard(&text, "Cannot paste", |pattern| {
                    EditCommand::Paste(pattern).into()
                });
            }
            Request::SavePicture => self.export(
                Destination::NextPictureIn(self.folder.clone()),
                as_on_screen,
            ),
            Request::Export(path, style) => self.export(Destination::File(path), style),
            Request::Record(path, options) => {
                let snapshot = self.game.snapshot();
                self.start_task("Recording", move |on_progress| {
                    errands::record(&snapshot, options, path, on_progress)
                });
            }
            Request::CopyPicture => {
                let snapshot = self.game.shown_snapshot();
                self.tasks.start(None, Lane::Saves, move |_| {
                    errands::draw_picture(&snapshot, as_on_screen)
                });
            }
            Request::Identify => {
                let snapshot = self.game.snapshot();
                self.start_task("Identifying", move |on_progress| {
                    errands::identify(&snapshot, on_progress)
                });
            }
            Request::Window(_) => self.announce(Notice::problem("Only a window can do that")),
        }
        std::mem::take(&mut self.outputs)
    }

    /// Takes in what has finished in the background, and lets the game do what is due by `now`, or
    /// as much of it as `interrupt` allows.
    pub(crate) fn tick(&mut self, now: Duration, interrupt: Interrupt) -> Vec<Output> {
        for result in self.tasks.take_results(now) {
            match result {
                Ok(finished) => self.take_in(finished),
                Err(error @ ErrandError::Cancelled) => self.announce(Notice::info(error)),
                Err(error) => self.announce(Notice::problem(error)),
            }
        }
        self.hear_lamp();
        let effects = self.game.tick(now, interrupt);
        self.carry_out(effects);
        if let Some(lamp) = &mut self.lamp {
            lamp.follow(&self.game);
        }
        if self
            .autosave
            .as_mut()
            .is_some_and(|autosave| autosave.follow(&self.game, now))
        {
            self.save();
        }
        std::mem::take(&mut self.outputs)
    }

    /// When `tick` next has something to do, unless background work ends sooner.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let autosave = self.autosave.as_ref().and_then(Autosave::due);
        [self.game.next_tick(), self.tasks.next_look(), autosave]
            .into_iter()
            .flatten()
            .min()
    }

    pub(crate) fn set_screen(&mut self, screen: Screen) {
        self.game.set_screen(screen);
    }

    pub(crate) fn frame(&mut self) -> Frame {
        let (scene, why) = self.game.scene();
        Frame {
            scene,
            why,
            status: self.status(),
            notice: self.notice.clone(),
            recent: Arc::clone(&self.recent),
        }
    }

    pub(crate) fn status(&self) -> Status {
        let mut status = self.game.status();
        status.progress = status.progress.or_else(|| self.tasks.progress());
        status
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Saves the game, and waits for all files.
    pub(crate) fn close(mut self) {
        self.save();
        self.tasks.finish();
    }

    fn apply(&mut self, command: impl Into<Command>) {
        let effects = self.game.apply(command.into());
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Notice(notice) => self.announce(notice),
                Effect::Copy(pattern) => self.copy(&pattern),
            }
        }
    }

    fn announce(&mut self, notice: Notice) {
        if notice.is_problem {
            self.outputs.push(Output::Log(notice.clone()));
        }
        self.notice = Some(notice);
    }

    fn warn(&mut self, warnings: &[impl ToString]) {
        if let Some(notice) = Notice::of_warnings(warnings) {
            self.announce(notice);
        }
    }

    fn copy(&mut self, pattern: &Pattern) {
        let mut text = Vec::new();
        match write_compactly(pattern, &mut text) {
            Ok(()) => self.outputs.push(Output::CopyText(
                String::from_utf8_lossy(&text).into_owned(),
            )),
            Err(cause) => self.announce(Notice::problem(format!("Cannot copy: {cause}"))),
        }
    }

    /// Reads at once, so that a key pressed straight afterwards finds the pattern.
    fn read_clipboard(&mut self, text: &str, failure: &str, command: fn(Box<Pattern>) -> Command) {
        if text.is_empty() {
            return self.announce(Notice::problem("The clipboard holds no text"));
        }
        match read_pattern(text.as_bytes()) {
            Ok(reading) => {
                self.apply(command(Box::new(reading.pattern)));
                self.warn(&reading.warnings);
            }
            Err(cause) => self.announce(Notice::problem(format!("{failure}: {cause}"))),
        }
    }

    fn export(&mut self, to: Destination, style: PictureStyle) {
        let snapshot = self.game.shown_snapshot();
        self.tasks.start(None, Lane::Saves, move |_| {
            errands::export(&snapshot, style, &to)
        });
    }

    fn start_task(
        &mut self,
        label: &'static str,
        work: impl FnOnce(OnProgress) -> ErrandResult + Send + 'static,
    ) {
        self.tasks.start(Some(label), Lane::Alone, work);
    }

    fn take_in(&mut self, finished: Finished) {
        match finished {
            Finished::Read {
                reading,
                name,
                file,
            } => {
                self.apply(BoardCommand::Open(Box::new(reading.pattern), name));
                self.warn(&reading.warnings);
                self.use_store(None, file);
            }
            Finished::Saved(path) => {
                self.announce(Notice::info(saved(&path)));
                if Format::of(&path).is_ok_and(|format| !format.is_picture()) {
                    self.use_store(None, Some(path));
                }
            }
            Finished::Recorded(path, recording) => {
                self.announce(Notice::info(format!("{}: {recording}", saved(&path))))
            }
            Finished::Rendered(picture) => {
                self.outputs.push(Output::CopyPicture(picture));
                self.announce(Notice::info("Copied a picture of the board"));
            }
            Finished::Identified(identity) => {
                self.game.show_identity(identity);
                self.notice = None;
            }
            Finished::Stored {
                autosave,
                recent,
                warnings,
            } => {
                self.recent = recent.into();
                let ended = autosave.zip(self.autosave.as_mut());
                if let Some(failure) = ended.and_then(|(result, autosave)| autosave.end(result)) {
                    self.announce(Notice::problem(failure));
                }
                self.warn(&warnings);
            }
        }
    }

    fn hear_lamp(&mut self) {
        for event in self
            .lamp
            .as_ref()
            .map(Lamp::take_events)
            .unwrap_or_default()
        {
            match event {
                LampEvent::MusicLength(length) => self.game.set_music_length(length),
                LampEvent::MusicRefused => self.apply(Setting::Music(None)),
                LampEvent::Notice(notice) => {
                    self.outputs.push(Output::Log(notice.clone()));
                    self.notice = Some(notice);
                }
            }
        }
    }

    fn save(&mut self) {
        let unsaved = self
            .autosave
            .as_mut()
            .map(|autosave| autosave.begin(&self.game));
        self.use_store(unsaved, None);
    }

    /// Writes what is `unsaved`, puts `file` at the top of File > Recent, and reads that list anew.
    fn use_store(&mut self, unsaved: Option<Unsaved>, file: Option<PathBuf>) {
        let Some(store) = self.store.clone() else {
            return;
        };
        self.tasks.start(None, Lane::Store, move |_| {
            let mut store = store.lock();
            if let Some(file) = file {
                // Autosave reports a store that cannot be written.
                let _ = store.note_file(&file);
            }
            Ok(Finished::Stored {
                autosave: unsaved.map(|unsaved| unsaved.write(&mut store)),
                recent: store.recent(),
                warnings: store.take_warnings(),
            })
        });
    }
}

fn saved(path: &Path) -> String {
    let folder = path.parent().unwrap_or(path);
    format!("Saved {} in {}", errands::name_of(path), folder.display())
}
