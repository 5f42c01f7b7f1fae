//! Whole stories from opening to resuming, with no thread and no sleep.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::background::{Background, Lane, Work};
use super::{Controller, Output, Request, Setup, resume_game};
use crate::engine::Board;
use crate::files::{Recent, Store};
use crate::game::{Command, EditCommand, Game, PlayCommand};
use crate::model::{Notes, Pattern, Rule, Shape};

/// Background work waits here until the test does it.
#[derive(Clone, Default)]
struct Waiting(Arc<Mutex<VecDeque<Work>>>);

impl Background for Waiting {
    fn start(&mut self, _: Lane, work: Work) {
        self.0.lock().push_back(work);
    }

    fn finish(&mut self) {
        while let Some(work) = self.0.lock().pop_front() {
            work();
        }
    }
}

struct Session {
    controller: Controller,
    waiting: Waiting,
    now: Duration,
    outputs: Vec<Output>,
}

impl Session {
    /// A plain start of the program, with its store and its working folder in `home`.
    fn start(home: &Path) -> Self {
        let mut store = Store::in_folder(Some(home.join("store")));
        let blank = || Game::new(Board::empty(Shape::MEDIUM, Rule::LIFE), Notes::default(), 1);
        let mut game = resume_game(&mut store, 1).unwrap_or_else(blank);
        game.restore_settings(store.settings());
        let setup = Setup {
            game,
            store: Some(store),
            folder: home.to_owned(),
            notice: None,
        };
        let waiting = Waiting::default();
        let controller = Controller::new(setup, waiting.clone(), None);
        let mut session = Self {
            controller,
            waiting,
            now: Duration::ZERO,
            outputs: Vec::new(),
        };
        session.work();
        session
    }

    /// Background work that it starts is left waiting.
    fn ask(&mut self, request: impl Into<Request>) {
        self.outputs.extend(self.controller.handle(request.into()));
        self.tick();
    }

    fn ask_and_wait(&mut self, request: impl Into<Request>) {
        self.ask(request);
        self.work();
    }

    fn tick(&mut self) {
        self.outputs
            .extend(self.controller.tick(self.now, &|| false));
    }

    fn work(&mut self) {
        while !self.waiting.0.lock().is_empty() {
            self.waiting.finish();
            self.tick();
        }
    }

    fn pass(&mut self, seconds: f64) {
        self.now += Duration::from_secs_f64(seconds);
        self.tick();
    }

    fn notice(&self) -> &str {
        &self.controller.notice().unwrap().text
    }

    fn pattern(&self) -> Pattern {
        self.controller.game().snapshot().to_pattern()
    }
}

fn glider_in(home: &Path) -> Recent {
    let path = home.canonicalize().unwrap().join("glider.rle");
    fs::write(&path, "#N Glider\nx = 3, y = 3\nbo$2bo$3o!").unwrap();
    Recent::File(path)
}

#[test]
fn a_game_is_opened_edited_autosaved_quit_and_resumed() {
    let home = tempfile::tempdir().unwrap();
    let glider = glider_in(home.path());
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider.clone()));
    assert_eq!(session.notice(), "Opened glider.rle");
    session.ask(PlayCommand::Step);
    let autosaved = session.pattern();
    session.pass(2.9);
    assert!(
        session.waiting.0.lock().is_empty(),
        "it is too soon to save"
    );
    session.pass(0.1);
    session.work();
    session.ask(PlayCommand::Step);
    // As if killed.
    drop(session);

    let mut session = Session::start(home.path());
    assert_eq!(session.pattern(), autosaved);
    assert_eq!(*session.controller.frame().recent, [glider]);
    session.ask(EditCommand::SelectAll);
    session.ask(EditCommand::Delete);
    let last = session.pattern();
    session.controller.close();
    assert_eq!(Session::start(home.path()).pattern(), last);
}

#[test]
fn a_slow_task_shows_its_progress_and_can_be_cancelled() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(Request::Identify);
    assert_eq!(session.controller.status().progress, None);
    session.pass(0.1);
    assert_eq!(
        session.controller.status().progress.unwrap().text,
        "Identifying"
    );
    session.ask_and_wait(Command::Cancel);
    assert_eq!(session.notice(), "Cancelled");
    assert_eq!(session.controller.status().identity, None);

    session.ask_and_wait(Request::Identify);
    let identity = session.controller.status().identity.unwrap();
    assert_eq!(identity.apgcode.as_deref(), Some("xq4_153"));
}

#[test]
fn what_is_copied_comes_out_as_text_that_can_be_pasted() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(EditCommand::SelectAll);
    session.ask_and_wait(EditCommand::Cut);
    let Some(Output::CopyText(text)) = session.outputs.pop() else {
        panic!("nothing was copied")
    };
    session.ask_and_wait(Request::PasteText(text));
    session.ask(EditCommand::ClickAtCursor);
    assert_eq!(session.notice(), "Placed 5 cells");
}
