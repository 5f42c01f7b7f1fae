//! Life at its plainest, for the tests to hold every fast path to.

use std::collections::HashSet;

use crate::model::{Point, Rule, Shape};

pub(crate) type Live = HashSet<Point>;

pub(crate) fn next(live: &Live, rule: Rule, shape: Shape) -> Live {
    let lives = |&cell: &Point| {
        let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| cell + Point::new(x, y)));
        let count = around.filter(|other| *other != cell && live.contains(other)).count();
        rule.lives_with(live.contains(&cell), count)
    };
    let bounds = shape.bounds();
    bounds.rows().flat_map(|y| shape.row_span(y).map(move |x| Point::new(x, y))).filter(lives).collect()
}
