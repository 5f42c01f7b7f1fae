//! A soup grid: runs very many small patterns, one after another, at next to no cost for starting one.
//!
//! It sleeps and wakes as small tiles do. But a soup is busy in spots that are far smaller than a small tile, so
//! its squares are a quarter of the size, and they lie in one array, which needs no links.

mod places;
mod squares;
#[cfg(test)]
mod tests;

use bytemuck::{Zeroable, cast_slice_mut};
use fearless_simd::dispatch;

use self::places::Place;
pub(crate) use self::squares::Overflow;
use self::squares::{MARGIN, Square, Squares, Window};
use super::ready::Kernel;
use super::square::SquareSweep;
use crate::model::{Point, Rule};

pub(crate) struct SoupGrid {
    kernel: Kernel,
    squares: Squares,
    /// The squares of a pass, and their cells with their margins.
    places: Vec<Place>,
    windows: Vec<Window>,
    generation: u64,
    /// The length of the passes through which the others sleep.
    depth: Option<u64>,
}

impl SoupGrid {
    /// The most generations in a step.
    pub(crate) const STEP: u64 = MARGIN as u64;

    /// None unless `rule` has two states, and looks at the nearest cells only.
    pub(crate) fn new(rule: Rule) -> Option<Self> {
        let kernel = Kernel::new(rule);
        kernel.two_state_circuits()?;
        Some(Self {
            kernel,
            squares: Squares::new(),
            places: Vec::new(),
            windows: Vec::new(),
            generation: 0,
            depth: None,
        })
    }

    pub(crate) fn start_with(
        &mut self,
        cells: impl Iterator<Item = Point>,
    ) -> Result<(), Overflow> {
        self.squares.clear();
        self.generation = 0;
        self.depth = None;
        for cell in cells {
            self.squares.flip(cell)?;
        }
        Ok(())
    }

    /// Kills those that live, and brings the others to life.
    pub(crate) fn flip(&mut self, cells: impl Iterator<Item = Point>) -> Result<(), Overflow> {
        for cell in cells {
            let place = self.squares.flip(cell)?;
            self.squares.awake.add_around(place, [0b111; 3]);
        }
        Ok(())
    }

    /// Moves on by up to a step. Returns the population afterwards.
    pub(crate) fn advance(&mut self, generations: u64) -> Result<usize, Overflow> {
        let circuits = self.kernel.two_state_circuits().ok_or(Overflow)?;
        let (squares, places, level) = (&mut self.squares, &mut self.places, circuits.level);
        if self.depth != Some(generations) {
            dispatch!(level, simd => squares.wake_all(simd));
        }
        self.depth = circuits.repeats_after(generations).then_some(generations);
        squares.take_awake(places)?;
        self.windows
            .resize(self.windows.len().max(places.len()), Window::zeroed());
        let windows = &mut self.windows[..places.len()];
        dispatch!(level, simd => squares.fill(simd, places, windows));
        let (rounds, generations) = if circuits.alternates {
            (generations, 1)
        } else {
            (1, generations)
        };
        for _ in 0..rounds {
            let rows = cast_slice_mut::<_, [u32; 32]>(windows);
            circuits.run(self.generation, SquareSweep { rows, generations });
            self.generation += generations;
        }
        dispatch!(level, simd => squares.take_back(simd, places, windows));
        Ok(squares.population)
    }

    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether it will be the same after every step.
    pub(crate) fn is_asleep(&self) -> bool {
        self.squares.awake.iter().next().is_none()
    }

    /// Each square that has cells.
    pub(crate) fn occupied(&mut self) -> impl Iterator<Item = Square<'_>> {
        self.squares.occupied()
    }

    /// In reading order, and all in state 1.
    pub(crate) fn cells(&self) -> Vec<(Point, u8)> {
        self.squares.cells()
    }
}
