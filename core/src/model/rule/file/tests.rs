//! Compiled tables against trying each transition in turn.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::random_table::{Table, any_table, rule_of_table};
use crate::model::Point;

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
