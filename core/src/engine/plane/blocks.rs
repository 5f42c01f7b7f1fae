//! HashLife below the leaves, for rule tables. A table costs far more for each cell than a circuit, so
//! it pays to remember the futures of squares as small as a leaf.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::memo::{MaybeId, Memo};
use crate::engine::kernel::Lookup;
use crate::model::{Forest, Id, LeafStates, Quarters};

/// The states of 8 x 8 cells, a row in each number.
type Block = [u64; 8];

/// A square of four blocks remembers its middle block, four generations on, and the leaf of the
/// plane that has the same cells.
const FUTURE: usize = 0;
const LEAF: usize = 1;

/// The remembered blocks and their futures. They refer to leaves by number, so they must be dropped when
/// the leaves are renumbered.
pub(super) struct Blocks {
    blocks: IndexSet<Block, FxBuildHasher>,
    /// A forest whose nodes are squares of four blocks.
    squares: Forest,
    of_leaf: FxHashMap<Id, Quarters>,
    keys: Vec<Quarters>,
}

impl Default for Blocks {
    fn default() -> Self {
        Self {
            blocks: IndexSet::from_iter([Block::default()]),
            squares: Forest::default(),
            of_leaf: FxHashMap::default(),
            keys: Vec::new(),
        }
    }
}

impl Blocks {
    /// The bytes in use, with room for the hash tables to double.
    pub(super) fn bytes(&self) -> usize {
        2 * (self.blocks.capacity() * (size_of::<Block>() + 16) + self.of_leaf.capacity() * 24)
            + self.squares.bytes()
    }

    /// Replaces `futures` by the middle of each of `squares` of four leaves, eight generations on.
    pub(super) fn advance(
        &mut self,
        forest: &mut Forest,
        lookup: &Lookup,
        squares: &[Quarters],
        futures: &mut Vec<Id>,
    ) {
        futures.clear();
        for &leaves in squares {
            let [nw, ne, sw, se] = leaves.map(|leaf| self.blocks_of(forest, leaf));
            futures.extend([nw[0], nw[1], ne[0], ne[1], nw[2], nw[3], ne[2], ne[3]]);
            futures.extend([sw[0], sw[1], se[0], se[1], sw[2], sw[3], se[2], se[3]]);
        }
        for side in [4, 3] {
            self.join_overlapping(futures, side);
            for square in futures.iter_mut() {
                *square = self.future_of(lookup, *square);
            }
        }
        self.join_overlapping(futures, 2);
        for square in futures {
            *square = self.leaf_of(forest, *square);
        }
    }

    /// Replaces `grids` of blocks, with `side` of them in a row, by all the squares in each.
    fn join_overlapping(&mut self, grids: &mut Vec<Id>, side: usize) {
        self.keys.clear();
        for grid in grids.chunks(side * side) {
            for y in 0..side - 1 {
                let (above, below) = (&grid[y * side..][..side], &grid[(y + 1) * side..][..side]);
                self.keys
                    .extend((1..side).map(|x| [above[x - 1], above[x], below[x - 1], below[x]]));
            }
        }
        self.squares.join_all(&self.keys, grids);
    }

    fn known(&mut self, square: Id, what: usize) -> &mut MaybeId {
        &mut Memo::of(self.squares.node(square)).results[what]
    }

    fn future_of(&mut self, lookup: &Lookup, square: Id) -> Id {
        if let Some(known) = self.known(square, FUTURE).get() {
            return known;
        }
        let future = self.number(&lookup.leaf_after_four(&self.states_of(square)), 4, 4);
        *self.known(square, FUTURE) = MaybeId::new(Some(future));
        future
    }

    fn leaf_of(&mut self, forest: &mut Forest, square: Id) -> Id {
        if let Some(known) = self.known(square, LEAF).get() {
            return known;
        }
        let leaf = forest.add_states(&self.states_of(square));
        self.of_leaf.insert(leaf, self.squares.quarters(square));
        *self.known(square, LEAF) = MaybeId::new(Some(leaf));
        leaf
    }

    fn blocks_of(&mut self, forest: &Forest, leaf: Id) -> Quarters {
        if let Some(&known) = self.of_leaf.get(&leaf) {
            return known;
        }
        let states = forest.states_of(leaf);
        let blocks = [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(x, y)| self.number(&states, x, y));
        self.of_leaf.insert(leaf, blocks);
        blocks
    }

    /// The number of the block that starts at (`x`, `y`) in `states`.
    fn number(&mut self, states: &LeafStates, x: usize, y: usize) -> Id {
        let row = |row: usize| bytemuck::pod_read_unaligned(&states[16 * (y + row) + x..][..8]);
        Id(self.blocks.insert_full(std::array::from_fn(row)).0 as u32)
    }

    fn states_of(&self, square: Id) -> LeafStates {
        let blocks = self
            .squares
            .quarters(square)
            .map(|block| &self.blocks[block.number()]);
        let half_rows: [u64; 32] =
            std::array::from_fn(|half| blocks[half / 16 * 2 + half % 2][half / 2 % 8]);
        bytemuck::cast(half_rows)
    }
}
