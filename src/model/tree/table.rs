//! Gives every distinct value one small number, for good.

use std::collections::TryReserveError;

/// A value that can live in a table. The default is the empty one, and always has number 0.
pub(crate) trait TableEntry: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
    /// The next entry of the same bucket.
    fn link(&mut self) -> &mut u32;
}

/// A hash table whose chains run through the entries themselves, so that a hit costs two loads.
#[derive(Debug)]
pub(crate) struct Table<T> {
    pub entries: Vec<T>,
    /// A power of two of them.
    buckets: Vec<u32>,
    /// Entries from here on are in no bucket yet; see `grow`.
    linked: usize,
}

const FEWEST_BUCKETS: usize = 256;

impl<T: TableEntry> Default for Table<T> {
    fn default() -> Self {
        Self {
            entries: vec![T::default()],
            buckets: vec![0; FEWEST_BUCKETS],
            linked: usize::MAX,
        }
    }
}

impl<T: TableEntry> Table<T> {
    #[inline(always)]
    fn bucket(&self, value: &T) -> usize {
        (value.hash() >> 32) as usize & (self.buckets.len() - 1)
    }

    /// The numbers of several values. Their loads are started together, since each is likely to
    /// miss the cache.
    #[inline(always)]
    pub(super) fn numbers<const N: usize>(&mut self, values: [T; N]) -> [u32; N] {
        let mut buckets = [0; N];
        let mut found = [0; N];
        let mut is_known = [false; N];
        for index in 0..N {
            buckets[index] = self.bucket(&values[index]);
            found[index] = self.buckets[buckets[index]];
        }
        for index in 0..N {
            is_known[index] = self.entries[found[index] as usize].is_same(&values[index]);
        }
        for index in (0..N).filter(|&index| !is_known[index]) {
            found[index] = self.find_or_add(values[index], buckets[index]);
        }
        found
    }

    #[inline(always)]
    fn find_or_add(&mut self, mut value: T, bucket: usize) -> u32 {
        if value.is_same(&T::default()) {
            return 0;
        }
        let mut number = self.buckets[bucket];
        while number != 0 {
            let entry = &mut self.entries[number as usize];
            if entry.is_same(&value) {
                return number;
            }
            number = *entry.link();
        }
        let number = self.entries.len() as u32;
        *value.link() = std::mem::replace(&mut self.buckets[bucket], number);
        self.entries.push(value);
        number
    }

    /// The number of one value, for work that does not look after the table's growth itself.
    pub(super) fn number(&mut self, value: T) -> u32 {
        if self.entries.len() > 2 * self.buckets.len() {
            self.unlink(vec![0; 8 * self.buckets.len()]);
        }
        self.link_all(&|| false);
        self.numbers([value])[0]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.buckets[..])
    }

    /// Makes room for `more` entries, with more buckets if those are due and `spare` bytes allow.
    /// Until `link_all` has finished after this, nothing may be looked up.
    pub(crate) fn grow(&mut self, more: usize, spare: usize) -> Result<(), TryReserveError> {
        self.entries.try_reserve(more).or_else(|_| {
            self.entries
                .try_reserve_exact(more.max(self.entries.len() / 8))
        })?;
        let wanted = 2 * self.buckets.len();
        if self.entries.len() > self.buckets.len() && spare > 4 * wanted {
            std::hint::black_box(&mut Vec::<u32>::new()).try_reserve_exact(wanted)?;
            // Fresh zeros cost nothing until they are touched, and linking can be interrupted.
            self.unlink(vec![0; wanted]);
        }
        Ok(())
    }

    fn unlink(&mut self, empty_buckets: Vec<u32>) {
        self.buckets = empty_buckets;
        self.linked = 1;
    }

    /// Puts the entries back into their buckets. Returns false if it was interrupted.
    pub(crate) fn link_all(&mut self, interrupt: &dyn Fn() -> bool) -> bool {
        // Each may touch a fresh page of buckets.
        const AT_ONCE: usize = 1 << 11;
        while self.linked < self.entries.len() {
            let end = self.entries.len().min(self.linked + AT_ONCE);
            for number in self.linked..end {
                let bucket = self.bucket(&self.entries[number]);
                *self.entries[number].link() =
                    std::mem::replace(&mut self.buckets[bucket], number as u32);
            }
            self.linked = end;
            if end < self.entries.len() && interrupt() {
                return false;
            }
        }
        self.linked = usize::MAX;
        true
    }

    /// Keeps the entries with the ascending numbers `kept`, passing each through `change`.
    pub(crate) fn keep(
        &mut self,
        kept: impl Iterator<Item = usize>,
        mut change: impl FnMut(T) -> T,
    ) {
        let mut length = 0;
        for number in kept {
            self.entries[length] = change(self.entries[number]);
            length += 1;
        }
        self.entries.truncate(length);
        // The old buckets go first, so that both are never held at once.
        self.buckets = Vec::new();
        self.unlink(vec![0; length.next_power_of_two().max(FEWEST_BUCKETS)]);
    }
}
