//! Where a pattern came from, and how to get one: searches with a SAT solver, and by trying.
//!
//! Whatever is found is run forwards by the engine before it is returned.

mod encoding;
mod error;
mod formula;
mod gliders;
mod goal;
mod implications;
mod parent;
mod periodic;
mod placements;
mod quick_end;
mod rewind;
mod rule_clauses;
mod shapes;
mod solving;
mod starting;
mod synthesis;
#[cfg(test)]
mod tests;

pub use self::error::FindError;
pub use self::goal::{Answer, Found, Goal, NotFound};
pub use self::placements::{Place, PlacementOutcome, Placements};
use self::solving::RepeatingGoal;
pub(crate) use self::synthesis::collisions;
use crate::engine::Board;
use crate::model::{Point, Progress};

/// Seeks `goal` for the cells of `board`. A still life, an oscillator or a ship keeps clear of the cells in `dead`.
/// The last two are none of the `earlier` finds.
pub fn find(
    goal: Goal,
    board: &Board,
    dead: &[Point],
    earlier: &[Vec<Point>],
    progress: &dyn Progress,
) -> Result<Answer, FindError> {
    let board = &board.without_annotations(progress)?;
    match goal {
        Goal::Parent {
            generations,
            margin,
            fewest,
        } => solving::parent(board, generations, margin, fewest, progress),
        Goal::Stable { margin } => solving::stable(board, margin, dead, progress),
        Goal::Oscillator {
            period,
            area,
            symmetry,
        } => RepeatingGoal {
            period,
            shift: Point::default(),
            area,
            symmetry,
        }
        .find(board, dead, earlier, progress),
        Goal::Ship {
            shift: Point { x: 0, y: 0 },
            ..
        } => Err(FindError::Shift),
        Goal::Ship {
            period,
            shift,
            area,
            symmetry,
        } => RepeatingGoal {
            period,
            shift,
            area,
            symmetry,
        }
        .find(board, dead, earlier, progress),
        Goal::Synthesis { gliders } => synthesis::synthesis(board, gliders, progress),
        Goal::Rewind { generations } => rewind::rewind(board, generations, progress),
    }
}
