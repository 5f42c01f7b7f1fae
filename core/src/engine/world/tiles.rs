//! How a bounded board is stored: rows of bits, cut into shared copy-on-write tiles.
//!
//! Positions here count from the top-left cell: row `v`, and words of 64 cells.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::spare;
use crate::engine::MemoryCount;
use crate::engine::number_set::NumberSet;
use crate::model::{Point, Rect, shifted};

/// The words in a tile's row. With half a word of halo on each side, they fill whole vectors.
const TILE_WORDS: usize = 31;
const TILE_ROWS: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Tile {
    words: Vec<u64>,
    population: OnceLock<u64>,
    hash: OnceLock<u64>,
    bounds: OnceLock<Option<Rect>>,
}

impl Drop for Tile {
    fn drop(&mut self) {
        spare::give(std::mem::take(&mut self.words));
    }
}

impl Tile {
    fn shared(words: Vec<u64>) -> Arc<Self> {
        Arc::new(Self {
            words,
            population: OnceLock::new(),
            hash: OnceLock::new(),
            bounds: OnceLock::new(),
        })
    }

    fn population(&self) -> u64 {
        *self.population.get_or_init(|| {
            self.words
                .iter()
                .map(|word| u64::from(word.count_ones()))
                .sum()
        })
    }
}

/// A hash of `values` and their positions, to which a zero adds nothing: a tile of dead cells must
/// hash like a missing one.
fn hash_of(values: impl Iterator<Item = u64>) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let scramble = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let (hash, _) = values.fold((0_u64, GOLDEN), |(hash, key), value| {
        (
            hash.wrapping_add(scramble(scramble(value, 0xd6e8_feb8_6659_fd93), key)),
            key.wrapping_add(GOLDEN << 1),
        )
    });
    hash
}

/// The part of the board that one tile covers.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub words: Range<usize>,
    pub rows: Range<usize>,
}

impl Extent {
    /// The words that hold `area`, cut along the borders of the tiles.
    fn parts_of(area: Rect) -> impl Iterator<Item = Self> {
        let cut = |all: Range<usize>, side: usize| {
            let tiles = all.start / side..all.end.div_ceil(side);
            tiles.map(move |tile| all.start.max(tile * side)..all.end.min((tile + 1) * side))
        };
        let words = area.left as usize / 64..(area.right as usize).div_ceil(64);
        cut(area.top as usize..area.bottom as usize, TILE_ROWS).flat_map(move |rows| {
            cut(words.clone(), TILE_WORDS).map(move |words| Self {
                words,
                rows: rows.clone(),
            })
        })
    }

    pub(super) fn area(&self) -> Rect {
        let corner = Point::new(64 * self.words.start as i64, self.rows.start as i64);
        Rect::at(corner, 64 * self.words.len() as i64, self.rows.len() as i64)
    }
}

/// The place of one tile. A tile without a live cell need not exist.
#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    pub tile: Option<Arc<Tile>>,
    /// The length of the last pass, if that left the tile as it was and nothing has touched it since.
    still_for: Option<u64>,
}

impl Slot {
    pub(super) fn was_still_for(&self, generations: u64) -> bool {
        self.still_for == Some(generations)
    }

    /// A tile of `words`: none if they are all dead, and the present one if they are the same.
    pub(super) fn tile_of(&self, words: Vec<u64>) -> Option<Arc<Tile>> {
        let new = Tile::shared(words);
        let same = self.tile.clone().filter(|tile| tile.words == new.words);
        let is_empty = new.words.iter().all(|&word| word == 0);
        (!is_empty).then(|| same.unwrap_or(new))
    }

    pub(super) fn after_pass(&self, generations: u64, tile: Option<Arc<Tile>>) -> Self {
        let is_same = tile.as_ref().map(Arc::as_ptr) == self.tile.as_ref().map(Arc::as_ptr);
        Self {
            tile,
            still_for: is_same.then_some(generations),
        }
    }
}

/// A board's cells.
#[derive(Clone, Debug)]
pub(super) struct Tiles {
    row_words: usize,
    height: usize,
    across: usize,
    slots: Vec<Slot>,
    /// The small tiles that are not known to sleep; see `calm.rs`. Any change resets this to None.
    pub awake: Option<Arc<NumberSet>>,
}

