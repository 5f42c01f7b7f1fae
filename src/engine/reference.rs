//! Life at its plainest, for the tests to hold every fast path to.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::model::{Lattice, Point, Rule, Shape};

pub(crate) type Live = HashSet<Point>;

/// For a rule without B0.
pub(crate) fn next(live: &Live, rule: Rule, shape: Shape) -> Live {
    let is_alive = |cell: Point| on_board(cell, shape).is_some_and(|seen| live.contains(&seen));
    let around = |cell: Point| {
        Lattice::Square
            .directions()
            .zip(0..)
            .map(|(step, bit)| u8::from(is_alive(cell + step)) << bit)
            .sum()
    };
    shape
        .cells()
        .filter(|&cell| rule.lives(is_alive(cell), around(cell)))
        .collect()
}

/// The cell that is seen at `cell`, across an edge if need be.
pub(crate) fn on_board(cell: Point, shape: Shape) -> Option<Point> {
    let board = shape.bounds();
    if board.contains(cell) {
        return Some(cell);
    }
    let seen = shape
        .edges()
        .cell_seen_at(cell - board.corner(), board.width(), board.height())?;
    Some(seen + board.corner())
}

/// A rule of any family, without B0.
pub(crate) fn any_rule() -> impl Strategy<Value = Rule> + Clone {
    const LETTERS: &str =
        "([17]-?[ce]|[26]-?[aceikn]{1,3}|[35]-?[aceijknqry]{1,5}|4-?[aceijknqrtwyz]{1,6}|[1-8])";
    let hensel =
        proptest::string::string_regex(&format!("B{LETTERS}{{1,5}}/S0?{LETTERS}{{1,6}}")).unwrap();
    let spelling = prop_oneof![
        "B3/S23|B23/S23H",
        "B[1-8]{0,5}/S[0-8]{0,6}",
        "B[1-6]{0,4}/S[0-6]{0,5}H",
        "B[1-4]{0,3}/S[0-4]{0,4}V",
        hensel,
    ];
    spelling.prop_map(|text| text.parse().unwrap()).boxed()
}

/// The same cases in every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
