//! The worker's loop: take requests, let the game work for a slice, post a frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::autosave::Autosave;
use super::clerk::Clerk;
use super::task::Task;
use super::{Frame, Mailbox, Message, Request};
use crate::analysis::Identity;
use crate::app::Launch;
use crate::devices::Lamp;
use crate::engine::OnProgress;
use crate::files::{Destination, Format, Recent, Source, Store, export};
use crate::formats::{read_pattern, write_compactly};
use crate::game::{Command, Finding, Game, Notice, Snapshot};
use crate::model::Pattern;
use crate::render::{PictureStyle, render};

/// How long the game may work before it looks at requests again.
const SLICE: Duration = Duration::from_millis(8);
/// Between the frames of a game that runs flat out, whose every picture is paid for in generations.
const BUSY_FRAME: Duration = Duration::from_millis(30);
/// A vast board that runs flat out is a blur anyway, and keeps every core busy.
const BUSY_FRAME_OF_VAST_BOARD: Duration = Duration::from_millis(160);
const VAST_BOARD: u64 = 1 << 23;

pub(super) struct Shift {
    game: Game,
    lamp: Lamp,
    clerk: Clerk,
    autosave: Autosave,
    task: Option<Task>,
    messages: Sender<Message>,
    recent: Arc<[Recent]>,
    answered: u64,
    context: egui::Context,
    mailbox: Mailbox,
}

impl Shift {
    pub(super) fn new(
        launch: Launch,
        context: egui::Context,
        mailbox: Mailbox,
        messages: &Sender<Message>,
    ) -> Self {
        let Launch {
            game, store, leds, ..
        } = launch;
        let reports = messages.clone();
        Self {
            lamp: Lamp::new(leds, move |command| {
                drop(reports.send(Message::Report(command)))
            }),
            autosave: Autosave::new(&game, store.settings(), store.has_own_board()),
            clerk: Clerk::start(store, messages.clone()),
            recent: Arc::default(),
            answered: 0,
            task: None,
            messages: messages.clone(),
            game,
            context,
            mailbox,
        }
    }

