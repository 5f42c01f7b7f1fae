//! What the two ways of stepping the plane cost. Work is counted, not timed, so the same job always
//! goes the same way.

use crate::engine::kernel::{Circuits, Plot};

/// In rough nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    /// One that HashLife works out.
    pub node: f64,
    /// A pass over one plot.
    pub plot: f64,
    /// Bringing a plot into a field, or back into the tree.
    pub transfer: f64,
}

impl Prices {
    pub(super) fn under(circuits: &Circuits) -> Self {
        Self {
            // Where it matters, most nodes are of the lowest level.
            node: if circuits.is_cheap() {
                400.0 + 14.0 * circuits.window_cost()
            } else {
                300.0 + 2.0 * circuits.window_cost()
            },
            plot: 120.0 + 8.0 * circuits.window_cost(),
            transfer: 500.0,
        }
    }

    /// That of a generation in a field, when `left` are asked for.
    pub(super) fn of_field(self, size: FieldSize, left: u64) -> f64 {
        let depth = left.min(Plot::MARGIN as u64);
        self.plot * (size.awake + 1) as f64 / depth as f64
            + self.transfer * size.plots as f64 / left as f64
    }

    /// For starting a field, and ending it.
    pub(super) fn fee(self, plots: usize) -> f64 {
        plots as f64 * (2.0 * self.transfer + self.plot)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FieldSize {
    pub plots: usize,
    pub awake: usize,
}
