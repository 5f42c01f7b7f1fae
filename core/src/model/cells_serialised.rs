//! Cells as serde writes them, for a message to another copy of the same program. The form follows
//! the storage, so it is quick, and is no file format.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rows::Rows;
use super::{Cells, ListedTree, Point};

#[derive(Serialize, Deserialize)]
enum SerialisedCells<'a> {
    /// The rows of each layer, and how far they are moved.
    Rows(Cow<'a, [Rows]>, Point),
    Tree(ListedTree),
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.rows() {
            Some((layers, offset)) => SerialisedCells::Rows(layers.into(), offset),
            None => SerialisedCells::Tree(self.as_tree(ListedTree::of)),
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match SerialisedCells::deserialize(from)? {
            SerialisedCells::Rows(layers, offset) => {
                (!layers.is_empty()).then(|| Self::from_rows(layers.into_owned()).moved(offset))
            }
            SerialisedCells::Tree(tree) => tree
                .build()
                .map(|(forest, root)| Self::from_tree(forest, root)),
        }
        .ok_or_else(|| D::Error::custom("the cells are damaged"))
    }
}
