//! The one panel beside the board: the library, else the lesson, else the welcome.

mod lesson;
mod library;
mod parts;
mod welcome;

use egui::{Frame, Panel, Ui};

use self::library::Library;
use self::welcome::Welcome;
use crate::controller::Request;
use crate::game::Status;

pub(super) use self::lesson::requests_for as lesson_requests;

const WIDTH: f32 = 290.0;

/// A panel is None while it is closed.
pub(super) struct SidePanel {
    library: Option<Library>,
    welcome: Option<Welcome>,
}

impl SidePanel {
    pub(super) fn new(welcomes: bool) -> Self {
        Self {
            library: None,
            welcome: welcomes.then(Welcome::new),
        }
    }

    pub(super) fn shows_library(&self) -> bool {
        self.library.is_some()
    }

    pub(super) fn shows_welcome(&self, status: &Status) -> bool {
        self.welcome.is_some() && self.library.is_none() && status.lesson.is_none()
    }

    pub(super) fn set_library(&mut self, is_open: bool) {
        self.library = is_open.then(Library::new);
    }

    pub(super) fn set_welcome(&mut self, is_open: bool) {
        self.library = None;
        self.welcome = is_open.then(Welcome::new);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        let panel = Panel::right("side")
            .frame(
                Frame::new()
                    .fill(ui.visuals().panel_fill)
                    .inner_margin(egui::Margin {
                        left: 10,
                        right: 4,
                        top: 6,
                        bottom: 4,
                    }),
            )
            .resizable(false)
            .exact_size(WIDTH.min(ui.available_width() * 0.48).round());
        if let Some(library) = &mut self.library {
            panel.show(ui, |ui| library.show(ui, status, requests));
        } else if let Some(lesson) = status.lesson {
            panel.show(ui, |ui| lesson::show(ui, lesson, status.look, requests));
        } else if let Some(welcome) = &mut self.welcome {
            panel.show(ui, |ui| welcome.show(ui, status, requests));
        }
    }
}
