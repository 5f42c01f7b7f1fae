//! Lays the window out, and passes what the user wants on to the worker.

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};

use super::actions::{Intent, Table};
use super::canvas::Canvas;
use super::dialogs::{Dialog, SaveDialog, SizeDialog};
use super::worker::{Request, Worker};
use super::{Surroundings, input, menus, status_bar, theme, toolbar};
use crate::game::{Command, Game, Status};
use crate::output::Destination;
use crate::view::{Look, Viewport};

const HINT: &str = "Click a few cells, or press Randomize. Then press Start.";

pub(super) struct Window {
    pub worker: Worker,
    pub status: Status,
    pub canvas: Canvas,
    viewport: Viewport,
    dialog: Option<Box<dyn Dialog>>,
    surroundings: Surroundings,
}

impl Window {
    pub(super) fn new(context: &Context, game: Game, surroundings: Surroundings) -> Self {
        theme::install(context);
        Self {
            status: game.status(),
            worker: Worker::start(game, context.clone()),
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
            Intent::SaveAs => self.dialog = Some(Box::new(SaveDialog::new(context, &self.surroundings))),
            Intent::CustomSize => self.dialog = Some(Box::new(SizeDialog::new(self.status.shape))),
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

        self.show_bars(ui, &table, &mut intents);
        let look = Look { dark: ui.visuals().dark_mode };
        if look != self.status.look && self.worker.is_up_to_date() {
            intents.push(Command::SetLook(look).into());
        }
        let viewport = CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, look)).inner;
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            intents.push(Command::SetViewport(viewport).into());
        }
        if self.status.population == 0 && self.status.generation == 0 {
            self.canvas.show_hint(context, HINT);
        }
        if let Some(dialog) = &mut self.dialog
            && let Some(outcome) = dialog.show(context, &self.status).break_value()
        {
            self.dialog = None;
            outcome.into_iter().for_each(|request| self.worker.send(request));
        }
        for intent in intents {
            self.act(context, intent);
        }
    }
}
