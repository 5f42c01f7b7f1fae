//! Quadtrees in which equal squares are stored once, for patterns too vast to write out.

mod building;
mod reading;
mod table;

pub(crate) use self::reading::Census;
use self::table::{Entry, Marks, Table};
use super::{Point, Rect};

/// A leaf is 16 x 16 cells: a row in each element, with bit 0 on the left.
pub(crate) type Leaf = [u16; 16];
pub(crate) const LEAF_LEVEL: u32 = 4;
/// Enough for every coordinate within reach.
pub(crate) const HIGHEST_LEVEL: u32 = 62;

/// A square of cells in some forest. Its level (its side is `2^level`) is known from the context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The same at every level.
    pub(crate) const EMPTY: Self = Self(0);
    /// Tells leaves from nodes, so that equal children always mean an equal level.
    const LEAF: u32 = 1 << 31;

    fn of_leaf(number: u32) -> Self {
        Self(if number == 0 { 0 } else { number | Self::LEAF })
    }

    fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

/// What an engine has worked out about a node. The forest only keeps it, and may forget it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memo {
    pub results: [Option<Known>; 2],
    pub tag: u32,
}

/// An `Id` that leaves room for `None` in the same four bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known(std::num::NonZeroU32);

impl Known {
    pub(crate) fn new(id: Id) -> Option<Self> {
        std::num::NonZeroU32::new(!id.0).map(Self)
    }

    pub(crate) fn id(self) -> Id {
        Id(!self.0.get())
    }
}

/// Half a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Node {
    quarters: Quarters,
    link: u32,
    memo: Memo,
}

#[derive(Clone, Copy, Debug, Default)]
struct LeafEntry {
    rows: Leaf,
    link: u32,
}

#[inline(always)]
fn scramble(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

impl Entry for Node {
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

impl Entry for LeafEntry {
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
pub(crate) struct Forest {
    nodes: Table<Node>,
    leaves: Table<LeafEntry>,
}

impl Forest {
    #[inline(always)]
    pub(crate) fn quarters(&self, id: Id) -> Quarters {
        self.nodes.entries[id.0 as usize].quarters
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[id.number()].rows
    }

    #[inline(always)]
    pub(crate) fn memo(&mut self, id: Id) -> &mut Memo {
        &mut self.nodes.entries[id.0 as usize].memo
    }

    fn squares_of(&self, square: Square) -> [Square; 4] {
        let (level, quarters) = (square.level - 1, self.quarters(square.id));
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

    /// `join` for an engine's inner loop, which must call `make_room` often enough.
    #[inline(always)]
    pub(crate) fn join_quickly<const N: usize>(&mut self, nodes: [Quarters; N]) -> [Id; N] {
        self.nodes
            .numbers(nodes.map(|quarters| Node {
                quarters,
                ..Node::default()
            }))
            .map(Id)
    }

    /// `add_leaf` for an engine's inner loop.
    #[inline(always)]
    pub(crate) fn add_leaf_quickly(&mut self, rows: Leaf) -> Id {
        Id::of_leaf(self.leaves.numbers([LeafEntry { rows, link: 0 }])[0])
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes() + Census::bytes_for(self)
    }

    /// Prepares for `more` nodes and leaves within `limit` bytes in all.
    pub(crate) fn make_room(
        &mut self,
        more: usize,
        limit: usize,
        interrupt: &dyn Fn() -> bool,
    ) -> Result<(), Halt> {
        let spare = limit.checked_sub(self.bytes()).ok_or(Halt::Full)?;
        if self.nodes.entries.len().max(self.leaves.entries.len()) + more >= Id::LEAF as usize - 1 {
            return Err(Halt::Full);
        }
        self.nodes
            .grow(more, spare / 2)
            .and_then(|()| self.leaves.grow(more, spare / 2))
            .map_err(|_| Halt::Full)?;
        if self.nodes.link_all(interrupt) && self.leaves.link_all(interrupt) {
            Ok(())
        } else {
            Err(Halt::Interrupted)
        }
    }

    /// Hands back the memory of what was forgotten. That takes a while, and is wasted on a forest
    /// that is about to fill it again.
    pub(crate) fn shrink(&mut self) {
        self.nodes.entries.shrink_to_fit();
        self.leaves.entries.shrink_to_fit();
    }

    /// Forgets every square that is not part of one of `roots`, and renumbers those.
    pub(crate) fn keep_only(&mut self, roots: &mut [Id]) {
        let mut marks = [Marks::new(&self.nodes), Marks::new(&self.leaves)];
        let mut waiting = roots.to_vec();
        while let Some(id) = waiting.pop() {
            if marks[usize::from(id.is_leaf())].mark(id.number()) && !id.is_leaf() {
                waiting.extend(self.quarters(id));
            }
        }
        marks.iter_mut().for_each(Marks::finish);
        let renamed = |id: Id| {
            marks[usize::from(id.is_leaf())]
                .new_number(id.number())
                .map(|number| Id(number | id.0 & Id::LEAF))
        };
        self.leaves.compact(&marks[1], |leaf| leaf);
        self.nodes.compact(&marks[0], |node| Node {
            quarters: node.quarters.map(|id| renamed(id).unwrap_or_default()),
            memo: Memo {
                results: node
                    .memo
                    .results
                    .map(|known| Known::new(renamed(known?.id())?)),
                ..node.memo
            },
            link: 0,
        });
        roots
            .iter_mut()
            .for_each(|root| *root = renamed(*root).unwrap_or_default());
    }
}

/// Why work in a forest did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Full,
    Interrupted,
}
