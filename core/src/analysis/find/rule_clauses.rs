//! A rule of the nearest cells, as clauses.
//!
//! Any such rule is the list of its prime implications. One that only counts the eight neighbours is
//! quicker to solve through sums of rows, which neighbouring cells share.

use std::cell::RefCell;
use std::rc::Rc;

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::error::FindError;
use super::formula::Formula;
use super::implications::{Implication, prime_implications};
use crate::model::{Point, Rule};

/// A number in unary: its n-th literal says that it is at least n.
type Number = Vec<Lit>;

/// The sums that a formula has, by their terms and their cap.
pub(super) type Sums = FxHashMap<(Vec<Number>, usize), Number>;

/// A cell and its eight neighbours, in reading order.
pub(super) type Block = [Lit; 9];
const OWN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum EncodedFunction {
    /// Whether the inputs add up to this or more.
    AtLeast(usize),
    /// The next state after a generation of this parity, from the nine cells.
    OfCells(usize),
    /// The same, from the cell and from numbers that add up to all nine.
    OfTotal(usize),
}

/// The implications of a function, by the highest value of each input.
type Implications = FxHashMap<(EncodedFunction, Vec<usize>), Rc<[Implication]>>;

pub(super) struct RuleClauses {
    /// For even and for odd generations, the next state by the bits of a block.
    tables: [[bool; 512]; 2],
    /// If the rule only counts: the total of a block from which on more makes no difference.
    caps: [Option<usize>; 2],
    implications: RefCell<Implications>,
}

impl RuleClauses {
    pub(super) fn of(rule: Rule) -> Result<Self, FindError> {
        if rule.state_count() != 2 || rule.range() != 1 || rule.fills_emptiness() {
            return Err(FindError::Rule(rule));
        }
        let tables = [0, 1].map(|generation| {
            std::array::from_fn(|block| {
                let seen = |step: Point| (block >> (3 * step.y + step.x + 4) & 1) as u8;
                rule.next_state(generation, seen) == 1
            })
        });
        Ok(Self {
            caps: tables.each_ref().map(cap_of),
            tables,
            implications: RefCell::default(),
        })
    }

    /// Requires that `next` follows from `block` in `generation`. Rows `y` and `y + 1` share a sum if `y` is even.
    pub(super) fn require_step(
        &self,
        (formula, sums): (&mut Formula, &mut Sums),
        (block, y): (Block, i64),
        generation: u64,
        next: Lit,
    ) {
        let (parity, cells) = ((generation % 2) as usize, block.map(|cell| vec![cell]));
        let Some(cap) = self.caps[parity] else {
            return self.require(formula, EncodedFunction::OfCells(parity), &cells, next);
        };
        let [above, here, below] =
            [0, 3, 6].map(|first| self.sum(formula, sums, &cells[first..first + 3], 3));
        let (shared, own) = if y % 2 == 0 {
            (below, above)
        } else {
            (above, below)
        };
        let two_rows = self.sum(formula, sums, &[here, shared], cap);
        self.require(
            formula,
            EncodedFunction::OfTotal(parity),
            &[vec![block[OWN]], two_rows, own],
            next,
        );
    }

    fn sum(&self, formula: &mut Formula, sums: &mut Sums, terms: &[Number], cap: usize) -> Number {
        let mut terms = terms.to_vec();
        terms.retain(|term| {
            term.first()
                .is_some_and(|&first| first != formula.constant(false))
        });
        terms.sort();
        if terms.len() <= 1 {
            return terms.pop().unwrap_or_default();
        }
        let add_up = |(terms, _): &(Vec<Number>, usize)| {
            let highest = terms.iter().map(Vec::len).sum::<usize>().min(cap);
            let at_least = |least| {
                let literal = formula.variable();
                self.require(formula, EncodedFunction::AtLeast(least), terms, literal);
                literal
            };
            (1..=highest).map(at_least).collect()
        };
        sums.entry((terms, cap)).or_insert_with_key(add_up).clone()
    }

    fn require(
        &self,
        formula: &mut Formula,
        function: EncodedFunction,
        inputs: &[Number],
        output: Lit,
    ) {
        let key = (function, inputs.iter().map(Vec::len).collect());
        let mut known = self.implications.borrow_mut();
        let implications = known.entry(key).or_insert_with_key(|(_, highest)| {
            prime_implications(highest, |inputs| self.result_of(function, inputs)).into()
        });
        for Implication { ranges, result } in implications.iter() {
            let outside = inputs.iter().zip(ranges).flat_map(|(number, range)| {
                let is_lower = range.start().checked_sub(1).map(|index| !number[index]);
                is_lower
                    .into_iter()
                    .chain(number.get(*range.end()).copied())
            });
            formula.require(outside.chain([if *result { output } else { !output }]));
        }
    }

    fn result_of(&self, function: EncodedFunction, inputs: &[usize]) -> Option<bool> {
        match function {
            EncodedFunction::AtLeast(least) => Some(inputs.iter().sum::<usize>() >= least),
            EncodedFunction::OfCells(parity) => {
                Some(self.tables[parity][inputs.iter().rfold(0, |bits, bit| bits << 1 | bit)])
            }
            EncodedFunction::OfTotal(parity) => {
                Some(self.tables[parity][block_with(inputs[0], inputs[1..].iter().sum())?])
            }
        }
    }
}

/// Some block with this state in its middle and this `total`, if there can be one.
fn block_with(own: usize, total: usize) -> Option<usize> {
    let neighbours = total.checked_sub(own).filter(|&count| count <= 8)?;
    let bits = (1 << neighbours) - 1;
    Some(bits >> OWN << (OWN + 1) | own << OWN | bits & 0b1111)
}

fn cap_of(table: &[bool; 512]) -> Option<usize> {
    let result = |own, total| block_with(own, total).map(|block| table[block]);
    let only_counts = (0..512_usize)
        .all(|block| result(block >> OWN & 1, block.count_ones() as usize) == Some(table[block]));
    let is_level_from = |cap: usize| {
        (0..2).all(|own| (cap..=8 + own).all(|total| result(own, total) == result(own, cap)))
    };
    only_counts.then(|| (1..6).find(|&cap| is_level_from(cap)).unwrap_or(6))
}
