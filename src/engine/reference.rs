//! Life at its plainest, for the tests to hold every fast path to.

use std::collections::HashSet;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::model::{Lattice, Point, Rule, Shape};

pub(crate) type Live = HashSet<Point>;

/// For a rule without B0.
pub(crate) fn next(live: &Live, rule: Rule, shape: Shape) -> Live {
    let board = shape.bounds();
    let is_alive = |cell: Point| match board.contains(cell) {
        true => live.contains(&cell),
        false => (shape
            .edges()
            .cell_seen_at(cell - board.corner(), board.width(), board.height()))
        .is_some_and(|seen| live.contains(&(seen + board.corner()))),
    };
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

/// A rule of any family, without B0.
pub(crate) fn random_rule(random: &mut Xoshiro256PlusPlus) -> Rule {
    let (suffix, most, letters) = [
        ("", 8, false),
        ("", 8, true),
        ("H", 6, false),
        ("V", 4, false),
    ][random.random_range(0..4)];
    let mut half = |from: usize| -> String {
        let term = |count: usize| match random.random_range(0..4) {
            0 | 1 => String::new(),
            2 if letters && !count.is_multiple_of(8) => {
                format!(
                    "{count}{}",
                    ["c", "e", "-c", "-e"][random.random_range(0..4)]
                )
            }
            _ => count.to_string(),
        };
        (from..=most).map(term).collect()
    };
    let named = [
        Rule::LIFE,
        Rule::HEX_LIFE,
        format!("B{}/S{}{suffix}", half(1), half(0))
            .parse()
            .unwrap(),
    ];
    named[random.random_range(0..8).min(2)]
}
