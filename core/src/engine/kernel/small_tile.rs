//! Small tiles: the squares of 48 x 48 cells in which a two-state board sleeps and wakes.
//!
//! A pass moves a small tile on by up to eight generations, using a margin of eight cells. If neither
//! the small tile nor its margin changed in one pass, it will not change in the next. So whatever has a
//! period of 1, 2, 4 or 8 costs nothing.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;

use super::circuits::Circuits;
use super::square::SquareSweep;
use crate::model::{Point, Rect, bits_of};

const SIDE: usize = 48;
const MARGIN: usize = 8;

/// The cells of a small tile: a row in each number, with room for the margin on both sides.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(in crate::engine) struct SmallTile(pub [u64; SIDE]);

/// A small tile with its margin.
#[derive(Clone)]
#[repr(align(64))]
pub(in crate::engine) struct Window(pub [u64; 64]);

/// Which of nine small tiles, in reading order, see a change in the middle one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Change(u16);

impl SmallTile {
    pub(in crate::engine) const SIDE: i64 = SIDE as i64;
    /// The width of the margin in cells, which is also the most generations in a pass.
    pub(in crate::engine) const MARGIN: i64 = MARGIN as i64;
    pub(in crate::engine) const EMPTY: Self = Self([0; SIDE]);
    pub(in crate::engine) const COLUMNS: u64 = ((1 << SIDE) - 1) << MARGIN;

    /// Whether `count` small tiles are enough to repay waking other threads.
    pub(in crate::engine) fn are_worth_threads(count: usize) -> bool {
        count >= 512 && rayon::current_num_threads() > 1
    }

    /// The cells of the small tile at `place`.
    pub(in crate::engine) fn area(place: Point) -> Rect {
        let corner = Point::new(place.x * Self::SIDE, place.y * Self::SIDE);
        Rect::at(corner, Self::SIDE, Self::SIDE)
    }

    /// The places of the small tiles that `cells` touch.
    pub(in crate::engine) fn places_of(cells: Rect) -> Rect {
        let place =
            |cell: Point| Point::new(cell.x.div_euclid(Self::SIDE), cell.y.div_euclid(Self::SIDE));
        Rect::between(place(cells.corner()), place(cells.last()))
    }
}

impl Window {
    #[inline(always)]
    fn around(small_tiles: [&SmallTile; 9]) -> Self {
        let mut window = Self([0; 64]);
        let mut fill = |first: usize, [west, own, east]: [&SmallTile; 3], rows: Range<usize>| {
            for (to, row) in window.0[first..].iter_mut().zip(rows) {
                *to = west.0[row] >> SIDE | own.0[row] | east.0[row] << SIDE;
            }
        };
        let [nw, n, ne, w, own, e, sw, s, se] = small_tiles;
        fill(0, [nw, n, ne], SIDE - MARGIN..SIDE);
        fill(MARGIN, [w, own, e], 0..SIDE);
        fill(MARGIN + SIDE, [sw, s, se], 0..MARGIN);
        window
    }

    #[inline(always)]
    pub(in crate::engine) fn small_tile(&self) -> SmallTile {
        let mut small_tile = SmallTile::EMPTY;
        for (to, row) in small_tile.0.iter_mut().zip(&self.0[MARGIN..]) {
            *to = row & SmallTile::COLUMNS;
        }
        small_tile
    }

    #[inline(always)]
    pub(in crate::engine) fn keep_within(&mut self, room: &Self) {
        for (row, room) in self.0.iter_mut().zip(room.0) {
            *row &= room;
        }
    }
}

impl Change {
    #[inline(always)]
    pub(in crate::engine) fn between(old: &SmallTile, new: &SmallTile) -> Self {
        let changed = |rows: Range<usize>| {
            let columns = rows.fold(0, |all, row| all | old.0[row] ^ new.0[row]);
            let (west, east) = (columns << SIDE, columns >> SIDE);
            u16::from(west != 0) | u16::from(columns != 0) << 1 | u16::from(east != 0) << 2
        };
        Self(changed(0..MARGIN) | changed(0..SIDE) << 3 | changed(SIDE - MARGIN..SIDE) << 6)
    }

    /// The numbers, from 0 to 8, of the small tiles that see the change.
    pub(in crate::engine) fn sides(self) -> impl Iterator<Item = usize> {
        bits_of(self.0.into())
    }

    /// The step from the middle small tile to the one numbered `side`.
    pub(in crate::engine) fn step_to(side: usize) -> Point {
        Point::new(side as i64 % 3 - 1, side as i64 / 3 - 1)
    }
}

impl Circuits {
    /// Rough nanoseconds for one generation of a window, on a 2 GHz core with AVX-512.
    pub(in crate::engine) fn window_cost(&self) -> f64 {
        22.0 * self.effort()
    }

    /// Moves the small tile in `window` on from `generation`. Nothing lives where `room` has no bit.
    #[inline(always)]
    pub(in crate::engine) fn advance_window(
        &self,
        window: &mut Window,
        generation: u64,
        depth: u64,
        room: Option<&Window>,
    ) {
        if !self.alternates && room.is_none() {
            return self.run(
                generation,
                SquareSweep {
                    rows: &mut window.0,
                    generations: depth,
                },
            );
        }
        for generation in generation..generation + depth {
            self.run(
                generation,
                SquareSweep {
                    rows: &mut window.0,
                    generations: 1,
                },
            );
            if let Some(room) = room {
                window.keep_within(room);
            }
        }
    }

    /// Writes the middle of nine small tiles, `depth` generations on, into `next`.
    pub(in crate::engine) fn advance_small_tile(
        &self,
        small_tiles: [&SmallTile; 9],
        generation: u64,
        depth: u64,
        next: &mut SmallTile,
    ) -> Change {
        dispatch!(self.level, _ => {
            let mut window = Window::around(small_tiles);
            self.advance_window(&mut window, generation, depth, None);
            *next = window.small_tile();
            Change::between(small_tiles[4], next)
        })
    }
}