impl Tiles {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let row_words = width.div_ceil(64);
        let across = row_words.div_ceil(TILE_WORDS);
        Self {
            row_words,
            height,
            across,
            slots: vec![Slot::default(); across * height.div_ceil(TILE_ROWS)],
            awake: None,
        }
    }

    /// The same layout with other contents.
    pub(super) fn with(&self, slots: Vec<Slot>) -> Self {
        Self {
            slots,
            awake: None,
            ..*self
        }
    }

    pub(super) fn slot(&self, index: usize) -> &Slot {
        &self.slots[index]
    }

    /// The words of tile `index`; empty if there is no such tile.
    pub(super) fn words_of(&self, index: usize) -> &[u64] {
        let tile = self.slots.get(index).and_then(|slot| slot.tile.as_ref());
        tile.map_or(&[], |tile| &tile.words)
    }

    /// Tile `index` and those that touch it.
    pub(super) fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        let across = self.across;
        let rows = near(index / self.across, self.count() / self.across);
        rows.flat_map(move |row| {
            near(index % across, across).map(move |column| row * across + column)
        })
    }

    pub(super) fn area(&self, width: u32) -> Rect {
        Rect::at(Point::default(), width.into(), self.height as i64)
    }

    /// Each tile that may hold life, and its words.
    pub(super) fn existing(&self) -> impl Iterator<Item = (Extent, &[u64])> {
        self.tiles()
            .enumerate()
            .filter_map(|(index, tile)| Some((self.extent(index), &tile.as_ref()?.words[..])))
    }

    fn tiles(&self) -> impl Iterator<Item = &Option<Arc<Tile>>> {
        self.slots.iter().map(|slot| &slot.tile)
    }

    pub(super) fn count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn extent(&self, index: usize) -> Extent {
        let word = index % self.across * TILE_WORDS;
        let row = index / self.across * TILE_ROWS;
        Extent {
            words: word..(word + TILE_WORDS).min(self.row_words),
            rows: row..(row + TILE_ROWS).min(self.height),
        }
    }

    /// The index of the tile that holds a word, and the range in that tile from the word to its row's
    /// end.
    fn locate(&self, v: usize, word: usize) -> (usize, Range<usize>) {
        let column = word / TILE_WORDS;
        let width = TILE_WORDS.min(self.row_words - column * TILE_WORDS);
        let row_start = v % TILE_ROWS * width;
        (
            v / TILE_ROWS * self.across + column,
            row_start + word % TILE_WORDS..row_start + width,
        )
    }

    /// The words of row `v` from `word` to the end of its tile.
    pub(super) fn piece(&self, v: usize, word: usize) -> &[u64] {
        let (index, range) = self.locate(v, word);
        match &self.slots[index].tile {
            Some(tile) => &tile.words[range],
            None => &[0; TILE_WORDS][..range.len()],
        }
    }

    /// The 64 cells from column `u` on; beyond the board they are dead.
    pub(super) fn word_at(&self, u: i64, v: i64) -> u64 {
        let aligned = |word: i64| {
            let inside =
                (0..self.row_words as i64).contains(&word) && (0..self.height as i64).contains(&v);
            if inside {
                self.piece(v as usize, word as usize)[0]
            } else {
                0
            }
        };
        match u & 63 {
            0 => aligned(u >> 6),
            shift => aligned(u >> 6) >> shift | aligned((u >> 6) + 1) << (64 - shift),
        }
    }

    /// The parts of `area`, which is on the board, that may hold life. Each comes with its tile's
    /// words from the part's first on, and the tile's width.
    pub(super) fn parts(&self, area: Rect) -> impl Iterator<Item = (Extent, &[u64], usize)> {
        Extent::parts_of(area).filter_map(|part| {
            let (index, first, width) = self.locate_part(&part);
            Some((
                part,
                &self.slots[index].tile.as_ref()?.words[first..],
                width,
            ))
        })
    }

    /// The index of the tile that holds `part`, the place of the part's first word, and the tile's
    /// width.
    fn locate_part(&self, part: &Extent) -> (usize, usize, usize) {
        let (index, rest) = self.locate(part.rows.start, part.words.start);
        (
            index,
            rest.start,
            rest.len() + part.words.start % TILE_WORDS,
        )
    }

    /// Flips the cells of `area` for which `rows` have a bit. Bit 0 is in column `left`.
    pub(super) fn flip(&mut self, area: Rect, left: i64, rows: &[u64]) {
        for part in Extent::parts_of(area) {
            let (index, first, width) = self.locate_part(&part);
            let rows = &rows[part.rows.start - area.top as usize..][..part.rows.len()];
            for (offset, word) in part.words.enumerate() {
                let flips = rows
                    .iter()
                    .map(|&row| shifted(row, left - 64 * word as i64));
                if flips.clone().any(|flip| flip != 0) {
                    let column = self.words_mut(index)[first + offset..]
                        .iter_mut()
                        .step_by(width);
                    for (cells, flip) in column.zip(flips) {
                        *cells ^= flip;
                    }
                }
            }
        }
    }

    /// Calls `visit` with the first word's number and each piece of `words` that may hold life.
    pub(super) fn read_row(
        &self,
        v: usize,
        words: Range<usize>,
        mut visit: impl FnMut(usize, &[u64]),
    ) {
        let mut word = words.start;
        while word < words.end {
            let (index, range) = self.locate(v, word);
            let length = range.len().min(words.end - word);
            if let Some(tile) = &self.slots[index].tile {
                visit(word, &tile.words[range][..length]);
            }
            word += length;
        }
    }

    /// Replaces each of `words` by what `change` makes of its number and value. Tiles that end
    /// up unchanged stay shared.
    pub(super) fn change_row(
        &mut self,
        v: usize,
        words: Range<usize>,
        mut change: impl FnMut(usize, u64) -> u64,
    ) {
        let mut word = words.start;
        let mut buffer = [0; TILE_WORDS];
        while word < words.end {
            let old = self.piece(v, word);
            let old = &old[..old.len().min(words.end - word)];
            let new = &mut buffer[..old.len()];
            for (offset, (new, &old)) in new.iter_mut().zip(old).enumerate() {
                *new = change(word + offset, old);
            }
            if new != old {
                let (index, range) = self.locate(v, word);
                self.words_mut(index)[range][..new.len()].copy_from_slice(new);
            }
            word += new.len();
        }
    }

    fn words_mut(&mut self, index: usize) -> &mut [u64] {
        let Extent { words, rows } = self.extent(index);
        self.slots[index].still_for = None;
        self.awake = None;
        let tile = self.slots[index]
            .tile
            .get_or_insert_with(|| Tile::shared(vec![0; words.len() * rows.len()]));
        let tile = Arc::make_mut(tile);
        tile.population.take();
        tile.hash.take();
        tile.bounds.take();
        &mut tile.words
    }

    /// The smallest rectangle around the live cells.
    pub(super) fn live_bounds(&self) -> Option<Rect> {
        (0..self.count())
            .filter_map(|index| self.live_bounds_of(index))
            .reduce(Rect::union)
    }

    pub(super) fn live_bounds_of(&self, index: usize) -> Option<Rect> {
        let tile = self.slots[index].tile.as_ref()?;
        *tile.bounds.get_or_init(|| {
            let Extent { words, rows } = self.extent(index);
            let row_of = |word: usize| rows.start + word / words.len();
            let top = row_of(tile.words.iter().position(|&word| word != 0)?);
            let bottom = row_of(tile.words.iter().rposition(|&word| word != 0)?);
            let mut columns = [0; TILE_WORDS];
            for row in tile
                .words
                .chunks(words.len())
                .take(bottom + 1 - rows.start)
                .skip(top - rows.start)
            {
                for (all, word) in columns.iter_mut().zip(row) {
                    *all |= word;
                }
                // A busy tile soon shows life in its first and last column.
                if columns[0] & 1 == 1 && columns[words.len() - 1] >> 63 == 1 {
                    break;
                }
            }
            let first = columns.iter().position(|&word| word != 0)?;
            let last = columns.iter().rposition(|&word| word != 0)?;
            let at = |word: usize, bit: u32, v: usize| {
                Point::new(64 * (words.start + word) as i64 + i64::from(bit), v as i64)
            };
            Some(Rect::between(
                at(first, columns[first].trailing_zeros(), top),
                at(last, columns[last].ilog2(), bottom),
            ))
        })
    }

    pub(super) fn count_memory(&self, memory: &mut MemoryCount) {
        memory.add_own(size_of_val(&self.slots[..]));
        for tile in self.tiles().flatten() {
            memory.add_shared(tile, size_of::<Tile>() + size_of_val(&tile.words[..]));
        }
    }

    pub(super) fn hash(&self) -> u64 {
        let of_tile = |tile: &Arc<Tile>| {
            *tile
                .hash
                .get_or_init(|| hash_of(tile.words.iter().copied()))
        };
        hash_of(self.tiles().map(|tile| tile.as_ref().map_or(0, of_tile)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.existing()
            .all(|(_, words)| words.iter().all(|&word| word == 0))
    }

    pub(super) fn population(&self) -> u64 {
        self.tiles().flatten().map(|tile| tile.population()).sum()
    }
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        let same = |pair: (&Option<Arc<Tile>>, &Option<Arc<Tile>>)| match pair {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a.words == b.words,
            (Some(only), None) | (None, Some(only)) => only.population() == 0,
            (None, None) => true,
        };
        (self.row_words, self.height) == (other.row_words, other.height)
            && self.tiles().zip(other.tiles()).all(same)
    }
}
