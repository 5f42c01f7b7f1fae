//! Works out what would come of a floating paste, or of a selection that is being dragged.

use std::sync::{Arc, OnceLock};

use super::output::ForecastView;
use super::slow_work::{Finished, TaskResult};
use super::task::{TaskKind, Tasks};
use crate::analysis::{Census, Forecast};
use crate::engine::{Board, OnProgress};
use crate::game::{Attempt, Game};
use crate::render::Scene;

/// With more cells, no answer would come before the pointer has moved on.
const MOST_CELLS: u128 = 50_000;

#[derive(Default)]
pub(super) struct Forecaster {
    asked: Option<Attempt>,
    /// The board before the attempt, and its census once a task has come that far.
    before: Option<Arc<(Board, OnceLock<Census>)>>,
    /// The last one, which stays while the next is worked out.
    forecast: Option<Box<Forecast>>,
    is_outdated: bool,
}

impl Forecaster {
    pub(super) fn follow(&mut self, game: &Game, tasks: &mut Tasks<TaskResult>) {
        let attempt = game.attempt();
        if attempt == self.asked {
            return;
        }
        let board = game.snapshot().board;
        let Some(attempt) =
            attempt.filter(|attempt| board.population() + attempt.population() <= MOST_CELLS)
        else {
            tasks.cancel(TaskKind::Forecasting);
            *self = Self::default();
            return;
        };
        let is_other_board = self
            .asked
            .as_ref()
            .is_none_or(|asked| asked.revision != attempt.revision);
        // A drag changes the board at every move, and is compared with how it began.
        self.before
            .take_if(|_| is_other_board && attempt.has_paste());
        let before = Arc::clone(
            self.before
                .get_or_insert_with(|| Arc::new((board.clone(), OnceLock::new()))),
        );
        self.asked = Some(attempt.clone());
        self.is_outdated = true;
        tasks.start(TaskKind::Forecasting, move |on_progress| {
            Ok(Finished::Forecast(
                work_out(&attempt, &board, &before, on_progress).map(Box::new),
            ))
        });
    }

    pub(super) fn take_in(&mut self, forecast: Option<Box<Forecast>>) {
        self.forecast = forecast;
        self.is_outdated = false;
    }

    pub(super) fn view(&self) -> Option<ForecastView> {
        Some(ForecastView {
            text: self.forecast.as_ref()?.text.clone(),
            is_outdated: self.is_outdated,
        })
    }

    pub(super) fn mark(&self, scene: &mut Scene, game: &Game) {
        let forecast = self.forecast.as_ref().filter(|_| !self.is_outdated);
        if let Some(settled) = forecast.and_then(|forecast| forecast.remains.as_ref()) {
            let cells = settled.cells_of(None, &game.snapshot().board, scene.camera.visible());
            scene.shading.mark_ghost(&cells);
        }
    }
}

/// None if it cannot be placed or run.
fn work_out(
    attempt: &Attempt,
    board: &Board,
    (first, census): &(Board, OnceLock<Census>),
    on_progress: OnProgress,
) -> Option<Forecast> {
    let interrupt = &|| !on_progress(0.0);
    if census.get().is_none() {
        let found = Forecast::census_of(&first.detached(interrupt).ok()?, on_progress).ok()?;
        census.get_or_init(|| found);
    }
    let board = attempt.made_on(board.detached(interrupt).ok()?, interrupt)?;
    Forecast::of(&board, census.get(), on_progress).ok()
}
