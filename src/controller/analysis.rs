//! Answers the requests that ask what a pattern is, or becomes.

use super::Controller;
use super::census::{LiveCensus, census_of};
use super::curve::LiveCurve;
use super::forecast::LiveForecast;
use super::jobs::JobKind;
use super::output::Output;
use super::request::AnalysisRequest;
use super::search::LiveSearch;
use crate::analysis::{Census, Identity};
use crate::files::TabId;
use crate::game::{IdentitySummary, Notice, PlayCommand, ViewCommand};
use crate::model::Space;

impl Controller {
    pub(super) fn analysis(&mut self, analysis: AnalysisRequest) {
        match analysis {
            AnalysisRequest::Identify => self.identify(),
            AnalysisRequest::KeepCensus(is_wanted) => {
                self.census = is_wanted.then(LiveCensus::default)
            }
            AnalysisRequest::KeepCurve(is_wanted) => {
                self.curve = is_wanted.then(LiveCurve::default)
            }
            AnalysisRequest::ExportCurve(path) => self.export_curve(path),
            AnalysisRequest::LightUp(key) => {
                if let Some(census) = &mut self.census {
                    census.light_up(key);
                }
            }
            AnalysisRequest::RevealLit => self.reveal_lit(),
            AnalysisRequest::CopyCensus => self.copy_census(),
            AnalysisRequest::Search(symmetry) => {
                self.search = Some(LiveSearch::new(self.game().board().rule(), symmetry));
            }
            AnalysisRequest::CopyFindings => self.copy_findings(),
            AnalysisRequest::RunSearch(is_running) => {
                if let Some(search) = &mut self.search {
                    search.set_running(is_running);
                }
            }
        }
    }

    fn identify(&mut self) {
        let snapshot = self.game().snapshot();
        self.start_job(
            JobKind::Identifying,
            move |progress| {
                let board = snapshot.selection_or_board(progress)?;
                let identity = Identity::of(&board, progress)?;
                Ok(IdentitySummary {
                    is_of_selection: snapshot.selection.is_some(),
                    text: identity.to_string(),
                    details: identity.details(),
                    apgcode: identity.apgcode,
                })
            },
            |controller, identity| {
                controller.tabs.game_mut().show_identity(identity);
                controller.notice = None;
            },
        );
    }

    fn reveal_lit(&mut self) {
        let census = self.census.as_ref();
        let cells = census.and_then(|census| census.lit_cells(self.game(), Space::Plane.bounds()));
        if let Some(area) = cells.and_then(|cells| cells.bounds()) {
            self.apply(ViewCommand::Reveal(area));
        }
    }

    fn copy_census(&mut self) {
        if let Some(Ok(census)) = self.census.as_ref().and_then(|census| census.view().result) {
            self.outputs.push(Output::CopyText(census.to_string()));
            self.announce(Notice::info("Copied the census"));
        }
    }

    fn copy_findings(&mut self) {
        let findings = self
            .search
            .as_ref()
            .and_then(|search| search.view().findings);
        if let Some(Ok(json)) = findings.map(|findings| serde_json::to_string(&*findings)) {
            self.outputs.push(Output::CopyText(json));
            self.announce(Notice::info("Copied the findings, as JSON"));
        }
    }

    /// Another tab has come to the front. Only a finished census is worth keeping for the `last`.
    pub(super) fn switch_analyses_from(&mut self, last: TabId) {
        if let Some(census) = &mut self.census {
            let own = self.tabs.front_mut().resting_census.take();
            let theirs = std::mem::replace(census, own.unwrap_or_default());
            // The panel's choice holds for all tabs.
            census.light_up(theirs.lit());
            if let Some(tab) = self.tabs.get_mut(last).filter(|_| !theirs.is_counting()) {
                tab.resting_census = Some(theirs);
            }
        }
        for kind in [JobKind::Identifying, JobKind::Pasting, JobKind::Skipping] {
            self.jobs.cancel(kind);
        }
        self.curve = self.curve.is_some().then(LiveCurve::default);
        self.forecast = LiveForecast::default();
    }

    /// Each takes in what its task has come up with, and starts another if the game has moved on.
    pub(super) fn follow_analyses(&mut self) {
        let (game, background) = (self.tabs.game_mut(), &mut *self.background);
        if let Some(census) = &mut self.census {
            census.follow(game, background);
        }
        let forecast = self.forecast.follow(game, background);
        let trail = self.trail.follow(game, background);
        let curve = self
            .curve
            .as_mut()
            .map(|filler| filler.follow(game, self.now, background));
        if let Err(cause) = forecast.and(curve.unwrap_or(Ok(()))) {
            self.announce(Notice::problem(cause));
        }
        if let Err(cause) = trail {
            self.apply(ViewCommand::ShowTrail(false));
            self.announce(Notice::problem(format!("No trail: {cause}")));
        }
        if let Some(search) = &mut self.search
            && let Err(cause) = search.follow(self.now, &mut *self.background)
        {
            self.search = None;
            self.announce(Notice::problem(cause));
        }
    }

    /// Without edges the board need never repeat, so its end is where its census settles.
    pub(super) fn look_for_the_end(&mut self) {
        self.apply(PlayCommand::Stop);
        let (start, run_id) = (self.game().start_of_run(), self.game().run_id());
        self.start_job(
            JobKind::Skipping,
            move |progress| census_of(&start, progress),
            move |controller, census| {
                if run_id == controller.game().run_id() {
                    controller.skip_to_the_end(&census);
                }
            },
        );
    }

    fn skip_to_the_end(&mut self, census: &Census) {
        match census.settled() {
            Some(settled) if settled.lifespan > self.game().board().generation() => {
                self.apply(PlayCommand::GoTo(settled.lifespan));
            }
            Some(_) => self.announce(Notice::info(format!("This is the end already. {census}"))),
            None => self.announce(Notice::info(census)),
        }
    }
}
