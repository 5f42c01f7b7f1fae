//! A soup search beside the game: one batch after another, each as a task.

use std::sync::Arc;
use std::time::Duration;

use super::background::{Background, WorkQueue};
use super::output::SearchView;
use super::task::{Task, TaskResult};
use crate::analysis::{Findings, Search, Symmetry};
use crate::model::Rule;

/// How long a batch should take: long enough to keep all threads busy, short enough for steady updates.
const BATCH_TIME: Duration = Duration::from_millis(400);

pub(super) struct LiveSearch {
    view: SearchView,
    /// None while the task has the search, and before the first batch.
    search: Option<Search>,
    task: Option<Task<(Search, Findings)>>,
    batch_began: Duration,
    /// The soups in the next batch, in multiples of the smallest batch.
    batch_size: u64,
}

impl LiveSearch {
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
            batch_size: 1,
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
            let took = now.saturating_sub(self.batch_began);
            if took < BATCH_TIME / 2 {
                self.batch_size = (2 * self.batch_size).min(1 << 16);
            } else if took > 2 * BATCH_TIME {
                self.batch_size = self.batch_size.div_ceil(2);
            }
        }
        if self.view.is_running && self.task.is_none() {
            let SearchView { rule, symmetry, .. } = self.view;
            let (search, size) = (self.search.take(), self.batch_size);
            self.batch_began = now;
            self.task = Some(Task::start(
                background,
                WorkQueue::Unqueued,
                move |progress| {
                    let mut search = match search {
                        Some(search) => search,
                        // A 32-bit seed is short enough to type on the command line.
                        None => Search::new(rule, symmetry, rand::random::<u32>().into(), Some(0))?,
                    };
                    search.run_batch(size * search.smallest_batch(), progress)?;
                    let findings = search.findings();
                    Ok((search, findings))
                },
            ));
        }
        Ok(())
    }

    pub(super) fn view(&self) -> SearchView {
        self.view.clone()
    }
}
