//! Long-range rules on the plane. HashLife's results are of no use to them, so the cells are copied into
//! tiles, and built into a tree again afterwards.

use rustc_hash::FxHashMap;

use super::collector::{self};
use crate::engine::kernel::{Kernel, Patch};
use crate::model::{Budget, Forest, Halt, Id, Point, Progress, Rect, Square, TreeBuilder};

/// The most generations in one call: few enough that no cell gets far past the limit for coordinates.
const MOST_GENERATIONS: u64 = 1 << 20;

/// The cells of each square of `2^level` cells a side that has any.
struct Tiles<'a> {
    kernel: &'a Kernel,
    level: u32,
    tiles: FxHashMap<Point, Patch>,
    /// The most bytes that the tiles may take.
    limit: usize,
}

/// Returns the new root, its level, and how many of `generations` were done: at least one, even if
/// `progress` cancels it.
pub(super) fn advance(
    forest: &mut Forest,
    kernel: &Kernel,
    root: Square,
    is_odd: bool,
    generations: u64,
    limit: usize,
    progress: &dyn Progress,
) -> Result<(Id, u32, u64), Halt> {
    let mut tiles = Tiles {
        kernel,
        level: (4 * kernel.rule.range()).max(64).ilog2() + 1,
        tiles: FxHashMap::default(),
        // Two generations are held at once.
        limit: limit.saturating_sub(collector::bytes_of(forest)) / 2,
    };
    tiles.load(forest, root)?;
    let mut done = 0;
    while done == 0 || done < generations.min(MOST_GENERATIONS) && !progress.is_cancelled() {
        tiles.tiles = tiles.next(u64::from(is_odd) + done)?;
        done = if tiles.tiles.is_empty() {
            generations
        } else {
            done + 1
        };
    }
    let (id, level) = tiles.build_in(forest, limit)?;
    Ok((id, level, done))
}

impl Tiles<'_> {
    fn area_of(&self, place: Point) -> Rect {
        let side = 1 << self.level;
        Rect::at(Point::new(place.x * side, place.y * side), side, side)
    }

    fn check_room_for(&self, tiles: usize) -> Result<(), Halt> {
        let bytes = self.kernel.layers << (2 * self.level - 3);
        if tiles.saturating_mul(bytes) > self.limit {
            return Err(Halt::Full);
        }
        Ok(())
    }

    fn load(&mut self, forest: &Forest, root: Square) -> Result<(), Halt> {
        let layers = self.kernel.layers;
        self.check_room_for(forest.occupied_squares(root, self.level).0)?;
        for layer in 0..layers {
            for word in forest.words(root, layer) {
                let place = Point::new(word.at.x >> self.level, word.at.y >> self.level);
                let area = self.area_of(place);
                let tile = self.tiles.entry(place);
                tile.or_insert_with(|| Patch::new(area, layers))
                    .add_word(layer, word);
            }
        }
        Ok(())
    }

    fn next(&self, generation: u64) -> Result<FxHashMap<Point, Patch>, Halt> {
        let mut reached = FxHashMap::<Point, Rect>::default();
        for cells in self.tiles.values().filter_map(Patch::bounds) {
            let near = cells.grown(self.kernel.rule.range());
            for place in near.in_blocks(self.level).cells() {
                let part = near.intersection(self.area_of(place));
                let area = reached.entry(place).or_insert(part);
                *area = area.union(part);
            }
        }
        self.check_room_for(reached.len())?;
        let tiles = reached
            .into_iter()
            .map(|(place, area)| (place, self.next_in(area, generation)));
        Ok(tiles
            .filter(|(_, tile)| tile.words(0).next().is_some())
            .collect())
    }

    fn next_in(&self, area: Rect, generation: u64) -> Patch {
        let mut tile = Patch::new(area, self.kernel.layers);
        let mut patch = self.kernel.patch_around(tile.area(), 1);
        let places = patch.area().in_blocks(self.level).cells();
        for other in places.filter_map(|place| self.tiles.get(&place)) {
            patch.copy_from(other);
        }
        self.kernel
            .advance_patch(&mut patch, tile.area(), generation, 1, None);
        tile.copy_from(&patch);
        tile
    }

    fn build_in(&self, forest: &mut Forest, limit: usize) -> Result<(Id, u32), Halt> {
        let area = self.tiles.values().map(Patch::area).reduce(Rect::union);
        let level = Square::root_level(area.unwrap_or_default());
        let budget = Budget {
            bytes: limit,
            ..Budget::UNLIMITED
        };
        let id = TreeBuilder::new(forest, budget).build_layers(
            self.kernel.layers,
            |builder, layer| {
                builder.build_unsorted(
                    self.tiles.values().flat_map(|tile| tile.words(layer)),
                    level,
                )
            },
        )?;
        Ok(forest.trimmed(id, level))
    }
}
