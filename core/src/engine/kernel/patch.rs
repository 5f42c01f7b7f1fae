//! A rectangle of cells taken out of a board, to be worked on.

use crate::model::{Point, Rect, Word};

/// A rectangle of cells, stored layer after layer in rows of lanes of 32 cells. A lane starts at a
/// multiple of 32.
#[derive(Clone)]
pub(in crate::engine) struct Patch {
    area: Rect,
    layer_len: usize,
    lanes: Vec<u32>,
}

impl Patch {
    /// An empty patch over `area`, widened to whole lanes.
    pub(in crate::engine) fn new(area: Rect, layers: usize) -> Self {
        let area = Rect {
            left: area.left & !31,
            right: (area.right + 31) & !31,
            ..area
        };
        // Round up to whole vectors, so that no loop has a remainder to handle.
        let layer_len = ((area.width() / 32 * area.height()) as usize).next_multiple_of(16);
        Self {
            area,
            layer_len,
            lanes: vec![0; layers * layer_len],
        }
    }

    pub(in crate::engine) fn area(&self) -> Rect {
        self.area
    }

    pub(in crate::engine) fn row_lanes(&self) -> usize {
        self.area.width() as usize / 32
    }

    pub(super) fn layer_len(&self) -> usize {
        self.layer_len
    }

    pub(in crate::engine) fn lanes(&self) -> &[u32] {
        &self.lanes
    }

    pub(super) fn lanes_mut(&mut self) -> &mut [u32] {
        &mut self.lanes
    }

    pub(in crate::engine) fn layer_mut(&mut self, layer: usize) -> &mut [u32] {
        &mut self.lanes[layer * self.layer_len..][..self.layer_len]
    }

    fn index(&self, layer: usize, at: Point) -> usize {
        let local = at - self.area.corner();
        layer * self.layer_len + local.y as usize * self.row_lanes() + local.x as usize / 32
    }

    /// The lanes of a row from `at` to its end.
    pub(in crate::engine) fn row(&self, layer: usize, at: Point) -> &[u32] {
        &self.lanes[self.index(layer, at)..][..(self.area.right - at.x + 31) as usize / 32]
    }

    pub(in crate::engine) fn row_mut(&mut self, layer: usize, y: i64) -> &mut [u32] {
        let (start, length) = (
            self.index(layer, Point::new(self.area.left, y)),
            self.row_lanes(),
        );
        &mut self.lanes[start..][..length]
    }

    /// Adds `word`, whose bits must lie within one lane.
    pub(in crate::engine) fn add_word(&mut self, layer: usize, word: Word) {
        let index = self.index(layer, word.at);
        self.lanes[index] |= (word.bits << (word.at.x & 31)) as u32;
    }

    /// Copies the cells of `other` where the two patches overlap.
    pub(in crate::engine) fn copy_from(&mut self, other: &Self) {
        let common = self.area.intersection(other.area);
        let length = common.width() as usize / 32;
        for layer in (0..self.lanes.len() / self.layer_len).filter(|_| length > 0) {
            for y in common.rows() {
                let at = Point::new(common.left, y);
                let start = self.index(layer, at);
                self.lanes[start..][..length].copy_from_slice(&other.row(layer, at)[..length]);
            }
        }
    }

    /// The lanes that have a bit in `layer`.
    pub(in crate::engine) fn words(&self, layer: usize) -> impl Iterator<Item = Word> {
        let rows = self.area.rows().flat_map(move |y| {
            let lanes = self.row(layer, Point::new(self.area.left, y)).iter();
            lanes
                .zip(self.area.columns().step_by(32))
                .map(move |(&lane, x)| Word {
                    at: Point::new(x, y),
                    bits: lane.into(),
                })
        });
        rows.filter(|word| word.bits != 0)
    }

    /// The smallest rectangle around its cells.
    pub(in crate::engine) fn bounds(&self) -> Option<Rect> {
        let rows = self.lanes[..self.layer_len].chunks(self.row_lanes());
        let spans = rows.zip(0..).filter_map(|(row, y)| span_of(row, y));
        Some(spans.reduce(Rect::union)?.moved(self.area.corner()))
    }
}

/// The rectangle from the first set bit of `row` to its last, in row `y`.
pub(super) fn span_of(row: &[u32], y: i64) -> Option<Rect> {
    let first = row.iter().position(|&lane| lane != 0)?;
    let last = row.iter().rposition(|&lane| lane != 0)?;
    let at = |lane: usize, bit: u32| Point::new(32 * lane as i64 + i64::from(bit), y);
    Some(Rect::between(
        at(first, row[first].trailing_zeros()),
        at(last, row[last].ilog2()),
    ))
}

/// `len` lanes that start on a cache line.
pub(in crate::engine) fn aligned(lanes: &mut Vec<u32>, len: usize) -> &mut [u32] {
    const LINE: usize = 16;
    if lanes.len() < len + LINE {
        lanes.resize(len + LINE, 0);
    }
    let skip = lanes.as_ptr().align_offset(64).min(LINE);
    &mut lanes[skip..][..len]
}
