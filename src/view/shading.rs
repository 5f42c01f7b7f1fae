//! What is in view: no bigger than the screen, whatever the board, and free of any engine.

use super::look::Inks;
use super::{Camera, Colour, Look};
use crate::engine::Board;
use crate::model::{Bitmap, Point, Rect};

/// What is known of one cell, as flags; it picks the cell's colour.
pub(super) mod shade {
    pub const OFF_BOARD: u8 = 0;
    pub const ON_BOARD: u8 = 1;
    pub const ALIVE: u8 = 2;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub camera: Camera,
    pub(super) inks: Inks,
    /// The squares of `2^level` cells that `shades` covers, row by row.
    pub(super) blocks: Rect,
    pub(super) shades: Vec<u8>,
}

impl Scene {
    pub(crate) fn new(board: &Board, camera: Camera, look: Look) -> Self {
        let (level, shape) = (camera.level(), board.shape());
        let blocks = camera.visible().in_blocks(level).intersection(shape.bounds().in_blocks(level));
        let shades = vec![shade::OFF_BOARD; (blocks.width() * blocks.height()) as usize];
        let mut scene = Self { camera, inks: look.inks(), blocks, shades };
        for y in blocks.rows() {
            let span = shape.row_span((y << level).max(shape.bounds().top));
            let row = Rect { left: span.start, right: span.end, top: y << level, bottom: (y << level) + 1 };
            scene.mark_area(row.in_blocks(level), shade::ON_BOARD);
        }
        scene.mark(&board.sample(blocks, level), shade::ALIVE);
        scene
    }

    fn mark_area(&mut self, blocks: Rect, flag: u8) {
        let blocks = blocks.intersection(self.blocks);
        for y in blocks.rows().filter(|_| !blocks.is_empty()) {
            let start = self.index(Point::new(blocks.left, y));
            self.shades[start..][..blocks.width() as usize].iter_mut().for_each(|shade| *shade |= flag);
        }
    }

    /// Sets `flag` wherever `bitmap`, which covers the same blocks, has a bit.
    fn mark(&mut self, bitmap: &Bitmap, flag: u8) {
        let rows = self.shades.chunks_mut(self.blocks.width().max(1) as usize).zip(bitmap.area().rows());
        for (shades, y) in rows {
            for (shades, &word) in shades.chunks_mut(64).zip(bitmap.row(y)).filter(|(_, word)| **word != 0) {
                let flags = word.to_le_bytes().map(|byte| (spread(byte) * u64::from(flag)).to_le_bytes());
                shades.iter_mut().zip(flags.as_flattened()).for_each(|(shade, flag)| *shade |= flag);
            }
        }
    }

    fn index(&self, block: Point) -> usize {
        ((block.y - self.blocks.top) * self.blocks.width() + block.x - self.blocks.left) as usize
    }

    /// The shades of one row of blocks, from `blocks.left` on; none beyond the board.
    pub(super) fn row(&self, y: i64) -> &[u8] {
        if !self.blocks.rows().contains(&y) {
            return &[];
        }
        &self.shades[self.index(Point::new(self.blocks.left, y))..][..self.blocks.width() as usize]
    }

    pub(super) fn colour(&self, shade: u8) -> Colour {
        match shade {
            shade::OFF_BOARD => self.inks.backdrop,
            _ if shade & shade::ALIVE != 0 => self.inks.live,
            _ => self.inks.dead,
        }
    }
}

/// Bit n of `byte` as byte n of the result.
fn spread(byte: u8) -> u64 {
    let isolated = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (isolated + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}
