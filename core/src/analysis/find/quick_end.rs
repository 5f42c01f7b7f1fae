//! Runs a small pattern in a soup grid until nothing new can happen, even if a gun fires on.
//!
//! That is so once a lap changes nothing but ships, each of which is past all else and heading away. The
//! cells that are the same after the lap then do the same in every later one.

use rustc_hash::FxHashSet;

use crate::analysis::census::{Ash, Cell, Cluster, Effort, OrbitCache, bounds_of};
use crate::analysis::search::SoupStepper;
use crate::analysis::tally::Tally;
use crate::engine::{Overflow, SoupGrid};
use crate::model::{Point, Progress, Rect, Rule};

/// The commonest periods all divide this.
const USUAL_LAP: u64 = 60;
const LONGEST_LAP: u64 = 2000;
const MOST_GENERATIONS: u64 = 12_000;
const MOST_CELLS: usize = 4000;
/// The room that is left around the cells that stay, for the sparks of their other phases.
const CLEARANCE: i64 = 8;
const EFFORT: Effort = Effort {
    longest_period: 16,
    widenings: 0,
    needs_all: false,
};

pub(super) enum QuickEnd {
    Settled(Tally),
    /// Some cells repeat only after more generations than were tried, as a gun with its eater does.
    Repeats,
    Grows,
}

pub(super) struct QuickRun {
    stepper: SoupStepper,
    lap: u64,
}

impl QuickRun {
    /// A runner whose laps are a multiple of `period`. None if it cannot run the rule, or that period.
    pub(super) fn new(rule: Rule, period: u64) -> Option<Self> {
        let lap = num_integer::lcm(USUAL_LAP, period);
        let stepper =
            (lap <= LONGEST_LAP && !rule.alternates()).then(|| SoupStepper::new(rule))??;
        Some(Self { stepper, lap })
    }

    pub(super) fn generation(&self) -> u64 {
        self.stepper.generation()
    }

    /// Runs on to `generation`, which must be a multiple of four, and returns the population.
    fn run_to(&mut self, generation: u64, orbit_cache: &mut OrbitCache) -> Result<usize, Overflow> {
        let mut population = 0;
        while self.generation() < generation {
            population = self.stepper.advance(SoupGrid::STEP, orbit_cache)?;
        }
        Ok(population)
    }

    pub(super) fn cells_at(
        &mut self,
        generation: u64,
        orbit_cache: &mut OrbitCache,
    ) -> Result<Vec<Cell>, Overflow> {
        self.run_to(generation, orbit_cache)?;
        Ok(self.stepper.cells())
    }

    /// Runs `cells`, which are near the origin, for a whole number of laps. Fails if that shows no end.
    pub(super) fn run(
        &mut self,
        cells: &[Cell],
        orbit_cache: &mut OrbitCache,
        progress: &dyn Progress,
    ) -> Result<QuickEnd, Overflow> {
        self.stepper.start_with(cells)?;
        let (mut population, mut gain, mut next_look) = (cells.len(), None, 0);
        let mut before: Option<Vec<Cell>> = None;
        while self.generation() < MOST_GENERATIONS
            && population < MOST_CELLS
            && !progress.is_cancelled()
        {
            let now = self.run_to(self.generation() + self.lap, orbit_cache)?;
            let new_gain = now.checked_sub(std::mem::replace(&mut population, now));
            let is_steady =
                std::mem::replace(&mut gain, new_gain) == new_gain && new_gain.is_some();
            let earlier = before.take();
            if !is_steady || self.generation() < next_look {
                continue;
            }
            let cells = self.stepper.cells();
            let Some(earlier) = earlier else {
                before = Some(cells);
                continue;
            };
            let ash = Ash::of(&cells, self.generation(), orbit_cache, EFFORT, progress)
                .map_err(|_| Overflow)?;
            if ash.is_final() {
                return Ok(QuickEnd::Settled(Tally::of(ash.objects())));
            } else if !ash.rest.is_empty() && self.only_ships_leave(&earlier, &cells, &ash) {
                return Ok(if gain == Some(0) {
                    QuickEnd::Repeats
                } else {
                    QuickEnd::Grows
                });
            }
            next_look = self.generation() + self.generation() / 4;
        }
        Err(Overflow)
    }

    /// Whether `cells`, which `ash` sorts, differ from those a lap `earlier` only in ships that are leaving.
    fn only_ships_leave(&self, earlier: &[Cell], cells: &[Cell], ash: &Ash) -> bool {
        let [earlier, cells] =
            [earlier, cells].map(|cells| FxHashSet::from_iter(cells.iter().copied()));
        let (ships, others): (Vec<&Cluster>, Vec<_>) =
            ash.clusters.iter().partition(|cluster| cluster.moves());
        let staying = others
            .iter()
            .flat_map(|cluster| cluster.cells_at(0))
            .chain(ash.rest.iter().copied());
        let staying = Vec::from_iter(staying);
        let leaving = Vec::from_iter(
            ships
                .iter()
                .filter(|ship| ship.cells_at(0).any(|cell| !earlier.contains(&cell))),
        );
        let flown = FxHashSet::from_iter(
            ships
                .iter()
                .flat_map(|ship| ship.cells_at(-(self.lap as i64))),
        );
        let area = bounds_of(&staying).grown(CLEARANCE);
        let heading_of = |ship: &Cluster| ship.phase_at(ship.period() as i64).1 - ship.origin;
        // A stream on a diagonal cannot be crossed in its own quarter of the plane. Any other can.
        let can_cross = leaving
            .iter()
            .any(|ship| heading_of(ship).x.abs() != heading_of(ship).y.abs())
            && leaving.iter().any(|ship| !ship.keeps_pace_with(leaving[0]));
        !can_cross
            && staying.iter().all(|cell| earlier.contains(cell))
            && earlier
                .iter()
                .all(|cell| cells.contains(cell) || flown.contains(cell))
            && leaving.iter().all(|&&ship| {
                is_past(ship.origin, heading_of(ship), area)
                    && ships
                        .iter()
                        .all(|&other| std::ptr::eq(ship, other) || ship.keeps_clear_of(other, 2))
            })
    }
}

/// Whether `at` is beyond `area` on each axis along which `heading` moves.
fn is_past(at: Point, heading: Point, area: Rect) -> bool {
    let is_beyond = |at: i64, heading: i64, low: i64, high: i64| {
        heading == 0 || if heading > 0 { at > high } else { at < low }
    };
    is_beyond(at.x, heading.x, area.left, area.right)
        && is_beyond(at.y, heading.y, area.top, area.bottom)
}
