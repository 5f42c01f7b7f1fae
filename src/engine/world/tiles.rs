//! How a bounded board is stored: rows of bits, cut into shared copy-on-write tiles.
//!
//! Positions here count from the top-left cell: row `v`, and words of 64 cells.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::engine::Footprint;
use crate::model::{Point, Rect};

/// With half a word of halo on each side, a tile's row fills a whole number of vectors.
const TILE_WORDS: usize = 31;
const TILE_ROWS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Tile {
    words: Vec<u64>,
    population: OnceLock<u64>,
    hash: OnceLock<u64>,
    bounds: OnceLock<Option<Rect>>,
}

impl Tile {
    /// A tile of these words, or none if no cell lives in them.
    pub(super) fn of(words: Vec<u64>) -> Option<Arc<Self>> {
        words.iter().any(|&word| word != 0).then(|| Self::shared(words))
    }

    fn shared(words: Vec<u64>) -> Arc<Self> {
        Arc::new(Self { words, population: OnceLock::new(), hash: OnceLock::new(), bounds: OnceLock::new() })
    }

    fn population(&self) -> u64 {
        *self.population.get_or_init(|| self.words.iter().map(|word| u64::from(word.count_ones())).sum())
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
        (hash.wrapping_add(scramble(scramble(value, 0xd6e8_feb8_6659_fd93), key)), key.wrapping_add(GOLDEN << 1))
    });
    hash
}

/// The part of the board that one tile covers.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub words: Range<usize>,
    pub rows: Range<usize>,
}

/// A board's cells. A tile without a live cell need not exist.
#[derive(Clone, Debug)]
pub(super) struct Tiles {
    row_words: usize,
    height: usize,
    across: usize,
    tiles: Vec<Option<Arc<Tile>>>,
}

impl Tiles {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let row_words = width.div_ceil(64);
        let across = row_words.div_ceil(TILE_WORDS);
        Self { row_words, height, across, tiles: vec![None; across * height.div_ceil(TILE_ROWS)] }
    }

    /// The same layout with other contents.
    pub(super) fn with(&self, tiles: Vec<Option<Arc<Tile>>>) -> Self {
        Self { tiles, ..*self }
    }

    pub(super) fn count(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn row_words(&self) -> usize {
        self.row_words
    }

    pub(super) fn extent(&self, index: usize) -> Extent {
        let (word, row) = (index % self.across * TILE_WORDS, index / self.across * TILE_ROWS);
        Extent { words: word..(word + TILE_WORDS).min(self.row_words), rows: row..(row + TILE_ROWS).min(self.height) }
    }

    /// The tile that holds a word, the word's place in it, and how many more follow in that row.
    fn locate(&self, v: usize, word: usize) -> (usize, Range<usize>) {
        let column = word / TILE_WORDS;
        let width = TILE_WORDS.min(self.row_words - column * TILE_WORDS);
        let row_start = v % TILE_ROWS * width;
        (v / TILE_ROWS * self.across + column, row_start + word % TILE_WORDS..row_start + width)
    }

    /// The words of row `v` from `word` to the end of its tile.
    pub(super) fn piece(&self, v: usize, word: usize) -> &[u64] {
        let (index, range) = self.locate(v, word);
        match &self.tiles[index] {
            Some(tile) => &tile.words[range],
            None => &[0; TILE_WORDS][..range.len()],
        }
    }

    /// The 64 cells from column `u` on; beyond the board they are dead.
    pub(super) fn word_at(&self, u: i64, v: i64) -> u64 {
        let aligned = |word: i64| {
            let inside = (0..self.row_words as i64).contains(&word) && (0..self.height as i64).contains(&v);
            if inside { self.piece(v as usize, word as usize)[0] } else { 0 }
        };
        match u & 63 {
            0 => aligned(u >> 6),
            shift => aligned(u >> 6) >> shift | aligned((u >> 6) + 1) << (64 - shift),
        }
    }

    /// Calls `visit` with the first word's number and each piece of `words` that may hold life.
    pub(super) fn read_row(&self, v: usize, words: Range<usize>, mut visit: impl FnMut(usize, &[u64])) {
        let mut word = words.start;
        while word < words.end {
            let (index, range) = self.locate(v, word);
            let length = range.len().min(words.end - word);
            if let Some(tile) = &self.tiles[index] {
                visit(word, &tile.words[range][..length]);
            }
            word += length;
        }
    }

    /// Replaces each of `words` by what `change` makes of its number and value. Tiles that end
    /// up unchanged stay shared.
    pub(super) fn change_row(&mut self, v: usize, words: Range<usize>, mut change: impl FnMut(usize, u64) -> u64) {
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
        let tile = self.tiles[index].get_or_insert_with(|| Tile::shared(vec![0; words.len() * rows.len()]));
        let tile = Arc::make_mut(tile);
        tile.population.take();
        tile.hash.take();
        tile.bounds.take();
        &mut tile.words
    }

    /// The smallest rectangle around the live cells.
    pub(super) fn live_bounds(&self) -> Option<Rect> {
        let of_tile = |(index, tile): (usize, &Option<Arc<Tile>>)| {
            let (tile, Extent { words, rows }) = (tile.as_ref()?, self.extent(index));
            *tile.bounds.get_or_init(|| {
                let of_row = |(row, v): (&[u64], usize)| {
                    let (first, last) =
                        (row.iter().position(|&word| word != 0)?, row.iter().rposition(|&word| word != 0)?);
                    let at =
                        |word: usize, bit: u32| Point::new(64 * (words.start + word) as i64 + i64::from(bit), v as i64);
                    Some(Rect::between(at(first, row[first].trailing_zeros()), at(last, row[last].ilog2())))
                };
                tile.words.chunks(words.len()).zip(rows).filter_map(of_row).reduce(Rect::union)
            })
        };
        self.tiles.iter().enumerate().filter_map(of_tile).reduce(Rect::union)
    }

    pub(super) fn count_memory(&self, footprint: &mut Footprint) {
        footprint.add_own(size_of_val(&self.tiles[..]));
        for tile in self.tiles.iter().flatten() {
            footprint.add_shared(tile, size_of::<Tile>() + size_of_val(&tile.words[..]));
        }
    }

    pub(super) fn hash(&self) -> u64 {
        let of_tile = |tile: &Arc<Tile>| *tile.hash.get_or_init(|| hash_of(tile.words.iter().copied()));
        hash_of(self.tiles.iter().map(|tile| tile.as_ref().map_or(0, of_tile)))
    }

    pub(super) fn population(&self) -> u64 {
        self.tiles.iter().flatten().map(|tile| tile.population()).sum()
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
            && self.tiles.iter().zip(&other.tiles).all(same)
    }
}
