//! Carries cells from the tree into sparse tiles, and back. Both can be cancelled and resumed.
//!
//! The two grids meet every 192 cells, in districts of 3 x 3 squares or 4 x 4 small tiles. Sparse tiles
//! count their rows from the line on which the tree's squares meet, which is row 1.

use super::collector::{self};
use super::sparse::SparseTiles;
use crate::engine::kernel::SmallTile;
use crate::model::{
    Forest, Halt, Id, Point, Progress, Rect, Square, TreeBuilder, WORD_LEVEL, shifted,
};

const ORIGIN: Point = Point::new(0, 1);
/// The squares handled between two checks for cancellation.
const ROUND: usize = 1024;

/// The squares that are still to be brought into the sparse tiles.
pub(super) struct TreeToTiles(Vec<Square>);

impl TreeToTiles {
    pub(super) fn of(forest: &mut Forest, mut root: Square) -> Self {
        // A root straddles the origin, so grow it until its quarters lie on the grid of 64 x 64 cells.
        while root.level <= WORD_LEVEL {
            root = Square::root(forest.with_border(root.id), root.level + 1);
        }
        Self(vec![root])
    }

    pub(super) fn finish(
        &mut self,
        forest: &Forest,
        sparse: &mut SparseTiles,
        progress: &dyn Progress,
    ) -> Result<(), Halt> {
        let mut count = 0;
        while let Some(square) = self.0.pop() {
            if square.level > WORD_LEVEL {
                let quarters = forest.squares_of(square).into_iter().rev();
                self.0
                    .extend(quarters.filter(|quarter| !quarter.id.is_empty()));
                continue;
            }
            let area = square.area().moved(Point::default() - ORIGIN);
            load(
                &forest.wide_rows_of(forest.quarters(square.id)),
                area,
                sparse,
            );
            count += 1;
            if count % ROUND == 0 && progress.is_cancelled() {
                return Err(Halt::Interrupted);
            }
        }
        Ok(())
    }
}

fn load(rows: &[u64; 64], area: Rect, sparse: &mut SparseTiles) {
    for place in SmallTile::places_of(area).cells() {
        let small_tile = SmallTile::area(place);
        let common = small_tile.intersection(area);
        let rows = &rows[(common.top - area.top) as usize..][..common.height() as usize];
        let parts = rows.iter().map(|&row| {
            shifted(row, area.left - small_tile.left + SmallTile::MARGIN) & SmallTile::COLUMNS
        });
        if parts.clone().fold(0, |all, part| all | part) != 0 {
            let own = &mut sparse.small_tile_mut(place).0[(common.top - small_tile.top) as usize..];
            for (row, part) in own.iter_mut().zip(parts) {
                *row |= part;
            }
        }
    }
}

pub(super) struct TilesToTree {
    districts: Vec<Point>,
    /// The squares built from the finished districts, each with its corner.
    squares: Vec<(Point, Id)>,
}

impl TilesToTree {
    pub(super) fn of(sparse: &SparseTiles) -> Self {
        let mut districts: Vec<Point> = sparse
            .places()
            .map(|place| Point::new(place.x >> 2, place.y >> 2))
            .collect();
        districts.sort_unstable_by_key(|place| (place.y, place.x));
        districts.dedup();
        Self {
            districts,
            squares: Vec::new(),
        }
    }

    /// Returns the root and its level.
    pub(super) fn finish(
        &mut self,
        sparse: &SparseTiles,
        forest: &mut Forest,
        limit: usize,
        progress: &dyn Progress,
    ) -> Result<(Id, u32), Halt> {
        let mut count = 0;
        while let Some(&district) = self.districts.last() {
            collector::make_room(forest, 9 * 16, limit, progress)?;
            self.build_in(district, sparse, forest);
            self.districts.pop();
            count += 1;
            if count % (ROUND / 8) == 0 && progress.is_cancelled() {
                return Err(Halt::Interrupted);
            }
        }
        let areas = self
            .squares
            .iter()
            .map(|&(corner, _)| Rect::at(corner + ORIGIN, 64, 64));
        let level =
            Square::root_level(areas.reduce(Rect::union).unwrap_or_default()).max(WORD_LEVEL + 1);
        let place = |along: i64| (along + (1 << (level - 1))) >> WORD_LEVEL;
        let squares = self
            .squares
            .iter()
            .map(|&(corner, id)| ((place(corner.y), place(corner.x)), id));
        let root = TreeBuilder::unlimited(forest, |builder| {
            builder.join_up(squares.collect(), level - WORD_LEVEL)
        });
        Ok(forest.trimmed(root, level))
    }

    fn build_in(&mut self, district: Point, sparse: &SparseTiles, forest: &mut Forest) {
        let small_tiles = Rect::at(Point::new(4 * district.x, 4 * district.y), 4, 4);
        let first = SmallTile::area(small_tiles.corner()).corner();
        let mut rows = [[0; 64]; 9];
        for (place, small_tile) in small_tiles
            .cells()
            .filter_map(|place| Some((place, sparse.small_tile(place)?)))
        {
            let area = SmallTile::area(place).moved(Point::default() - first);
            for square in area.in_blocks(WORD_LEVEL).cells() {
                let own = Rect::at(Point::new(64 * square.x, 64 * square.y), 64, 64);
                let common = own.intersection(area);
                let from =
                    &small_tile.0[(common.top - area.top) as usize..][..common.height() as usize];
                let to = &mut rows[(3 * square.y + square.x) as usize]
                    [(common.top - own.top) as usize..];
                for (to, &from) in to.iter_mut().zip(from) {
                    *to |= shifted(from, area.left - SmallTile::MARGIN - own.left);
                }
            }
        }
        let corners = (0..9).map(|index| first + Point::new(index % 3 * 64, index / 3 * 64));
        let (corners, rows): (Vec<Point>, Vec<[u64; 64]>) = corners
            .zip(rows)
            .filter(|(_, rows)| *rows != [0; 64])
            .unzip();
        self.squares
            .extend(corners.into_iter().zip(forest.add_wide_rows(&rows)));
    }
}
