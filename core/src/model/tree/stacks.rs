//! Leaves with more than two states.
//!
//! Such a leaf is a stack of plain leaves, one for each layer. It is kept among the nodes: three
//! layers and the stack of the rest. With only state 1 in it, it is just its plain leaf.

use super::{Forest, Id, Leaf};
use crate::model::{MOST_LAYERS, add_layer, bits_in_layer, layers_for};

/// A plain leaf for each layer.
pub(crate) type Stack = [Id; MOST_LAYERS];
/// The cells of a leaf, in reading order.
pub(crate) type LeafStates = [u8; 256];

impl Forest {
    #[inline]
    pub(crate) fn stack_of(&self, mut leaf: Id) -> Stack {
        let mut stack = Stack::default();
        for three in stack.as_chunks_mut::<3>().0 {
            if !leaf.is_stack() {
                three[0] = leaf;
                break;
            }
            let [a, b, c, rest] = self.nodes.entries[leaf.number()].quarters;
            *three = [a, b, c];
            leaf = rest;
        }
        stack
    }

    /// The rows of `leaf` in one layer.
    #[inline]
    pub(crate) fn layer_of(&self, leaf: Id, layer: usize) -> &Leaf {
        match layer {
            0 if !leaf.is_stack() => self.leaf(leaf),
            _ => self.leaf(self.stack_of(leaf)[layer]),
        }
    }

    pub(crate) fn add_stack(&mut self, stack: Stack) -> Id {
        let used = stack.iter().rposition(|id| !id.is_empty());
        self.layers = self.layers.max(used.map_or(0, |top| top + 1));
        let threes = stack.as_chunks::<3>().0.iter().rev();
        threes.fold(Id::EMPTY, |rest, &[a, b, c]| {
            if [b, c, rest] == [Id::EMPTY; 3] {
                a
            } else {
                Id(self.join([a, b, c, rest]).0 | Id::STACK)
            }
        })
    }

    /// The leaf that has, in each layer, what `make` gets from that layer of `leaves`.
    pub(crate) fn combine_leaves<const N: usize>(
        &mut self,
        leaves: [Id; N],
        make: impl Fn(&Self, [Id; N]) -> Leaf,
    ) -> Id {
        if !leaves.iter().any(|leaf| leaf.is_stack()) {
            return self.add_leaf(make(self, leaves));
        }
        let stacks = leaves.map(|leaf| self.stack_of(leaf));
        let mut combined = Stack::default();
        for (layer, id) in combined[..self.layers].iter_mut().enumerate() {
            *id = self.add_leaf(make(self, stacks.map(|stack| stack[layer])));
        }
        self.add_stack(combined)
    }

    pub(crate) fn states_of(&self, leaf: Id) -> LeafStates {
        let mut states = [0; 256];
        for (layer, id) in self.stack_of(leaf).into_iter().enumerate() {
            if !id.is_empty() {
                let rows = self.leaf(id).map(u16::to_le_bytes);
                add_layer(&mut states, layer, rows.as_flattened().iter().copied());
            }
        }
        states
    }

    pub(crate) fn add_states(&mut self, states: &LeafStates) -> Id {
        let highest = states
            .iter()
            .fold(0, |highest: u8, &state| highest.max(state));
        let mut stack = Stack::default();
        let used = layers_for(usize::from(highest) + 1);
        for (layer, id) in stack[..used].iter_mut().enumerate() {
            let mut rows = [[0; 2]; 16];
            for (bits, &eight) in rows.as_flattened_mut().iter_mut().zip(states.as_chunks().0) {
                *bits = bits_in_layer(eight, layer);
            }
            *id = self.add_leaf(rows.map(u16::from_le_bytes));
        }
        self.add_stack(stack)
    }
}

#[inline(always)]
pub(crate) fn middle_of(rows: &[u32; 32]) -> Leaf {
    std::array::from_fn(|row| (rows[row + 8] >> 8) as u16)
}
