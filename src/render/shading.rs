//! The colour of each cell in some part of a board, free of any engine.

use super::glow::Glow;
use super::{Colour, Inks};
use crate::engine::Board;
use crate::model::{Bitmap, Cells, Point, Rect};

bitflags::bitflags! {
    /// What is known of one cell.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Shade: u8 {
        const ON_BOARD = 1;
        const ALIVE = 1 << 1;
        /// Born or died in the last generation.
        const CHANGED = 1 << 2;
        /// A number: how young a live cell is, or how lately a dead one died.
        const FRESHNESS = Self::FRESHEST << 3;
        const SELECTED = 1 << 6;
        /// Part of a pattern that waits to be placed.
        const FLOATING = 1 << 7;
    }
}

impl Shade {
    pub(super) const FRESHEST: u8 = 7;

    pub(super) fn fresh(grade: u8) -> Self {
        Self::from_bits_retain(grade << Self::FRESHNESS.bits().trailing_zeros())
    }

    /// From 0 to 1.
    fn freshness(self) -> f32 {
        f32::from((self & Self::FRESHNESS).bits()) / f32::from(Self::FRESHNESS.bits())
    }

    /// In the Glow look, from 0 to 1.
    pub(super) fn brightness(self, glow: &Glow) -> f32 {
        let trail = 0.12 * self.freshness().powi(2);
        let own = match (self.contains(Self::ALIVE), self.contains(Self::CHANGED)) {
            _ if !self.contains(Self::ON_BOARD) => return 0.0,
            _ if self.contains(Self::FLOATING) => 0.2,
            (true, false) => 1.0,
            (true, true) => glow.born,
            (false, true) => glow.dying.max(trail),
            (false, false) => trail,
        };
        if self.contains(Self::SELECTED) {
            own.max(0.02)
        } else {
            own
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shading {
    pub inks: Inks,
    /// The squares of `2^level` cells a side that have a shade.
    pub(super) blocks: Rect,
    pub(super) level: u32,
    pub(super) shades: Vec<Shade>,
}

impl Shading {
    /// Shades the cells of `area`, in squares of `2^level` a side. What differs from `before` is
    /// marked as changed.
    pub(crate) fn new(
        board: &Board,
        before: Option<&Board>,
        area: Rect,
        level: u32,
        inks: Inks,
    ) -> Self {
        let blocks = area
            .in_blocks(level)
            .intersection(board.bounds().in_blocks(level));
        let mut shading = Self {
            inks,
            blocks,
            level,
            shades: vec![Shade::default(); (blocks.width() * blocks.height()) as usize],
        };
        for y in blocks.rows() {
            let span = board.row_span((y << level).max(board.bounds().top));
            let row = Rect {
                left: span.start,
                right: span.end,
                top: y << level,
                bottom: (y << level) + 1,
            };
            shading.mark_area(row.in_blocks(level), Shade::ON_BOARD);
        }
        let alive = board.sample(blocks, level);
        shading.mark(&alive, Shade::ALIVE);
        if let Some(before) = before {
            let mut changed = before.sample(blocks, level);
            changed ^= &alive;
            shading.mark(&changed, Shade::CHANGED);
        }
        shading
    }

    pub(crate) fn mark_selection(&mut self, area: Rect) {
        self.mark_area(area.in_blocks(self.level), Shade::SELECTED);
    }

    /// Marks the cells of `changes`, which covers the same blocks, as about to change.
    pub(super) fn foretell(&mut self, changes: &Bitmap, coming: Colour, going: Colour) {
        self.mark(changes, Shade::CHANGED);
        // A changed cell that lives is now one that will die, and the other way round.
        self.inks.born = going;
        self.inks.dying = coming;
    }

    pub(crate) fn mark_floating(&mut self, cells: &Cells) {
        self.mark(&cells.sample(self.blocks, self.level), Shade::FLOATING);
    }

    fn mark_area(&mut self, blocks: Rect, flag: Shade) {
        let blocks = blocks.intersection(self.blocks);
        for y in blocks.rows().filter(|_| !blocks.is_empty()) {
            let start = self.index(Point::new(blocks.left, y));
            for shade in &mut self.shades[start..][..blocks.width() as usize] {
                *shade |= flag;
            }
        }
    }

    /// Sets `flag` wherever `bitmap`, which covers the same blocks, has a bit.
    fn mark(&mut self, bitmap: &Bitmap, flag: Shade) {
        let rows = self
            .shades
            .chunks_mut(self.blocks.width().max(1) as usize)
            .zip(bitmap.area().rows());
        for (shades, y) in rows {
            for (shades, &word) in shades
                .chunks_mut(64)
                .zip(bitmap.row(y))
                .filter(|(_, word)| **word != 0)
            {
                let flags = word
                    .to_le_bytes()
                    .map(|byte| (spread(byte) * u64::from(flag.bits())).to_le_bytes());
                for (shade, &flag) in shades.iter_mut().zip(flags.as_flattened()) {
                    *shade |= Shade::from_bits_retain(flag);
                }
            }
        }
    }

    pub(super) fn index(&self, block: Point) -> usize {
        ((block.y - self.blocks.top) * self.blocks.width() + block.x - self.blocks.left) as usize
    }

    /// The shades of one row of blocks, from `blocks.left` on; none beyond the board.
    pub(super) fn row(&self, y: i64) -> &[Shade] {
        if !self.blocks.rows().contains(&y) {
            return &[];
        }
        &self.shades[self.index(Point::new(self.blocks.left, y))..][..self.blocks.width() as usize]
    }

    pub(crate) fn shade(&self, block: Point) -> Shade {
        if self.blocks.contains(block) {
            self.shades[self.index(block)]
        } else {
            Shade::default()
        }
    }

    pub(crate) fn colour(&self, shade: Shade) -> Colour {
        let inks = &self.inks;
        if let Some(glow) = &inks.glow
            && shade.contains(Shade::ON_BOARD)
        {
            let brightness = shade.brightness(glow);
            return if brightness > 0.0 {
                glow.colour(brightness)
            } else {
                inks.dead
            };
        }
        let freshness = shade.freshness();
        let colour = match (shade.contains(Shade::ALIVE), shade.contains(Shade::CHANGED)) {
            (true, false) => inks.live.mix(inks.young, freshness),
            (true, true) => inks.born,
            (false, true) => inks.dying,
            (false, false) if shade.contains(Shade::ON_BOARD) => {
                inks.dead.mix(inks.young, freshness * 0.22)
            }
            (false, false) => return inks.backdrop,
        };
        match shade {
            _ if shade.contains(Shade::FLOATING) => colour.mix(Colour::ACCENT, 0.9),
            _ if shade.contains(Shade::SELECTED) => colour.mix(Colour::ACCENT, 0.18),
            _ => colour,
        }
    }
}

/// Bit n of `byte` as byte n of the result.
fn spread(byte: u8) -> u64 {
    let isolated = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (isolated + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}
