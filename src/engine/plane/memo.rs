//! What HashLife remembers with each node.

use std::num::NonZeroU32;

use crate::model::{Forest, Id};

/// With its memo, a node is half a cache line.
pub(super) type MemoForest = Forest<Memo>;

/// The futures of a node that have been worked out. They may be forgotten at any collection.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Memo {
    pub results: [Option<KnownResult>; 2],
    pub tag: u32,
}

/// An `Id` that leaves room for `None` in the same four bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct KnownResult(NonZeroU32);

impl KnownResult {
    pub(super) fn new(id: Id) -> Option<Self> {
        NonZeroU32::new(!id.0).map(Self)
    }

    pub(super) fn id(self) -> Id {
        Id(!self.0.get())
    }
}