    pub(super) fn work(mut self, inbox: &Receiver<Message>) {
        let clock = Instant::now();
        let mut next_frame = Duration::ZERO;
        'work: loop {
            let first = match self
                .game
                .next_tick()
                .into_iter()
                .chain(self.autosave.due())
                .min()
            {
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
                let is_vast = self
                    .game
                    .status()
                    .shape
                    .is_some_and(|shape| shape.cell_count() >= VAST_BOARD);
                next_frame = now
                    + if is_vast {
                        BUSY_FRAME_OF_VAST_BOARD
                    } else {
                        BUSY_FRAME
                    }
                    .max((clock.elapsed() - now) * 12);
            }
        }
        self.autosave.save(&self.game, &self.clerk);
        self.clerk.finish();
        self.task.into_iter().for_each(Task::abandon);
    }

    fn post_frame(&mut self) {
        let ((scene, lesson), status) = (self.game.scene(), self.game.status());
        self.mailbox.swap(Some(Frame {
            scene,
            lesson,
            status,
            recent: Arc::clone(&self.recent),
            answered: self.answered,
        }));
        // With no delay at all, egui paints twice.
        self.context.request_repaint_after(Duration::from_nanos(1));
        self.lamp.follow(&self.game);
    }

    fn answer(&mut self, request: Request) {
        self.answered += 1;
        match request {
            Request::Game(Command::Cancel) if self.task.as_ref().is_some_and(Task::is_busy) => {
                self.task.iter().for_each(Task::cancel)
            }
            Request::Game(command) => self.game.apply(command),
            Request::Export(destination, style) => {
                self.export(destination, style.unwrap_or(self.screen_style()))
            }
            Request::CopyPicture => self.copy_picture(),
            Request::Identify => self.start_task("Identifying", |still, on_progress| {
                let identity = Identity::of(&still.board().only(still.selection()), on_progress)?;
                Some(Command::Present(Finding {
                    text: identity.to_string(),
                    apgcode: identity.apgcode,
                }))
            }),
            Request::Record(path, film) => {
                self.start_task("Recording", move |still, on_progress| {
                    let recorded = crate::files::record(
                        still.board(),
                        still.selection(),
                        film,
                        &path,
                        on_progress,
                    )
                    .transpose()?;
                    Some(Command::Announce(
                        recorded.map_or_else(Notice::problem, |what| {
                            Notice::info(format!("{}: {what}", saved(&path)))
                        }),
                    ))
                })
            }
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
                self.context
                    .copy_text(String::from_utf8_lossy(&text).into_owned());
            }
        }
    }

    /// Reads on this thread, so that a key pressed straight afterwards finds the pattern.
    fn read_clipboard(&mut self, text: &str, failure: &str, command: fn(Box<Pattern>) -> Command) {
        let commands = match read_pattern(text.as_bytes()) {
            Ok(reading) => with_warnings(command(Box::new(reading.pattern)), &reading.warnings),
            Err(cause) => vec![Command::Announce(Notice::problem(format!(
                "{failure}: {cause}"
            )))],
        };
        commands
            .into_iter()
            .for_each(|command| self.game.apply(command));
    }

    fn start_task(
        &mut self,
        text: &'static str,
        work: impl FnOnce(&Snapshot, OnProgress) -> Option<Command> + Send + 'static,
    ) {
        if self.task.as_ref().is_some_and(Task::is_busy) {
            return self.game.apply(Command::Announce(Notice::problem(
                "One thing at a time: wait, or press Esc",
            )));
        }
        let still = self.game.still();
        self.task = Some(Task::start(
            text,
            self.messages.clone(),
            move |on_progress| work(&still.detached(), on_progress),
        ));
    }

    fn screen_style(&self) -> PictureStyle {
        PictureStyle {
            look: self.game.status().look,
            cell_size: None,
        }
    }

    fn copy_picture(&self) {
        let (still, style, context) =
            (self.game.shown(), self.screen_style(), self.context.clone());
        self.clerk.ask(move |_| {
            let image = render(still.board(), style).map_err(|error| error.to_string())?;
            context.copy_image(egui::ColorImage::from_rgba_unmultiplied(
                [image.width() as usize, image.height() as usize],
                &image,
            ));
            Ok(vec![Message::Report(Command::Announce(Notice::info(
                "Copied a picture of the board",
            )))])
        });
    }

    fn export(&self, destination: Destination, style: PictureStyle) {
        let still = self.game.shown();
        self.clerk.ask(move |store| {
            let path = export(&still.to_pattern(), style, &destination)
                .map_err(|error| error.to_string())?;
            let notice = Notice::info(saved(&path));
            if Format::of(&path).is_ok_and(|format| !format.is_picture()) {
                let _ = store.note_file(&path);
            }
            Ok(vec![
                Message::Recent(store.recent()),
                Message::Report(Command::Announce(notice)),
            ])
        });
    }

    fn open(&self, recent: Recent) {
        self.clerk.ask(move |store| {
            let (pattern, name, warnings) = match recent {
                Recent::Board { path, .. } => (
                    Store::read_board(&path)?,
                    "an earlier board".to_owned(),
                    Vec::new(),
                ),
                Recent::File(path) => {
                    let reading = Source::File(path.clone())
                        .read()
                        .map_err(|error| error.to_string())?;
                    // Autosave reports a store that cannot be written; the file opens regardless.
                    let _ = store.note_file(&path);
                    (
                        reading.pattern,
                        path.file_name().unwrap_or_default().display().to_string(),
                        reading.warnings,
                    )
                }
            };
            let commands =
                with_warnings(Command::Open(Box::new(pattern), name), &warnings).into_iter();
            Ok(commands
                .map(Message::Report)
                .chain([Message::Recent(store.recent())])
                .collect())
        });
    }
}

fn saved(path: &std::path::Path) -> String {
    format!(
        "Saved {} in {}",
        path.file_name().unwrap_or_default().display(),
        path.parent().unwrap_or(path).display()
    )
}

fn with_warnings(command: Command, warnings: &[String]) -> Vec<Command> {
    let warning =
        (!warnings.is_empty()).then(|| Command::Announce(Notice::problem(warnings.join("; "))));
    std::iter::once(command).chain(warning).collect()
}
