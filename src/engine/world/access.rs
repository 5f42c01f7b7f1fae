//! Reading and changing the cells of a world.

use std::ops::Range;

use super::World;
use crate::engine::{MemoryCount, Soup};
use crate::model::{Bitmap, Cells, CellsBuilder, Point, Rect, Word, span_mask};

impl World {
    /// Whether `cell` lives. Cells off the board are dead.
    pub fn is_alive(&self, cell: Point) -> bool {
        self.shape.contains(cell) && {
            let local = cell - self.corner();
            self.tiles.word_at(local.x, local.y) & 1 == 1
        }
    }

    /// Brings `cell` to life or kills it. A cell off the board is left alone.
    pub fn set(&mut self, cell: Point, alive: bool) {
        if self.shape.contains(cell) {
            self.change(
                Rect::at(cell, 1, 1),
                |_, _| if alive { u64::MAX } else { 0 },
            );
        }
    }

    pub(crate) fn clear(&mut self, area: Rect) {
        self.change(area, |_, _| 0);
    }

    pub(crate) fn live_bounds(&self) -> Option<Rect> {
        self.tiles
            .live_bounds()
            .map(|bounds| bounds.moved(self.corner()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub(crate) fn count_memory(&self, memory: &mut MemoryCount) {
        self.tiles.count_memory(memory);
    }

    /// Brings `cells` to life, as far as they are on the board.
    pub(crate) fn add(&mut self, cells: &Cells) {
        self.add_words(cells.words());
    }

    pub(crate) fn add_words(&mut self, words: impl Iterator<Item = Word>) {
        for Word { at, bits } in words {
            self.change(Rect::at(at, 64, 1), |start, old| {
                let offset = at.x - start.x;
                old | if offset >= 0 {
                    bits << offset
                } else {
                    bits >> -offset
                }
            });
        }
    }

    /// The generation's 64-bit value, for a [`LoopDetector`](crate::LoopDetector). On a board of up
    /// to 64 cells it is the board itself, bit 0 being the first cell in reading order. On a larger
    /// one it is a hash, which may differ between releases.
    pub fn fingerprint(&self) -> u64 {
        if self.shape.cell_count() > 64 {
            return self.tiles.hash();
        }
        (0..self.shape.height().into())
            .rev()
            .fold(0, |value: u64, v| {
                let span = self.local_span(v);
                value.unbounded_shl((span.end - span.start) as u32)
                    | self.tiles.word_at(span.start, v)
            })
    }

    /// Brings to life every cell up to `reach.end` steps from a seed, whatever the rule. The live
    /// cells must be those up to `reach.start` steps from one; at first they are the seeds.
    pub(crate) fn spread(&mut self, reach: Range<i64>) {
        let bounds = self.shape.bounds();
        let mut bitmap = self.sample(bounds, 0);
        let mut reached = reach.start;
        while reached < reach.end {
            // Copies of what has grown so far overlap at this distance, so no holes are left.
            let leap = (reach.end - reached).min(reached / 2 + 1);
            bitmap.smear(
                self.rule
                    .lattice()
                    .directions()
                    .map(|step| Point::new(step.x * leap, step.y * leap)),
            );
            reached += leap;
        }
        self.change(bounds, |start, _| {
            bitmap.row(start.y)[(start.x - bounds.left) as usize / 64]
        });
    }

    /// Replaces the cells of `area` by random ones.
    pub(crate) fn fill(&mut self, area: Rect, soup: Soup) {
        let area = area.intersection(self.shape.bounds());
        let words = self.words_of(&area.columns());
        let mut random = vec![0; words.len()];
        let left = self.corner().x + 64 * words.start as i64;
        for (y, mut row) in area.rows().zip(soup.rows()) {
            random.fill_with(|| row.next_word());
            self.change(
                Rect {
                    top: y,
                    bottom: y + 1,
                    ..area
                },
                |start, _| random[(start.x - left) as usize / 64],
            );
        }
    }

    /// Within `area`, replaces each word by what `change` makes of its first cell and its value.
    fn change(&mut self, area: Rect, mut change: impl FnMut(Point, u64) -> u64) {
        let corner = self.corner();
        for y in area.intersection(self.shape.bounds()).rows() {
            let span = self.shape.row_span(y);
            let span = span.start.max(area.left)..span.end.min(area.right);
            self.tiles.change_row(
                (y - corner.y) as usize,
                self.words_of(&span),
                |word, old| {
                    let start = Point::new(corner.x + 64 * word as i64, y);
                    let mask = span_mask(start.x, &span);
                    old & !mask | change(start, old) & mask
                },
            );
        }
    }

    /// The words of a row that hold `columns`, which are on the board.
    fn words_of(&self, columns: &Range<i64>) -> Range<usize> {
        if columns.is_empty() {
            return 0..0;
        }
        let left = self.corner().x;
        (columns.start - left) as usize / 64..((columns.end - left) as usize).div_ceil(64)
    }

    pub(crate) fn cells_in(&self, area: Rect) -> Cells {
        let area = area.intersection(self.shape.bounds());
        let corner = self.corner();
        let mut cells = CellsBuilder::default();
        for y in area.rows() {
            self.tiles.read_row(
                (y - corner.y) as usize,
                self.words_of(&area.columns()),
                |first, words| {
                    for (word, &bits) in (first as i64..).zip(words) {
                        let bits = bits & span_mask(corner.x + 64 * word, &area.columns());
                        cells.add_word(Word {
                            at: Point::new(64 * word, y),
                            bits,
                        });
                    }
                },
            );
        }
        cells.finish().moved(Point::new(corner.x, 0))
    }

    /// For each of `blocks`, squares of `2^level` cells a side, whether a cell lives in it.
    pub(crate) fn sample(&self, blocks: Rect, level: u32) -> Bitmap {
        let bounds = self.shape.bounds();
        let mut bitmap = Bitmap::new(blocks);
        let blocks = blocks.intersection(bounds.in_blocks(level));
        let wanted = Rect {
            left: blocks.left << level,
            top: blocks.top << level,
            right: blocks.right << level,
            bottom: blocks.bottom << level,
        };
        let wanted = wanted
            .intersection(bounds)
            .moved(Point::default() - bounds.corner());
        // Tile by tile, since memory that is read in order comes several times faster.
        for (extent, cells) in self.tiles.existing() {
            let area = extent.area().intersection(wanted);
            if area.is_empty() {
                continue;
            }
            let words = area.left as usize / 64..(area.right as usize).div_ceil(64);
            let row = |v: i64| {
                &cells[(v as usize - extent.rows.start) * extent.words.len() + words.start
                    - extent.words.start..][..words.len()]
            };
            let mut v = area.top;
            let mut merged = vec![0; words.len()];
            while v < area.bottom {
                let y = bounds.top + v;
                let end = area.bottom.min((((y >> level) + 1) << level) - bounds.top);
                merged.copy_from_slice(row(v));
                for v in v + 1..end {
                    for (merged, word) in merged.iter_mut().zip(row(v)) {
                        *merged |= word;
                    }
                }
                for (&bits, word) in merged
                    .iter()
                    .zip(words.start as i64..)
                    .filter(|(bits, _)| **bits != 0)
                {
                    bitmap.add_cells(Point::new(bounds.left + 64 * word, y), bits, level);
                }
                v = end;
            }
        }
        bitmap
    }
}
