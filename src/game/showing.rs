//! What the game hands back to be shown.

use std::time::Duration;

use super::finale::Finale;
use super::{Game, Status};
use crate::engine::Board;
use crate::model::{Pattern, Rect};
use crate::view::{Camera, Mood, Outline, Scene, Shading};

/// The last step of the board, which may still be fading in.
pub(super) struct Change {
    before: Board,
    at: Duration,
    fade: Duration,
}

impl Game {
    pub(crate) fn scene(&self) -> Scene {
        Scene::new(self.shown_board(), self.fading_from(), self.camera(), self.look.inks(self.mood()))
    }

    /// The cells of `area` as LEDs should shine.
    pub(crate) fn lights(&self, area: Rect) -> Shading {
        Shading::new(self.shown_board(), self.fading_from(), area, 0, self.look.lamp_inks(self.mood()))
    }

    /// The cells of `area` with the last births and deaths marked, whether they fade or not.
    pub(crate) fn marked_cells(&self, area: Rect, level: u32) -> Shading {
        let change = self.change.as_ref();
        let never_fades = change.is_some_and(|change| change.fade.is_zero());
        let mood = if never_fades { Mood { fade: Mood::FADE_PEAK, ..self.mood() } } else { self.mood() };
        Shading::new(self.shown_board(), change.map(|change| &change.before), area, level, self.look.inks(mood))
    }

    pub(crate) fn status(&self) -> Status {
        Status {
            generation: self.board.generation(),
            population: self.shown_board().population(),
            shape: self.board.shape(),
            rule: self.board.rule(),
            running: self.pace.is_running(),
            speed: self.pace.speed(),
            ending: self.ending(),
            in_finale: self.finale.is_some(),
            restarts: self.restarts,
            progress: self.progress(),
            look: self.look,
            settings: self.settings.clone(),
            notice: self.notice.clone(),
        }
    }

    /// The board, detached from the game, for another thread to write out.
    pub(crate) fn pattern(&self) -> Pattern {
        Pattern { generation: self.board.generation(), ..self.shown_board().to_pattern() }
    }

    pub(super) fn camera(&self) -> Camera {
        let outline = Outline::of_shape(self.board.shape(), self.board.lattice());
        let share = if self.board.shape().hexagon_side().is_some() { 18 } else { 50 };
        Camera::fitting(outline, self.viewport, self.viewport.width.min(self.viewport.height) / share)
    }

    pub(super) fn note_change(&mut self, before: Board, fade: Duration) {
        self.change =
            Some(Change { before, at: self.now, fade: if self.settings.fades { fade } else { Duration::ZERO } });
    }

    pub(super) fn is_fading(&self) -> bool {
        self.fading_from().is_some()
    }

    fn fading_from(&self) -> Option<&Board> {
        self.change.as_ref().filter(|change| self.now < change.at + change.fade).map(|change| &change.before)
    }

    fn shown_board(&self) -> &Board {
        self.finale.as_ref().and_then(Finale::board).unwrap_or(&self.board)
    }

    fn mood(&self) -> Mood {
        let mood = self.finale.as_ref().map_or(Mood::CALM, |finale| finale.mood(self.music_length));
        let fading = self.change.as_ref().filter(|_| self.is_fading());
        Mood { fade: fading.map_or(1.0, |change| (self.now - change.at).div_duration_f32(change.fade)), ..mood }
    }
}
