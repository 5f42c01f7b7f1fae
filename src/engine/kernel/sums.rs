//! Counts the live cells within a long range, at a cost that does not grow with its area.
//!
//! The cells are added up along their rows, and then down the columns or diagonals. A total is then
//! a few of those running sums, added and taken away: four for a square, whatever its size. Any
//! shape has such a form; where its outline is not straight, it takes some sums for each row.

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, u32x8, u32x16};

use super::patch::{aligned, span_of};
use crate::model::{Point, Ranged, Rect};

/// The slopes that are tried for summing downwards, in columns for each row.
const PLANS: [&[i64]; 5] = [&[], &[0], &[0, 0], &[0, 1], &[1, -1]];

/// For each byte, the number of its bits up to each place.
static BITS_UP_TO: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut case = 0;
    while case < 8 * 256 {
        table[case / 8][case % 8] = (((case / 8) as u8) << (7 - case % 8)).count_ones();
        case += 1;
    }
    table
};

#[derive(Debug)]
pub(super) struct Sums {
    level: Level,
    range: i64,
    slopes: &'static [i64],
    /// The steps to the sums that are added, and to those that are taken away.
    terms: [Vec<Point>; 2],
    /// For birth and for survival: the first total that leads to life, and how many more do.
    spans: [Vec<(u32, u32)>; 2],
}

/// A number for each step within some range.
#[derive(Clone)]
struct Weights {
    area: Rect,
    values: Vec<i64>,
}

impl Weights {
    fn index(&self, step: Point) -> usize {
        ((step.y - self.area.top) * self.area.width() + step.x - self.area.left) as usize
    }

    /// The weights that give the same total from sums along `direction`.
    fn differenced(mut self, direction: Point) -> Self {
        let offset = (direction.y * self.area.width() + direction.x) as usize;
        for index in 0..self.values.len() - offset {
            self.values[index] -= self.values[index + offset];
        }
        self
    }

    fn cost(&self) -> i64 {
        self.values.iter().map(|value| value.abs()).sum()
    }
}

impl Sums {
    /// How far beyond its range a cell's terms may lie.
    pub(super) const MARGIN: i64 = 4;

    pub(super) fn of(level: Level, ranged: &Ranged) -> Self {
        Self::new(level, ranged.range, ranged.weights(), &ranged.totals)
    }

    /// Finds the cells that have any cell among their neighbours.
    pub(super) fn any_neighbour(level: Level, ranged: &Ranged) -> Self {
        let some = || vec![1..=i32::MAX.into()];
        let weights = ranged.weights().map(|(step, _)| (step, 1));
        Self::new(level, ranged.range, weights, &[some(), some()])
    }

    fn new(
        level: Level,
        range: i64,
        steps: impl Iterator<Item = (Point, i64)>,
        totals: &[Vec<RangeInclusive<i64>>; 2],
    ) -> Self {
        let area = Rect::at(Point::default(), 1, 1).grown(range + Self::MARGIN);
        let mut weights = Weights {
            area,
            values: vec![0; (area.width() * area.height()) as usize],
        };
        for (step, weight) in steps {
            let index = weights.index(step);
            weights.values[index] = weight;
        }
        let along_rows = weights.differenced(Point::new(1, 0));
        let weights_for = |slopes: &[i64]| {
            let down = |weights: Weights, &slope| weights.differenced(Point::new(slope, 1));
            slopes.iter().fold(along_rows.clone(), down)
        };
        let cost = |slopes: &&[i64]| weights_for(slopes).cost() + 3 * slopes.len() as i64;
        let slopes = PLANS.into_iter().min_by_key(cost).unwrap_or_default();
        let mut terms = [Vec::new(), Vec::new()];
        for (step, value) in area.cells().zip(weights_for(slopes).values) {
            terms[usize::from(value < 0)]
                .extend(std::iter::repeat_n(step, value.unsigned_abs() as usize));
        }
        let span = |totals: &RangeInclusive<i64>| {
            (
                *totals.start() as u32,
                (totals.end() - totals.start()) as u32,
            )
        };
        Self {
            level,
            range,
            slopes,
            terms,
            spans: totals
                .each_ref()
                .map(|totals| totals.iter().map(span).collect()),
        }
    }

    /// Which cells of `area` live next. `live` has rows of `row_lanes`, with room around `area`.
    pub(super) fn next(&self, live: &[u32], row_lanes: usize, area: Rect) -> Vec<u32> {
        let mut next = vec![0; live.len()];
        for band in self.bands(live, row_lanes, area) {
            dispatch!(self.level, simd => self.sweep(simd, live, row_lanes, band, &mut next));
        }
        next
    }

