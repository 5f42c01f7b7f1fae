//! The population over time, in a bounded number of points.

use std::ops::RangeInclusive;

/// The most intervals in a curve. A longer run is sampled every second generation, or fourth, and so on.
const MOST_STRIDES: u64 = 2048;

/// A generation and its population.
pub(crate) type Sample = (u64, u128);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Curve {
    /// The samples, sorted by generation.
    points: Vec<Sample>,
    /// The usual distance between two points is two to this power.
    doublings: u32,
}

impl Curve {
    pub(crate) fn points(&self) -> &[Sample] {
        &self.points
    }

    pub(crate) fn points_from(&self, generation: u64) -> &[Sample] {
        &self.points[self.points.partition_point(|&(at, _)| at < generation)..]
    }

    pub(crate) fn stride(&self) -> u64 {
        1 << self.doublings
    }

    /// Whether a point is missing between neighbouring points at `from` and `to`.
    pub(crate) fn is_gap(&self, from: u64, to: u64) -> bool {
        to - from >= 2 * self.stride()
    }

    /// The generations of the first gap from `start` on, beginning at its first missing point.
    pub(crate) fn first_gap(&self, start: u64) -> Option<RangeInclusive<u64>> {
        let mut pairs = self.points_from(start).windows(2);
        let pair = pairs.find(|pair| self.is_gap(pair[0].0, pair[1].0))?;
        Some(pair[0].0 + self.stride()..=pair[1].0 - 1)
    }

    pub(super) fn wants(&self, generation: u64) -> bool {
        self.points
            .last()
            .is_none_or(|&(last, _)| generation >= last + self.stride())
    }

    /// Appends `sample`, replacing a last point that is less than a stride after the one before it.
    pub(super) fn end_with(&mut self, sample: Sample) {
        if let [.., (before, _), (last, _)] = self.points[..]
            && last - before < self.stride()
            && !self.is_gap(before, sample.0)
        {
            self.points.pop();
        }
        self.add(sample);
    }

    pub(super) fn add(&mut self, sample: Sample) {
        if let Err(place) = self.points.binary_search_by_key(&sample.0, |&(at, _)| at) {
            self.points.insert(place, sample);
            self.fit_stride();
        }
    }

    /// Forgets `generation` and all after it.
    pub(super) fn cut_at(&mut self, generation: u64) {
        self.points.retain(|&(at, _)| at < generation);
        self.fit_stride();
    }

    fn fit_stride(&mut self) {
        let length = match self.points[..] {
            [(first, _), .., (last, _)] => last - first,
            _ => 0,
        };
        let before = self.doublings;
        self.doublings = (length / MOST_STRIDES + 1).next_power_of_two().ilog2();
        if self.doublings > before {
            // Keep the last point, so that thinning does not change the curve's length.
            let (stride, last, mut next) = (self.stride(), self.points[0].0 + length, 0);
            self.points.retain(|&(at, _)| {
                let is_kept = at >= next || at == last;
                if is_kept {
                    next = at + stride;
                }
                is_kept
            });
        }
    }
}
