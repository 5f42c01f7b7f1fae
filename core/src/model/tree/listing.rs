//! A tree as a list of its squares, which serde can write.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Forest, Id, Leaf, Square, Stack};
use crate::model::Point;

/// The squares of one tree, each after its quarters, and so the root last.
#[derive(Serialize, Deserialize)]
pub(crate) struct ListedTree {
    squares: Vec<ListedSquare>,
    level: u32,
    corner: Point,
}

#[derive(Serialize, Deserialize)]
enum ListedSquare {
    Empty,
    /// The rows of each layer.
    Leaf(Vec<Leaf>),
    /// The places of the quarters in the list.
    Node([usize; 4]),
}

impl ListedTree {
    pub(crate) fn of(forest: &Forest, root: Square) -> Self {
        let mut tree = Self {
            squares: Vec::new(),
            level: root.level,
            corner: root.corner,
        };
        tree.list(forest, root.id, &mut FxHashMap::default());
        tree
    }

    /// Adds the square `id` unless `places` has it already, and returns its place.
    fn list(&mut self, forest: &Forest, id: Id, places: &mut FxHashMap<Id, usize>) -> usize {
        if let Some(&place) = places.get(&id) {
            return place;
        }
        let square = if id.is_empty() {
            ListedSquare::Empty
        } else if id.is_leaf() {
            let layers = (0..forest.layers()).map(|layer| *forest.layer_of(id, layer));
            ListedSquare::Leaf(layers.collect())
        } else {
            let quarters = forest.quarters(id);
            ListedSquare::Node(quarters.map(|quarter| self.list(forest, quarter, places)))
        };
        places.insert(id, self.squares.len());
        self.squares.push(square);
        self.squares.len() - 1
    }

    /// The tree again. None if the list is not one that `of` has made.
    pub(crate) fn build(self) -> Option<(Forest, Square)> {
        let mut forest = Forest::default();
        let mut ids: Vec<Id> = Vec::with_capacity(self.squares.len());
        for square in self.squares {
            ids.push(match square {
                ListedSquare::Empty => Id::EMPTY,
                ListedSquare::Leaf(layers) => {
                    let mut stack = Stack::default();
                    for (id, rows) in stack.iter_mut().zip(layers) {
                        *id = forest.add_leaf(rows);
                    }
                    forest.add_stack(stack)
                }
                ListedSquare::Node(places) => {
                    let [a, b, c, d] = places.map(|place| ids.get(place).copied());
                    forest.join([a?, b?, c?, d?])
                }
            });
        }
        let root = Square {
            id: *ids.last()?,
            level: self.level,
            corner: self.corner,
        };
        Some((forest, root))
    }
}
