//! Tells apart the guns that a census has proved to be one machine.

use rustc_hash::FxHashSet;

use super::ash::Ash;
use super::cell::{Cell, bounds_of, connected_groups, sorted};
use super::machine::{EFFORT, Machine};
use super::orbit_cache::OrbitCache;
use crate::engine::{Board, BoardError};
use crate::model::{Progress, Rect};

/// A machine with more parts than this counts as one gun.
const MOST_PARTS: usize = 400;

impl Machine {
    /// For each separate gun on `board`, its cells that do not repeat by themselves. A puffer or a rake
    /// counts as one. `board` must be on the plane, and past the generation at which the machine was seen.
    pub(in crate::analysis) fn cores_on(
        &self,
        board: &Board,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<Cell>>, BoardError> {
        let cells = Vec::from_iter(board.cells().states());
        let ash = Ash::of(
            &cells,
            board.generation(),
            &mut OrbitCache::new(board),
            EFFORT,
            progress,
        )?;
        let (rest, reach) = (sorted(ash.rest), 2 * board.rule().range());
        let mut parts = connected_groups(&rest, reach);
        let busy = parts.len();
        let around = bounds_of(&rest).grown(16 * reach);
        let objects = ash
            .clusters
            .iter()
            .map(|cluster| Vec::from_iter(cluster.cells_at(0)));
        parts.extend(objects.filter(|cells| around.contains(cells[0].0)));
        if !self.is_gun() || parts.len() > MOST_PARTS {
            return Ok(vec![rest]);
        }
        // Each busy part takes in the nearest others, until they come back together after a period.
        let mut is_taken = vec![false; parts.len()];
        let mut cores = Vec::new();
        while let Some(first) = (0..busy).find(|&part| !is_taken[part]) {
            let (mut members, mut next) = (Vec::new(), Some(first));
            let fires = loop {
                let Some(part) = next else {
                    return Ok(vec![rest]);
                };
                is_taken[part] = true;
                members.push(part);
                let own = sorted(members.iter().flat_map(|&part| parts[part].iter().copied()));
                let alone = board.holding(own.iter().copied().collect(), board.generation())?;
                let later = alone.later(self.period, progress)?;
                let later = FxHashSet::from_iter(later.cells().states());
                if own.iter().all(|cell| later.contains(cell)) {
                    break later.len() > own.len();
                }
                let distance_to = |&other: &usize| {
                    members
                        .iter()
                        .map(|&part| gap(bounds_of(&parts[part]), bounds_of(&parts[other])))
                        .min()
                };
                next = (0..parts.len())
                    .filter(|&part| !is_taken[part])
                    .min_by_key(distance_to);
            };
            let core = members
                .iter()
                .filter(|&&part| part < busy)
                .flat_map(|&part| parts[part].iter().copied());
            cores.extend(fires.then(|| sorted(core)));
        }
        Ok(if cores.is_empty() { vec![rest] } else { cores })
    }
}

/// The cells between two rectangles, along the axis on which they are further apart.
fn gap(a: Rect, b: Rect) -> i64 {
    (a.left - b.right)
        .max(b.left - a.right)
        .max(a.top - b.bottom)
        .max(b.top - a.bottom)
}
