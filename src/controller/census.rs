//! Keeps a census of the board, or of the selection, up to date while its panel is open.

use std::sync::Arc;

use super::output::CensusView;
use super::slow_work::{self, TaskResult};
use super::task::{TaskKind, Tasks};
use crate::analysis::Census;
use crate::game::{Course, Game, Notice};
use crate::model::{Cells, Rect};
use crate::render::Scene;

/// What a census is about. The whole board has the same one for as long as nobody changes its course.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Course(Course),
    Selection(Rect, u64),
}

#[derive(Default)]
pub(super) struct CensusKeeper {
    asked: Option<Subject>,
    view: CensusView,
    /// The key of the objects that are lit up on the board.
    lit: Option<String>,
}

impl CensusKeeper {
    pub(super) fn follow(&mut self, game: &Game, tasks: &mut Tasks<TaskResult>) {
        let subject = match game.selection() {
            // It would never catch up.
            Some(area)
                if game.is_moving()
                    && matches!(self.asked, Some(Subject::Selection(asked, _)) if asked == area) =>
            {
                return;
            }
            Some(area) => Subject::Selection(area, game.revision()),
            None => Subject::Course(game.course()),
        };
        if self.asked.replace(subject) == Some(subject) {
            return;
        }
        let snapshot = match subject {
            Subject::Selection(..) => game.snapshot(),
            Subject::Course(_) => game.start_of_course(),
        };
        self.view.is_of_selection = snapshot.selection.is_some();
        self.view.is_counting = true;
        tasks.start(TaskKind::Counting, move |on_progress| {
            slow_work::census(&snapshot, on_progress)
        });
    }

    pub(super) fn take_in(&mut self, result: Result<Box<Census>, Notice>) {
        self.view.result = Some(result.map(Arc::from));
        self.view.is_counting = false;
    }

    pub(super) fn light_up(&mut self, key: Option<String>) {
        self.lit = key;
    }

    pub(super) fn view(&self) -> CensusView {
        self.view.clone()
    }

    /// The cells of the objects that are lit up, as far as they are in `area`.
    pub(super) fn lit_cells(&self, game: &Game, area: Rect) -> Option<Cells> {
        let census = self.view.result.as_ref()?.as_ref().ok()?;
        let settled = census.settled().filter(|_| !self.view.is_counting)?;
        Some(settled.cells_of(Some(self.lit.as_ref()?), &game.snapshot().board, area))
    }

    pub(super) fn mark(&self, scene: &mut Scene, game: &Game) {
        match self.lit_cells(game, scene.camera.visible()) {
            Some(cells) if game.look().glow => scene.shading.single_out(&cells),
            Some(cells) => scene.shading.light_up(&cells),
            None => {}
        }
    }
}
