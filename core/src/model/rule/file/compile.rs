//! Turns transitions, of which the first that matches wins, into a decision tree.
//!
//! A demand is what a transition still asks of the cells that have not been looked at. A node of the
//! tree is the list of demands that can still be met. Equal demands are merged, which keeps demands and
//! nodes few.

use rustc_hash::FxHashMap;

use super::error::FileFault;
use super::tree::{Numbering, RuleTree};
use crate::model::Point;
use crate::model::bits_of;

/// The limit on the work of compiling: about a second, and a few hundred megabytes.
const MOST_STEPS: usize = 250_000_000;
/// The cost in steps of making a demand, a list and a branch. Passing a demand on is one step.
const STEPS_OF_A_DEMAND: usize = 100;
const STEPS_OF_A_LIST: usize = 40;
const STEPS_OF_A_BRANCH: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct SetOfStates([u64; 4]);

impl SetOfStates {
    /// Adds `state`, and returns whether it is new.
    pub(super) fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.contains(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }

    /// The states of this set that are in `other`, and those that are not.
    fn split(self, other: Self) -> [Self; 2] {
        [0, u64::MAX].map(|flip| {
            Self(std::array::from_fn(|word| {
                self.0[word] & (other.0[word] ^ flip)
            }))
        })
    }

    fn states(self) -> impl Iterator<Item = u8> {
        (0..4).flat_map(move |word| bits_of(self.0[word]).map(move |bit| (64 * word + bit) as u8))
    }

    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

pub(super) type SetNumber = u32;
type DemandNumber = u32;
/// Each way to meet a demand: the states that the next cell may have, and the demand that remains.
type Demand = Vec<(SetNumber, DemandNumber)>;

/// A demand, and the new state if it is met.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Case(u32);

impl Case {
    fn new(demand: DemandNumber, output: u8) -> Self {
        Self(demand << 8 | u32::from(output))
    }

    fn demand(self) -> usize {
        self.0 as usize >> 8
    }

    fn output(self) -> u8 {
        self.0 as u8
    }
}

#[derive(Default)]
pub(super) struct Cases {
    sets: Numbering<SetOfStates>,
    demands: Numbering<Demand>,
    unordered: FxHashMap<Vec<SetNumber>, DemandNumber>,
    cases: Vec<Case>,
    steps: usize,
}

fn count_steps(steps: &mut usize, more: usize) -> Result<(), FileFault> {
    *steps += more;
    if *steps > MOST_STEPS {
        return Err(FileFault::TooIntricate(MOST_STEPS));
    }
    Ok(())
}

impl Cases {
    pub(super) fn set_of(&mut self, states: &[u8]) -> SetNumber {
        let mut set = SetOfStates::default();
        for &state in states {
            set.insert(state);
        }
        self.sets.insert_full(set).0 as SetNumber
    }

    pub(super) fn add(
        &mut self,
        centre: SetNumber,
        neighbours: impl DoubleEndedIterator<Item = SetNumber>,
        output: u8,
    ) -> Result<(), FileFault> {
        let mut demand = self.number(Demand::new())?;
        for set in neighbours.rev().chain([centre]) {
            demand = self.number(vec![(set, demand)])?;
        }
        self.cases.push(Case::new(demand, output));
        Ok(())
    }

    pub(super) fn add_in_any_order(
        &mut self,
        centre: SetNumber,
        neighbours: &[SetNumber],
        output: u8,
    ) -> Result<(), FileFault> {
        let mut sorted = neighbours.to_vec();
        sorted.sort_unstable();
        let rest = self.in_any_order(sorted)?;
        let demand = self.number(vec![(centre, rest)])?;
        self.cases.push(Case::new(demand, output));
        Ok(())
    }

    fn in_any_order(&mut self, sorted: Vec<SetNumber>) -> Result<DemandNumber, FileFault> {
        if let Some(&known) = self.unordered.get(&sorted) {
            return Ok(known);
        }
        let mut ways = Demand::new();
        for (place, &set) in sorted.iter().enumerate() {
            if !sorted[..place].contains(&set) {
                let mut rest = sorted.clone();
                rest.remove(place);
                ways.push((set, self.in_any_order(rest)?));
            }
        }
        let demand = self.number(ways)?;
        self.unordered.insert(sorted, demand);
        Ok(demand)
    }

