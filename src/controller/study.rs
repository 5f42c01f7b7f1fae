//! Answers the requests that ask what a pattern is, or becomes.

use super::Controller;
use super::census::CensusKeeper;
use super::curve::CurveFiller;
use super::forecast::Forecaster;
use super::output::Output;
use super::request::Study;
use super::search::Searching;
use super::slow_work;
use super::task::TaskKind;
use crate::analysis::Census;
use crate::game::{Course, Notice, PlayCommand, ViewCommand};
use crate::model::Space;

impl Controller {
    pub(super) fn study(&mut self, study: Study) {
        match study {
            Study::Identify => {
                let snapshot = self.tabs.game().snapshot();
                self.tasks.start(TaskKind::Identifying, move |on_progress| {
                    slow_work::identify(&snapshot, on_progress)
                });
            }
            Study::KeepCensus(is_wanted) => {
                self.tasks.cancel(TaskKind::Counting);
                self.census = is_wanted.then(CensusKeeper::default);
            }
            Study::KeepCurve(is_wanted) => {
                self.tasks.cancel(TaskKind::Filling);
                self.curve = is_wanted.then(CurveFiller::default);
            }
            Study::ExportCurve(path) => {
                let status = self.tabs.game().status();
                self.tasks.start(TaskKind::Saving, move |_| {
                    slow_work::export_curve(status.curve.points_from(*status.span.start()), path)
                });
            }
            Study::LightUp(key) => {
                if let Some(census) = &mut self.census {
                    census.light_up(key);
                }
            }
            Study::RevealLit => {
                let everywhere = Space::Plane.bounds();
                let cells = self
                    .census
                    .as_ref()
                    .and_then(|census| census.lit_cells(self.tabs.game(), everywhere));
                if let Some(area) = cells.and_then(|cells| cells.bounds()) {
                    self.apply(ViewCommand::Reveal(area), &|| false);
                }
            }
            Study::CopyCensus => {
                if let Some(Ok(census)) =
                    self.census.as_ref().and_then(|census| census.view().result)
                {
                    self.outputs.push(Output::CopyText(census.to_string()));
                    self.announce(Notice::info("Copied the census"));
                }
            }
            Study::Search(symmetry) => {
                self.tasks.cancel(TaskKind::Searching);
                let rule = self.tabs.game().rule();
                self.search =
                    symmetry.map(|symmetry| Searching::begin(rule, symmetry, &mut self.tasks));
            }
            Study::RunSearch(is_running) => {
                if let Some(search) = &mut self.search {
                    search.set_running(is_running);
                }
            }
        }
    }

    /// For another game, to which nothing that is known or under way applies.
    pub(super) fn begin_studies_anew(&mut self) {
        use TaskKind::{Counting, Filling, Forecasting, Identifying, Pasting, Skipping};
        for kind in [
            Counting,
            Filling,
            Forecasting,
            Identifying,
            Pasting,
            Skipping,
        ] {
            self.tasks.cancel(kind);
        }
        self.census = self.census.is_some().then(CensusKeeper::default);
        self.curve = self.curve.is_some().then(CurveFiller::default);
        self.forecaster = Forecaster::default();
    }

    pub(super) fn keep_studying(&mut self) {
        self.trail.follow(self.tabs.game(), &mut self.tasks);
        self.forecaster.follow(self.tabs.game(), &mut self.tasks);
        if let Some(census) = &mut self.census {
            census.follow(self.tabs.game(), &mut self.tasks);
        }
        if let Some(filler) = &mut self.curve {
            filler.follow(self.tabs.game(), &mut self.tasks);
        }
        if let Some(search) = &mut self.search {
            search.go_on(&mut self.tasks);
        }
    }

    /// Without edges the board need never repeat, so its end is where its census settles.
    pub(super) fn look_for_the_end(&mut self) {
        self.apply(PlayCommand::Stop, &|| false);
        let (snapshot, course) = (
            self.tabs.game().start_of_course(),
            self.tabs.game().course(),
        );
        self.tasks.start(TaskKind::Skipping, move |on_progress| {
            slow_work::find_end(&snapshot, course, on_progress)
        });
    }

    pub(super) fn skip_to_the_end(&mut self, census: &Census, course: Course) {
        if course != self.tabs.game().course() {
            return;
        }
        match census.settled() {
            Some(settled) if settled.lifespan > self.tabs.game().snapshot().generation => {
                self.apply(PlayCommand::GoTo(settled.lifespan), &|| false);
            }
            Some(_) => self.announce(Notice::info(format!("This is the end already. {census}"))),
            None => self.announce(Notice::info(census)),
        }
    }
}
