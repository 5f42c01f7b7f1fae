//! Chooses between HashLife and a field, by what a generation has been costing.
//!
//! In chaos a field is about four times quicker. Where things repeat, HashLife is too slow by the
//! same factor for a period or two, and then a thousand times quicker. So it goes in legs that
//! double, and is given time to warm up when the way is long. The method that is not in use is tried
//! again once the other has spent some multiple of what that takes.

use super::prices::{FieldSize, Prices};

const FIRST_LEG: u64 = 16;
/// Most machines have shown all that they do by the end of this leg.
const LAST_LEG_ON_TRUST: u64 = 1024;
/// In nanoseconds, like all costs: the most that is spent on trust, and what is not worth a thought.
const TRUST: f64 = 5e8;
const TRIFLE: f64 = 2e5;

/// With fewer cells changing in a plot, it holds small oscillators and spaceships, not chaos.
const SMALL_THINGS: u32 = 16;

/// With so many bytes of nodes, HashLife has to be the quicker to deserve more on a short way.
const LARGE_FOREST: usize = 128 << 20;

/// Of the squares of 64 x 64 cells that have any.
pub(super) struct Survey {
    pub squares: usize,
    pub different: usize,
    pub population: u128,
}

impl Survey {
    /// No machine is so dense with nothing repeated.
    fn is_soup(&self) -> bool {
        self.different > self.squares / 4 * 3 && self.population > 500 * self.squares as u128
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chooser {
    pub prices: Prices,
    has_looked: bool,
    /// Whoever has asked twice is likely to ask again.
    is_open_ended: bool,
    /// By the method in use, since it took over.
    spent: f64,
    spent_on_leg: f64,
    /// By all fields before.
    spent_on_fields: f64,
    /// When that much is spent, the other method is considered.
    patience: f64,
    leg: u64,
    /// What a generation cost HashLife in the last leg, and in the one before.
    rates: [f64; 2],
    /// The same for the last field.
    field_rate: Option<f64>,
    /// What another try of HashLife is likely to cost.
    stake: f64,
}

impl Chooser {
    pub(super) fn new(prices: Prices) -> Self {
        Self {
            prices,
            has_looked: false,
            is_open_ended: false,
            spent: 0.0,
            spent_on_leg: 0.0,
            spent_on_fields: 0.0,
            patience: TRIFLE,
            leg: FIRST_LEG,
            rates: [f64::INFINITY; 2],
            field_rate: None,
            stake: 0.0,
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
        self.count(self.prices.node * nodes as f64);
    }

    pub(super) fn count_pass(&mut self, awake: usize) {
        self.count(self.prices.plot * (awake + 1) as f64);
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

    pub(super) fn end_field_leg(&mut self, size: FieldSize) {
        self.spent += self.prices.transfer * size.plots as f64;
        self.spent_on_leg = 0.0;
    }

    /// About how many plots a field would have, if one is worth a try. Here and below, `left`
    /// generations are asked for.
    pub(super) fn plots_for_trial(
        &mut self,
        left: u64,
        survey: impl FnOnce() -> Survey,
    ) -> Option<usize> {
        let is_first_look = !std::mem::replace(&mut self.has_looked, true);
        if !is_first_look && !self.is_due(left) {
            return None;
        }
        self.patience = (2.0 * self.spent).max(TRIFLE);
        let survey = survey();
        let plots = survey.squares.saturating_mul(7) / 4;
        let all_awake = self.prices.of_field(
            FieldSize {
                plots,
                awake: plots,
            },
            left,
        );
        if is_first_look && survey.is_soup() {
            // There is no need to see HashLife lose.
            self.rates[0] = 4.0 * all_awake;
        } else if is_first_look {
            return None;
        }
        let is_promising = self.rates[0] > self.field_rate.unwrap_or(all_awake);
        (is_promising || self.spent > 32.0 * self.prices.fee(plots)).then_some(plots)
    }

    fn is_due(&self, left: u64) -> bool {
        let [rate, before] = self.rates;
        let is_trusted =
            self.spent_on_fields == 0.0 && self.leg <= LAST_LEG_ON_TRUST && self.spent < TRUST;
        let is_warming_up = rate < 0.75 * before;
        if rate.is_infinite() || self.is_far(left) && (is_trusted || is_warming_up) {
            return false;
        }
        let is_losing =
            self.field_rate.is_some_and(|field| rate > 2.0 * field) && rate > 0.9 * before;
        self.spent >= self.patience / if is_losing { 4.0 } else { 1.0 }
    }

    /// Whether one more leg of HashLife would be a small part of the way.
    fn is_far(&self, left: u64) -> bool {
        self.is_open_ended || left / 16 >= self.leg
    }

    /// Whether a field takes over, after one pass on trial.
    pub(super) fn adopts_field(&mut self, size: FieldSize, left: u64, forest_bytes: usize) -> bool {
        let rate = self.prices.of_field(size, left);
        self.field_rate = Some(rate);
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
            self.stake = self.spent.max(two_legs) + self.prices.fee(size.plots);
            self.spent = 0.0;
            self.patience = 0.0;
        }
        is_better
    }

    /// Whether it is time to bring a field's cells into the tree, so that its progress shows.
    pub(super) fn is_field_leg_over(&self, size: FieldSize) -> bool {
        self.spent_on_leg > 100.0 * TRIFLE + 32.0 * self.prices.fee(size.plots)
    }

    /// Whether HashLife should have another go. `heat` is how many cells change in a plot.
    pub(super) fn would_leave_field(
        &mut self,
        size: FieldSize,
        left: u64,
        heat: impl FnOnce() -> u32,
    ) -> bool {
        let to_come = self.prices.of_field(size, left) * left as f64;
        let is_long = to_come > 8.0 * (self.spent_on_fields + self.spent);
        let multiple = if is_long {
            4.0
        } else if self.is_open_ended {
            8.0
        } else {
            16.0
        };
        let is_due =
            |multiple: f64| self.spent > (multiple * self.stake).max(self.spent_on_fields / 4.0);
        if is_due(multiple) {
            return true;
        } else if !is_due(2.0) || self.spent < self.patience || to_come < 2.0 * self.stake {
            return false;
        }
        self.patience = self.spent + self.stake / 4.0;
        if heat() < SMALL_THINGS {
            self.stake = 0.0;
        }
        self.stake == 0.0
    }

    pub(super) fn leave_field(&mut self, size: FieldSize, left: u64) {
        *self = Self {
            has_looked: true,
            is_open_ended: self.is_open_ended,
            spent_on_fields: self.spent_on_fields + self.spent,
            patience: self.spent / 4.0,
            field_rate: Some(self.prices.of_field(size, left)),
            ..Self::new(self.prices)
        };
    }
}
