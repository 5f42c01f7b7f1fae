//! Chooses between HashLife and a sparse grid, by what a generation has been costing.
//!
//! In chaos a sparse grid is about four times quicker. Where things repeat, HashLife is too slow by the
//! same factor for a period or two, and then a thousand times quicker. So it goes in legs that
//! double, and is given time to warm up when the way is long. The method that is not in use is tried
//! again once the other has spent some multiple of what that takes.

use super::costs::{CostModel, SparseSize};

const FIRST_LEG: u64 = 16;
/// Most machines have shown all that they do by the end of this leg.
const LAST_WARM_UP_LEG: u64 = 1024;
/// In nanoseconds, like all costs: the most that is spent on trust, and what is not worth a thought.
const HASHLIFE_WARM_UP_NANOS: f64 = 5e8;
const NEGLIGIBLE_NANOS: f64 = 2e5;

/// With fewer cells changing in a small tile, it holds small oscillators and spaceships, not chaos.
const FEWEST_CHAOTIC_CHANGES: u32 = 16;

/// With so many bytes of nodes, HashLife has to be the quicker to deserve more on a short way.
const LARGE_FOREST: usize = 128 << 20;

/// Of the squares of 64 x 64 cells that have any.
pub(super) struct SquareCounts {
    pub squares: usize,
    pub different: usize,
    pub population: u128,
}

