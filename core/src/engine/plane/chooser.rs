//! Chooses between HashLife and sparse tiles, by what a generation has been costing.
//!
//! In chaos, sparse tiles are about four times quicker. Where things repeat, HashLife is slower by the
//! same factor for a period or two, and then a thousand times quicker. So HashLife runs in legs (steps)
//! that double in length, and gets time to warm up when many generations are asked for. The method that
//! is not in use is tried again once the other has spent some multiple of what a try costs.

use super::costs::{CostModel, SparseSize};

const FIRST_LEG: u64 = 16;
/// The longest leg of HashLife's warm-up, in generations. By then most machines have shown all they do.
const LAST_WARM_UP_LEG: u64 = 1024;
/// The most that HashLife may spend on warming up, and a cost too small to matter. All costs here are in
/// nanoseconds.
const HASHLIFE_WARM_UP_NANOS: f64 = 5e8;
const NEGLIGIBLE_NANOS: f64 = 2e5;

/// A small tile in which fewer cells change holds small oscillators and spaceships, not chaos.
const FEWEST_CHAOTIC_CHANGES: u32 = 16;

/// Above this many bytes of nodes, HashLife keeps a short run only if it is the quicker method.
const LARGE_FOREST: usize = 128 << 20;

/// Counts of the occupied squares of 64 x 64 cells, and of their live cells.
pub(super) struct SquareCounts {
    pub squares: usize,
    pub different: usize,
    pub population: u128,
}

impl SquareCounts {
    /// Whether the pattern looks like a soup: no machine is so dense with so little repeated.
    fn is_soup(&self) -> bool {
        self.different > self.squares / 4 * 3 && self.population > 500 * self.squares as u128
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MethodChooser {
    pub costs: CostModel,
    has_looked: bool,
    /// Whether a request has been completed, which makes further requests likely.
    is_open_ended: bool,
    /// The cost of the method in use since it took over, and of its current leg.
    spent: f64,
    spent_on_leg: f64,
    /// The cost of all earlier sparse runs.
    spent_on_sparse_runs: f64,
    /// The value of `spent` at which the other method is considered.
    next_review_nanos: f64,
    leg: u64,
    /// What a generation cost HashLife in the last leg, and in the one before.
    rates: [f64; 2],
    /// What a generation cost in the last sparse run.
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

    /// Records that all the generations asked for are done.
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

    /// About how many small tiles a sparse run would have, if one is worth a try. Here and below, `left`
    /// is the number of generations still to do.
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
            // Assume that HashLife is slower on a soup, without measuring it.
            self.rates[0] = 4.0 * all_awake;
        } else if is_first_look {
            return None;
        }
        let is_promising = self.rates[0] > self.sparse_rate.unwrap_or(all_awake);
        (is_promising || self.spent > 32.0 * self.costs.transfer_cost(small_tiles))
            .then_some(small_tiles)
    }

    fn is_due(&self, left: u64) -> bool {
        let [rate, before] = self.rates;
        let is_first_try = self.spent_on_sparse_runs == 0.0
            && self.leg <= LAST_WARM_UP_LEG
            && self.spent < HASHLIFE_WARM_UP_NANOS;
        let is_warming_up = rate < 0.75 * before;
        if rate.is_infinite() || self.is_far(left) && (is_warming_up || is_first_try) {
            return false;
        }
        let is_losing =
            self.sparse_rate.is_some_and(|sparse| rate > 2.0 * sparse) && rate > 0.9 * before;
        self.spent >= self.next_review_nanos / if is_losing { 4.0 } else { 1.0 }
    }

    /// Whether one more leg of HashLife would be a small part of the generations to come.
    fn is_far(&self, left: u64) -> bool {
        self.is_open_ended || left / 16 >= self.leg
    }

    /// Whether sparse tiles take over from HashLife, after one pass on trial.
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
            self.retry_nanos =
                self.spent.max(two_legs) + self.costs.transfer_cost(size.small_tiles);
            self.spent = 0.0;
            self.next_review_nanos = 0.0;
        }
        is_better
    }

    /// Whether it is time to bring the cells of the sparse tiles into the tree, so that progress shows.
    pub(super) fn is_sparse_leg_over(&self, size: SparseSize) -> bool {
        self.spent_on_leg
            > 100.0 * NEGLIGIBLE_NANOS + 32.0 * self.costs.transfer_cost(size.small_tiles)
    }

    /// Whether HashLife should be tried again. `heat` gives how many cells change in a small tile.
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
