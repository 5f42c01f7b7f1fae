//! The game: commands and time go in, and what to show comes out. It has no files, threads or
//! clock, so the window, the command line and the tests are all thin drivers of it.

mod command;
mod pace;
mod speed;
mod status;

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub(crate) use self::command::Command;
use self::pace::Pace;
pub(crate) use self::speed::Speed;
pub(crate) use self::status::{Notice, Status};
use crate::engine::{Board, Interrupt, Soup};
use crate::model::{Pattern, Shape, counted};
use crate::view::{Camera, Look, Pixel, Scene, Viewport};

pub(crate) struct Game {
    board: Board,
    pace: Pace,
    look: Look,
    viewport: Viewport,
    notice: Option<Notice>,
    seeds: Xoshiro256PlusPlus,
}

impl Game {
    /// `seed` decides every random board of this game.
    pub(crate) fn new(board: Board, seed: u64) -> Self {
        Self {
            board,
            pace: Pace::new(Speed::DEFAULT),
            look: Look::default(),
            viewport: Viewport::default(),
            notice: None,
            seeds: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        match command {
            Command::Reset => self.reset(),
            Command::Randomize => self.randomize(),
            Command::StartStop => self.start_or_stop(),
            Command::Step => self.step(),
            Command::Resize(shape) => self.resize(shape),
            Command::SetSpeed(speed) => self.pace.set_speed(speed),
            Command::SetLook(look) => self.look = look,
            Command::SetViewport(viewport) => self.viewport = viewport,
            Command::Press(pixel) => self.toggle(pixel),
            Command::Announce(notice) => self.notice = Some(notice),
        }
    }

    /// Does what is due by `now`, or as much of it as `interrupt` allows.
    pub(crate) fn tick(&mut self, now: Duration, interrupt: Interrupt) {
        let mut due = self.pace.due(now);
        while due > 0 && self.pace.is_running() {
            let done = self.advance(due.min(self.pace.batch()), interrupt);
            self.pace.count(done);
            due -= done;
            if interrupt() {
                break;
            }
        }
    }

    /// When `tick` next has something to do; never, if only a command can change anything.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        self.pace.next_tick()
    }

    pub(crate) fn scene(&self) -> Scene {
        Scene::new(&self.board, self.camera(), self.look)
    }

    pub(crate) fn status(&self) -> Status {
        Status {
            generation: self.board.generation(),
            population: self.board.population(),
            shape: self.board.shape(),
            rule: self.board.rule(),
            running: self.pace.is_running(),
            speed: self.pace.speed(),
            look: self.look,
            notice: self.notice.clone(),
        }
    }

    /// The board, detached from the game, for another thread to write out.
    pub(crate) fn pattern(&self) -> Pattern {
        self.board.to_pattern()
    }

    fn camera(&self) -> Camera {
        let margin = self.viewport.width.min(self.viewport.height) / 50;
        Camera::fitting(self.board.shape().bounds(), self.viewport, margin)
    }

    fn say(&mut self, text: impl ToString) {
        self.notice = Some(Notice::info(text));
    }

    /// Returns how many generations were done.
    fn advance(&mut self, generations: u64, interrupt: Interrupt) -> u64 {
        let before = self.board.generation();
        if let Err(cause) = self.board.advance(generations, interrupt) {
            self.pace.stop();
            self.notice = Some(Notice::problem(format!("Stopped: {cause}")));
        }
        self.board.generation() - before
    }

    fn start_or_stop(&mut self) {
        if self.pace.is_running() {
            self.pace.stop();
            self.say("Stopped");
        } else {
            self.pace.start();
            self.say("Running");
        }
    }

    fn step(&mut self) {
        self.pace.stop();
        self.say("Stepped one generation");
        self.advance(1, &|| false);
    }

    fn reset(&mut self) {
        self.pace.stop();
        self.board = Board::empty(self.board.shape(), self.board.rule());
        self.say("Cleared the board");
    }

    fn randomize(&mut self) {
        // Small enough to be typed after --seed.
        let seed = self.seeds.next_u32().into();
        self.board = Board::empty(self.board.shape(), self.board.rule());
        self.board.fill(self.board.shape().bounds(), Soup { seed, density: Soup::EVEN_DENSITY });
        self.say(format!("Random board, seed {seed}"));
    }

    fn resize(&mut self, shape: Shape) {
        let before = self.board.population();
        self.board = self.board.reshaped(shape, self.board.rule());
        match before - self.board.population() {
            0 => self.say(format!("The board is now {shape}")),
            lost => self.say(format!("The board is now {shape}; {} did not fit", counted(lost, "cell"))),
        }
    }

    fn toggle(&mut self, pixel: Pixel) {
        let cell = self.camera().cell_at(pixel);
        if self.board.contains(cell) {
            let alive = !self.board.is_alive(cell);
            self.board.set(cell, alive);
            self.say(if alive { "Drew 1 cell" } else { "Erased 1 cell" });
        }
    }
}
