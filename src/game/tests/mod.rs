//! Whole stories, replayed with no window and a clock of their own.

mod editing;
mod ending;
mod looking;
mod monkey;
mod plane;
mod rewinding;

use std::cell::Cell;
use std::time::Duration;

use super::{Command, Game, Status};
use crate::engine::Board;
use crate::formats::read_pattern;
use crate::model::{Pattern, Point, Shape};
use crate::render::{Pixel, Viewport};

struct Story {
    game: Game,
    now: Duration,
}

impl Story {
    fn on(board: Board) -> Self {
        let mut story = Self {
            game: Game::new(board, Default::default(), 1),
            now: Duration::ZERO,
        };
        story.tell([Command::SetViewport(Viewport {
            width: 900,
            height: 700,
        })]);
        story
    }

    fn with(rle: &str, shape: Shape) -> Self {
        Self::on(
            Board::open_on(&read_pattern(rle.as_bytes()).unwrap().pattern, Some(shape)).unwrap(),
        )
    }

    fn tell(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.game.apply(command);
            self.tick();
        }
    }

    /// A tick that is interrupted after a while, as a real one is.
    fn tick(&mut self) {
        let asked = Cell::new(0);
        self.game
            .tick(self.now, &|| asked.replace(asked.get() + 1) > 50);
    }

    /// Lets time pass as a driver would, until `done` or for `seconds` at most.
    fn wait(&mut self, seconds: f64, mut done: impl FnMut(&Game) -> bool) -> f64 {
        let (start, end) = (self.now, self.now + Duration::from_secs_f64(seconds));
        while self.now < end && !done(&self.game) {
            self.now = self
                .game
                .next_tick()
                .unwrap_or(end)
                .max(self.now + Duration::from_millis(1))
                .min(end);
            self.tick();
        }
        (self.now - start).as_secs_f64()
    }

    fn pass(&mut self, seconds: f64) {
        self.wait(seconds, |_| false);
    }

    fn finish_job(&mut self) {
        self.wait(3600.0, |game| game.status().progress.is_none());
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn notice(&self) -> String {
        self.status().notice.unwrap().text
    }

    fn pixel(&self, (x, y): (i64, i64)) -> Pixel {
        self.game.camera.centre_of(Point::new(x, y))
    }

    fn click(&mut self, cell: (i64, i64)) {
        self.drag(&[cell]);
    }

    /// Presses on the first cell, moves straight to each of the others, and lets go.
    fn drag(&mut self, path: &[(i64, i64)]) {
        let moves: Vec<Command> = path[1..]
            .iter()
            .map(|&cell| Command::Point(self.pixel(cell)))
            .collect();
        self.tell(
            [Command::Press(self.pixel(path[0]))]
                .into_iter()
                .chain(moves)
                .chain([Command::Release]),
        );
    }

    fn pattern(&self) -> Pattern {
        self.game.still().to_pattern()
    }

    fn cells(&self) -> Vec<(i64, i64)> {
        self.pattern()
            .live_cells()
            .map(|cell| (cell.x, cell.y))
            .collect()
    }
}
