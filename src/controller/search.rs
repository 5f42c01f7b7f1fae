//! A soup search beside the game: one batch after another, each as a task.

use std::time::Duration;

use super::output::SearchView;
use super::slow_work::{Finished, TaskError, TaskResult};
use super::task::{TaskKind, Tasks};
use crate::analysis::{Findings, Search, Symmetry};
use crate::model::Rule;

pub(super) struct Searching {
    view: SearchView,
    /// None while a task has it.
    search: Option<Box<Search>>,
    batch_began: Duration,
    batch_took: Duration,
}

impl Searching {
    pub(super) fn begin(rule: Rule, symmetry: Symmetry, tasks: &mut Tasks<TaskResult>) -> Self {
        tasks.start(TaskKind::Searching, move |_| {
            // A seed that is short enough to be typed on the command line.
            let search = Search::new(rule, symmetry, rand::random::<u32>().into(), None)
                .map_err(TaskError::Search)?;
            run_batch(Box::new(search), Duration::ZERO)
        });
        Self {
            view: SearchView {
                rule,
                symmetry,
                is_running: true,
                findings: None,
            },
            search: None,
            batch_began: tasks.now(),
            batch_took: Duration::ZERO,
        }
    }

    pub(super) fn set_running(&mut self, is_running: bool) {
        self.view.is_running = is_running;
    }

    pub(super) fn take_in(&mut self, search: Box<Search>, findings: Box<Findings>, now: Duration) {
        self.search = Some(search);
        self.view.findings = Some(findings.into());
        self.batch_took = now.saturating_sub(self.batch_began);
    }

    pub(super) fn go_on(&mut self, tasks: &mut Tasks<TaskResult>) {
        if let Some(search) = self.search.take_if(|_| self.view.is_running) {
            let took = self.batch_took;
            self.batch_began = tasks.now();
            tasks.start(TaskKind::Searching, move |_| run_batch(search, took));
        }
    }

    pub(super) fn view(&self) -> SearchView {
        self.view.clone()
    }
}

fn run_batch(mut search: Box<Search>, last_took: Duration) -> TaskResult {
    search.go_on(u64::MAX, last_took);
    let findings = search.findings();
    Ok(Finished::Searched(search, Box::new(findings)))
}
