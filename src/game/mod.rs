//! The game: commands and time go in, and what to show comes out. It has no files, threads or
//! clock, so the window, the terminal and the tests are all thin drivers of it.

mod boards;
mod command;
mod finale;
mod job;
mod pace;
mod running;
mod settings;
mod showing;
mod speed;
mod status;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub(crate) use self::command::Command;
pub(crate) use self::finale::Cue;
use self::finale::Finale;
use self::job::Job;
use self::pace::Pace;
pub(crate) use self::settings::{Setting, Settings, WhenLifeEnds};
use self::showing::Change;
pub(crate) use self::speed::Speed;
pub(crate) use self::status::{Notice, Progress, Status};
use crate::engine::{Board, Watch};
use crate::view::{Look, Viewport};

pub(crate) struct Game {
    board: Board,
    settings: Settings,
    /// The time of the last tick.
    now: Duration,
    pace: Pace,
    job: Option<Job>,
    watch: Watch,
    /// Whether the game has already paused for the ending that the watch found.
    paused_for_ending: bool,
    finale: Option<Finale>,
    music_length: Duration,
    restarts: u64,
    change: Option<Change>,
    look: Look,
    viewport: Viewport,
    notice: Option<Notice>,
    seeds: Xoshiro256PlusPlus,
}

impl Game {
    /// `seed` decides every random board of this game.
    pub(crate) fn new(board: Board, seed: u64) -> Self {
        Self {
            settings: Settings::default(),
            now: Duration::ZERO,
            pace: Pace::new(Speed::usual_on(board.lattice())),
            job: None,
            watch: board.watch(),
            paused_for_ending: false,
            finale: None,
            music_length: Duration::from_secs(30),
            restarts: 0,
            change: None,
            look: Look::default(),
            viewport: Viewport::default(),
            notice: None,
            seeds: Xoshiro256PlusPlus::seed_from_u64(seed),
            board,
        }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        match command {
            Command::Reset => self.reset(),
            Command::Randomize => self.randomize(),
            Command::Resize(shape) => self.resize(shape),
            Command::SetGrid(lattice) => self.set_grid(lattice),
            Command::StartStop => self.start_or_stop(),
            Command::Step => self.step(),
            Command::SkipToEnd => self.skip_to_end(),
            Command::SkipFinale => self.skip_finale(),
            Command::Cancel => self.cancel_job(),
            Command::SetSpeed(speed) => self.pace.set_speed(speed),
            Command::Set(setting) => self.set(setting),
            Command::SetDark(dark) => self.look.dark = dark,
            Command::SetViewport(viewport) => self.viewport = viewport,
            Command::SetMusicLength(length) => self.music_length = length,
            Command::Press(pixel) => self.toggle(pixel),
            Command::Announce(notice) => self.notice = Some(notice),
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    fn set(&mut self, setting: Setting) {
        if let Some(answer) = self.settings.change(setting) {
            self.say(answer);
        }
        if self.when_life_ends() != WhenLifeEnds::Finale {
            self.finale = None;
        }
    }

    fn say(&mut self, text: impl ToString) {
        self.notice = Some(Notice::info(text));
    }

    fn complain(&mut self, text: impl ToString) {
        self.notice = Some(Notice::problem(text));
    }
}
