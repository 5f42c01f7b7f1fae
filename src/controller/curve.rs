//! Works out the parts of the population curve that were jumped over, a batch at a time.

use std::time::Duration;

use super::slow_work::{self, CurveBatch, TaskResult};
use super::task::{TaskKind, Tasks};
use crate::engine::Board;
use crate::game::{Course, CurveGap, Game};

/// Points in a batch: fewer of a large pattern, so that they still come in steadily.
const BATCH: usize = 128;
const BATCH_OF_MANY_CELLS: usize = 8;
/// It rests when the board has not changed for this long, since a giant's curve could take hours.
const PATIENCE: Duration = Duration::from_secs(30);
/// More cells are not run a second time beside a running game.
const FEW_CELLS: u128 = 100_000;

#[derive(Default)]
pub(super) struct CurveFiller {
    /// The course of the batch that is under way.
    asked: Option<Course>,
    /// Where the last batch ended.
    reached: Option<(Course, Board)>,
    /// A course that could not be run, for lack of memory.
    failed: Option<Course>,
    /// The game's revision, and when to give up on it.
    deadline: Option<(u64, Duration)>,
}

impl CurveFiller {
    pub(super) fn follow(&mut self, game: &Game, tasks: &mut Tasks<TaskResult>) {
        self.deadline
            .take_if(|(revision, _)| *revision != game.revision());
        let (_, deadline) = *self
            .deadline
            .get_or_insert((game.revision(), tasks.now() + PATIENCE));
        let is_welcome = |gap: &CurveGap| {
            self.failed != Some(gap.course)
                && (!game.is_moving() || game.snapshot().board.population() < FEW_CELLS)
        };
        let Some(mut gap) = game
            .curve_gap()
            .filter(|gap| is_welcome(gap) && tasks.now() < deadline)
        else {
            tasks.cancel(TaskKind::Filling);
            self.asked = None;
            self.reached = None;
            return;
        };
        if self.asked.replace(gap.course) == Some(gap.course) {
            return;
        }
        let nearer = gap.board.generation()..=*gap.generations.start();
        let reached = self.reached.take().filter(|(course, board)| {
            *course == gap.course && nearer.contains(&board.generation())
        });
        let is_detached = reached.is_some();
        gap.board = reached.map_or(gap.board, |(_, board)| board);
        let count = if gap.board.population() < FEW_CELLS {
            BATCH
        } else {
            BATCH_OF_MANY_CELLS
        };
        tasks.start(TaskKind::Filling, move |on_progress| {
            slow_work::fill_curve(gap, count, is_detached, on_progress)
        });
    }

    /// When the batch that is under way is called off.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.asked.and(self.deadline).map(|(_, deadline)| deadline)
    }

    /// With no `batch`, the board could not be run, and the gap stays as it is.
    pub(super) fn take_in(&mut self, batch: Option<Box<CurveBatch>>, game: &mut Game) {
        match (self.asked.take(), batch) {
            (Some(course), Some(batch)) => {
                game.fill_curve(course, &batch.samples);
                self.reached = Some((course, batch.board));
            }
            (course, _) => self.failed = course,
        }
    }
}
