//! The period with which the end of a sequence repeats. Such a period is a hint, never a proof.

/// The part of a sequence from which each value comes again a period later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tail {
    pub start: usize,
    pub period: usize,
}

impl Tail {
    /// The tail of the shortest period, up to `longest`, for which at least the last `needed(period)`
    /// values equal those a period before them.
    pub(crate) fn of<T: PartialEq>(
        values: &[T],
        longest: usize,
        needed: impl Fn(usize) -> usize,
    ) -> Option<Self> {
        (1..=longest.min(values.len())).find_map(|period| {
            let pairs = values.iter().zip(&values[period..]).rev();
            let repeats = pairs.take_while(|(then, now)| then == now).count();
            (repeats >= needed(period)).then(|| Self {
                start: values.len() - period - repeats,
                period,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_period_with_enough_repeats_is_found_with_its_start() {
        let values = [9, 8, 1, 2, 2, 1, 2, 2, 1, 2, 2];
        let tail = |longest, needed| {
            Tail::of(&values, longest, |_| needed).map(|tail| (tail.start, tail.period))
        };
        assert_eq!(tail(5, 1), Some((9, 1)));
        assert_eq!(tail(5, 6), Some((2, 3)));
        assert_eq!([tail(99, 7), tail(2, 2)], [None, None]);
    }
}
