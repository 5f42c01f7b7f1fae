//! The thread that owns the game, so that the window never waits for the engine.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::game::{Command, Game, Notice, Status};
use crate::output::{Destination, Lamp, LedSetup, export};
use crate::view::Scene;

/// How long the game may work before it looks at requests again.
const SLICE: Duration = Duration::from_millis(8);
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

pub(super) enum Request {
    Game(Command),
    Export(Destination),
    /// From another thread than the window's: an errand, the sound or the LEDs.
    Report(Command),
    Quit,
}

/// The newest state of the game.
pub(super) struct Frame {
    pub scene: Scene,
    pub status: Status,
    /// How many of the window's requests it reflects.
    pub answered: u64,
}

/// Holds one frame; a newer one replaces it.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Option<Frame>>>);

impl Mailbox {
    fn swap(&self, frame: Option<Frame>) -> Option<Frame> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), frame)
    }
}

/// The window's end of the worker. Dropping it waits for files that are being written.
pub(super) struct Worker {
    requests: Sender<Request>,
    mailbox: Mailbox,
    thread: Option<JoinHandle<()>>,
    unanswered: std::ops::Range<u64>,
}

impl Worker {
    pub(super) fn start(game: Game, leds: Option<LedSetup>, context: egui::Context) -> Self {
        let (requests, inbox) = mpsc::channel();
        let mailbox = Mailbox::default();
        let reports = requests.clone();
        let lamp = Lamp::new(leds, move |command| drop(reports.send(Request::Report(command))));
        let shift =
            Shift { game, lamp, context, mailbox: mailbox.clone(), requests: requests.clone(), errands: Vec::new() };
        Self { requests, mailbox, thread: Some(thread::spawn(move || shift.work(&inbox))), unanswered: 0..0 }
    }

    pub(super) fn send(&mut self, request: Request) {
        self.unanswered.end += 1;
        // Fails only if the worker has panicked, which has been reported already.
        let _ = self.requests.send(request);
    }

    pub(super) fn newest_frame(&mut self) -> Option<Frame> {
        self.mailbox.swap(None).inspect(|frame| self.unanswered.start = frame.answered)
    }

    /// Whether the newest frame shows the effect of every request.
    pub(super) fn is_up_to_date(&self) -> bool {
        self.unanswered.is_empty()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.send(Request::Quit);
        self.thread.take().map(JoinHandle::join);
    }
}

/// The worker's own state.
struct Shift {
    game: Game,
    lamp: Lamp,
    context: egui::Context,
    mailbox: Mailbox,
    requests: Sender<Request>,
    /// Threads that write files.
    errands: Vec<JoinHandle<()>>,
}

impl Shift {
    fn work(mut self, inbox: &Receiver<Request>) {
        let clock = Instant::now();
        let (mut next_frame, mut answered) = (Duration::ZERO, 0);
        'work: loop {
            let first = match self.game.next_tick() {
                Some(at) => inbox.recv_timeout(at.saturating_sub(clock.elapsed())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            let asked = first.is_ok();
            for request in first.into_iter().chain(inbox.try_iter()) {
                answered += u64::from(!matches!(request, Request::Report(_)));
                match request {
                    Request::Game(command) | Request::Report(command) => self.game.apply(command),
                    Request::Export(destination) => self.export(destination),
                    Request::Quit => break 'work,
                }
            }
            let now = clock.elapsed();
            self.game.tick(now, &|| clock.elapsed() >= now + SLICE);

            let now = clock.elapsed();
            let busy = self.game.next_tick().is_some_and(|at| at <= now);
            if asked || !busy || now >= next_frame {
                self.mailbox.swap(Some(Frame { scene: self.game.scene(), status: self.game.status(), answered }));
                self.context.request_repaint();
                self.lamp.follow(&self.game);
                // A busy game gives pictures a tenth of its time at most.
                next_frame = now + SHORTEST_FRAME.max((clock.elapsed() - now) * 10);
            }
        }
        for errand in self.errands {
            let _ = errand.join();
        }
    }

    fn export(&mut self, destination: Destination) {
        let (pattern, look) = (self.game.pattern(), self.game.status().look);
        self.run_errand(move || match export(&pattern, look, &destination) {
            Ok(path) => {
                let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(&path));
                Notice::info(format!("Saved {} in {}", name.display(), folder.display()))
            }
            Err(error) => Notice::problem(error),
        });
    }

    /// Errands run one after another, so that files are written in the order asked.
    fn run_errand(&mut self, errand: impl FnOnce() -> Notice + Send + 'static) {
        let (requests, earlier) = (self.requests.clone(), self.errands.pop());
        self.errands.push(thread::spawn(move || {
            earlier.map(JoinHandle::join);
            let _ = requests.send(Request::Report(Command::Announce(errand())));
        }));
    }
}
