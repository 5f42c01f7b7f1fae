//! Streams the cells' colours to a strip of LEDs, on a thread of its own.

mod link;
mod wiring;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use self::link::Link;
pub(crate) use self::link::Target;
use self::wiring::Layout;
pub(crate) use self::wiring::Wiring;
use super::lamp::Report;
use crate::files::disk;
use crate::game::{Command, Game, Notice};
use crate::model::Shape;

/// Controllers go back to their own effects after 2.5 s of silence.
const RESEND: Duration = Duration::from_millis(700);
const RETRY: Duration = Duration::from_secs(1);
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// An LED's light is proportional to its value, where a screen's follows this power of it.
const GAMMA: f32 = 2.2;

pub(crate) struct LedSetup {
    pub target: Target,
    pub wiring: Wiring,
    /// The share of full power that no LED exceeds.
    pub brightness: f32,
    pub baud: u32,
}

/// The newest colours, three bytes an LED.
type Newest = Arc<Mutex<Vec<u8>>>;

pub(super) struct Leds {
    wiring: Wiring,
    /// The board that the wiring was last laid out for.
    layout: Option<(Option<Shape>, Layout)>,
    levels: [u8; 256],
    newest: Newest,
    /// Wakes the thread, which ends when this is dropped.
    bell: Option<SyncSender<()>>,
    ended: Receiver<()>,
    report: Report,
}

impl Leds {
    pub(super) fn start(setup: LedSetup, report: Report) -> Self {
        let LedSetup {
            target,
            wiring,
            brightness,
            baud,
        } = setup;
        let levels = std::array::from_fn(|value| {
            ((value as f32 / 255.0).powf(GAMMA) * brightness * 255.0) as u8
        });
        let (newest, (bell, rings), (alive, ended)) =
            (Newest::default(), mpsc::sync_channel(1), mpsc::channel());
        let stream = Stream {
            target,
            baud,
            newest: Arc::clone(&newest),
            report: Arc::clone(&report),
        };
        std::thread::spawn(move || {
            stream.run(&rings);
            let _ = alive.send(());
        });
        Self {
            wiring,
            layout: None,
            levels,
            newest,
            bell: Some(bell),
            ended,
            report,
        }
    }

    pub(super) fn follow(&mut self, game: &Game) {
        let shape = game.status().shape;
        let layout = match &mut self.layout {
            Some((laid_out, layout)) if *laid_out == shape => layout,
            stale => {
                let layout = self.wiring.lay_out(shape).unwrap_or_else(|cause| {
                    (self.report)(Command::Announce(Notice::problem(format!(
                        "The LEDs are off: {cause}"
                    ))));
                    Layout {
                        leds: stale.as_ref().map_or(0, |(_, layout)| layout.leds),
                        cells: Vec::new(),
                    }
                });
                &stale.insert((shape, layout)).1
            }
        };
        let mut frame = vec![[0; 3]; layout.leds];
        if let Some(shape) = shape.filter(|_| !layout.cells.is_empty()) {
            let lights = game.lights(shape.bounds());
            for &(cell, led) in &layout.cells {
                frame[led] = lights
                    .colour(lights.shade(cell))
                    .0
                    .map(|value| self.levels[usize::from(value)]);
            }
        }
        let mut newest = self.newest.lock().unwrap_or_else(PoisonError::into_inner);
        if *newest != frame.as_flattened() {
            *newest = frame.into_flattened();
            let _: Option<Result<(), TrySendError<()>>> =
                self.bell.as_ref().map(|bell| bell.try_send(()));
        }
    }
}

impl Drop for Leds {
    /// Gives the thread a moment to turn the strip off.
    fn drop(&mut self) {
        self.bell = None;
        let _ = self.ended.recv_timeout(Duration::from_millis(500));
    }
}

struct Stream {
    target: Target,
    baud: u32,
    newest: Newest,
    report: Report,
}

impl Stream {
    fn run(self, rings: &Receiver<()>) {
        // UDP reports a refusal only on the next send, so one success proves nothing.
        const SENDS_TO_TRUST: u32 = 3;
        let (mut link, mut retry_at) = (None, Instant::now());
        let mut sends_until_trusted = 0;
        loop {
            let is_last = rings.recv_timeout(RESEND) == Err(RecvTimeoutError::Disconnected);
            let mut frame = self
                .newest
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone();
            if is_last {
                frame.fill(0);
            }
            if !frame.is_empty() && Instant::now() >= retry_at {
                let opened = link
                    .take()
                    .map_or_else(|| Link::open(&self.target, self.baud), Ok);
                match opened.and_then(|mut link| link.send(&frame).map(|()| link)) {
                    Ok(working) => {
                        link = Some(working);
                        if sends_until_trusted == 1 {
                            (self.report)(Command::Announce(Notice::info(format!(
                                "The LEDs at {} are back",
                                self.target
                            ))));
                        }
                        sends_until_trusted = u32::saturating_sub(sends_until_trusted, 1);
                    }
                    Err(error) => {
                        retry_at = Instant::now() + RETRY;
                        if std::mem::replace(&mut sends_until_trusted, SENDS_TO_TRUST) == 0 {
                            let text = format!(
                                "No LEDs at {} ({}); trying again",
                                self.target,
                                disk::cause(&error)
                            );
                            (self.report)(Command::Announce(Notice::problem(text)));
                        }
                    }
                }
            }
            if is_last {
                return;
            }
            std::thread::sleep(SHORTEST_FRAME);
        }
    }
}
