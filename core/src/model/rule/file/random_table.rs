//! Random rule tables for tests.

use std::fmt::{self, Write};
use std::io;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::search::RulePlace;
use super::tree::{E, N, NE, NW, S, SE, SW, W};
use crate::model::{Point, Rule};

/// An entry is a state, or one of the variables, which come after the states.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(super) state_count: u8,
    pub(super) neighbourhood: (&'static str, &'static [Point]),
    pub(super) symmetry: &'static str,
    pub(super) variables: Vec<Vec<u8>>,
    pub(super) transitions: Vec<(Vec<u8>, u8)>,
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
