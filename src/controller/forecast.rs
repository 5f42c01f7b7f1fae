//! Works out what would come of a floating paste, or of a selection that is being dragged.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::background::Background;
use super::output::ForecastView;
use super::question::Question;
use super::task::{Task, TaskResult};
use crate::analysis::{Baseline, Forecast};
use crate::engine::Board;
use crate::game::{Game, Placement};
use crate::model::Progress;
use crate::render::Scene;

/// The most cells to forecast. With more, no answer would come before the pointer has moved on.
const MOST_CELLS: u128 = 50_000;

/// The board before a placement, and what it comes to, once a task has worked that out.
#[derive(Serialize, Deserialize)]
struct BoardBeforePlacement {
    board: Board,
    #[serde(skip)]
    baseline: OnceLock<Baseline>,
}

#[derive(Default)]
pub(super) struct LiveForecast {
    asked: Option<Placement>,
    before: Option<Arc<BoardBeforePlacement>>,
    /// The last forecast, which stays in view while the next is worked out.
    forecast: Option<Forecast>,
    task: Option<Task<Option<Forecast>>>,
}

impl LiveForecast {
    pub(super) fn follow(
        &mut self,
        game: &Game,
        background: &mut dyn Background,
    ) -> TaskResult<()> {
        if let Some(result) = Task::take_finished(&mut self.task) {
            self.forecast = None;
            self.forecast = result?;
        }
        let placement = game.placement();
        if placement == self.asked {
            return Ok(());
        }
        let board = game.board().clone();
        let Some(placement) =
            placement.filter(|placement| board.population() + placement.population() <= MOST_CELLS)
        else {
            *self = Self::default();
            return Ok(());
        };
        let is_other_board = self
            .asked
            .as_ref()
            .is_none_or(|asked| asked.revision != placement.revision);
        // Keep `before` during a drag, which changes the board at every move but is compared with
        // its start.
        self.before
            .take_if(|_| is_other_board && placement.has_paste());
        let before = self.before.get_or_insert_with(|| {
            Arc::new(BoardBeforePlacement {
                board: board.clone(),
                baseline: OnceLock::new(),
            })
        });
        self.asked = Some(placement.clone());
        let question = MakeForecast {
            placement,
            board,
            before: Arc::clone(before),
        };
        self.task = Some(Task::ask(background, question));
        Ok(())
    }

    pub(super) fn view(&self) -> Option<ForecastView> {
        Some(ForecastView {
            text: self.forecast.as_ref()?.text.clone(),
            is_outdated: self.task.is_some(),
        })
    }

    pub(super) fn shade(&self, scene: &mut Scene, game: &Game) {
        let forecast = self.forecast.as_ref().filter(|_| self.task.is_none());
        if let Some(settled) = forecast.and_then(|forecast| forecast.remains.as_ref()) {
            let cells = settled.cells_of(None, game.board(), scene.camera.visible());
            scene.shading.shade_ghost(&cells);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct MakeForecast {
    placement: Placement,
    board: Board,
    before: Arc<BoardBeforePlacement>,
}

impl Question for MakeForecast {
    /// None if the cells cannot be placed or run.
    type Answer = Option<Forecast>;

    fn answer(self, progress: &dyn Progress) -> TaskResult<Option<Forecast>> {
        Ok(self.work_out(progress))
    }
}

impl MakeForecast {
    fn work_out(&self, progress: &dyn Progress) -> Option<Forecast> {
        let BoardBeforePlacement { board, baseline } = &*self.before;
        if baseline.get().is_none() {
            let found = Baseline::of(&board.detached(progress).ok()?, progress).ok()?;
            baseline.get_or_init(|| found);
        }
        let board = self.board.detached(progress).ok()?;
        let board = self.placement.applied_to(board, progress)?;
        Forecast::of(
            &board,
            baseline.get()?,
            self.placement.added_cells(),
            progress,
        )
        .ok()
    }
}
