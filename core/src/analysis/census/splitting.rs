//! Splits the cells of one generation into their objects, each where it is.

use super::ash::{Ash, Effort};
use super::cell::{Cell, connected_groups, sorted};
use super::orbit_cache::OrbitCache;
use crate::engine::{Board, BoardError};
use crate::model::{Cells, Progress};

const LONGEST_PERIOD: u64 = 256;

/// The objects of `board` as a census separates them, in the reading order of their first cells. Cells
/// that do not repeat are left in groups that have no neighbour in common.
pub(crate) fn objects_of(board: &Board, progress: &dyn Progress) -> Result<Vec<Cells>, BoardError> {
    let mut parts: Vec<Vec<Cell>> = Vec::new();
    let mut rest = Vec::from_iter(board.cells().states());
    // Objects are only recognised in even generations if the background flashes.
    if !board.rule().alternates() || board.generation().is_multiple_of(2) {
        let effort = Effort {
            needs_all: false,
            ..Effort::for_all(LONGEST_PERIOD)
        };
        let ash = Ash::of(
            &rest,
            board.generation(),
            &mut OrbitCache::new(board),
            effort,
            progress,
        )?;
        for cluster in &ash.clusters {
            let mut own = vec![Vec::new(); cluster.orbit.objects.len()];
            for (cell, &owner) in cluster.cells_at(0).zip(&cluster.orbit.owners[0]) {
                own[owner].push(cell);
            }
            parts.extend(own.into_iter().filter(|cells| !cells.is_empty()));
        }
        rest = sorted(ash.rest);
    }
    parts.extend(connected_groups(&rest, 2 * board.rule().range()));
    parts.sort_unstable_by_key(|cells| (cells[0].0.y, cells[0].0.x));
    Ok(parts.into_iter().map(Cells::from_iter).collect())
}
