//! Taking squares apart and putting them together, where little of a tree is touched.

use rustc_hash::FxHashMap;

use super::{Forest, HIGHEST_LEVEL, Id, LEAF_LEVEL, Leaf, Quarters, Square};
use crate::model::{Point, Rect, span_mask};

/// The leaf whose corner is at (`x`, `y`) in 64 x 64 cells.
#[inline(always)]
pub(crate) fn leaf_at(rows: &[u64; 64], x: usize, y: usize) -> Leaf {
    let mut leaf = Leaf::default();
    for (to, row) in leaf.iter_mut().zip(&rows[y..y + 16]) {
        *to = (row >> x) as u16;
    }
    leaf
}

impl Forest {
    /// The 32 rows of four plain leaves.
    #[inline(always)]
    pub(crate) fn rows_of(&self, leaves: Quarters) -> [u32; 32] {
        let mut rows = [0; 32];
        for (rows, pair) in rows
            .as_chunks_mut::<16>()
            .0
            .iter_mut()
            .zip(leaves.as_chunks::<2>().0)
        {
            let left = self.leaf(pair[0]);
            let right = self.leaf(pair[1]);
            for row in 0..16 {
                rows[row] = u32::from(left[row]) | u32::from(right[row]) << 16;
            }
        }
        rows
    }

    /// The 64 rows of four nodes of plain leaves.
    #[inline(always)]
    pub(crate) fn wide_rows_of(&self, nodes: Quarters) -> [u64; 64] {
        let mut rows = [0; 64];
        for (rows, leaves) in rows
            .as_chunks_mut::<16>()
            .0
            .iter_mut()
            .zip(self.grid_of(nodes))
        {
            let (a, b) = (self.leaf(leaves[0]), self.leaf(leaves[1]));
            let (c, d) = (self.leaf(leaves[2]), self.leaf(leaves[3]));
            for row in 0..16 {
                rows[row] = u64::from(a[row])
                    | u64::from(b[row]) << 16
                    | u64::from(c[row]) << 32
                    | u64::from(d[row]) << 48;
            }
        }
        rows
    }

    /// Adds `squares` of 64 x 64 cells, given as rows, and returns their ids.
    pub(crate) fn add_wide_rows(&mut self, squares: &[[u64; 64]]) -> Vec<Id> {
        // The leaves are numbered quarter by quarter.
        let leaf = |rows: &[u64; 64], index: usize| -> Leaf {
            let x = index / 4 % 2 * 32 + index % 2 * 16;
            let y = index / 8 * 32 + index / 2 % 2 * 16;
            leaf_at(rows, x, y)
        };
        let mut leaves = Vec::with_capacity(16 * squares.len());
        for rows in squares {
            leaves.extend((0..16).map(|index| leaf(rows, index)));
        }
        let (mut ids, mut nodes) = (Vec::new(), Vec::new());
        self.add_leaves(&leaves, &mut ids);
        self.join_all(ids.as_chunks().0, &mut nodes);
        self.join_all(nodes.as_chunks().0, &mut ids);
        ids
    }

    /// The quarters of four nodes, as four rows of four.
    #[inline(always)]
    pub(crate) fn grid_of(&self, nodes: Quarters) -> [[Id; 4]; 4] {
        // Written out because the compiler would not inline `map`.
        let (a, b) = (self.quarters(nodes[0]), self.quarters(nodes[1]));
        let (c, d) = (self.quarters(nodes[2]), self.quarters(nodes[3]));
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    /// The same cells in a root one level higher.
    pub(crate) fn with_border(&mut self, root: Id) -> Id {
        let inner = self.quarters(root);
        let empty = Id::EMPTY;
        let quarters = [0, 1, 2, 3].map(|index| {
            self.join(std::array::from_fn(|place| {
                if place == 3 - index {
                    inner[index]
                } else {
                    empty
                }
            }))
        });
        self.join(quarters)
    }

    /// The same cells in the smallest root that is above the leaves.
    pub(crate) fn trimmed(&mut self, mut id: Id, mut level: u32) -> (Id, u32) {
        while level > LEAF_LEVEL + 1 {
            let grid = self.grid_of(self.quarters(id));
            let middle = [grid[1][1], grid[1][2], grid[2][1], grid[2][2]];
            let count = |ids: &[Id]| ids.iter().filter(|id| !id.is_empty()).count();
            if count(grid.as_flattened()) > count(&middle) {
                break;
            }
            id = self.join(middle);
            level -= 1;
        }
        (id, level)
    }

    /// The cells of `square` that are inside `area`, or else those that are outside.
    pub(crate) fn clipped(&mut self, square: Square, area: Rect, keep_inside: bool) -> Id {
        debug_assert!(square.level <= HIGHEST_LEVEL);
        self.clipped_with(square, area, keep_inside, &mut FxHashMap::default())
    }

    fn clipped_with(
        &mut self,
        square: Square,
        area: Rect,
        keep_inside: bool,
        done: &mut FxHashMap<(Id, [Point; 2]), Id>,
    ) -> Id {
        let overlap = area.intersection(square.area());
        if square.id.is_empty() || overlap.is_empty() || overlap == square.area() {
            return if overlap.is_empty() == keep_inside {
                Id::EMPTY
            } else {
                square.id
            };
        }
        let key = (
            square.id,
            [
                overlap.corner() - square.corner,
                overlap.last() - square.corner,
            ],
        );
        if let Some(&id) = done.get(&key) {
            return id;
        }
        let id = if square.level == LEAF_LEVEL {
            let columns = span_mask(square.corner.x, &overlap.columns()) as u16;
            self.combine_leaves([square.id], |forest, [leaf]| {
                std::array::from_fn(|row| {
                    let inside = if overlap.rows().contains(&(square.corner.y + row as i64)) {
                        columns
                    } else {
                        0
                    };
                    forest.leaf(leaf)[row] & if keep_inside { inside } else { !inside }
                })
            })
        } else {
            let quarters = self
                .squares_of(square)
                .map(|quarter| self.clipped_with(quarter, area, keep_inside, done));
            self.join(quarters)
        };
        done.insert(key, id);
        id
    }
}
