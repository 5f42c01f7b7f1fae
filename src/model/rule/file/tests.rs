//! Compiled tables against trying each transition in turn.

use std::fmt::{self, Write};
use std::io;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::search::RulePlace;
use super::tree::{E, N, NE, NW, S, SE, SW, W};
use crate::model::{Point, Rule};

/// An entry is a state, or one of the variables, which come after the states.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    state_count: u8,
    neighbourhood: (&'static str, &'static [Point]),
    symmetry: &'static str,
    variables: Vec<Vec<u8>>,
    transitions: Vec<(Vec<u8>, u8)>,
}

const VARIABLES: u8 = 12;

pub(crate) fn any_table() -> impl Strategy<Value = Table> + Clone {
    let neighbourhoods: [(_, &[Point], &[&str]); 4] = [
        ("vonNeumann", &[N, E, S, W], &["none", "permute", "rotate4"]),
        (
            "Moore",
            &[N, NE, E, SE, S, SW, W, NW],
            &["none", "permute", "rotate4", "rotate8"],
        ),
        (
            "hexagonal",
            &[N, E, SE, S, W, NW],
            &["none", "permute", "rotate2", "rotate3", "rotate6"],
        ),
        ("oneDimensional", &[W, E], &["none", "permute"]),
    ];
    let tables =
        |((name, cells, symmetries), state_count): ((_, &'static [Point], &'static [&str]), u8)| {
            let states = || {
                proptest::sample::subsequence(
                    Vec::from_iter(0..state_count),
                    1..=state_count.into(),
                )
            };
            let entries = vec(0..state_count + VARIABLES, cells.len() + 1);
            (
                select(symmetries),
                vec(states(), VARIABLES as usize),
                vec((entries, 0..state_count), 0..12),
            )
                .prop_map(move |(symmetry, variables, transitions)| Table {
                    state_count,
                    neighbourhood: (name, cells),
                    symmetry,
                    variables,
                    transitions,
                })
        };
    (select(neighbourhoods.to_vec()), 2..6_u8)
        .prop_flat_map(tables)
        .boxed()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the test")
    }
}

impl RulePlace for Table {
    fn read(&self, _: &str) -> io::Result<Option<String>> {
        let mut text = format!(
            "@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n",
            self.state_count, self.neighbourhood.0, self.symmetry
        );
        let name = |entry: u8| match entry.checked_sub(self.state_count) {
            Some(variable) => format!("v{variable}"),
            None => entry.to_string(),
        };
        for (variable, states) in self.variables.iter().enumerate() {
            let states: Vec<String> = states.iter().map(u8::to_string).collect();
            writeln!(text, "var v{variable}={{{}}}", states.join(",")).unwrap();
        }
        for (entries, output) in &self.transitions {
            let entries: Vec<String> = entries.iter().map(|&entry| name(entry)).collect();
            writeln!(text, "{},{output}", entries.join(",")).unwrap();
        }
        Ok(Some(text))
    }
}

pub(crate) fn rule_of_table(table: &Table) -> Rule {
    Rule::find("Random", &[table]).unwrap()
}

impl Table {
    /// Whether the first `cells` are as their entries ask, with one state for each variable.
    fn matches(&self, entries: &[u8], cells: &[u8]) -> bool {
        let pairs = || entries.iter().zip(cells);
        pairs().all(
            |(&entry, &cell)| match entry.checked_sub(self.state_count) {
                Some(variable) => {
                    self.variables[usize::from(variable)].contains(&cell)
                        && pairs().all(|(&other, &state)| other != entry || state == cell)
                }
                None => entry == cell,
            },
        )
    }

    fn matches_in_some_order(&self, entries: &[u8], cells: &mut [u8], placed: usize) -> bool {
        self.matches(entries, &cells[..placed])
            && (placed == cells.len()
                || (placed..cells.len()).any(|other| {
                    cells.swap(placed, other);
                    let matches = self.matches_in_some_order(entries, cells, placed + 1);
                    cells.swap(placed, other);
                    matches
                }))
    }

    fn next(&self, mut cells: Vec<u8>) -> u8 {
        let turns = self
            .symmetry
            .strip_prefix("rotate")
            .map_or(1, |turns| turns.parse().unwrap());
        let first = self.transitions.iter().find(|(entries, _)| {
            if self.symmetry == "permute" {
                return self.matches_in_some_order(entries, &mut cells, 1);
            }
            let turn = (cells.len() - 1) / turns;
            (0..turns).any(|_| {
                cells[1..].rotate_left(turn);
                self.matches(entries, &cells)
            })
        });
        first.map_or(cells[0], |&(_, output)| output)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_compiled_table_gives_the_first_transition_that_matches(table in any_table(), seed: u64) {
        let rule = rule_of_table(&table);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let steps = [&[Point::default()], table.neighbourhood.1].concat();
        for round in 0..300 {
            let mut cells: Vec<u8> = steps.iter().map(|_| random.random_range(0..table.state_count)).collect();
            // Most random cells would match nothing, so half are close to some transition.
            if let Some((entries, _)) = table.transitions.get(round % 24) {
                for (cell, &entry) in cells.iter_mut().zip(entries).filter(|_| random.random_ratio(9, 10)) {
                    let variable = entry.checked_sub(table.state_count).map(usize::from);
                    *cell = variable.map_or(entry, |variable| table.variables[variable][round % table.variables[variable].len()]);
                }
                cells[1..].rotate_left(round / 24 % (steps.len() - 1));
            }
            let seen = |step| cells[steps.iter().position(|&known| known == step).unwrap()];
            prop_assert_eq!(rule.next_state(0, seen), table.next(cells.clone()), "{:?}", cells);
        }
    }
}
