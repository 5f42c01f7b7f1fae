//! Gives every distinct value one small number, for good.

use std::collections::TryReserveError;

/// A value that can live in a table. The default is the empty one, and always has number 0.
pub(crate) trait Entry: Copy + Default {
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

impl<T: Entry> Default for Table<T> {
    fn default() -> Self {
        Self {
            entries: vec![T::default()],
            buckets: vec![0; FEWEST_BUCKETS],
            linked: usize::MAX,
        }
    }
}

impl<T: Entry> Table<T> {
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

    #[inline]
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
    pub(super) fn grow(&mut self, more: usize, spare: usize) -> Result<(), TryReserveError> {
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
        (self.buckets, self.linked) = (empty_buckets, 1);
    }

    /// Puts the entries back into their buckets. Returns false if it was interrupted.
    pub(super) fn link_all(&mut self, interrupt: &dyn Fn() -> bool) -> bool {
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

    /// Keeps the entries of `kept`, in their order, passing each through `change`.
    pub(super) fn compact(&mut self, kept: &Marks, mut change: impl FnMut(T) -> T) {
        let mut length = 0;
        for number in kept.numbers() {
            self.entries[length] = change(self.entries[number]);
            length += 1;
        }
        self.entries.truncate(length);

        self.buckets = Vec::new();
        self.unlink(vec![0; length.next_power_of_two().max(FEWEST_BUCKETS)]);
    }
}

/// A set of entries, which also knows the number that each has after compaction.
pub(super) struct Marks {
    words: Vec<u64>,
    /// The marks before each word.
    ranks: Vec<u32>,
}

impl Marks {
    /// Only the empty entry is marked.
    pub(super) fn new<T>(table: &Table<T>) -> Self {
        let mut words = vec![0; table.entries.len().div_ceil(64)];
        words[0] = 1;
        Self {
            words,
            ranks: Vec::new(),
        }
    }

    /// Returns whether the mark is new.
    pub(super) fn mark(&mut self, number: usize) -> bool {
        let is_new = self.words[number / 64] >> (number % 64) & 1 == 0;
        self.words[number / 64] |= 1 << (number % 64);
        is_new
    }

    pub(super) fn finish(&mut self) {
        self.ranks = self
            .words
            .iter()
            .scan(0, |rank, word| {
                Some(std::mem::replace(rank, *rank + word.count_ones()))
            })
            .collect();
    }

    /// None if it is not marked.
    pub(super) fn new_number(&self, number: usize) -> Option<u32> {
        let up_to = self.words[number / 64] << (63 - number % 64);
        (up_to >> 63 == 1).then(|| self.ranks[number / 64] + up_to.count_ones() - 1)
    }

    fn numbers(&self) -> impl Iterator<Item = usize> {
        let bits = |word: u64| {
            std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
                .take_while(|&word| word != 0)
        };
        self.words
            .iter()
            .enumerate()
            .flat_map(move |(index, &word)| {
                bits(word).map(move |word| 64 * index + word.trailing_zeros() as usize)
            })
    }
}
