//! A small board that shows what a rule does.

use egui::{Ui, Vec2};

use crate::app::pictures::ThumbnailView;
use crate::engine::{Board, Soup};
use crate::formats::library;
use crate::model::{Edges, Pattern, Point, Rect, Rule, Shape, Unwatched};
use crate::render::{Look, Thumbnail};

const GENERATIONS_A_SECOND: f64 = 12.0;
const LENGTH: u64 = 180;

pub(super) struct RulePreview {
    pub rule: Rule,
    view: Option<ThumbnailView>,
    generation: u64,
    /// When `generation` was first shown, in seconds of egui's clock.
    since: f64,
}

impl RulePreview {
    pub(super) fn new(rule: Rule) -> Self {
        Self {
            rule,
            view: thumbnail(rule).map(ThumbnailView::new),
            generation: 0,
            since: 0.0,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, size: Vec2, look: Look) {
        // Step at most once a frame, since a long-range rule may be too slow to catch up with the clock.
        let now = ui.input(|input| input.time);
        if now >= self.since + GENERATIONS_A_SECOND.recip() {
            self.generation += 1;
            self.since = now;
        }
        ui.ctx()
            .request_repaint_after_secs(GENERATIONS_A_SECOND.recip() as f32);
        let look = Look {
            grid: false,
            ..look.flat()
        };
        match &mut self.view {
            Some(view) => view.show(ui, size, self.generation as f64, look),
            None => drop(ui.allocate_space(size)),
        }
    }
}

/// The board that shows `rule` off: a library pattern for a rule file that has one, a single cell
/// for a Wolfram rule, or else random cells.
fn thumbnail(rule: Rule) -> Option<Thumbnail> {
    let open = |pattern: &Pattern| Board::open_small(pattern, pattern.space);
    if rule.file().is_some()
        && let Some(example) = library().iter().find(|entry| entry.pattern.rule == rule)
    {
        let board = open(&example.pattern)?;
        let area = Rect::centred(14, 14)
            .moved(board.live_bounds()?.centre())
            .union(board.live_bounds()?);
        return Some(Thumbnail::fixed(board, area.grown(2), 3 * LENGTH));
    }
    let side = if rule.is_ranged() { 96 } else { 48 };
    let is_wolfram = rule
        .nearby()
        .is_some_and(|nearby| nearby.wolfram_number().is_some());
    let edges = if is_wolfram {
        Edges::Dead
    } else {
        Edges::TORUS
    };
    let space = Shape::with_edges(side, side, edges).ok()?.into();
    let mut board = open(&Pattern {
        rule,
        space,
        ..Pattern::default()
    })?;
    let area = board.bounds();
    if is_wolfram {
        board.set(Point::new(0, area.top), 1);
        return Some(Thumbnail::fixed(board, area, side + 12));
    }
    let soup = Soup {
        seed: 1,
        density: Soup::EVEN_DENSITY,
    };
    // Fill the whole board under a long-range rule, which would erode a smaller patch from its rim.
    let margin = if rule.is_ranged() {
        0
    } else {
        area.width() / 6
    };
    board.fill(area.grown(-margin), soup, &Unwatched).ok()?;
    Some(Thumbnail::fixed(board, area, LENGTH))
}
