//! Making squares out of cells and out of other squares, never visiting one twice.

use rustc_hash::FxHashMap;

use super::{Extra, Forest, HIGHEST_LEVEL, Id, LEAF_LEVEL, Leaf, Quarters, Square};
use crate::model::{Point, Rect, Word, span_mask};

impl<X: Extra> Forest<X> {
    /// A copy, in this forest, of a square of another.
    pub(crate) fn import<Y: Extra>(&mut self, from: &Forest<Y>, id: Id) -> Id {
        self.import_with(from, id, &mut FxHashMap::default())
    }

    fn import_with<Y: Extra>(
        &mut self,
        from: &Forest<Y>,
        id: Id,
        done: &mut FxHashMap<Id, Id>,
    ) -> Id {
        if id.is_empty() {
            return id;
        } else if let Some(&copy) = done.get(&id) {
            return copy;
        }
        let copy = if id.is_leaf() {
            self.add_leaf(*from.leaf(id))
        } else {
            let quarters = from
                .quarters(id)
                .map(|quarter| self.import_with(from, quarter, done));
            self.join(quarters)
        };
        done.insert(id, copy);
        copy
    }

    /// The root of `level` that holds `words`, which come in reading order and lie inside it.
    pub(crate) fn plant_words(&mut self, words: impl Iterator<Item = Word>, level: u32) -> Id {
        let corner = Square::root(Id::EMPTY, level).corner;
        let mut words = words.map(|word| (word.at - corner, word.bits)).peekable();
        // Squares by row and column, from the leaves up.
        let mut squares: Vec<((i64, i64), Id)> = Vec::new();
        let mut band: FxHashMap<i64, Leaf> = FxHashMap::default();
        while let Some(row) = words.peek().map(|(at, _)| at.y >> LEAF_LEVEL) {
            while let Some((at, bits)) = words.next_if(|(at, _)| at.y >> LEAF_LEVEL == row) {
                let wide = u128::from(bits) << (at.x & 15);
                for (piece, column) in (0..5)
                    .map(|piece| (wide >> (16 * piece)) as u16)
                    .zip(at.x >> LEAF_LEVEL..)
                {
                    if piece != 0 {
                        band.entry(column).or_default()[(at.y & 15) as usize] |= piece;
                    }
                }
            }
            squares.extend(
                std::mem::take(&mut band)
                    .into_iter()
                    .map(|(column, leaf)| ((row, column), self.add_leaf(leaf))),
            );
        }
        for _ in LEAF_LEVEL..level {
            let parent = |&((row, column), _): &((i64, i64), Id)| (row >> 1, column >> 1);
            squares.sort_unstable_by_key(parent);
            let joined = squares
                .chunk_by(|a, b| parent(a) == parent(b))
                .map(|family| {
                    let mut quarters = Quarters::default();
                    for &((row, column), id) in family {
                        quarters[(row % 2 * 2 + column % 2) as usize] = id;
                    }
                    (parent(&family[0]), self.join(quarters))
                });
            squares = joined.collect();
        }
        squares.first().map_or(Id::EMPTY, |&(_, id)| id)
    }

    /// What a root of `level` sees of `square`, however the two are aligned.
    pub(crate) fn as_root(&mut self, mut square: Square, level: u32) -> Id {
        while square.level < level {
            square = Square {
                id: self.join([square.id, Id::EMPTY, Id::EMPTY, Id::EMPTY]),
                level: square.level + 1,
                ..square
            };
        }
        let offset = Square::root(Id::EMPTY, level).corner - square.corner;
        let under = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            let column = (offset.x >> level) + right;
            let row = (offset.y >> level) + down;
            let depth = square.level - level;
            let inside = if (column | row) >> depth == 0 {
                square.id
            } else {
                Id::EMPTY
            };
            (0..depth).rev().fold(inside, |id, bit| {
                self.quarters(id)[((row >> bit & 1) * 2 + (column >> bit & 1)) as usize]
            })
        });
        self.shifted(under, level, offset, &mut FxHashMap::default())
    }

    /// The square of `level` that starts at `offset`, modulo its side, within four such squares.
    fn shifted(
        &mut self,
        under: Quarters,
        level: u32,
        offset: Point,
        done: &mut FxHashMap<Quarters, Id>,
    ) -> Id {
        let x = offset.x & ((1 << level) - 1);
        let y = offset.y & ((1 << level) - 1);
        if (x, y) == (0, 0) || under == Quarters::default() {
            return under[0];
        } else if let Some(&id) = done.get(&under) {
            return id;
        }
        let id = if level == LEAF_LEVEL {
            let rows = self.rows_of(under);
            self.add_leaf(std::array::from_fn(|row| {
                (rows[row + y as usize] >> x) as u16
            }))
        } else {
            let grid = self.grid_of(under);
            let column = (x >> (level - 1)) as usize;
            let row = (y >> (level - 1)) as usize;
            let quarters = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
                let x = column + right;
                let y = row + down;
                self.shifted(
                    [
                        grid[y][x],
                        grid[y][x + 1],
                        grid[y + 1][x],
                        grid[y + 1][x + 1],
                    ],
                    level - 1,
                    offset,
                    done,
                )
            });
            self.join(quarters)
        };
        done.insert(under, id);
        id
    }

    /// The 32 rows of four leaves.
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

    /// The quarters of four nodes, as four rows of four.
    #[inline(always)]
    pub(crate) fn grid_of(&self, nodes: Quarters) -> [[Id; 4]; 4] {
        let [a, b, c, d] = nodes.map(|id| self.quarters(id));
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

    /// The cells of two squares of the same level.
    pub(crate) fn union(&mut self, a: Id, b: Id) -> Id {
        self.union_with(a, b, &mut FxHashMap::default())
    }

    fn union_with(&mut self, a: Id, b: Id, done: &mut FxHashMap<(Id, Id), Id>) -> Id {
        if a.is_empty() || b.is_empty() || a == b {
            return if a.is_empty() { b } else { a };
        } else if let Some(&id) = done.get(&(a, b)) {
            return id;
        }
        let id = if a.is_leaf() {
            self.add_leaf(std::array::from_fn(|row| {
                self.leaf(a)[row] | self.leaf(b)[row]
            }))
        } else {
            let of_a = self.quarters(a);
            let of_b = self.quarters(b);
            let quarters =
                std::array::from_fn(|index| self.union_with(of_a[index], of_b[index], done));
            self.join(quarters)
        };
        done.insert((a, b), id);
        id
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
            self.add_leaf(std::array::from_fn(|row| {
                let inside = if overlap.rows().contains(&(square.corner.y + row as i64)) {
                    columns
                } else {
                    0
                };
                self.leaf(square.id)[row] & if keep_inside { inside } else { !inside }
            }))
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
