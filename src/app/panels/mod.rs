//! The one panel beside the board: one that was opened, else the lesson, else the welcome.

mod census;
mod folder;
mod lesson;
mod library;
mod my_boards;
mod objects;
mod parts;
mod patterns;
mod search;
mod welcome;

use egui::{Frame, Ui};

use self::census::CensusPanel;
use self::patterns::PatternsPanel;
use self::search::SearchPanel;
use self::welcome::Welcome;
use crate::analysis::Symmetry;
use crate::app::request::{Panel, UiRequest};
use crate::controller::{self, AnalysisRequest, Browse, Request};
use crate::game::Status;

pub(super) use self::lesson::requests_for as lesson_requests;

const WIDTH: f32 = 290.0;

enum Opened {
    Patterns(Box<PatternsPanel>),
    Census(CensusPanel),
    Search(SearchPanel),
}

/// A panel is None while it is closed.
pub(super) struct SidePanel {
    opened: Option<Opened>,
    welcome: Option<Welcome>,
}

impl SidePanel {
    pub(super) fn new(welcomes: bool) -> Self {
        Self {
            opened: None,
            welcome: welcomes.then(Welcome::new),
        }
    }

    pub(super) fn opened(&self) -> Option<Panel> {
        Some(match self.opened.as_ref()? {
            Opened::Patterns(_) => Panel::Patterns,
            Opened::Census(_) => Panel::Census,
            Opened::Search(_) => Panel::Search,
        })
    }

    pub(super) fn shows_welcome(&self, status: &Status) -> bool {
        self.welcome.is_some() && self.opened.is_none() && status.lesson.is_none()
    }

    /// Opens `panel`, and returns the requests that start or stop each panel's background work. A search
    /// pauses while its panel is closed.
    pub(super) fn open(&mut self, panel: Option<Panel>, is_searching: bool) -> [Request; 3] {
        let search = match panel {
            Some(Panel::Search) if !is_searching => AnalysisRequest::Search(Symmetry::C1),
            _ => AnalysisRequest::RunSearch(panel == Some(Panel::Search)),
        };
        self.opened = panel.map(|panel| match panel {
            Panel::Patterns => Opened::Patterns(Box::new(PatternsPanel::new())),
            Panel::Census => Opened::Census(CensusPanel::default()),
            Panel::Search => Opened::Search(SearchPanel::default()),
        });
        [
            AnalysisRequest::KeepCensus(panel == Some(Panel::Census)).into(),
            Browse::Keep(panel == Some(Panel::Patterns)).into(),
            search.into(),
        ]
    }

    /// Opens the pattern `by` rows further down in the Patterns panel.
    pub(super) fn turn(&mut self, by: isize) {
        if let Some(Opened::Patterns(patterns)) = &mut self.opened {
            patterns.turn(by);
        }
    }

    pub(super) fn set_welcome(&mut self, is_open: bool) {
        self.welcome = is_open.then(Welcome::new);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &controller::Frame,
        requests: &mut Vec<UiRequest>,
    ) {
        let status = &frame.status;
        let panel = egui::Panel::right("side")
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
        if let Some(opened) = &mut self.opened {
            panel.show(ui, |ui| match opened {
                Opened::Patterns(patterns) => patterns.show(ui, frame, requests),
                Opened::Census(census) => census.show(ui, &frame.live.census, status, requests),
                Opened::Search(search) => {
                    search.show(ui, frame.live.search.as_ref(), status, requests)
                }
            });
        } else if let Some(lesson) = status.lesson {
            panel.show(ui, |ui| lesson::show(ui, lesson, status.look, requests));
        } else if let Some(welcome) = &mut self.welcome {
            panel.show(ui, |ui| welcome.show(ui, status, requests));
        }
    }
}
