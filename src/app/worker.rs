//! The thread that drives the controller, so that the window never waits for the engine.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::inbox::Inbox;
use crate::controller::{
    BackgroundThreads, Clipboard, Controller, Devices, Driver, Frame, Output, Request, Setup,
};
use crate::devices::{Lamp, LedSetup, Wake};
use crate::game::{Notice, Screen};

/// A request that takes longer than this shows a busy sign, and can be cancelled by Esc and Quit.
pub(super) const SLOW_REQUEST: Duration = Duration::from_millis(100);
/// The time between frames while the game runs flat out, when painting takes time from generations.
const BUSY_FRAME: Duration = Duration::from_millis(30);
/// A board of this many cells or more gets a frame only every `BLURRED_FRAME` while it runs flat out,
/// since it is a blur anyway and keeps every core busy.
const BLURRED_BOARD: u64 = 1 << 23;
const BLURRED_FRAME: Duration = Duration::from_millis(160);

/// What the worker has for the window.
#[derive(Default)]
pub(super) struct Outbox {
    /// The newest frame, or the reason why it could not be made.
    pub frame: Option<Result<Frame, Notice>>,
    pub outputs: Vec<Output>,
}

#[derive(Default)]
struct Mail {
    inbox: Inbox,
    has_news: bool,
    outbox: Outbox,
    /// Since when the window has been waiting for the answer to a request.
    unanswered_since: Option<Instant>,
}

#[derive(Default)]
struct Mailbox {
    mail: Mutex<Mail>,
    bell: Condvar,
}

impl Mailbox {
    fn post(&self, change: impl FnOnce(&mut Mail)) {
        let mut mail = self.mail.lock();
        change(&mut mail);
        mail.has_news = true;
        self.bell.notify_one();
    }

    /// Returns whether news came before `deadline`.
    fn wait(&self, deadline: Option<Instant>) -> bool {
        let mut mail = self.mail.lock();
        let is_quiet = |mail: &mut Mail| !mail.has_news && mail.inbox.requests.is_empty();
        if let Some(deadline) = deadline {
            self.bell.wait_while_until(&mut mail, is_quiet, deadline);
        } else {
            self.bell.wait_while(&mut mail, is_quiet);
        }
        std::mem::take(&mut mail.has_news) || !mail.inbox.requests.is_empty()
    }

    fn inbox<T>(&self, look: impl FnOnce(&mut Inbox) -> T) -> T {
        look(&mut self.mail.lock().inbox)
    }
}

/// The window's end of the worker. Clones share the thread.
#[derive(Clone)]
pub(super) struct Worker {
    mailbox: Arc<Mailbox>,
    thread: Arc<Mutex<Option<JoinHandle<Vec<Notice>>>>>,
}

impl Worker {
    /// Also returns the first frame. `repaint` is called whenever there is a newer one.
    pub(super) fn start(
        setup: Setup,
        leds: Option<LedSetup>,
        clipboard: Arc<dyn Clipboard>,
        repaint: impl Fn() + Send + Sync + 'static,
    ) -> (Self, Frame) {
        let mailbox = Arc::new(Mailbox::default());
        let woken = Arc::clone(&mailbox);
        let wake: Wake = Arc::new(move || woken.post(|_| {}));
        let devices = Devices {
            lamp: Some(Lamp::start(leds, Arc::clone(&wake))),
            clipboard: Some(clipboard),
        };
        let mut controller = Controller::new(setup, BackgroundThreads::new(wake), devices);
        let frame = controller.frame();
        let clock = Instant::now();
        let mut driver = WindowDriver {
            mailbox: Arc::clone(&mailbox),
            repaint: Box::new(repaint),
            clock,
            has_news: false,
            next_frame: Duration::ZERO,
        };
        let thread = Arc::new(Mutex::new(Some(thread::spawn(move || {
            controller.drive(&mut driver, || clock.elapsed())
        }))));
        (Self { mailbox, thread }, frame)
    }

    pub(super) fn send(&self, request: Request) {
        self.mailbox.post(|mail| {
            mail.inbox.requests.push_back(request);
            mail.unanswered_since.get_or_insert_with(Instant::now);
        });
    }

    pub(super) fn set_screen(&self, screen: Screen) {
        self.mailbox.post(|mail| {
            mail.inbox.screen = Some(screen);
            mail.unanswered_since.get_or_insert_with(Instant::now);
        });
    }

