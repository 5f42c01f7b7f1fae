//! Finds the places at which a small pattern occurs in a large one.

use rustc_hash::FxHashSet;

use crate::model::{Budget, Cells, Combine, Halt, Point, Rect, Rule};

/// Up to this many places are checked one by one. More are thinned out on the whole tree first.
const MOST_CHECKED: u128 = 2048;

/// The shifts that put each cell of `wanted` on a cell of `cells` in the same state, with no other cell
/// within `margin` of any. Both are of `rule`, and `wanted` is small and not empty.
pub(crate) fn shifts_of(
    wanted: &Cells,
    cells: &Cells,
    rule: Rule,
    margin: i64,
    budget: Budget,
) -> Result<Cells, Halt> {
    let Some((bounds, first)) = cells.bounds().zip(wanted.points().next()) else {
        return Ok(Cells::default());
    };
    let occupied = cells.cropped(bounds, budget)?;
    let in_state = |wanted: u8| occupied.with_states(rule, |state| (state == wanted).into());
    // Each place is where the first wanted cell would be.
    let mut places = in_state(wanted.state(first));
    let mut conditions = &conditions(&wanted.moved(Point::default() - first), margin)[1..];
    while places.population() > MOST_CHECKED
        && let Some(&(step, state)) = conditions.split_off_first()
    {
        let (others, how) = match state {
            0 => (occupied.clone(), Combine::Minus),
            _ => (in_state(state), Combine::And),
        };
        places = places.combined(&others.moved(Point::default() - step), how, budget)?;
    }
    if !conditions.is_empty() {
        let is_met =
            |place: Point, &(step, state): &(Point, u8)| occupied.state(place + step) == state;
        let fits = |&place: &Point| {
            !budget.progress.is_cancelled()
                && conditions.iter().all(|condition| is_met(place, condition))
        };
        places = places.points().filter(fits).collect();
        budget.check(0)?;
    }
    Ok(places.moved(Point::default() - first))
}

/// The cells of `wanted` in reading order, and then the empty cells within `margin` of them.
fn conditions(wanted: &Cells, margin: i64) -> Vec<(Point, u8)> {
    let mut seen = FxHashSet::from_iter(wanted.points());
    let around = wanted
        .points()
        .flat_map(|cell| Rect::at(cell, 1, 1).grown(margin).cells());
    let empty = around
        .filter(|&cell| seen.insert(cell))
        .map(|cell| (cell, 0));
    wanted.states().chain(empty).collect()
}
