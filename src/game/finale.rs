//! How a game takes its leave: it whitens to music, fills, dies, and a new one begins.

use std::sync::Arc;
use std::time::Duration;

use super::Game;
use super::running::RUN;
use crate::engine::Board;
use crate::model::Lattice;
use crate::render::Mood;

/// However large the board, it is full after this many steps.
const FILL_STEPS: u32 = 9;
const FILL_STEP: Duration = Duration::from_millis(500);
const FULL_FOR: Duration = Duration::from_millis(1500);
const DYING: Duration = Duration::from_millis(350);
const DARK_FOR: Duration = Duration::from_millis(2500);
const DAWN: Duration = Duration::from_millis(1400);
const DUSK: Duration = Duration::from_secs(2);

/// What the music should be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Silence,
    /// With the time at which the finale began, which tells one from the next.
    Play(Duration),
    Pause(Duration),
}

/// The finale draws on a board of its own, so calling it off brings the real one back.
pub(super) struct Finale {
    began: Duration,
    phase: Phase,
    /// Running time in this phase.
    elapsed: Duration,
}

enum Phase {
    Music,
    Filling {
        board: Board,
        steps: u32,
        reach: i64,
    },
    Full(Board),
    Dark(Board),
}

impl Finale {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            began: now,
            phase: Phase::Music,
            elapsed: Duration::ZERO,
        }
    }

    pub(super) fn life_goes_on(&self) -> bool {
        matches!(self.phase, Phase::Music)
    }

    /// The board to show in place of the real one.
    pub(super) fn board(&self) -> Option<&Board> {
        match &self.phase {
            Phase::Music => None,
            Phase::Filling { board, .. } | Phase::Full(board) | Phase::Dark(board) => Some(board),
        }
    }

    pub(super) fn mood(&self, music_length: Duration) -> Mood {
        let share = |of: Duration| {
            if self.life_goes_on() && self.elapsed < of {
                self.elapsed.div_duration_f32(of)
            } else {
                1.0
            }
        };
        Mood {
            whiteness: share(music_length),
            dusk: share(DUSK.min(music_length)),
            ..Mood::CALM
        }
    }
}

/// The phase after one more step of filling `board`.
fn fill_further(mut board: Board, steps: u32, reach: i64) -> Phase {
    let (Some(shape), steps) = (board.shape(), steps + 1) else {
        return Phase::Full(board);
    };
    let (width, height) = (i64::from(shape.width()), i64::from(shape.height()));
    let across = if board.lattice() == Lattice::Hex && shape.hexagon_side().is_none() {
        width + height
    } else {
        width.max(height)
    };
    // A ring at a time where that is enough, and otherwise ever faster.
    let further = ((across as f64)
        .powf(f64::from(steps - 1) / f64::from(FILL_STEPS - 1))
        .round() as i64)
        .max(reach + 1);
    let reach = if board.population() == 0 {
        board.set(shape.bounds().centre(), true);
        0
    } else {
        board.spread(reach..further);
        further
    };
    if board.population() == shape.cell_count().into() {
        Phase::Full(board)
    } else {
        Phase::Filling {
            board,
            steps,
            reach,
        }
    }
}

impl Game {
    pub(crate) fn cue(&self) -> Cue {
        match self.finale.as_ref().filter(|finale| finale.life_goes_on()) {
            None => Cue::Silence,
            Some(finale) if self.pace.is_running() => Cue::Play(finale.began),
            Some(finale) => Cue::Pause(finale.began),
        }
    }

    pub(super) fn play_finale(&mut self, elapsed: Duration) {
        let Some(finale) = &mut self.finale else {
            return;
        };
        finale.elapsed += elapsed;
        let lasts = match finale.phase {
            Phase::Music => self.music_length,
            Phase::Filling { .. } => FILL_STEP,
            Phase::Full(_) => FULL_FOR,
            Phase::Dark(_) => DARK_FOR,
        };
        if finale.elapsed < lasts {
            return;
        }
        let before = finale.board().unwrap_or(&self.board).clone();
        let (phase, fade) = match finale.phase {
            Phase::Music => (fill_further(before.clone(), 0, 0), FILL_STEP),
            Phase::Filling { steps, reach, .. } => {
                (fill_further(before.clone(), steps, reach), FILL_STEP)
            }
            Phase::Full(_) => (Phase::Dark(before.emptied()), DYING),
            Phase::Dark(_) => return self.restart(),
        };
        (finale.phase, finale.elapsed) = (phase, Duration::ZERO);
        self.note_change(before, fade);
    }

    pub(super) fn skip_finale(&mut self) {
        if self.finale.is_some() {
            self.restart();
        }
    }

    fn restart(&mut self) {
        let (board, seed) = self.at_random(self.board.emptied());
        // Game after game is one run, so a lamp's history does not grow.
        self.begin_game(RUN, board, Arc::default());
        self.restarts += 1;
        self.pace.begin_interval();
        self.note_change(self.board.emptied(), DAWN);
        self.say(format!("A new game, seed {seed}"));
    }
}
