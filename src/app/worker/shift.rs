//! The worker's loop: take requests, let the game work for a slice, post a frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::autosave::Autosave;
use super::clerk::Clerk;
use super::{Frame, Mailbox, Message, Request};
use crate::app::Launch;
use crate::formats::{read_pattern, write_compactly};
use crate::game::{Command, Game, Notice};
use crate::model::Pattern;
use crate::output::{Destination, Format, Lamp, Recent, Source, Store, export};

/// How long the game may work before it looks at requests again.
const SLICE: Duration = Duration::from_millis(8);
/// Between the frames of a game that runs flat out, whose every picture is paid for in generations.
const BUSY_FRAME: Duration = Duration::from_millis(30);

pub(super) struct Shift {
    game: Game,
    lamp: Lamp,
    clerk: Clerk,
    autosave: Autosave,
    recent: Arc<[Recent]>,
    answered: u64,
    context: egui::Context,
    mailbox: Mailbox,
}

impl Shift {
    pub(super) fn new(launch: Launch, context: egui::Context, mailbox: Mailbox, messages: &Sender<Message>) -> Self {
        let Launch { game, store, leds, .. } = launch;
        let reports = messages.clone();
        Self {
            lamp: Lamp::new(leds, move |command| drop(reports.send(Message::Report(command)))),
            autosave: Autosave::new(&game, store.settings(), store.has_own_board()),
            clerk: Clerk::start(store, messages.clone()),
            recent: Arc::default(),
            answered: 0,
            game,
            context,
            mailbox,
        }
    }

    pub(super) fn work(mut self, inbox: &Receiver<Message>) {
        let clock = Instant::now();
        let mut next_frame = Duration::ZERO;
        'work: loop {
            let first = match self.game.next_tick().into_iter().chain(self.autosave.due()).min() {
                Some(at) => inbox.recv_timeout(at.saturating_sub(clock.elapsed())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            let asked = first.is_ok();
            for message in first.into_iter().chain(inbox.try_iter()) {
                match message {
                    Message::Request(request) => self.answer(request),
                    Message::Report(command) => self.game.apply(command),
                    Message::Recent(recent) => self.recent = recent.into(),
                    Message::Autosaved => self.autosave.written(),
                    Message::Quit => break 'work,
                }
            }
            let now = clock.elapsed();
            self.game.tick(now, &|| clock.elapsed() >= now + SLICE);

            let now = clock.elapsed();
            let busy = self.game.next_tick().is_some_and(|at| at <= now);
            if asked || !busy || now >= next_frame {
                self.post_frame();
                self.autosave.follow(&self.game, now, &self.clerk);
                next_frame = now + BUSY_FRAME.max((clock.elapsed() - now) * 12);
            }
        }
        self.autosave.save(&self.game, &self.clerk);
        self.clerk.finish();
    }

    fn post_frame(&mut self) {
        let (scene, status) = (self.game.scene(), self.game.status());
        self.mailbox.swap(Some(Frame { scene, status, recent: Arc::clone(&self.recent), answered: self.answered }));
        self.context.request_repaint();
        self.lamp.follow(&self.game);
    }

    fn answer(&mut self, request: Request) {
        self.answered += 1;
        match request {
            Request::Game(command) => self.game.apply(command),
            Request::Export(destination) => self.export(destination),
            Request::Open(recent) => self.open(recent),
            Request::OpenText(text) => {
                self.read_clipboard(&text, "Cannot open the clipboard", |pattern| {
                    Command::Open(pattern, "the clipboard".to_owned())
                });
            }
            Request::Paste(text) => self.read_clipboard(&text, "Cannot paste", Command::Paste),
        }
        if let Some(pattern) = self.game.take_copied() {
            let mut text = Vec::new();
            if write_compactly(&pattern, &mut text).is_ok() {
                self.context.copy_text(String::from_utf8_lossy(&text).into_owned());
            }
        }
    }

    /// Reads on this thread, so that a key pressed straight afterwards finds the pattern.
    fn read_clipboard(&mut self, text: &str, failure: &str, command: fn(Box<Pattern>) -> Command) {
        let commands = match read_pattern(text.as_bytes()) {
            Ok(reading) => with_warnings(command(Box::new(reading.pattern)), &reading.warnings),
            Err(cause) => vec![Command::Announce(Notice::problem(format!("{failure}: {cause}")))],
        };
        commands.into_iter().for_each(|command| self.game.apply(command));
    }

    fn export(&self, destination: Destination) {
        let (still, look) = (self.game.shown(), self.game.status().look);
        self.clerk.ask(move |store| {
            let path = export(&still.to_pattern(), look, &destination).map_err(|error| error.to_string())?;
            let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(&path));
            let notice = Notice::info(format!("Saved {} in {}", name.display(), folder.display()));
            if Format::of(&path).is_ok_and(|format| !format.is_picture()) {
                let _ = store.note_file(&path);
            }
            Ok(vec![Message::Recent(store.recent()), Message::Report(Command::Announce(notice))])
        });
    }

    fn open(&self, recent: Recent) {
        self.clerk.ask(move |store| {
            let (pattern, name, warnings) = match recent {
                Recent::Board { path, .. } => (Store::read_board(&path)?, "an earlier board".to_owned(), Vec::new()),
                Recent::File(path) => {
                    let reading = Source::File(path.clone()).read().map_err(|error| error.to_string())?;
                    // Autosave reports a store that cannot be written; the file opens regardless.
                    let _ = store.note_file(&path);
                    (reading.pattern, path.file_name().unwrap_or_default().display().to_string(), reading.warnings)
                }
            };
            let commands = with_warnings(Command::Open(Box::new(pattern), name), &warnings).into_iter();
            Ok(commands.map(Message::Report).chain([Message::Recent(store.recent())]).collect())
        });
    }
}

fn with_warnings(command: Command, warnings: &[String]) -> Vec<Command> {
    let warning = (!warnings.is_empty()).then(|| Command::Announce(Notice::problem(warnings.join("; "))));
    std::iter::once(command).chain(warning).collect()
}