impl SquareCounts {
    /// No machine is so dense with nothing repeated.
    fn is_soup(&self) -> bool {
        self.different > self.squares / 4 * 3 && self.population > 500 * self.squares as u128
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MethodChooser {
    pub costs: CostModel,
    has_looked: bool,
    /// Whoever has asked twice is likely to ask again.
    is_open_ended: bool,
    /// By the method in use, since it took over.
    spent: f64,
    spent_on_leg: f64,
    /// By all sparse grids before.
    spent_on_sparse_runs: f64,
    /// When that much is spent, the other method is considered.
    next_review_nanos: f64,
    leg: u64,
    /// What a generation cost HashLife in the last leg, and in the one before.
    rates: [f64; 2],
    /// The same for the last sparse grid.
    sparse_rate: Option<f64>,
    /// What another try of HashLife is likely to cost.
    retry_nanos: f64,
}

impl MethodChooser {
    pub(super) fn new(costs: CostModel) -> Self {
        Self {
            costs,
            has_looked: false,
            is_open_ended: false,
            spent: 0.0,
            spent_on_leg: 0.0,
            spent_on_sparse_runs: 0.0,
            next_review_nanos: NEGLIGIBLE_NANOS,
            leg: FIRST_LEG,
            rates: [f64::INFINITY; 2],
            sparse_rate: None,
            retry_nanos: 0.0,
        }
    }

    /// The most generations for HashLife's next step.
    pub(super) fn leg(&self) -> u64 {
        self.leg
    }

    /// All that was asked for is done.
    pub(super) fn end_request(&mut self) {
        self.is_open_ended = true;
    }

    pub(super) fn count_nodes(&mut self, nodes: u64) {
        self.count(self.costs.node * nodes as f64);
    }

    pub(super) fn count_pass(&mut self, awake: usize) {
        self.count(self.costs.small_tile * (awake + 1) as f64);
    }

    fn count(&mut self, cost: f64) {
        self.spent += cost;
        self.spent_on_leg += cost;
    }

    pub(super) fn end_hashlife_leg(&mut self, generations: u64) {
        self.rates = [self.spent_on_leg / generations as f64, self.rates[0]];
        self.spent_on_leg = 0.0;
        if generations == self.leg {
            self.leg = self.leg.saturating_mul(2);
        }
    }

    pub(super) fn end_sparse_leg(&mut self, size: SparseSize) {
        self.spent += self.costs.transfer * size.small_tiles as f64;
        self.spent_on_leg = 0.0;
    }

    /// About how many small tiles a sparse grid would have, if one is worth a try. Here and below, `left`
    /// generations are asked for.
    pub(super) fn small_tiles_for_trial(
        &mut self,
        left: u64,
        counts: impl FnOnce() -> SquareCounts,
    ) -> Option<usize> {
        let is_first_look = !std::mem::replace(&mut self.has_looked, true);
        if !is_first_look && !self.is_due(left) {
            return None;
        }
        self.next_review_nanos = (2.0 * self.spent).max(NEGLIGIBLE_NANOS);
        let counts = counts();
        let small_tiles = counts.squares.saturating_mul(7) / 4;
        let all_awake = self.costs.of_sparse(
            SparseSize {
                small_tiles,
                awake: small_tiles,
            },
            left,
        );
        if is_first_look && counts.is_soup() {
            // There is no need to see HashLife lose.
            self.rates[0] = 4.0 * all_awake;
        } else if is_first_look {
            return None;
        }
        let is_promising = self.rates[0] > self.sparse_rate.unwrap_or(all_awake);
        (is_promising || self.spent > 32.0 * self.costs.fee(small_tiles)).then_some(small_tiles)
    }

    fn is_due(&self, left: u64) -> bool {
        let [rate, before] = self.rates;
        let is_trusted = self.spent_on_sparse_runs == 0.0
            && self.leg <= LAST_WARM_UP_LEG
            && self.spent < HASHLIFE_WARM_UP_NANOS;
        let is_warming_up = rate < 0.75 * before;
        if rate.is_infinite() || self.is_far(left) && (is_trusted || is_warming_up) {
            return false;
        }
        let is_losing =
            self.sparse_rate.is_some_and(|sparse| rate > 2.0 * sparse) && rate > 0.9 * before;
        self.spent >= self.next_review_nanos / if is_losing { 4.0 } else { 1.0 }
    }

    /// Whether one more leg of HashLife would be a small part of the way.
    fn is_far(&self, left: u64) -> bool {
        self.is_open_ended || left / 16 >= self.leg
    }

    /// Whether a sparse grid takes over, after one pass on trial.
    pub(super) fn adopts_sparse(
        &mut self,
        size: SparseSize,
        left: u64,
        forest_bytes: usize,
    ) -> bool {
        let rate = self.costs.of_sparse(size, left);
        self.sparse_rate = Some(rate);
        self.spent_on_leg = 0.0;
        let margin = if forest_bytes > LARGE_FOREST && !self.is_far(left) {
            1.0
        } else if left / 2 >= self.leg {
            2.5
        } else {
            1.25
        };
        let is_better = margin * rate < self.rates[0];
        if is_better {
            let two_legs = (3 * FIRST_LEG) as f64 * self.rates[0];
            self.retry_nanos = self.spent.max(two_legs) + self.costs.fee(size.small_tiles);
            self.spent = 0.0;
            self.next_review_nanos = 0.0;
        }
        is_better
    }

    /// Whether it is time to bring a sparse grid's cells into the tree, so that its progress shows.
    pub(super) fn is_sparse_leg_over(&self, size: SparseSize) -> bool {
        self.spent_on_leg > 100.0 * NEGLIGIBLE_NANOS + 32.0 * self.costs.fee(size.small_tiles)
    }

    /// Whether HashLife should have another go. `heat` is how many cells change in a small tile.
    pub(super) fn would_leave_sparse(
        &mut self,
        size: SparseSize,
        left: u64,
        heat: impl FnOnce() -> u32,
    ) -> bool {
        let to_come = self.costs.of_sparse(size, left) * left as f64;
        let is_long = to_come > 8.0 * (self.spent_on_sparse_runs + self.spent);
        let multiple = if is_long {
            4.0
        } else if self.is_open_ended {
            8.0
        } else {
            16.0
        };
        let is_due = |multiple: f64| {
            self.spent > (multiple * self.retry_nanos).max(self.spent_on_sparse_runs / 4.0)
        };
        if is_due(multiple) {
            return true;
        } else if !is_due(2.0)
            || self.spent < self.next_review_nanos
            || to_come < 2.0 * self.retry_nanos
        {
            return false;
        }
        self.next_review_nanos = self.spent + self.retry_nanos / 4.0;
        if heat() < FEWEST_CHAOTIC_CHANGES {
            self.retry_nanos = 0.0;
        }
        self.retry_nanos == 0.0
    }

    pub(super) fn leave_sparse(&mut self, size: SparseSize, left: u64) {
        *self = Self {
            has_looked: true,
            is_open_ended: self.is_open_ended,
            spent_on_sparse_runs: self.spent_on_sparse_runs + self.spent,
            next_review_nanos: self.spent / 4.0,
            sparse_rate: Some(self.costs.of_sparse(size, left)),
            ..Self::new(self.costs)
        };
    }
}
