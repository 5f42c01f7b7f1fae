//! What the game hands back to be shown.

use std::time::Duration;

use super::finale::Finale;
use super::{Game, Lesson, Snapshot, Status};
use crate::engine::Board;
use crate::model::Rect;
use crate::render::{Look, Mood, Scene, Shading};

/// The last step of the board, which may still be fading in.
pub(super) struct Change {
    before: Board,
    at: Duration,
    fade: Duration,
}

impl Game {
    /// What is in view, and what the Why view has to say about it.
    pub(crate) fn scene(&mut self) -> (Scene, Option<Lesson>) {
        let teaches = self.teaches && self.finale.is_none();
        let (before, mood) = if teaches {
            (
                None,
                Mood {
                    fade: Mood::FADE_PEAK,
                    ..Mood::CALM
                },
            )
        } else {
            (self.fading_from(), self.mood())
        };
        let mut scene = Scene::new(
            self.shown_board(),
            before,
            self.camera,
            self.look().inks(mood),
        );
        let lesson = teaches.then(|| self.teach(&mut scene.shading));
        if self.settings.ages && !teaches {
            self.ages
                .colour(&mut scene.shading, self.board.generation());
        }
        if let Some(selection) = &self.selection {
            scene.shading.mark_selection(selection.area);
        }
        if let Some(piece) = self.floating_piece() {
            scene.shading.mark_floating(&piece.cells);
        }
        (scene, lesson)
    }

    /// The cells of `area` as LEDs should shine.
    pub(crate) fn lights(&self, area: Rect) -> Shading {
        Shading::new(
            self.shown_board(),
            self.fading_from(),
            area,
            0,
            self.look().lamp_inks(self.mood()),
        )
    }

    /// The cells of `area` with the last births and deaths marked, whether they fade or not.
    pub(crate) fn marked_cells(&self, area: Rect, level: u32) -> Shading {
        let change = self.change.as_ref();
        let never_fades = change.is_some_and(|change| change.fade.is_zero());
        let mood = if never_fades {
            Mood {
                fade: Mood::FADE_PEAK,
                ..self.mood()
            }
        } else {
            self.mood()
        };
        Shading::new(
            self.shown_board(),
            change.map(|change| &change.before),
            area,
            level,
            self.look().inks(mood),
        )
    }

    pub(crate) fn status(&self) -> Status {
        Status {
            generation: self.board.generation(),
            population: self.shown_board().population(),
            shape: self.board.shape(),
            rule: self.board.rule(),
            notes: std::sync::Arc::clone(&self.notes),
            running: self.pace.is_running(),
            speed: self.pace.speed(),
            ending: self.ending(),
            in_finale: self.finale.is_some(),
            restarts: self.restarts,
            progress: self.progress().or_else(|| self.task.clone()),
            finding: self.finding.clone(),
            teaches: self.teaches,
            is_lost: !self.is_fitted
                && self
                    .board
                    .live_bounds()
                    .is_some_and(|cells| cells.intersection(self.camera.visible()).is_empty()),
            span: self.timeline.span(),
            curve: self.timeline.curve(),
            undo: self.history.next_undo(),
            redo: self.history.next_redo(),
            tool: self.tool,
            pointed: self
                .pointed_cell()
                .filter(|&cell| self.board.contains(cell)),
            selection: self.selection.as_ref().map(|selection| selection.area),
            floating: self.floating_piece().map(|piece| piece.area),
            offer: self.offer.as_ref().map(|offer| offer.reason.clone()),
            look: self.look(),
            settings: self.settings.clone(),
            notice: self.notice.clone(),
        }
    }

    /// The board, or on the plane where the pattern began and is now, for a view that cannot move.
    pub(crate) fn stage(&self) -> Rect {
        let cells = [self.timeline.nearest_before(0), &self.board]
            .into_iter()
            .filter_map(Board::live_bounds);
        self.board.shape().map_or_else(
            || cells.reduce(Rect::union).unwrap_or_default().grown(3),
            |shape| shape.bounds(),
        )
    }

    /// The board as it is shown, to be saved.
    pub(crate) fn shown(&self) -> Snapshot {
        Snapshot {
            board: self.shown_board().clone(),
            ..self.still()
        }
    }

    fn look(&self) -> Look {
        Look {
            dark: self.dark,
            palette: self.settings.palette,
            grid: self.settings.grid,
            hue: self.restarts as usize,
        }
    }

    pub(super) fn note_change(&mut self, before: Board, fade: Duration) {
        self.change = Some(Change {
            before,
            at: self.now,
            fade: if self.settings.fades {
                fade
            } else {
                Duration::ZERO
            },
        });
    }

    pub(super) fn is_fading(&self) -> bool {
        self.fading_from().is_some()
    }

    fn fading_from(&self) -> Option<&Board> {
        self.change
            .as_ref()
            .filter(|change| self.now < change.at + change.fade)
            .map(|change| &change.before)
    }

    fn shown_board(&self) -> &Board {
        self.finale
            .as_ref()
            .and_then(Finale::board)
            .unwrap_or(&self.board)
    }

    fn mood(&self) -> Mood {
        let mood = self
            .finale
            .as_ref()
            .map_or(Mood::CALM, |finale| finale.mood(self.music_length));
        let fading = self.change.as_ref().filter(|_| self.is_fading());
        Mood {
            fade: fading.map_or(1.0, |change| {
                (self.now - change.at).div_duration_f32(change.fade)
            }),
            ..mood
        }
    }
}