    /// The parts of `area` in which anything can live next.
    fn bands(&self, live: &[u32], row_lanes: usize, area: Rect) -> Vec<Rect> {
        if self.spans[0].first().is_some_and(|&(first, _)| first == 0) {
            return vec![area];
        }
        let rows = live.chunks(row_lanes).zip(0..);
        let reached =
            rows.filter_map(|(row, y)| Some(span_of(row, y)?.grown(self.range).intersection(area)));
        let mut bands: Vec<Rect> = reached.filter(|reached| !reached.is_empty()).collect();
        // A band starts a range above its first row, so a short gap is better run through.
        bands.dedup_by(|next, band| {
            let is_near = next.top <= band.bottom + self.range;
            if is_near {
                *band = band.union(*next);
            }
            is_near
        });
        bands
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        live: &[u32],
        row_lanes: usize,
        band: Rect,
        next: &mut [u32],
    ) {
        let lanes_of = |left: i64, right: i64| {
            left.max(0) as usize / 32..(right as usize).div_ceil(32).min(row_lanes)
        };
        let reach = self.range + Self::MARGIN;
        let wanted = lanes_of(band.left, band.right);
        let summed = lanes_of(
            32 * wanted.start as i64 - reach,
            32 * wanted.end as i64 + reach,
        );
        let width = 32 * summed.len();
        // The last rows of sums, in a ring; those above the first are zeros.
        let kept = ((2 * self.range + Self::MARGIN) as usize).next_power_of_two();
        let mut ring = Vec::new();
        let ring = aligned(&mut ring, kept * width);
        let start_of = |y: i64| (y as usize & (kept - 1)) * width;
        // For each slope the row before, which slides along so that a column stays in its place.
        let height = (band.height() + 2 * self.range) as usize;
        let mut running = vec![vec![0_u32; width + height]; self.slopes.len()];
        let mut places = self.terms.each_ref().map(|terms| vec![0; terms.len()]);

        for (done, y) in (band.top - self.range..band.bottom + self.range).enumerate() {
            let sums = &mut ring[start_of(y)..][..width];
            sum_along(simd, &live[y as usize * row_lanes..][summed.clone()], sums);
            for (running, slope) in running.iter_mut().zip(self.slopes) {
                let first = match slope {
                    0 => 0,
                    1 => height - done,
                    _ => done,
                };
                let running = running[first..].as_chunks_mut::<16>().0;
                for (running, sums) in running.iter_mut().zip(sums.as_chunks_mut::<16>().0) {
                    let total = u32x16::from_slice(simd, running) + u32x16::from_slice(simd, sums);
                    total.store_slice(running);
                    total.store_slice(sums);
                }
            }
            let y = y - self.range;
            if y < band.top {
                continue;
            }
            let left = 32 * (wanted.start - summed.start) as i64;
            for (places, terms) in places.iter_mut().zip(&self.terms) {
                for (place, step) in places.iter_mut().zip(terms) {
                    *place = start_of(y + step.y) + (left + step.x) as usize;
                }
            }
            let row = y as usize * row_lanes;
            let lanes = next[row..][wanted.clone()]
                .iter_mut()
                .zip(&live[row..][wanted.clone()]);
            for (column, (next, &live)) in (0..).step_by(32).zip(lanes) {
                let totals = totals_at(simd, &ring[column..], &places);
                *next =
                    within(totals, &self.spans[0]) & !live | within(totals, &self.spans[1]) & live;
            }
        }
    }
}

/// For each cell of `lanes`, the number of bits up to it.
#[inline(always)]
fn sum_along<S: Simd>(simd: S, lanes: &[u32], sums: &mut [u32]) {
    let mut before = u32x8::splat(simd, 0);
    for (lane, sums) in lanes.iter().zip(sums.as_chunks_mut::<32>().0) {
        for (byte, sums) in lane
            .to_le_bytes()
            .into_iter()
            .zip(sums.as_chunks_mut::<8>().0)
        {
            let own = &BITS_UP_TO[usize::from(byte)];
            (before + u32x8::from_slice(simd, own)).store_slice(sums);
            before += u32x8::splat(simd, own[7]);
        }
    }
}

#[inline(always)]
fn totals_at<S: Simd>(simd: S, ring: &[u32], [added, taken]: &[Vec<usize>; 2]) -> [u32x16<S>; 2] {
    let [mut left, mut right] = [u32x16::splat(simd, 0); 2];
    for &place in added {
        let sums = &ring[place..place + 32];
        left += u32x16::from_slice(simd, &sums[..16]);
        right += u32x16::from_slice(simd, &sums[16..]);
    }
    for &place in taken {
        let sums = &ring[place..place + 32];
        left -= u32x16::from_slice(simd, &sums[..16]);
        right -= u32x16::from_slice(simd, &sums[16..]);
    }
    [left, right]
}

/// A bit for each total that is in one of `spans`.
#[inline(always)]
fn within<S: Simd>([left, right]: [u32x16<S>; 2], spans: &[(u32, u32)]) -> u32 {
    let mut bits = 0;
    for &(first, more) in spans {
        bits |= (left - first).simd_le(more).to_bitmask()
            | (right - first).simd_le(more).to_bitmask() << 16;
    }
    bits as u32
}
