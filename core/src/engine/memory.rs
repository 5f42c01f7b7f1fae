//! Adds up the memory of boards that share their cells.

use std::collections::HashSet;
use std::sync::Arc;

#[derive(Default)]
pub struct MemoryCount {
    bytes: usize,
    counted: HashSet<usize>,
}

impl MemoryCount {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add_own(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// Counts `bytes` the first time that `shared` is seen, and says whether this was that time.
    pub fn add_shared<T>(&mut self, shared: &Arc<T>, bytes: usize) -> bool {
        let is_new = self.counted.insert(Arc::as_ptr(shared).addr());
        self.bytes += if is_new { bytes } else { 0 };
        is_new
    }
}
