//! Where HashLife's recursion ends: four leaves, and up to eight generations.

use super::blocks::Blocks;
use crate::engine::kernel::{Kernel, SquareSweep};
use crate::model::{Forest, Id, Leaf, MOST_LAYERS, Quarters, Stack, middle_of};

/// What outlasts a step.
#[derive(Default)]
pub(super) struct LeafMemory {
    blocks: Blocks,
    squares: Vec<[u32; 32]>,
    middles: Vec<Leaf>,
}

pub(super) struct LeafStepper<'a> {
    pub kernel: &'a Kernel,
    /// Where odd generations follow another rule, one of them is stepped by itself.
    pub is_odd: bool,
    pub memory: &'a mut LeafMemory,
}

impl LeafStepper<'_> {
    /// Replaces `futures` by the middle of each of `squares`, 0 to 8 generations on.
    pub(super) fn advance(
        &mut self,
        forest: &mut Forest,
        squares: &[Quarters],
        generations: u64,
        futures: &mut Vec<Id>,
    ) {
        let rule = self.kernel.rule;
        let LeafMemory {
            blocks,
            squares: rows,
            middles,
        } = self.memory;
        match (self.kernel.circuits(), self.kernel.lookup()) {
            (Some(circuits), _) if rule.layers() == 1 && !rule.alternates() => {
                rows.clear();
                rows.extend(squares.iter().map(|&leaves| forest.rows_of(leaves)));
                if generations > 0 {
                    circuits.run(
                        0,
                        SquareSweep {
                            squares: rows,
                            generations,
                        },
                    );
                }
                middles.clear();
                middles.extend(rows.iter().map(middle_of));
                forest.add_leaves(middles, futures);
            }
            (_, Some(lookup)) if generations == 8 => {
                blocks.advance(forest, lookup, squares, futures)
            }
            _ => {
                futures.clear();
                futures.extend(
                    squares
                        .iter()
                        .map(|&leaves| self.advance_stacks(forest, leaves, generations)),
                );
            }
        }
    }

    fn advance_stacks(&self, forest: &mut Forest, leaves: Quarters, generations: u64) -> Id {
        let stacks = leaves.map(|leaf| forest.stack_of(leaf));
        let layers = &mut [[0; 32]; MOST_LAYERS][..self.kernel.rule.layers()];
        for (layer, rows) in layers.iter_mut().enumerate() {
            *rows = forest.rows_of(stacks.map(|stack| stack[layer]));
        }
        if generations > 0 {
            self.kernel
                .advance_square(layers, self.is_odd.into(), generations);
        }
        let mut stack = Stack::default();
        for (id, rows) in stack.iter_mut().zip(layers) {
            *id = forest.add_leaf(middle_of(rows));
        }
        forest.add_stack(stack)
    }

    /// Forgets what it must, and returns the bytes that it holds then.
    pub(super) fn keep_within(&mut self, limit: usize) -> usize {
        if self.memory.blocks.bytes() > limit {
            self.memory.blocks = Blocks::default();
        }
        self.memory.blocks.bytes().min(limit)
    }
}
