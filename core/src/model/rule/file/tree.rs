//! Any rule as a decision tree: each cell of the neighbourhood picks a branch, down to the new state.

use std::convert::Infallible;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::error::{FileError, FileFault};
use super::sections::{state_count, value_of};
use crate::model::{Point, excerpt};

pub(super) const CENTRE: Point = Point::new(0, 0);
pub(super) const N: Point = Point::new(0, -1);
pub(super) const NE: Point = Point::new(1, -1);
pub(super) const E: Point = Point::new(1, 0);
pub(super) const SE: Point = Point::new(1, 1);
pub(super) const S: Point = Point::new(0, 1);
pub(super) const SW: Point = Point::new(-1, 1);
pub(super) const W: Point = Point::new(-1, 0);
pub(super) const NW: Point = Point::new(-1, -1);

/// Gives each distinct value the next number.
pub(super) type Numbering<T> = IndexSet<T, FxBuildHasher>;

#[derive(Clone, PartialEq, Eq)]
pub struct RuleTree {
    state_count: usize,
    order: &'static [Point],
    /// For each cell of `order`, nodes with a branch for each state. A branch is the number of a
    /// node of the next level, or on the last level the new state.
    levels: Vec<Vec<u32>>,
}

impl RuleTree {
    /// Builds a tree, one cell of `order` at a time. `branch` gets what is known so far and the next
    /// cell, and returns, for each state of that cell, the number of what is known then. `outcome` gives
    /// the new state once all cells are known. Equal `Known` values share a node, so the less they hold,
    /// the better.
    pub(super) fn build<Known: Hash + Eq, Fault>(
        state_count: usize,
        order: &'static [Point],
        nothing: Known,
        mut branch: impl FnMut(&Known, Point, &mut Numbering<Known>) -> Result<Vec<u32>, Fault>,
        outcome: impl Fn(&Known) -> u8,
    ) -> Result<Self, Fault> {
        let mut cases = Numbering::from_iter([nothing]);
        let mut levels = Vec::new();
        for &cell in order {
            let mut next = Numbering::default();
            let mut branches = Vec::new();
            for known in &cases {
                branches.extend(branch(known, cell, &mut next)?);
            }
            levels.push(branches);
            cases = next;
        }
        // From the bottom up, nodes with the same branches become one.
        let mut renamed: Vec<u32> = cases.iter().map(|known| outcome(known).into()).collect();
        for level in levels.iter_mut().rev() {
            for branch in level.iter_mut() {
                *branch = renamed[*branch as usize];
            }
            let mut distinct = Numbering::default();
            let nodes = level.chunks(state_count);
            renamed = nodes
                .map(|node| distinct.insert_full(node).0 as u32)
                .collect();
            *level = distinct.into_iter().flatten().copied().collect();
        }
        Ok(Self {
            state_count,
            order,
            levels,
        })
    }

    /// Like `build`, where `learn` adds one state of one cell to what is known.
    pub(super) fn of<Known: Hash + Eq>(
        state_count: usize,
        order: &'static [Point],
        nothing: Known,
        learn: impl Fn(&Known, Point, u8) -> Known,
        outcome: impl Fn(&Known) -> u8,
    ) -> Self {
        let branch = |known: &Known, cell, next: &mut Numbering<Known>| {
            let states = (0..=u8::MAX).take(state_count);
            let numbers = states.map(|state| next.insert_full(learn(known, cell, state)).0 as u32);
            Ok::<_, Infallible>(numbers.collect())
        };
        let Ok(tree) = Self::build(state_count, order, nothing, branch, outcome);
        tree
    }

    pub(crate) fn state_count(&self) -> usize {
        self.state_count
    }

    /// The steps to the cells that the tree tests, in order.
    pub(crate) fn order(&self) -> &'static [Point] {
        self.order
    }

    pub(crate) fn levels(&self) -> &[Vec<u32>] {
        &self.levels
    }

    pub(in crate::model::rule) fn is_hex(&self) -> bool {
        self.order.contains(&NW) && !self.order.contains(&NE)
    }

    pub(crate) fn next(&self, seen: impl Fn(Point) -> u8) -> u8 {
        let steps = self.levels.iter().zip(self.order);
        steps.fold(0, |node, (level, &step)| {
            level[node as usize * self.state_count + usize::from(seen(step))]
        }) as u8
    }

    /// Reads the lines of a `@TREE` section, with their numbers.
    pub(super) fn read<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Self, FileError> {
        let mut reader = Reader::default();
        let mut last = 1;
        for (number, line) in lines {
            reader.read_line(line).map_err(|fault| fault.at(number))?;
            last = number;
        }
        reader.finish().map_err(|fault| fault.at(last))
    }
}

#[derive(Default)]
struct Reader<'a> {
    state_count: Option<usize>,
    order: Option<&'static [Point]>,
    node_count: Option<&'a str>,
    levels: Vec<u32>,
    branches: Vec<u32>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), FileFault> {
        if let Some(value) = value_of(line, "num_states") {
            if self.state_count.replace(state_count(value)?).is_some() {
                return Err(FileFault::Changed("num_states"));
            }
        } else if let Some(value) = value_of(line, "num_neighbors") {
            self.order = Some(match value {
                "4" => &[N, W, E, S, CENTRE],
                "8" => &[NW, NE, SW, SE, N, W, E, S, CENTRE],
                _ => return Err(FileFault::NeighbourCount(excerpt(value))),
            });
        } else if let Some(value) = value_of(line, "num_nodes") {
            self.node_count = Some(value);
        } else {
            self.read_node(line)?;
        }
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<(), FileFault> {
        let state_count = self.state_count.ok_or(FileFault::Missing("num_states"))?;
        let words = line.split_ascii_whitespace().take(state_count + 2);
        let numbers: Option<Vec<u32>> = words.map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == state_count + 1);
        let Some([level @ 1..=9, branches @ ..]) = numbers.as_deref() else {
            return Err(FileFault::Node(state_count));
        };
        for &branch in branches {
            if *level == 1 && branch as usize >= state_count {
                return Err(FileFault::NoSuchState(branch.to_string(), state_count - 1));
            } else if *level > 1 && self.levels.get(branch as usize) != Some(&(level - 1)) {
                return Err(FileFault::Child(branch));
            }
        }
        self.levels.push(*level);
        self.branches.extend(branches);
        Ok(())
    }

    fn finish(self) -> Result<RuleTree, FileFault> {
        let state_count = self.state_count.ok_or(FileFault::Missing("num_states"))?;
        let order = self.order.ok_or(FileFault::Missing("num_neighbors"))?;
        let stated = self.node_count.ok_or(FileFault::Missing("num_nodes"))?;
        let found = self.levels.len();
        if stated.parse() != Ok(found) {
            let stated = excerpt(stated);
            return Err(FileFault::NodeCount { stated, found });
        } else if self.levels.last() != Some(&(order.len() as u32)) {
            return Err(FileFault::Root(order.len()));
        }
        Ok(RuleTree::of(
            state_count,
            order,
            found as u32 - 1,
            |&node, _, state| self.branches[node as usize * state_count + usize::from(state)],
            |&state| state as u8,
        ))
    }
}
