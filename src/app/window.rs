//! Lays the window out, and passes what the user wants on to the worker.

use std::sync::Arc;

use egui::{
    CentralPanel, Context, Event, Frame, Margin, Panel, ThemePreference, Ui, ViewportCommand,
};

use super::actions::{Intent, Table};
use super::canvas::Canvas;
use super::dialogs::{
    AboutDialog, Dialog, ExportDialog, HelpDialog, NumberDialog, OpenDialog, RuleDialog,
    SaveDialog, Saving, SizeDialog,
};
use super::input::Input;
use super::library::Library;
use super::worker::{Request, Worker};
use super::{Launch, Surroundings, banners, menus, status_bar, theme, timeline, toolbar};
use crate::files::{Destination, Recent};
use crate::game::{Command, Notice, Status, Theme};
use crate::model::{Lattice, Shape};
use crate::render::PictureStyle;
use crate::render::Viewport;

type TextUse = fn(String) -> Request;

pub(super) struct Window {
    pub worker: Worker,
    pub status: Status,
    pub canvas: Canvas,
    recent: Arc<[Recent]>,
    input: Input,
    /// None while the panel is closed.
    library: Option<Library>,
    viewport: Viewport,
    dialog: Option<Box<dyn Dialog>>,
    /// What the clipboard's text was asked for, and the frame by which it should have come.
    awaited_text: Option<(TextUse, u64)>,
    ambient: bool,
    surroundings: Surroundings,
}

impl Window {
    pub(super) fn new(context: &Context, mut launch: Launch, surroundings: Surroundings) -> Self {
        theme::install(context);
        if launch.ambient {
            launch.game.apply(Command::StartStop);
        }
        Self {
            status: launch.game.status(),
            ambient: launch.ambient,
            worker: Worker::start(launch, context.clone()),
            canvas: Canvas::default(),
            recent: Arc::default(),
            input: Input::default(),
            library: None,
            viewport: Viewport::default(),
            dialog: None,
            awaited_text: None,
            surroundings,
        }
    }

    fn act(&mut self, context: &Context, intent: Intent) {
        match intent {
            Intent::Worker(request) => self.worker.send(request),
            Intent::Save => self.worker.send(Request::Export(
                Destination::NextPictureIn(self.surroundings.folder.clone()),
                None,
            )),
            Intent::SaveAs => self.ask(SaveDialog::new(
                context,
                &self.surroundings,
                Saving::Board(PictureStyle {
                    look: self.status.look,
                    cell_size: None,
                }),
            )),
            Intent::ExportPicture | Intent::ExportAnimation => {
                self.ask(ExportDialog::new(
                    intent == Intent::ExportAnimation,
                    &self.status,
                    &self.surroundings,
                ));
            }
            Intent::Open => self.ask(OpenDialog::pattern(context, &self.surroundings)),
            Intent::OpenClipboard => self.ask_clipboard(context, Request::OpenText),
            Intent::About => self.ask(AboutDialog),
            Intent::Library => self.library = self.library.is_none().then(Library::new),
            Intent::Rule => self.ask(RuleDialog::new(&self.status)),
            Intent::Quit => context.send_viewport_cmd(ViewportCommand::Close),
            Intent::Paste => self.ask_clipboard(context, Request::Paste),
            Intent::CustomSize if self.status.rule.lattice() == Lattice::Hex => {
                self.ask(NumberDialog::hexagon(&self.status))
            }
            Intent::CustomSize => {
                self.ask(SizeDialog::new(self.status.shape.unwrap_or(Shape::MEDIUM)))
            }
            Intent::GoTo => self.ask(NumberDialog::go_to(&self.status)),
            Intent::FinaleAfter => self.ask(NumberDialog::finale_after(&self.status)),
            Intent::ChooseMusic => self.ask(OpenDialog::music(context, &self.surroundings)),
            Intent::Help => self.ask(HelpDialog),
            Intent::Ambient => self.set_ambient(context, !self.ambient),
            Intent::Escape if self.ambient && self.status.progress.is_none() => {
                self.set_ambient(context, false)
            }
            Intent::Escape => self.act(context, Command::Cancel.into()),
        }
    }

    fn ask(&mut self, dialog: impl Dialog + 'static) {
        [Command::Release, Command::Leave]
            .into_iter()
            .for_each(|command| self.worker.send(Request::Game(command)));
        self.dialog = Some(Box::new(dialog));
        self.input = Input::default();
    }

