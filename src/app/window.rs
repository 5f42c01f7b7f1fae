//! Lays the window out, and passes what the user wants on to the worker.

use egui::{CentralPanel, Context, CursorIcon, Frame, Margin, Panel, Ui, ViewportCommand};

use super::actions::{Intent, Table};
use super::canvas::Canvas;
use super::dialogs::{Dialog, NumberDialog, OpenDialog, SaveDialog, SizeDialog};
use super::worker::{Request, Worker};
use super::{Launch, Surroundings, input, menus, status_bar, theme, toolbar};
use crate::game::{Command, Status};
use crate::model::Lattice;
use crate::output::Destination;
use crate::view::Viewport;

/// How long ambient mode shows the pointer, and the way out, after the pointer has moved.
const POINTER_SECONDS: f32 = 2.5;
const HINT: &str = "Click a few cells, or press Randomize. Then press Start.";

pub(super) struct Window {
    pub worker: Worker,
    pub status: Status,
    pub canvas: Canvas,
    viewport: Viewport,
    dialog: Option<Box<dyn Dialog>>,
    ambient: bool,
    surroundings: Surroundings,
}

impl Window {
    pub(super) fn new(context: &Context, launch: Launch, surroundings: Surroundings) -> Self {
        let Launch { mut game, leds, ambient } = launch;
        if ambient {
            game.apply(Command::StartStop);
        }
        theme::install(context);
        Self {
            status: game.status(),
            worker: Worker::start(game, leds, context.clone()),
            ambient,
            canvas: Canvas::default(),
            viewport: Viewport::default(),
            dialog: None,
            surroundings,
        }
    }

    fn act(&mut self, context: &Context, intent: Intent) {
        match intent {
            Intent::Game(command) => self.worker.send(Request::Game(command)),
            Intent::Save => {
                self.worker.send(Request::Export(Destination::NextPictureIn(self.surroundings.folder.clone())))
            }
            Intent::SaveAs => self.ask(SaveDialog::new(context, &self.surroundings)),
            Intent::CustomSize if self.status.rule.lattice() == Lattice::Hex => {
                self.ask(NumberDialog::hexagon(&self.status))
            }
            Intent::CustomSize => self.ask(SizeDialog::new(self.status.shape)),
            Intent::FinaleAfter => self.ask(NumberDialog::finale_after(&self.status)),
            Intent::ChooseMusic => self.ask(OpenDialog::music(context, &self.surroundings)),
            Intent::Ambient => self.set_ambient(context, !self.ambient),
            Intent::Escape if self.ambient && self.status.progress.is_none() => self.set_ambient(context, false),
            Intent::Escape => self.act(context, Command::Cancel.into()),
        }
    }

    fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    fn set_ambient(&mut self, context: &Context, ambient: bool) {
        self.ambient = ambient;
        context.send_viewport_cmd(ViewportCommand::Fullscreen(ambient));
        if ambient && !self.status.running {
            self.act(context, Command::StartStop.into());
        }
    }

    fn show_hints(&self, context: &Context) {
        if self.ambient {
            let left = POINTER_SECONDS - context.input(|input| input.pointer.time_since_last_movement());
            if left > 0.0 {
                self.canvas.show_hint(context, "Esc or F11 leaves ambient mode");
                context.request_repaint_after_secs(left);
            } else {
                context.set_cursor_icon(CursorIcon::None);
            }
        } else if self.status.population == 0 && self.status.generation == 0 {
            self.canvas.show_hint(context, HINT);
        }
    }

    fn show_bars(&self, ui: &mut Ui, table: &Table, intents: &mut Vec<Intent>) {
        let bar = |top, bottom| {
            Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin { left: 10, right: 10, top, bottom })
        };
        let (top, bottom) = (bar(3, 8), bar(2, 2));
        Panel::top("controls").frame(top).show(ui, |ui| {
            menus::show(ui, table, intents);
            toolbar::show(ui, table, &self.status, intents);
        });
        Panel::bottom("status").frame(bottom).show(ui, |ui| status_bar::show(ui, &self.status));
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        if let Some(frame) = self.worker.newest_frame() {
            self.canvas.set_scene(context, frame.scene);
            self.status = frame.status;
        }
        let table = Table::new(&self.status);
        let mut intents = if self.dialog.is_none() { input::read(context, &table, &self.canvas) } else { Vec::new() };

        if !self.ambient {
            self.show_bars(ui, &table, &mut intents);
        }
        // A lamp is dark around its light, whatever the desktop is.
        let dark = self.ambient || ui.visuals().dark_mode;
        if dark != self.status.look.dark && self.worker.is_up_to_date() {
            intents.push(Command::SetDark(dark).into());
        }
        let viewport = CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui)).inner;
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            intents.push(Command::SetViewport(viewport).into());
        }
        self.show_hints(context);
        if let Some(dialog) = &mut self.dialog
            && let Some(outcome) = dialog.show(context, &self.status).break_value()
        {
            self.dialog = None;
            outcome.into_iter().flatten().for_each(|request| self.worker.send(request));
        }
        for intent in intents {
            self.act(context, intent);
        }
    }
}