    pub(super) fn take_outbox(&self) -> Outbox {
        std::mem::take(&mut self.mailbox.mail.lock().outbox)
    }

    /// How long the oldest request has gone without an answer.
    pub(super) fn time_unanswered(&self) -> Option<Duration> {
        Some(self.mailbox.mail.lock().unanswered_since?.elapsed())
    }

    /// Saves the board and waits for all files to be written. Returns the failures.
    pub(super) fn stop(&self) -> Vec<Notice> {
        self.mailbox.post(|mail| mail.inbox.is_closing = true);
        // A second caller waits here for the first.
        let mut thread = self.thread.lock();
        thread
            .take()
            .and_then(|thread| thread.join().ok())
            .unwrap_or_default()
    }
}

/// The worker thread's side of the mailbox, which drives the controller.
struct WindowDriver {
    mailbox: Arc<Mailbox>,
    repaint: Box<dyn Fn() + Send + Sync>,
    clock: Instant,
    next_frame: Duration,
    /// Whether anything but time has happened since the last frame.
    has_news: bool,
}

impl Driver for WindowDriver {
    const SLICE: Duration = Duration::from_millis(8);

    fn wait(&mut self, next_tick: Option<Duration>) -> ControlFlow<()> {
        if self
            .mailbox
            .inbox(|inbox| inbox.is_closing && inbox.requests.is_empty())
        {
            return ControlFlow::Break(());
        }
        self.has_news = self.mailbox.wait(next_tick.map(|at| self.clock + at));
        ControlFlow::Continue(())
    }

    fn pass_requests(&mut self, controller: &mut Controller) {
        if let Some(screen) = self.mailbox.inbox(|inbox| inbox.screen.take()) {
            controller.set_screen(screen);
        }
        self.has_news |= self.handle_requests(controller);
    }

    fn show(&mut self, controller: &mut Controller, outputs: Vec<Output>) {
        self.mailbox.mail.lock().outbox.outputs.extend(outputs);
        let now = self.clock.elapsed();
        let is_busy = controller.next_tick().is_some_and(|at| at <= now);
        if self.has_news || !is_busy || now >= self.next_frame {
            let frame = controller.frame();
            let is_blur = frame
                .status
                .space
                .shape()
                .is_some_and(|shape| shape.cell_count() >= BLURRED_BOARD);
            self.post_frame(Ok(frame));
            let usual = if is_blur { BLURRED_FRAME } else { BUSY_FRAME };
            self.next_frame = now + usual.max((self.clock.elapsed() - now) * 12);
        }
    }

    fn tell_of_panic(&mut self, notice: Notice) {
        self.post_frame(Err(notice));
    }
}

impl WindowDriver {
    /// Handles the waiting requests, or as many as leave time for a frame. Returns whether there
    /// were any.
    fn handle_requests(&self, controller: &mut Controller) -> bool {
        let first_began = Instant::now();
        let mut has_handled = false;
        while let Some(request) = self.mailbox.inbox(|inbox| inbox.requests.pop_front()) {
            let began = Instant::now();
            let is_stopped = AtomicBool::new(false);
            let progress = || {
                if !is_stopped.load(Ordering::Relaxed)
                    && began.elapsed() >= SLOW_REQUEST
                    && self.mailbox.inbox(Inbox::take_interruption)
                {
                    is_stopped.store(true, Ordering::Relaxed);
                }
                is_stopped.load(Ordering::Relaxed)
            };
            let outputs = controller.handle(request, &progress);
            self.mailbox.mail.lock().outbox.outputs.extend(outputs);
            has_handled = true;
            if first_began.elapsed() >= SLOW_REQUEST {
                let tool = controller.status().tool;
                self.mailbox.inbox(|inbox| inbox.merge_moves(tool));
                break;
            }
        }
        has_handled
    }

    fn post_frame(&self, frame: Result<Frame, Notice>) {
        let mut mail = self.mailbox.mail.lock();
        mail.outbox.frame = Some(frame);
        let has_more = !mail.inbox.requests.is_empty() || mail.inbox.screen.is_some();
        mail.unanswered_since = has_more.then(Instant::now);
        drop(mail);
        (self.repaint)();
    }
}