    fn ask_clipboard(&mut self, context: &Context, request: TextUse) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
        self.awaited_text = Some((request, context.cumulative_frame_nr() + 3));
    }

    /// The clipboard answers with an event, or not at all.
    fn hear_clipboard(&mut self, context: &Context) {
        let Some((request, deadline)) = self.awaited_text.take() else {
            return;
        };
        let pasted = context.input_mut(|input| {
            input
                .events
                .extract_if(.., |event| matches!(event, Event::Paste(_)))
                .next()
        });
        if let Some(Event::Paste(text)) = pasted {
            self.worker.send(request(text));
        } else if context.cumulative_frame_nr() >= deadline {
            self.act(
                context,
                Command::Announce(Notice::problem("The clipboard holds no text")).into(),
            );
        } else {
            self.awaited_text = Some((request, deadline));
            context.request_repaint();
        }
    }

    fn set_ambient(&mut self, context: &Context, ambient: bool) {
        self.ambient = ambient;
        context.send_viewport_cmd(ViewportCommand::Fullscreen(ambient));
        if ambient {
            let start = (!self.status.running).then_some(Command::StartStop);
            start
                .into_iter()
                .chain([Command::Deselect])
                .for_each(|command| self.act(context, command.into()));
        }
    }

    fn take_frame(&mut self, context: &Context) {
        if let Some(frame) = self.worker.newest_frame() {
            self.canvas.set_scene(context, frame.scene);
            self.canvas.lesson = frame.lesson;
            (self.status, self.recent) = (frame.status, frame.recent);
        }
        let theme = match self.status.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        };
        if context.options(|options| options.theme_preference) != theme {
            context.set_theme(theme);
            context.request_repaint();
        }
    }

    fn show_bars(&mut self, ui: &mut Ui, table: &Table, intents: &mut Vec<Intent>) {
        let bar = |top, bottom| {
            Frame::new()
                .fill(ui.visuals().panel_fill)
                .inner_margin(Margin {
                    left: 10,
                    right: 10,
                    top,
                    bottom,
                })
        };
        let (top, bottom) = (bar(3, 8), bar(2, 2));
        Panel::top("controls").frame(top).show(ui, |ui| {
            menus::show(ui, table, intents);
            toolbar::show(ui, table, &self.status, self.library.is_some(), intents);
        });
        Panel::bottom("status").frame(bottom).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            timeline::show(ui, &self.status, intents);
            status_bar::show(ui, &self.status, intents);
        });
        if let Some(library) = &mut self.library {
            Panel::right("library")
                .resizable(false)
                .exact_size(300.0)
                .show(ui, |ui| library.show(ui, self.status.look, intents));
        }
    }

    fn show_board(&mut self, ui: &mut Ui, intents: &mut Vec<Intent>) {
        // A lamp is dark around its light, whatever the desktop is.
        let dark = self.ambient || ui.visuals().dark_mode;
        if dark != self.status.look.dark && self.worker.is_up_to_date() {
            intents.push(Command::SetDark(dark).into());
        }
        let marks = (!self.ambient).then_some(&self.status);
        let (rect, viewport) = CentralPanel::no_frame()
            .show(ui, |ui| self.canvas.show(ui, marks))
            .inner;
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            intents.push(Command::SetViewport(viewport).into());
        }
        if self.ambient {
            banners::show_way_out(ui.ctx(), rect);
        } else {
            banners::show(
                ui.ctx(),
                rect,
                &self.status,
                self.canvas.lesson.as_ref(),
                intents,
            );
        }
    }
}

/// eframe limits a new window to the screen's size, but forgets its title bar and the desktop's panels.
fn keep_on_screen(context: &Context) {
    let size = context.content_rect().size();
    if let Some(room) = context
        .input(|input| input.viewport().monitor_size)
        .map(|screen| screen * 0.9)
        && size.min(room) != size
    {
        context.send_viewport_cmd(ViewportCommand::InnerSize(size.min(room)));
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        if context.cumulative_frame_nr() == 0 && !self.ambient {
            keep_on_screen(context);
        }
        self.take_frame(context);
        self.hear_clipboard(context);
        let table = Table::new(&self.status, &self.recent);
        let mut intents = if self.dialog.is_none() {
            self.input.read(context, &table, &self.canvas)
        } else {
            Vec::new()
        };
        let dropped = context.input(|input| {
            input
                .raw
                .dropped_files
                .first()
                .map(|file| file.path().to_owned())
        });
        intents.extend(dropped.map(|path| Request::Open(Recent::File(path)).into()));
        if !self.ambient {
            self.show_bars(ui, &table, &mut intents);
        }
        self.show_board(ui, &mut intents);
        if let Some(dialog) = &mut self.dialog
            && let Some(outcome) = dialog.show(context, &self.status).break_value()
        {
            self.dialog = None;
            intents.extend(outcome.into_iter().flatten().map(Intent::from));
        }
        for intent in intents {
            self.act(context, intent);
        }
    }
}
