//! A dense rectangle of bits. In every word of cells, bit 0 is the leftmost.

use std::ops::Range;

use super::{Point, Rect};

/// A word with its lowest `count` bits set; `count` is clamped to 0..=64.
pub(crate) fn low_bits(count: i64) -> u64 {
    match count {
        ..=0 => 0,
        64.. => u64::MAX,
        _ => (1 << count) - 1,
    }
}

/// The bits of the word starting at column `x` that lie in `columns`.
pub(crate) fn span_mask(x: i64, columns: &Range<i64>) -> u64 {
    low_bits(columns.end - x) & !low_bits(columns.start - x)
}

/// One bit for each position in `area`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bitmap {
    area: Rect,
    row_words: usize,
    words: Vec<u64>,
}

impl Bitmap {
    pub(crate) fn new(area: Rect) -> Self {
        let row_words = (area.width() as usize).div_ceil(64);
        let words = vec![0; row_words * area.height() as usize];
        Self { area, row_words, words }
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn row(&self, y: i64) -> &[u64] {
        &self.words[(y - self.area.top) as usize * self.row_words..][..self.row_words]
    }

    pub(crate) fn row_mut(&mut self, y: i64) -> &mut [u64] {
        &mut self.words[(y - self.area.top) as usize * self.row_words..][..self.row_words]
    }

    /// Sets the bits of a word that starts at `at`, leaving out what falls outside.
    pub(crate) fn add_word(&mut self, at: Point, bits: u64) {
        let bits = bits & span_mask(at.x, &self.area.columns());
        let skipped = bits.trailing_zeros();
        if bits == 0 || !self.area.contains(at + Point::new(skipped.into(), 0)) {
            return;
        }
        let column = (at.x + i64::from(skipped) - self.area.left) as usize;
        let wide = u128::from(bits >> skipped) << (column % 64);
        let row = self.row_mut(at.y);
        row[column / 64] |= wide as u64;
        if wide >> 64 != 0 {
            row[column / 64 + 1] |= (wide >> 64) as u64;
        }
    }

    /// Sets every bit that is one of `steps` away from a bit that is set.
    pub(crate) fn smear(&mut self, steps: impl Iterator<Item = Point>) {
        let before = self.clone();
        for step in steps {
            let (words, bits) = (step.x.div_euclid(64), step.x.rem_euclid(64) as u32);
            for y in self.area.intersection(self.area.moved(step)).rows() {
                let source = before.row(y - step.y);
                let word = |index: i64| source.get(index as usize).copied().unwrap_or(0);
                for (target, index) in self.row_mut(y).iter_mut().zip(-words..) {
                    *target |= word(index) << bits | word(index - 1).unbounded_shr(64 - bits);
                }
            }
        }
        let last = low_bits(self.area.width() - 64 * (self.row_words as i64 - 1));
        self.words.iter_mut().skip(self.row_words - 1).step_by(self.row_words).for_each(|word| *word &= last);
    }

    /// Like `add_word`, where each bit of this bitmap stands for `2^level` cells a side.
    pub(crate) fn add_cells(&mut self, at: Point, mut bits: u64, level: u32) {
        if level == 0 {
            return self.add_word(at, bits);
        }
        let first = Point::new(at.x >> level, at.y >> level);
        let mut blocks = 0;
        while bits != 0 {
            let block = (at.x + i64::from(bits.trailing_zeros())) >> level;
            blocks |= 1 << (block - first.x);
            bits &= !low_bits(((block + 1) << level) - at.x);
        }
        self.add_word(first, blocks);
    }
}

/// For two bitmaps of the same area.
impl std::ops::BitXorAssign<&Self> for Bitmap {
    fn bitxor_assign(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word ^= other);
    }
}
