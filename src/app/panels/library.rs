//! The classic patterns: by category or by search, and playing under the pointer.

use egui::{ComboBox, Label, RichText, Sides, Ui, Vec2, vec2};

use super::parts::{
    ListOptions, card, chip, chips, open_and_play, place_button, scrolling, thumbnail_look,
};
use crate::app::pictures::ThumbnailView;
use crate::app::request::UiRequest;
use crate::engine::Board;
use crate::formats::{LibraryPattern, library};
use crate::game::{EditCommand, Status};
use crate::render::Thumbnail;

const THUMBNAIL: Vec2 = vec2(92.0, 78.0);
const HIGHLIGHTS: &str = "Highlights";
const ALL: &str = "All";

struct Entry {
    pattern: LibraryPattern,
    thumbnail: ThumbnailView,
    glows: bool,
    /// When the pointer came over the entry, in seconds of egui's clock.
    playing_since: Option<f64>,
}

pub(super) struct Library {
    entries: Vec<Entry>,
    category: &'static str,
    /// The name of the pattern that was opened last.
    opened: Option<String>,
}

impl Library {
    pub(super) fn new() -> Self {
        let entry = |pattern: LibraryPattern| {
            let hexagon = pattern
                .pattern
                .shape()
                .filter(|shape| shape.hexagon_side().is_some());
            let board = Board::open_small(&pattern.pattern, hexagon.into())?;
            Some(Entry {
                pattern,
                thumbnail: ThumbnailView::new(Thumbnail::following(board)),
                glows: hexagon.is_some(),
                playing_since: None,
            })
        };
        Self {
            entries: library().into_iter().filter_map(entry).collect(),
            category: HIGHLIGHTS,
            opened: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        options: ListOptions,
        status: &Status,
        requests: &mut Vec<UiRequest>,
    ) {
        scrolling(ui, |ui| {
            if options.search.is_empty() {
                self.show_categories(ui);
            }
            let mut opened = self.opened.take();
            let found = self.found(options.search);
            let last = found
                .iter()
                .position(|entry| Some(entry.pattern.name()) == opened.as_deref());
            let wished = options.row(last, found.len());
            if found.is_empty() {
                ui.label("No pattern matches. Try a name, a discoverer or a period.");
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            for (row, entry) in found.into_iter().enumerate() {
                if entry.show(ui, wished == Some(row), status, requests) {
                    opened = Some(entry.pattern.name().to_owned());
                    requests.extend(open_and_play(entry.pattern.pattern.clone()));
                }
            }
            self.opened = opened;
        });
    }

    fn show_categories(&mut self, ui: &mut Ui) {
        let mut categories = vec![HIGHLIGHTS];
        categories.extend(self.entries.iter().map(|entry| entry.pattern.kind));
        categories.push(ALL);
        categories.dedup();
        // In a low window, rows of chips would leave no room for a pattern.
        if ui.available_height() < 300.0 {
            let list = ComboBox::from_id_salt("category").selected_text(self.category);
            let list = list.show_ui(ui, |ui| {
                for category in categories {
                    ui.selectable_value(&mut self.category, category, category);
                }
            });
            list.response.accessible_name("Category");
            return;
        }
        chips(ui, |ui| {
            for category in categories {
                if chip(ui, category, category == self.category).clicked() {
                    self.category = category;
                }
            }
        });
    }

    /// The entries that match `search` in any category, or the chosen category's if `search` is empty.
    fn found(&mut self, search: &str) -> Vec<&mut Entry> {
        let search = search.to_lowercase();
        let mut found: Vec<&mut Entry> = self.entries.iter_mut().collect();
        if !search.is_empty() {
            found.retain(|entry| entry.pattern.matches(&search));
            found.sort_by_key(|entry| {
                let name = entry.pattern.name().to_lowercase();
                (name != search, !name.contains(&search))
            });
        } else if self.category == HIGHLIGHTS {
            found.retain(|entry| entry.pattern.highlight().is_some());
            found.sort_by_key(|entry| entry.pattern.highlight());
        } else if self.category != ALL {
            found.retain(|entry| entry.pattern.kind == self.category);
        }
        found
    }
}

impl Entry {
    /// Returns whether the pattern should be opened.
    fn show(
        &mut self,
        ui: &mut Ui,
        is_wished: bool,
        status: &Status,
        requests: &mut Vec<UiRequest>,
    ) -> bool {
        let mut is_placed = false;
        let card = card(
            ui,
            &format!("Play {}", self.pattern.name()),
            |ui, is_lit| {
                let time = self.play(ui, is_lit);
                ui.horizontal_top(|ui| {
                    let size = THUMBNAIL
                        .min(Vec2::splat(ui.available_width() * 0.36))
                        .floor();
                    self.thumbnail
                        .show(ui, size, time, thumbnail_look(ui, status, self.glows));
                    is_placed = ui.vertical(|ui| self.show_words(ui)).inner;
                });
            },
        );
        if is_placed {
            requests.push(EditCommand::Paste(Box::new(self.pattern.pattern.clone())).into());
        } else if is_wished {
            card.scroll_to_me(None);
        }
        !is_placed && (is_wished || card.clicked())
    }

    /// Plays the thumbnail while `is_lit`. Returns how many generations it has played.
    fn play(&mut self, ui: &Ui, is_lit: bool) -> f64 {
        if !is_lit {
            self.playing_since = None;
            return 0.0;
        }
        let now = ui.input(|input| input.time);
        ui.ctx().request_repaint_after_secs(0.05);
        (now - *self.playing_since.get_or_insert(now)) * if self.glows { 2.0 } else { 12.0 }
    }

    /// Returns whether the Place button was clicked.
    fn show_words(&self, ui: &mut Ui) -> bool {
        let name = self.pattern.name();
        let notes = self.pattern.pattern.notes();
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.add(Label::new(RichText::new(name).strong()).wrap());
        ui.add(Label::new(RichText::new(notes.comments.join(" ")).small()).wrap());
        let author = |ui: &mut Ui| {
            ui.add(
                Label::new(
                    RichText::new(notes.author.as_deref().unwrap_or_default())
                        .small()
                        .weak(),
                )
                .truncate(),
            )
        };
        Sides::new()
            .shrink_left()
            .show(ui, author, |ui| place_button(ui, name))
            .1
    }
}
