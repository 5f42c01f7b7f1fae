//! A kind of thing that a census counts, wherever it lies and whichever way it faces.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cell::{Cell, shape_of, shift_between, sorted};
use crate::analysis::names::{apgcode_of, name_of};
use crate::analysis::tally::ObjectCount;
use crate::formats::rle_of;
use crate::model::{Cells, Pattern, Point, Rule};

/// The most cells, over all phases, in an object that is recognised in any phase and orientation.
const MOST_COMPARED_CELLS: usize = 100_000;

/// The objects met so far, keyed by a shape that they were met in and by whether they are free of
/// the board's edges. Their counts are 0.
#[derive(Default)]
pub(super) struct Catalogue(FxHashMap<(Vec<Cell>, bool), Arc<ObjectCount>>);

impl Catalogue {
    /// The object with these `phases`, which may span several periods, and move it by `shift` in all.
    pub(super) fn free_object(
        &mut self,
        phases: &[Vec<Cell>],
        shift: Point,
        rule: Rule,
    ) -> Arc<ObjectCount> {
        let key = (shape_of(&phases[0]), true);
        if let Some(object) = self.0.get(&key) {
            return Arc::clone(object);
        }
        let is_period = |&period: &usize| {
            phases.len().is_multiple_of(period)
                && (period.is_multiple_of(2) || !rule.alternates())
                && shift_between(&phases[0], &phases[period]).is_some()
        };
        let phases = &phases[..(1..phases.len()).find(is_period).unwrap_or(phases.len())];
        let shape = least_shape(phases, rule);
        let new = || {
            let phases = as_cells(phases);
            let moves = shift != Point::default();
            let apgcode = apgcode_of(&phases, moves, rule);
            let name = name_of(apgcode.as_deref(), &phases, rule);
            Arc::new(ObjectCount {
                apgcode,
                name,
                ..unnamed(&shape, phases.len() as u64, moves, rule)
            })
        };
        let object = Arc::clone(self.0.entry((shape.clone(), true)).or_insert_with(new));
        self.0.insert(key, Arc::clone(&object));
        object
    }

    /// The object with these `phases`, which would not last away from the edges of its board.
    pub(super) fn bound_object(
        &mut self,
        phases: &[Vec<Cell>],
        period: u64,
        rule: Rule,
    ) -> Arc<ObjectCount> {
        let shape = least_shape(phases, rule);
        let new = || {
            let name = name_of(None, &as_cells(phases), rule);
            Arc::new(ObjectCount {
                name,
                ..unnamed(&shape, period, false, rule)
            })
        };
        Arc::clone(self.0.entry((shape.clone(), false)).or_insert_with(new))
    }
}

fn as_cells(phases: &[Vec<Cell>]) -> Vec<Cells> {
    phases
        .iter()
        .map(|cells| cells.iter().copied().collect())
        .collect()
}

fn unnamed(shape: &[Cell], period: u64, moves: bool, rule: Rule) -> ObjectCount {
    let cells: Cells = shape.iter().copied().collect();
    let pattern = Pattern {
        cells: cells.centred(),
        rule,
        ..Pattern::default()
    };
    ObjectCount {
        period,
        moves,
        cells: shape.len() as u64,
        rle: rle_of(&pattern),
        ..ObjectCount::default()
    }
}

/// An object's canonical shape: the same for every phase, and every orientation that the rule allows.
fn least_shape(phases: &[Vec<Cell>], rule: Rule) -> Vec<Cell> {
    if phases.iter().map(Vec::len).sum::<usize>() > MOST_COMPARED_CELLS {
        return shape_of(&phases[0]);
    }
    let mut shapes = Vec::new();
    let phases = phases.iter().step_by(1 + usize::from(rule.alternates()));
    let fewest = phases.clone().map(Vec::len).min();
    for phase in phases.filter(|phase| Some(phase.len()) == fewest) {
        shapes.push(shape_of(phase));
        if rule.is_symmetric() {
            let cells = Cells::from_iter(phase.iter().copied());
            let turned = cells.orientations(rule.lattice());
            shapes.extend(turned.map(|cells| shape_of(&sorted(cells.states()))));
        }
    }
    let order = |shape: &Vec<Cell>| {
        (
            shape.len(),
            Vec::from_iter(shape.iter().map(|&(at, state)| (at.y, at.x, state))),
        )
    };
    shapes.into_iter().min_by_key(order).unwrap_or_default()
}
