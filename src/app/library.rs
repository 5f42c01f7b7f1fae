//! The side panel of classic patterns.

use egui::{
    Button, ColorImage, Frame, Image, Label, RichText, Role, ScrollArea, Sense, TextEdit,
    TextureHandle, TextureOptions, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::controller::Request;
use crate::formats::{LibraryPattern, library};
use crate::game::{BoardCommand, Command, EditCommand};
use crate::render::Look;
use crate::render::thumbnail;

const THUMBNAIL: f32 = 60.0;

pub(super) struct Library {
    entries: Vec<LibraryPattern>,
    search: String,
    /// One for each entry.
    thumbnails: Vec<Option<TextureHandle>>,
    /// The look, and the size in pixels, that the thumbnails have.
    painted_for: Option<(Look, u32)>,
}

impl Library {
    pub(super) fn new() -> Self {
        Self {
            entries: library(),
            search: String::new(),
            thumbnails: Vec::new(),
            painted_for: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, look: Look, requests: &mut Vec<Request>) {
        self.paint_thumbnails(
            ui,
            Look {
                grid: true,
                hue: 0,
                ..look
            },
        );
        ui.add_space(8.0);
        let search = TextEdit::singleline(&mut self.search)
            .hint_text("Search")
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 5.0));
        ui.add(search).accessible_name("Search the patterns");
        let mut found: Vec<_> = self
            .entries
            .iter()
            .zip(&self.thumbnails)
            .filter(|(entry, _)| entry.matches(&self.search))
            .collect();
        let search = self.search.trim().to_lowercase();
        found.sort_by_key(|(entry, _)| !entry.name().to_lowercase().contains(&search));
        let help = if found.is_empty() {
            "No pattern matches."
        } else {
            "Click one to place it, or open it on its own board."
        };
        ui.label(RichText::new(help).small().weak());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for same_kind in found.chunk_by(|a, b| a.0.kind == b.0.kind) {
                ui.add_space(4.0);
                ui.label(RichText::new(same_kind[0].0.kind).strong().size(15.0));
                for (entry, thumbnail) in same_kind {
                    requests.extend(card(ui, entry, thumbnail.as_ref()).map(Request::from));
                }
            }
        });
    }

    fn paint_thumbnails(&mut self, ui: &Ui, look: Look) {
        let side = (THUMBNAIL * ui.pixels_per_point()).round() as u32;
        if self.painted_for != Some((look, side)) {
            self.painted_for = Some((look, side));
            let texture = |entry: &LibraryPattern| {
                let image = ColorImage::from_rgba_unmultiplied(
                    [side as usize; 2],
                    &thumbnail(&entry.pattern, look, side).ok()?,
                );
                Some(
                    ui.ctx()
                        .load_texture(entry.name(), image, TextureOptions::NEAREST),
                )
            };
            self.thumbnails = self.entries.iter().map(texture).collect();
        }
    }
}

fn card(ui: &mut Ui, entry: &LibraryPattern, thumbnail: Option<&TextureHandle>) -> Option<Command> {
    let name = entry.name();
    let notes = entry.pattern.notes();
    let card = ui.scope_builder(UiBuilder::new().id_salt(name).sense(Sense::click()), |ui| {
        let is_lit = ui.response().contains_pointer() || ui.response().has_focus();
        let fill = if is_lit {
            ui.visuals().widgets.inactive.bg_fill.gamma_multiply(0.6)
        } else {
            ui.visuals().panel_fill
        };
        let contents = |ui: &mut Ui| {
            if let Some(thumbnail) = thumbnail {
                ui.add(
                    Image::new((thumbnail.id(), vec2(THUMBNAIL, THUMBNAIL)))
                        .corner_radius(4)
                        .alt_text("Thumbnail"),
                );
            }
            let text = ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().interact_size.y = 18.0;
                let title =
                    |ui: &mut Ui| ui.add(Label::new(RichText::new(name).strong()).truncate());
                let open = |ui: &mut Ui| {
                    ui.add(Button::new(RichText::new("Open").small()).small())
                        .accessible_name(format!("Open {name}"))
                };
                let (_, open) = egui::Sides::new().shrink_left().show(ui, title, open);
                ui.add(Label::new(RichText::new(notes.comments.join(" ")).small()).wrap());
                if let Some(author) = &notes.author {
                    ui.label(RichText::new(author).small().weak());
                }
                open.clicked()
            });
            text.inner
        };
        Frame::new()
            .fill(fill)
            .corner_radius(6)
            .inner_margin(5)
            .show(ui, |ui| ui.horizontal_top(contents).inner)
            .inner
    });
    card.response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Place {name}")));
    if card.response.gained_focus() {
        card.response.scroll_to_me(None);
    }
    let pattern = || Box::new(entry.pattern.clone());
    match (card.inner, card.response.clicked()) {
        (true, _) => Some(BoardCommand::Open(pattern(), name.to_owned()).into()),
        (_, true) => Some(EditCommand::Paste(pattern()).into()),
        _ => None,
    }
}
