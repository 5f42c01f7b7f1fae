//! Keeps a controller supplied with the newest colours, on a thread of its own.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::link::{LedAddress, Link, time_on_wire};
use crate::devices::events::{EventSender, LampEvent};
use crate::files::disk;
use crate::game::Notice;

/// Controllers go back to their own effects after 2.5 s of silence.
const RESEND: Duration = Duration::from_millis(700);
const RETRY: Duration = Duration::from_secs(1);
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// UDP reports a refusal only on the next send, so one success proves nothing.
const SENDS_TO_TRUST: u32 = 3;
const TIME_TO_END: Duration = Duration::from_millis(500);

/// A handle to the thread that sends the colours. Dropping it turns the strip off.
pub(super) struct LedStream {
    /// The newest colours, at three bytes an LED.
    newest: Arc<Mutex<Vec<u8>>>,
    /// Wakes the thread, which ends when this is dropped.
    bell: Option<SyncSender<()>>,
    /// Disconnected when the thread has ended.
    ended: Receiver<()>,
    /// The serial port's baud rate; `None` on a network.
    baud: Option<u32>,
}

impl LedStream {
    pub(super) fn start(address: LedAddress, baud: u32, events: EventSender) -> Self {
        let newest = Arc::new(Mutex::new(Vec::new()));
        let (bell, rings) = mpsc::sync_channel(1);
        let (running, ended) = mpsc::channel();
        let is_serial = matches!(address, LedAddress::Adalight { .. });
        let connection = Connection {
            address,
            baud,
            events: events.clone(),
            link: None,
            retry_at: Instant::now(),
            sends_until_trusted: 0,
        };
        let colours = Arc::clone(&newest);
        events.spawn("the LEDs", move || {
            connection.serve(&colours, &rings);
            drop(running);
        });
        Self {
            newest,
            bell: Some(bell),
            ended,
            baud: is_serial.then_some(baud),
        }
    }

    pub(super) fn show(&self, colours: Vec<u8>) {
        let mut newest = self.newest.lock();
        if *newest != colours
            && let Some(bell) = &self.bell
        {
            *newest = colours;
            // A full channel means that the thread is already due to wake.
            let _ = bell.try_send(());
        }
    }
}

impl Drop for LedStream {
    fn drop(&mut self) {
        self.bell = None;
        let bytes = self.newest.lock().len();
        let frame = self
            .baud
            .map_or(Duration::ZERO, |baud| time_on_wire(bytes, baud));
        // Wait long enough for the frame that is being sent, and for the final dark one.
        let _ = self.ended.recv_timeout(2 * frame + TIME_TO_END);
    }
}

/// The sending thread's state. It outlives the link, which is opened again whenever it fails.
struct Connection {
    address: LedAddress,
    baud: u32,
    events: EventSender,
    link: Option<Link>,
    retry_at: Instant,
    sends_until_trusted: u32,
}

impl Connection {
    fn serve(mut self, newest: &Mutex<Vec<u8>>, rings: &Receiver<()>) {
        while rings.recv_timeout(RESEND) != Err(RecvTimeoutError::Disconnected) {
            let colours = newest.lock().clone();
            self.deliver(&colours);
            std::thread::sleep(SHORTEST_FRAME);
        }
        let darkness = vec![0; newest.lock().len()];
        self.retry_at = Instant::now();
        self.deliver(&darkness);
    }

    /// Sends `colours`, and tells the user once when the LEDs are lost and once when they are back.
    fn deliver(&mut self, colours: &[u8]) {
        if colours.is_empty() || Instant::now() < self.retry_at {
            return;
        }
        if let Err(error) = self.send(colours) {
            if self.sends_until_trusted == 0 {
                let cause = disk::cause(&error);
                self.events.complain(format!(
                    "No LEDs at {} ({cause}); trying again",
                    self.address
                ));
            }
            self.retry_at = Instant::now() + RETRY;
            self.sends_until_trusted = SENDS_TO_TRUST;
        } else if self.sends_until_trusted > 0 {
            self.sends_until_trusted -= 1;
            if self.sends_until_trusted == 0 {
                let notice = Notice::info(format!("The LEDs at {} are back", self.address));
                self.events.send(LampEvent::Notice(notice));
            }
        }
    }

    fn send(&mut self, colours: &[u8]) -> io::Result<()> {
        let mut link = match self.link.take() {
            Some(link) => link,
            None => Link::open(&self.address, self.baud)?,
        };
        link.send(colours)?;
        self.link = Some(link);
        Ok(())
    }
}
