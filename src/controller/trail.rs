//! Keeps the trail up to date while it is shown.

use std::sync::Arc;

use super::slow_work::{Finished, TaskResult};
use super::task::{TaskKind, Tasks};
use crate::analysis::Trail;
use crate::engine::{Board, BoardError};
use crate::game::{Edition, Game};
use crate::model::Cells;
use crate::render::Scene;

#[derive(Default)]
pub(super) struct TrailKeeper {
    /// The first board of the game that it is of.
    start: Option<Arc<Board>>,
    /// The board that it reaches, or is on its way to.
    asked: Option<Edition>,
    is_tracing: bool,
    /// None while a task has it.
    trail: Option<Box<Trail>>,
    /// The last one, which stays while the next is worked out.
    shown: Option<Cells>,
    /// How far that goes, if one task was not enough to catch up.
    lags_at: Option<u64>,
}

impl TrailKeeper {
    pub(super) fn follow(&mut self, game: &Game, tasks: &mut Tasks<TaskResult>) {
        let past = if game.shows_trail() {
            game.past()
        } else {
            Vec::new()
        };
        let start = past.first().map(|stretch| &stretch.origin);
        if start.map(Arc::as_ptr) != self.start.as_ref().map(Arc::as_ptr) {
            tasks.cancel(TaskKind::Tracing);
            *self = Self {
                start: start.cloned(),
                ..Self::default()
            };
        }
        if past.is_empty() || self.is_tracing || self.asked == Some(game.edition()) {
            return;
        }
        self.asked = Some(game.edition());
        self.is_tracing = true;
        let mut trail = self.trail.take().unwrap_or_default();
        tasks.start(TaskKind::Tracing, move |on_progress| {
            let result = trail.go_on(&past, &|| !on_progress(0.0));
            Ok(Finished::Traced(result.map(|is_done| (trail, is_done))))
        });
    }

    pub(super) fn take_in(
        &mut self,
        result: Result<(Box<Trail>, bool), BoardError>,
    ) -> Result<(), BoardError> {
        let (trail, is_done) = result?;
        self.is_tracing = false;
        self.asked.take_if(|_| !is_done);
        self.lags_at = (!is_done).then(|| trail.generation());
        self.shown = Some(trail.cells().clone());
        self.trail = Some(trail);
        Ok(())
    }

    pub(super) fn lags_at(&self) -> Option<u64> {
        self.lags_at
    }

    pub(super) fn mark(&self, scene: &mut Scene) {
        if let Some(cells) = &self.shown {
            scene.shading.mark_trail(cells);
        }
    }
}
