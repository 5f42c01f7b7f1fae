//! Copies a rectangle of a board for a kernel to work on. Where it reaches over an edge that is
//! joined to another, it has the cells that are seen there, and they are stepped like any others.

use super::World;
use super::rows_of_lanes::LaneRows;
use super::tiles::Tiles;
use crate::model::{Edges, Point, Rect};

impl World {
    /// The most generations that one halo is good for. Beyond a twist the cells are mirrored, and the
    /// corners do not lie flat, so there the halo is fetched anew for each generation.
    pub(super) fn deepest_pass(&self) -> u64 {
        match self.shape.edges() {
            _ if self.rule.is_ranged() => 1,
            Edges::Dead | Edges::Torus { .. } => super::workspace::DEEPEST,
            _ => 1,
        }
    }

    /// Adds to `rows_of_lanes` what is seen of `tiles` there, up to `reach` cells from the board.
    pub(super) fn load(&self, tiles: &Tiles, rows_of_lanes: &mut LaneRows, reach: i64) {
        let board = tiles.area(self.shape.width());
        let inside = rows_of_lanes.area.intersection(board);
        // Round up to whole lanes, which copy faster. Past the last column a word has no cells.
        let whole_lanes = Rect {
            right: (inside.right + 31) & !31,
            ..inside
        }
        .intersection(rows_of_lanes.area);
        rows_of_lanes.add(tiles, whole_lanes, inside.corner());
        for (from, at) in self.joined_pieces(rows_of_lanes.area, reach) {
            rows_of_lanes.add(tiles, from, at);
        }
    }

    /// The parts of the board that are seen over a join from `area`, up to `reach` cells from the
    /// board, and where each is seen.
    pub(super) fn joined_pieces(&self, area: Rect, reach: i64) -> Vec<(Rect, Point)> {
        let board = self.tiles.area(self.shape.width());
        let mut pieces = Vec::new();
        if !self.is_joined() || area.intersection(board) == area {
            return pieces;
        }
        let seen = area.intersection(board.grown(reach));
        let above = Rect { bottom: 0, ..seen };
        let below = Rect {
            top: board.bottom,
            ..seen
        };
        let beside = Rect {
            top: 0,
            bottom: board.bottom,
            ..seen
        };
        let left = Rect { right: 0, ..beside };
        let right = Rect {
            left: board.right,
            ..beside
        };
        for part in [above, below, left, right] {
            self.cut_into_pieces(part.intersection(seen), &mut pieces);
        }
        pieces
    }

    /// Cuts `area`, which is off the board, into pieces that each show one unmirrored part of the board.
    fn cut_into_pieces(&self, area: Rect, pieces: &mut Vec<(Rect, Point)>) {
        let (width, height) = (
            i64::from(self.shape.width()),
            i64::from(self.shape.height()),
        );
        let edges = self.shape.edges();
        let length = |at: i64, seen: i64, side: i64| match edges {
            Edges::Torus { .. } => side - seen.max(at.rem_euclid(side)),
            _ => 1,
        };
        let mut top = area.top;
        while top < area.bottom {
            let mut rows = area.bottom - top;
            let mut at = Point::new(area.left, top);
            while at.x < area.right
                && let Some(seen) = edges.cell_seen_at(at, width, height)
            {
                let columns = length(at.x, seen.x, width).min(area.right - at.x);
                // The rest of a taller piece comes again with the next band, which does no harm.
                rows = rows.min(length(at.y, seen.y, height));
                pieces.push((Rect::at(seen, columns, rows), at));
                at.x += columns;
            }
            top += rows;
        }
    }
}
