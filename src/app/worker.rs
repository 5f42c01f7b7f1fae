//! The thread that drives the controller, so that the window never waits for the engine.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use crate::controller::{Controller, Frame, Output, Request, Setup, Threads};
use crate::devices::{Lamp, LedSetup, Wake};
use crate::game::Screen;

/// How long the game may work before it looks at requests again.
const SLICE: Duration = Duration::from_millis(8);
/// Between the frames of a game that runs flat out, whose every picture is paid for in generations.
const BUSY_FRAME: Duration = Duration::from_millis(30);
/// From this many cells up, a board that runs flat out is a blur anyway, and keeps every core busy.
const BLURRED_BOARD: u64 = 1 << 23;
const BLURRED_FRAME: Duration = Duration::from_millis(160);

/// What the window has for the worker.
#[derive(Default)]
struct Inbox {
    requests: VecDeque<Request>,
    screen: Option<Screen>,
    /// How many requests and screens have come in so far.
    received: u64,
    has_news: bool,
    is_closing: bool,
}

/// What the worker has for the window.
#[derive(Default)]
struct Outbox {
    /// Only the newest is kept. With how much of the inbox it reflects.
    frame: Option<(Frame, u64)>,
    outputs: Vec<Output>,
}

#[derive(Default)]
struct Mailboxes {
    inbox: Mutex<Inbox>,
    bell: Condvar,
    outbox: Mutex<Outbox>,
}

impl Mailboxes {
    fn post(&self, change: impl FnOnce(&mut Inbox)) {
        let mut inbox = self.inbox.lock();
        change(&mut inbox);
        inbox.has_news = true;
        self.bell.notify_one();
    }

    /// Waits for news until `deadline`, and empties the inbox.
    fn collect(&self, deadline: Option<Instant>) -> Inbox {
        let mut inbox = self.inbox.lock();
        let is_quiet = |inbox: &mut Inbox| !inbox.has_news;
        if let Some(deadline) = deadline {
            self.bell.wait_while_until(&mut inbox, is_quiet, deadline);
        } else {
            self.bell.wait_while(&mut inbox, is_quiet);
        }
        let empty = Inbox {
            received: inbox.received,
            ..Inbox::default()
        };
        std::mem::replace(&mut inbox, empty)
    }
}

/// The window's end of the worker. Dropping it saves the board, and waits for all files.
pub(super) struct Worker {
    mailboxes: Arc<Mailboxes>,
    thread: Option<JoinHandle<()>>,
    answered: u64,
}

impl Worker {
    /// Also returns the first frame. `repaint` is called whenever there is a newer one.
    pub(super) fn start(
        setup: Setup,
        leds: Option<LedSetup>,
        repaint: impl Fn() + Send + 'static,
    ) -> (Self, Frame) {
        let mailboxes = Arc::new(Mailboxes::default());
        let shared = Arc::clone(&mailboxes);
        let wake: Wake = Arc::new(move || shared.post(|_| {}));
        let lamp = Lamp::start(leds, Arc::clone(&wake));
        let mut controller = Controller::new(setup, Threads::new(wake), Some(lamp));
        let frame = controller.frame();
        let shared = Arc::clone(&mailboxes);
        let thread = thread::spawn(move || work(controller, &shared, repaint));
        (
            Self {
                mailboxes,
                thread: Some(thread),
                answered: 0,
            },
            frame,
        )
    }

    pub(super) fn send(&self, request: Request) {
        self.mailboxes.post(|inbox| {
            inbox.requests.push_back(request);
            inbox.received += 1;
        });
    }

    pub(super) fn set_screen(&self, screen: Screen) {
        self.mailboxes.post(|inbox| {
            inbox.screen = Some(screen);
            inbox.received += 1;
        });
    }

    pub(super) fn take_frame(&mut self) -> Option<Frame> {
        let (frame, answered) = self.mailboxes.outbox.lock().frame.take()?;
        self.answered = answered;
        Some(frame)
    }

    pub(super) fn take_outputs(&self) -> Vec<Output> {
        std::mem::take(&mut self.mailboxes.outbox.lock().outputs)
    }

    /// Whether the last frame taken shows the effect of every request.
    #[cfg(test)]
    pub(super) fn is_up_to_date(&self) -> bool {
        self.answered == self.mailboxes.inbox.lock().received
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.mailboxes.post(|inbox| inbox.is_closing = true);
        if let Some(thread) = self.thread.take() {
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}

/// Takes requests, lets the game work for a slice, and posts a frame, until the window closes.
fn work(mut controller: Controller, mailboxes: &Mailboxes, repaint: impl Fn()) {
    let clock = Instant::now();
    let mut next_frame = Duration::ZERO;
    loop {
        let inbox = mailboxes.collect(controller.next_tick().map(|at| clock + at));
        if let Some(screen) = inbox.screen {
            controller.set_screen(screen);
        }
        let mut outputs = Vec::new();
        for request in inbox.requests {
            outputs.extend(controller.handle(request));
        }
        if inbox.is_closing {
            return controller.close();
        }
        let start = clock.elapsed();
        outputs.extend(controller.tick(start, &|| clock.elapsed() >= start + SLICE));
        mailboxes.outbox.lock().outputs.extend(outputs);

        let now = clock.elapsed();
        let is_busy = controller.next_tick().is_some_and(|at| at <= now);
        if inbox.has_news || !is_busy || now >= next_frame {
            let frame = controller.frame();
            let is_blur = frame
                .status
                .shape
                .is_some_and(|shape| shape.cell_count() >= BLURRED_BOARD);
            mailboxes.outbox.lock().frame = Some((frame, inbox.received));
            repaint();
            let usual = if is_blur { BLURRED_FRAME } else { BUSY_FRAME };
            next_frame = now + usual.max((clock.elapsed() - now) * 12);
        }
    }
}
