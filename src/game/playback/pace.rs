//! Turns the passing of time into a number of generations.

use std::time::Duration;

use super::Speed;
use crate::render::FRAME_TIME;

/// How long one uninterruptible batch of generations should take.
const BATCH_SECONDS: f64 = 0.012;
/// An engine takes hardly longer over so many than over one.
const SMALLEST_BATCH: u64 = 8;
const LARGEST_BATCH: u64 = 4096;

pub(super) struct Pace {
    speed: Speed,
    running: bool,
    /// The last tick since starting.
    ticked: Option<Duration>,
    /// How far the next generation has come, from 0 to 1.
    progress: f64,
    /// The generations that the last tick was to do, and those it did.
    asked: u64,
    done: u64,
    batch: u64,
    /// The seconds of the ticks since one last did anything.
    busy: f64,
}

impl Pace {
    pub(super) fn new(speed: Speed) -> Self {
        Self {
            speed,
            running: false,
            ticked: None,
            progress: 0.0,
            asked: 0,
            done: 0,
            batch: 1,
            busy: 0.0,
        }
    }

    pub(super) fn speed(&self) -> Speed {
        self.speed
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.asked = 0;
        self.done = 0;
    }

    pub(super) fn is_running(&self) -> bool {
        self.running
    }

    /// The first generation comes at once, so that even the slowest speed answers.
    pub(super) fn start(&mut self) {
        *self = Self {
            running: true,
            progress: 1.0,
            ..Self::new(self.speed)
        };
    }

    pub(super) fn stop(&mut self) {
        self.running = false;
    }

    /// The time until the next tick does not count.
    pub(super) fn wait(&mut self) {
        self.ticked = None;
    }

    /// Makes the next generation wait for a whole interval.
    pub(super) fn begin_interval(&mut self) {
        self.progress = 0.0;
        self.asked = 0;
    }

    /// The running time since the last tick, and the generations to do now. Those that an earlier
    /// tick had no time for are forgiven.
    pub(super) fn tick(&mut self, now: Duration) -> (Duration, u64) {
        if !self.running {
            return (Duration::ZERO, 0);
        }
        let passed = now.saturating_sub(self.ticked.unwrap_or(now));
        let elapsed = passed.as_secs_f64();
        self.ticked = Some(now);
        let is_unfinished = self.done == 0 && self.asked > 0;
        let busy = std::mem::take(&mut self.busy) + elapsed;
        if is_unfinished {
            self.busy = busy;
        } else if self.done < self.asked {
            // The game is busy without a pause, so this is how fast the engine is.
            let affordable = (self.done as f64 * BATCH_SECONDS / busy) as u64;
            self.batch = 1 << affordable.clamp(SMALLEST_BATCH, LARGEST_BATCH).ilog2();
        }
        self.done = 0;
        self.asked = match self.speed {
            // A step on the plane goes on from where it was interrupted only if it is the same.
            _ if is_unfinished => self.asked,
            Speed::Leap(exponent) => {
                let total = self.progress + elapsed / FRAME_TIME.as_secs_f64();
                if total >= 1.0 {
                    self.progress = 0.0;
                    1 << exponent
                } else {
                    self.progress = total;
                    0
                }
            }
            Speed::FlatOut => u64::MAX,
            Speed::PerSecond(rate) => {
                let total = self.progress + elapsed * rate;
                self.progress = total.fract();
                total as u64
            }
        };
        (passed, self.asked)
    }

    /// The most generations to do between two looks at the interrupt.
    pub(super) fn batch(&self) -> u64 {
        if matches!(self.speed, Speed::Leap(_)) {
            u64::MAX
        } else {
            self.batch
        }
    }

    pub(super) fn count(&mut self, generations: u64) {
        self.done += generations;
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.running.then(|| match (self.ticked, self.speed) {
            (Some(ticked), Speed::PerSecond(rate)) if self.done >= self.asked => {
                let wait = Duration::from_secs_f64((1.0 - self.progress) / rate)
                    + Duration::from_micros(1);
                ticked + wait.max(FRAME_TIME)
            }
            (Some(ticked), Speed::Leap(_)) if self.done >= self.asked => ticked + FRAME_TIME,
            _ => Duration::ZERO,
        })
    }
}
