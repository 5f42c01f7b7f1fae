//! Recognises some cells on the square plane, in any place and orientation.

use rustc_hash::FxHashSet;

use crate::analysis::census::{Cell, shape_of, sorted};
use crate::model::{Cells, Lattice};

#[derive(Default)]
pub(super) struct KnownShapes(FxHashSet<Vec<Cell>>);

impl KnownShapes {
    pub(super) fn add(&mut self, cells: &Cells) {
        let orientations = cells.orientations(Lattice::Square);
        self.0
            .extend(orientations.map(|turned| shape_of(&sorted(turned.states()))));
    }

    pub(super) fn contains(&self, cells: &[Cell]) -> bool {
        self.0.contains(&shape_of(cells))
    }

    pub(super) fn populations(&self) -> FxHashSet<usize> {
        self.0.iter().map(Vec::len).collect()
    }
}
