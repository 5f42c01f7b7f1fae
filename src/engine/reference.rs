//! Life at its plainest, for the tests to hold every fast path to.

use std::collections::HashSet;

use crate::model::{Point, Rule, Shape};

pub(crate) type Live = HashSet<Point>;

pub(crate) fn next(live: &Live, rule: Rule, shape: Shape) -> Live {
    let lives = |&cell: &Point| {
        let count = rule.lattice().directions().filter(|&step| live.contains(&(cell + step))).count();
        rule.lives_with(live.contains(&cell), count)
    };
    shape.cells().filter(lives).collect()
}
