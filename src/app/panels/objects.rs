//! A list of objects with their pictures and counts, for the census and the search.

use egui::{Label, Response, RichText, ScrollArea, Sides, Ui, Vec2};
use rustc_hash::FxHashMap;

use super::parts::{card, thumbnail_look};
use crate::analysis::ObjectCount;
use crate::app::pictures::ThumbnailView;
use crate::engine::Board;
use crate::formats::read_own;
use crate::game::Status;
use crate::model::{Point, Rect, counted, grouped};
use crate::render::Thumbnail;

const PICTURE: f32 = 44.0;
/// The height of a row in points, including the margins of its card.
const ROW: f32 = PICTURE + 10.0;
/// The fewest cells across a picture, so that small objects are all drawn at one scale.
const SMALLEST_AREA: i64 = 7;

/// The pictures of the rows that are in view, by their RLE.
#[derive(Default)]
pub(super) struct ObjectList(FxHashMap<String, Option<ThumbnailView>>);

impl ObjectList {
    /// Fills the rest of the panel with the list. `on_row` gets the response of each row.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        objects: &[&ObjectCount],
        status: &Status,
        mut on_row: impl FnMut(&ObjectCount, Response),
    ) {
        let mut earlier = std::mem::take(&mut self.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show_rows(ui, ROW, objects.len(), |ui, rows| {
            ui.set_max_width(ui.available_width() - 6.0);
            for &object in &objects[rows] {
                let known = earlier.remove(&object.rle);
                let picture = self
                    .0
                    .entry(object.rle.clone())
                    .or_insert_with(|| known.unwrap_or_else(|| picture_of(object)));
                let response =
                    ui.push_id(object.key(), |ui| row(ui, object, picture.as_mut(), status));
                on_row(object, response.inner);
            }
        });
    }
}

fn picture_of(object: &ObjectCount) -> Option<ThumbnailView> {
    let pattern = read_own(object.rle.as_bytes()).ok()?.pattern;
    let board = Board::open_small(&pattern, pattern.space)?;
    let cells = board.live_bounds()?;
    let side = (cells.width().max(cells.height()) + 2).max(SMALLEST_AREA);
    let margin = Point::new(
        (side + 1 - cells.width()) / 2,
        (side + 1 - cells.height()) / 2,
    );
    let area = Rect::between(cells.corner() - margin, cells.last() + margin);
    Some(ThumbnailView::new(Thumbnail::fixed(board, area, 1)))
}

fn row(
    ui: &mut Ui,
    object: &ObjectCount,
    picture: Option<&mut ThumbnailView>,
    status: &Status,
) -> Response {
    let title = object.title();
    // Identify the card by key: an id that included the count would lose a click when that changes.
    let card = card(ui, object.key(), |ui, _| {
        ui.horizontal(|ui| {
            match picture {
                Some(picture) => picture.show(
                    ui,
                    Vec2::splat(PICTURE),
                    0.0,
                    thumbnail_look(ui, status, false),
                ),
                None => drop(ui.allocate_space(Vec2::splat(PICTURE))),
            }
            let words = |ui: &mut Ui| {
                ui.vertical(|ui| {
                    ui.add_space(4.0);
                    ui.add(Label::new(RichText::new(&title).strong()).truncate());
                    let detail = match (&object.name, &object.apgcode) {
                        (Some(_), _) => object.kind(),
                        (None, Some(code)) => code.clone(),
                        (None, None) if object.period == 1 && !object.moves => String::new(),
                        (None, None) => counted(object.cells, "cell"),
                    };
                    ui.add(Label::new(RichText::new(detail).small().weak()).truncate());
                });
            };
            let count = |ui: &mut Ui| ui.label(RichText::new(grouped(object.count)).strong());
            Sides::new()
                .height(PICTURE)
                .shrink_left()
                .show(ui, words, count);
        });
    });
    card.accessible_name(format!("{} x {title}", grouped(object.count)))
}
