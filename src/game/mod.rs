//! The game: commands and time go in, and what to show comes out. It has no files, threads or
//! clock, so the window, the terminal and the tests are all thin drivers of it.

mod boards;
mod command;
mod editing;
mod finale;
mod history;
mod job;
mod looking;
mod memento;
mod pace;
mod paste;
mod piece;
mod pointer;
mod running;
mod selection;
mod settings;
mod showing;
mod speed;
mod status;
#[cfg(test)]
mod tests;
mod why;

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub(crate) use self::command::Command;
pub(crate) use self::finale::Cue;
use self::finale::Finale;
use self::history::{History, Timeline};
use self::job::Job;
pub(crate) use self::memento::{SavedView, Snapshot};
use self::pace::Pace;
use self::paste::Offer;
use self::piece::Piece;
pub(crate) use self::pointer::Tool;
use self::pointer::{Drag, Pointer};
use self::selection::Selection;
pub(crate) use self::settings::{Setting, Settings, Theme, WhenLifeEnds};
use self::showing::Change;
pub(crate) use self::speed::Speed;
pub(crate) use self::status::{Finding, Notice, Progress, Status};
pub(crate) use self::why::Lesson;
use crate::analysis::EndWatch;
use crate::engine::Board;
use crate::model::{Notes, Pattern};
use crate::render::{Ages, Camera};

pub(crate) struct Game {
    board: Board,
    notes: Arc<Notes>,
    revision: u64,
    timeline: Timeline,
    history: History,
    settings: Settings,
    seeds: Xoshiro256PlusPlus,

    /// The time of the last tick.
    now: Duration,
    pace: Pace,
    job: Option<Job>,
    watch: EndWatch,
    /// Whether the game has already paused for the ending that the watch found.
    paused_for_ending: bool,
    finale: Option<Finale>,
    music_length: Duration,
    restarts: u64,

    tool: Tool,
    pointer: Pointer,
    drag: Option<Drag>,
    selection: Option<Selection>,
    floating: Option<Piece>,
    offer: Option<Offer>,
    copied: Option<Pattern>,

    camera: Camera,
    /// Whether the camera shows the whole board, and goes on doing so when the window changes.
    is_fitted: bool,
    dark: bool,
    change: Option<Change>,
    ages: Ages,
    teaches: bool,
    /// The progress of work that is done outside the game.
    task: Option<Progress>,
    finding: Option<Finding>,
    notice: Option<Notice>,
}

impl Game {
    /// `seed` decides every random board of this game.
    pub(crate) fn new(board: Board, notes: Notes, seed: u64) -> Self {
        let mut game = Self {
            notes: Arc::new(notes),
            revision: 0,
            timeline: Timeline::starting_with(&board),
            history: History::new(),
            settings: Settings::default(),
            seeds: Xoshiro256PlusPlus::seed_from_u64(seed),
            now: Duration::ZERO,
            pace: Pace::new(Speed::usual_on(board.lattice())),
            job: None,
            watch: EndWatch::since(&board),
            paused_for_ending: false,
            finale: None,
            music_length: Duration::from_secs(30),
            restarts: 0,
            tool: Tool::Draw,
            pointer: Pointer::Away,
            drag: None,
            selection: None,
            floating: None,
            offer: None,
            copied: None,
            camera: Camera::default(),
            is_fitted: true,
            dark: true,
            change: None,
            ages: Ages::default(),
            teaches: false,
            task: None,
            finding: None,
            notice: None,
            board,
        };
        game.fit_board();
        game
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    fn is_bounded(&self) -> bool {
        self.board.shape().is_some()
    }

    fn set_speed(&mut self, speed: Speed) {
        self.pace.set_speed(speed, self.is_bounded());
    }

    fn say(&mut self, text: impl ToString) {
        self.notice = Some(Notice::info(text));
    }

    fn complain(&mut self, text: impl ToString) {
        self.notice = Some(Notice::problem(text));
    }
}
