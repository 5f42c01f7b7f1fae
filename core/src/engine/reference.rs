//! Every rule at its plainest, a byte for each cell, for the tests to hold every fast path to.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::string::string_regex;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::{Point, Rect, Rule, Space, any_table, rule_of_table};

/// The cells that are in any state but 0.
pub type Live = HashMap<Point, u8>;

/// The generation after `generation`.
pub fn next(live: &Live, rule: Rule, space: Space, generation: u64) -> Live {
    let area = match space {
        Space::Bounded(shape) => shape.bounds(),
        _ => {
            let near = live
                .keys()
                .map(|&cell| Rect::at(cell, 1, 1).grown(rule.range()));
            let near = near.reduce(Rect::union).unwrap_or_default();
            // A tube is narrow, and its cells see across it.
            let across = if space == Space::Plane { 0 } else { 50 };
            near.grown(across).intersection(space.bounds())
        }
    };
    let state = |cell| {
        space
            .seen_at(cell)
            .and_then(|seen| live.get(&seen).copied())
    };
    let cells = area
        .cells()
        .filter(|&cell| space.seen_at(cell) == Some(cell));
    cells
        .map(|cell| {
            (
                cell,
                rule.next_state(generation, |step| state(cell + step).unwrap_or(0)),
            )
        })
        .filter(|&(_, state)| state != 0)
        .collect()
}

pub fn after(generations: u64, live: Live, rule: Rule, space: Space) -> Live {
    (0..generations).fold(live, |live, generation| {
        next(&live, rule, space, generation)
    })
}

/// Random cells in all the states of `rule`, about half of them in state 1.
pub fn soup(cells: impl Iterator<Item = Point>, rule: Rule, seed: u64, density: f64) -> Live {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let last = (rule.state_count() - 1) as u8;
    cells
        .filter_map(|cell| {
            let state = if random.random() {
                1
            } else {
                random.random_range(1..=last)
            };
            random.random_bool(density).then_some((cell, state))
        })
        .collect()
}

fn spelt(pattern: &str) -> BoxedStrategy<String> {
    string_regex(pattern).unwrap().boxed()
}

/// A two-state rule of the nearest neighbours, without B0.
fn any_nearby() -> impl Strategy<Value = String> + Clone {
    const LETTERS: &str =
        "([17]-?[ce]|[26]-?[aceikn]{1,3}|[35]-?[aceijknqry]{1,5}|4-?[aceijknqrtwyz]{1,6}|[1-8])";
    prop_oneof![
        2 => spelt("B3/S23|B23/S23H"),
        2 => spelt("B[1-8]{0,5}/S[0-8]{0,6}"),
        2 => spelt("B[1-6]{0,4}/S[0-6]{0,5}H"),
        2 => spelt("B[1-4]{0,3}/S[0-4]{0,4}V"),
        2 => spelt(&format!("B{LETTERS}{{1,5}}/S0?{LETTERS}{{1,6}}")),
        1 => spelt("B([234]-?[omp]){1,3}/S[0156]?([234]-?[omp]){1,3}H"),
        2 => spelt("MAP[A-Za-f]([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})"),
    ]
}

/// A rule of any family with a range of 1, under which emptiness stays empty as it is shown.
pub fn any_rule() -> impl Strategy<Value = Rule> + Clone {
    let with = |suffixes| (any_nearby(), spelt(suffixes)).prop_map(|(rule, suffix)| rule + &suffix);
    let spelling = prop_oneof![
        8 => any_nearby(),
        3 => with("/([3-9]|1[0-9]|256)"),
        2 => with("History|Super"),
        1 => spelt("B0[1-8]{0,5}/S[0-8]{0,6}(History)?"),
        1 => spelt("W(30|90|110)|WireWorld|Langtons-Ant|JvN29|Hutton32"),
    ];
    let tables = any_table().prop_map(|table| rule_of_table(&table));
    prop_oneof![
        6 => spelling.prop_map(|text| text.parse().unwrap()),
        1 => tables.prop_filter("it fills emptiness", |rule| !rule.fills_emptiness()),
    ]
    .boxed()
}

/// Larger than Life in any neighbourhood, with a short range, that can run on the plane.
pub fn any_ranged_rule() -> impl Strategy<Value = Rule> + Clone {
    let reach = |range: usize| {
        let cells = (2 * range + 1).pow(2);
        let reach = spelt(&format!(
            "[MNC2+X*#BDHA3G]|@[0-9a-f]{{{}}}|W[0-39]{{{cells}}}",
            cells / 4
        ));
        (Just(range), reach)
    };
    let states = spelt("C0,|C2,|C3,|C6,|C2,M1,");
    (
        (1..5_usize).prop_flat_map(reach),
        states,
        vec(1..5_usize, 4),
        (spelt("|||History|Super"), spelt("|||0,")),
    )
        .prop_filter_map(
            "a count cannot occur",
            |((range, reach), states, counts, (annotations, b0))| {
                let [b, s] = [counts[0], counts[1]].map(|count| count * range / 2 + 1);
                let (birth, survival) = (b + counts[2], s + counts[3] * range);
                format!("R{range},{states}S0,{s}-{survival},B{b0}{b}-{birth},N{reach}{annotations}")
                    .parse()
                    .ok()
                    .filter(|rule: &Rule| !rule.fills_emptiness())
            },
        )
        .boxed()
}

/// A proptest configuration that gives the same cases in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
