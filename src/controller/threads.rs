//! Where work runs on a desktop: the controller and its background work each have real threads.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Controller;
use super::background::{Background, Work, WorkQueue};
use super::driving::Driver;
use crate::devices::Wake;
use crate::game::Notice;

/// How long cancelled work may take to clear away a half-written file.
const TIME_TO_TIDY: Duration = Duration::from_millis(500);

/// Drives a controller on a thread of its own.
pub(crate) struct Runner(JoinHandle<Vec<Notice>>);

impl Runner {
    pub(crate) fn background(wake: Wake) -> BackgroundThreads {
        BackgroundThreads::new(wake)
    }

    pub(crate) fn start(
        controller: Controller,
        mut driver: impl Driver + Send + 'static,
        clock: Instant,
    ) -> Self {
        Self(thread::spawn(move || {
            controller.drive(&mut driver, || clock.elapsed())
        }))
    }

    /// Asks for a turn of the loop. A thread needs no asking, since its driver waits for news.
    pub(crate) fn ask_for_turn() {}

    /// Waits for the loop to end and for all files to be written. Returns the failures.
    pub(crate) fn join(self) -> Vec<Notice> {
        self.0.join().unwrap_or_default()
    }
}

pub(crate) struct BackgroundThreads {
    wake: Wake,
    queues: Vec<Queue>,
    /// A channel for each `WorkQueue::Unqueued` thread, which disconnects when the thread ends.
    alone: Vec<Receiver<()>>,
}

struct Queue {
    work_queue: WorkQueue,
    works: Sender<Work>,
    thread: JoinHandle<()>,
}

impl BackgroundThreads {
    pub(crate) fn new(wake: Wake) -> Self {
        Self {
            wake,
            queues: Vec::new(),
            alone: Vec::new(),
        }
    }

    fn start_alone(&mut self, work: Work) {
        let (running, ended) = mpsc::channel();
        thread::spawn(move || {
            work();
            drop(running);
        });
        self.alone
            .retain(|ended| ended.try_recv() == Err(mpsc::TryRecvError::Empty));
        self.alone.push(ended);
    }

    fn queue(&mut self, work_queue: WorkQueue) -> &Queue {
        let known = self
            .queues
            .iter()
            .position(|queue| queue.work_queue == work_queue);
        let index = known.unwrap_or_else(|| {
            let (works, inbox) = mpsc::channel::<Work>();
            let thread = thread::spawn(move || {
                for work in inbox {
                    work();
                }
            });
            self.queues.push(Queue {
                work_queue,
                works,
                thread,
            });
            self.queues.len() - 1
        });
        &self.queues[index]
    }
}

impl Background for BackgroundThreads {
    fn start(&mut self, work_queue: WorkQueue, work: Work) {
        let wake = Arc::clone(&self.wake);
        let work = Box::new(move || {
            work();
            wake();
        });
        if work_queue == WorkQueue::Unqueued {
            self.start_alone(work);
        } else {
            // Sending cannot fail, since a queue's thread lives until `finish`.
            let _ = self.queue(work_queue).works.send(work);
        }
    }

    fn finish(&mut self) {
        for Queue { works, thread, .. } in self.queues.drain(..) {
            drop(works);
            let _ = thread.join();
        }
        let start = Instant::now();
        for ended in self.alone.drain(..) {
            let _ = ended.recv_timeout(TIME_TO_TIDY.saturating_sub(start.elapsed()));
        }
    }
}
