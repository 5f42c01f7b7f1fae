//! A soup search beside the game: one batch after another, each as a task.

use std::sync::Arc;
use std::time::Duration;

use super::background::{Background, Lane};
use super::output::SearchView;
use super::task::{Task, TaskResult};
use crate::analysis::{Findings, Search, Symmetry};
use crate::model::Rule;

pub(super) struct Searching {
    view: SearchView,
    /// None while the task has it, and before the first batch.
    search: Option<Search>,
    task: Option<Task<(Search, Findings)>>,
    batch_began: Duration,
    batch_took: Duration,
}

impl Searching {
    pub(super) fn new(rule: Rule, symmetry: Symmetry) -> Self {
        Self {
            view: SearchView {
                rule,
                symmetry,
                is_running: true,
                findings: None,
            },
            search: None,
            task: None,
            batch_began: Duration::ZERO,
            batch_took: Duration::ZERO,
        }
    }

    pub(super) fn set_running(&mut self, is_running: bool) {
        self.view.is_running = is_running;
    }

    pub(super) fn follow(
        &mut self,
        now: Duration,
        background: &mut dyn Background,
    ) -> TaskResult<()> {
        if let Some(result) = Task::take_finished(&mut self.task) {
            let (search, findings) = result?;
            self.search = Some(search);
            self.view.findings = Some(Arc::new(findings));
            self.batch_took = now.saturating_sub(self.batch_began);
        }
        if self.view.is_running && self.task.is_none() {
            let SearchView { rule, symmetry, .. } = self.view;
            let (search, last_took) = (self.search.take(), self.batch_took);
            self.batch_began = now;
            self.task = Some(Task::start(background, Lane::Alone, move |_| {
                let mut search = match search {
                    Some(search) => search,
                    // A seed that is short enough to be typed on the command line.
                    None => Search::new(rule, symmetry, rand::random::<u32>().into(), None)?,
                };
                search.go_on(u64::MAX, last_took);
                let findings = search.findings();
                Ok((search, findings))
            }));
        }
        Ok(())
    }

    pub(super) fn view(&self) -> SearchView {
        self.view.clone()
    }
}
