//! Quadtrees in which equal squares are stored once, for patterns too vast to write out.

mod building;
mod planter;
mod reading;
mod table;

pub(crate) use self::planter::{Check, Planter, UNCHECKED};
pub(crate) use self::reading::Populations;
use self::table::{Table, TableEntry};
use super::{Point, Rect};

/// A leaf is 16 x 16 cells: a row in each element, with bit 0 on the left.
pub(crate) type Leaf = [u16; 16];
pub(crate) const LEAF_LEVEL: u32 = 4;
/// Enough for every coordinate within reach.
pub(crate) const HIGHEST_LEVEL: u32 = 62;

/// A square of cells in some forest. Its level (its side is `2^level`) is known from the context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub u32);

impl Id {
    /// The same at every level.
    pub(crate) const EMPTY: Self = Self(0);
    /// Tells leaves from nodes, so that equal children always mean an equal level.
    const LEAF: u32 = 1 << 31;

    /// One more than the most nodes, or leaves, that can be told apart.
    pub(crate) const LIMIT: usize = Self::LEAF as usize - 1;

    fn of_leaf(number: u32) -> Self {
        Self(if number == 0 { 0 } else { number | Self::LEAF })
    }

    /// Its place among the nodes, or among the leaves.
    pub(crate) fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }

    pub(crate) fn renumbered(self, number: u32) -> Self {
        Self(number | self.0 & Self::LEAF)
    }

    pub(crate) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

/// What the user of a forest keeps with each node, in the same cache line.
pub(crate) trait Extra: Copy + Default {}

impl<X: Copy + Default> Extra for X {}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(crate) struct Node<X> {
    pub quarters: Quarters,
    link: u32,
    pub extra: X,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LeafEntry {
    rows: Leaf,
    link: u32,
}

#[inline(always)]
fn scramble(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

impl<X: Extra> TableEntry for Node<X> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b] = bytemuck::cast(self.quarters.map(|id| id.0));
        scramble(a, b)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        let bits = |node: &Self| bytemuck::cast::<_, u128>(node.quarters.map(|id| id.0));
        bits(self) == bits(other)
    }

    fn link(&mut self) -> &mut u32 {
        &mut self.link
    }
}

impl TableEntry for LeafEntry {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = bytemuck::cast(self.rows);
        scramble(scramble(a, b), scramble(c, d).rotate_left(29))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.rows == other.rows
    }

    fn link(&mut self) -> &mut u32 {
        &mut self.link
    }
}

/// A square of some forest, and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub id: Id,
    pub level: u32,
    pub corner: Point,
}

impl Square {
    /// A root as Golly places it: its south-east quarter starts at (0, 1).
    pub(crate) fn root(id: Id, level: u32) -> Self {
        let half = 1 << (level - 1);
        Self {
            id,
            level,
            corner: Point::new(-half, 1 - half),
        }
    }

    pub(crate) fn area(self) -> Rect {
        Rect::at(self.corner, 1 << self.level, 1 << self.level)
    }

    /// The level of the smallest root around `area`.
    pub(crate) fn root_level(area: Rect) -> u32 {
        let holds = |&level: &u32| Self::root(Id::EMPTY, level).area().intersection(area) == area;
        (LEAF_LEVEL + 1..HIGHEST_LEVEL)
            .find(holds)
            .unwrap_or(HIGHEST_LEVEL)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Forest<X: Extra = ()> {
    pub nodes: Table<Node<X>>,
    pub leaves: Table<LeafEntry>,
}

impl<X: Extra> Forest<X> {
    #[inline(always)]
    pub(crate) fn quarters(&self, id: Id) -> Quarters {
        self.nodes.entries[id.0 as usize].quarters
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[id.number()].rows
    }

    #[inline(always)]
    pub(crate) fn extra(&mut self, id: Id) -> &mut X {
        &mut self.nodes.entries[id.0 as usize].extra
    }

    fn squares_of(&self, square: Square) -> [Square; 4] {
        let level = square.level - 1;
        let quarters = self.quarters(square.id);
        std::array::from_fn(|index| {
            let step = Point::new((index as i64 % 2) << level, (index as i64 / 2) << level);
            Square {
                id: quarters[index],
                level,
                corner: square.corner + step,
            }
        })
    }

    pub(crate) fn join(&mut self, quarters: Quarters) -> Id {
        Id(self.nodes.number(Node {
            quarters,
            ..Node::default()
        }))
    }

    pub(crate) fn add_leaf(&mut self, rows: Leaf) -> Id {
        Id::of_leaf(self.leaves.number(LeafEntry { rows, link: 0 }))
    }

    /// `join` for an inner loop, which must itself see to it that the tables grow.
    #[inline(always)]
    pub(crate) fn join_quickly<const N: usize>(&mut self, nodes: [Quarters; N]) -> [Id; N] {
        self.nodes
            .numbers(nodes.map(|quarters| Node {
                quarters,
                ..Node::default()
            }))
            .map(Id)
    }

    /// `add_leaf` for an inner loop.
    #[inline(always)]
    pub(crate) fn add_leaf_quickly(&mut self, rows: Leaf) -> Id {
        Id::of_leaf(self.leaves.numbers([LeafEntry { rows, link: 0 }])[0])
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }
}
