//! A set of small numbers, a bit for each.

use crate::model::bits_of;

#[derive(Clone, Debug, Default)]
pub(super) struct NumberSet(Vec<u64>);

impl NumberSet {
    /// An empty set with room for the numbers below `limit`. It grows if need be.
    pub(super) fn below(limit: usize) -> Self {
        Self(vec![0; limit.div_ceil(64)])
    }

    pub(super) fn of_words(words: Vec<u64>) -> Self {
        Self(words)
    }

    /// Adds `number`, and returns whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, number: usize) -> bool {
        if self.contains(number) {
            return false;
        } else if number / 64 >= self.0.len() {
            self.0.resize(number / 64 + 1, 0);
        }
        self.0[number / 64] |= 1 << (number % 64);
        true
    }

    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.0
            .get(number / 64)
            .is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set's bits, 64 numbers to a word.
    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    /// The numbers in ascending order.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| bits_of(word).map(move |bit| 64 * index + bit))
    }
}