    fn number(&mut self, demand: Demand) -> Result<DemandNumber, FileFault> {
        let cost = STEPS_OF_A_DEMAND * demand.len();
        let (number, is_new) = self.demands.insert_full(demand);
        count_steps(&mut self.steps, if is_new { cost } else { 5 })?;
        Ok(number as DemandNumber)
    }

    /// `cells` are the centre and then the neighbours.
    pub(super) fn into_tree(
        mut self,
        state_count: usize,
        cells: &'static [Point],
    ) -> Result<RuleTree, FileFault> {
        let states: Vec<u8> = (0..=u8::MAX).take(state_count).collect();
        let any = self.set_of(&states);
        // Where nothing else matches, a cell stays as it is.
        for state in states {
            let centre = self.set_of(&[state]);
            self.add(centre, cells[1..].iter().map(|_| any), state)?;
        }
        let demands = Vec::from_iter(self.demands);
        let mut is_always_met = Vec::new();
        for ways in &demands {
            let takes_any =
                |&(set, rest): &(_, DemandNumber)| set == any && is_always_met[rest as usize];
            is_always_met.push(ways.iter().all(takes_any));
        }
        let mut brancher = Brancher {
            state_count,
            any: self.sets[any as usize],
            set_seen_in: vec![0; self.sets.len()],
            demand_seen_in: vec![0; demands.len()],
            sets: Vec::from_iter(self.sets),
            demands,
            is_always_met,
            round: 0,
            steps: self.steps,
        };
        let branch = |cases: &Vec<Case>, _, next: &mut _| brancher.branch(cases, next);
        RuleTree::build(state_count, cells, self.cases, branch, |cases| {
            cases[0].output()
        })
    }
}

struct Brancher {
    state_count: usize,
    any: SetOfStates,
    sets: Vec<SetOfStates>,
    demands: Vec<Demand>,
    is_always_met: Vec<bool>,
    /// For each set and each demand, the last round that came across it.
    set_seen_in: Vec<u32>,
    demand_seen_in: Vec<u32>,
    round: u32,
    steps: usize,
}

impl Brancher {
    fn branch(
        &mut self,
        cases: &[Case],
        next: &mut Numbering<Vec<Case>>,
    ) -> Result<Vec<u32>, FileFault> {
        let mut branches = vec![0; self.state_count];
        self.steps += STEPS_OF_A_BRANCH * self.state_count;
        for alike in self.groups_of_states(cases) {
            let left = self.left_after(cases, alike.states().next().unwrap_or_default());
            count_steps(&mut self.steps, STEPS_OF_A_LIST)?;
            let (number, _) = next.insert_full(left);
            for state in alike.states() {
                branches[usize::from(state)] = number as u32;
            }
        }
        Ok(branches)
    }

    /// The states of the next cell, in groups that none of `cases` tells apart.
    fn groups_of_states(&mut self, cases: &[Case]) -> Vec<SetOfStates> {
        self.round += 1;
        let mut groups = vec![self.any];
        for &(set, _) in cases.iter().flat_map(|case| &self.demands[case.demand()]) {
            if std::mem::replace(&mut self.set_seen_in[set as usize], self.round) == self.round {
                continue;
            }
            self.steps += groups.len();
            for index in 0..groups.len() {
                let parts = groups[index].split(self.sets[set as usize]);
                if !parts.contains(&SetOfStates::default()) {
                    groups[index] = parts[0];
                    groups.push(parts[1]);
                }
            }
        }
        groups
    }

    fn left_after(&mut self, cases: &[Case], state: u8) -> Vec<Case> {
        self.round += 1;
        let mut left: Vec<Case> = Vec::new();
        for case in cases {
            for &(set, rest) in &self.demands[case.demand()] {
                self.steps += 1;
                let seen_in = &mut self.demand_seen_in[rest as usize];
                if !self.sets[set as usize].contains(state)
                    || std::mem::replace(seen_in, self.round) == self.round
                {
                    continue;
                }
                let is_last = self.is_always_met[rest as usize];
                // Drop the cases just before the last that have its outcome: they make no difference.
                while is_last
                    && left
                        .pop_if(|other| other.output() == case.output())
                        .is_some()
                {}
                left.push(Case::new(rest, case.output()));
                if is_last {
                    return left;
                }
            }
        }
        left
    }
}
