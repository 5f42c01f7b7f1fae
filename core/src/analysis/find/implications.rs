//! Turns a function of small numbers into the shortest implications that define it.

use std::ops::RangeInclusive;

/// While each input is within its range, the function has this result.
pub(super) struct Implication {
    pub ranges: Vec<RangeInclusive<usize>>,
    pub result: bool,
}

/// The bits for "some inputs give false" and "some give true".
const BOTH: u8 = 0b11;

/// Every implication of `function` in which no range can be widened. Input `i` runs from 0 to `highest[i]`.
/// The function gives None for inputs that cannot occur.
pub(super) fn prime_implications(
    highest: &[usize],
    function: impl Fn(&[usize]) -> Option<bool>,
) -> Vec<Implication> {
    let choices = RangeChoices::new(highest);
    let mut results = Vec::with_capacity(choices.count);
    for number in 0..choices.count {
        let ranges = choices.ranges(number);
        let wide = ranges.iter().position(|range| range.start() < range.end());
        results.push(match wide {
            Some(input) => {
                let (low, high) = (*ranges[input].start(), *ranges[input].end());
                let result_for = |range| results[choices.with(number, input, range)];
                result_for(low..=low) | result_for(low + 1..=high)
            }
            None => {
                let inputs = Vec::from_iter(ranges.iter().map(|range| *range.start()));
                function(&inputs).map_or(0, |result| 1_u8 << u8::from(result))
            }
        });
    }
    let decided = (0..choices.count).filter(|&number| ![0, BOTH].contains(&results[number]));
    let primes = decided.filter_map(|number| {
        let ranges = choices.ranges(number);
        let is_prime = ranges.iter().enumerate().all(|(input, range)| {
            let (low, high) = (*range.start(), *range.end());
            let is_mixed = |range| results[choices.with(number, input, range)] == BOTH;
            (low == 0 || is_mixed(low - 1..=high))
                && (high == highest[input] || is_mixed(low..=high + 1))
        });
        is_prime.then(|| Implication {
            ranges,
            result: results[number] != 1,
        })
    });
    primes.collect()
}

/// Numbers every choice of a range for each input. A narrower choice has a lower number.
struct RangeChoices {
    /// For each input, its ranges and what one step among them adds to a number.
    inputs: Vec<(Vec<RangeInclusive<usize>>, usize)>,
    count: usize,
}

impl RangeChoices {
    fn new(highest: &[usize]) -> Self {
        let (mut inputs, mut count) = (Vec::new(), 1);
        for &highest in highest {
            let of_width = |width: usize| (0..=highest - width).map(move |low| low..=low + width);
            let ranges = Vec::from_iter((0..=highest).flat_map(of_width));
            let stride = count;
            count *= ranges.len();
            inputs.push((ranges, stride));
        }
        Self { inputs, count }
    }

    fn ranges(&self, number: usize) -> Vec<RangeInclusive<usize>> {
        let inputs = self.inputs.iter();
        inputs
            .map(|(ranges, stride)| ranges[number / stride % ranges.len()].clone())
            .collect()
    }

    /// The choice `number`, with `range` for this `input`.
    fn with(&self, number: usize, input: usize, range: RangeInclusive<usize>) -> usize {
        let (ranges, stride) = &self.inputs[input];
        let index = ranges.iter().take_while(|&other| *other != range).count();
        number - number / stride % ranges.len() * stride + index * stride
    }
}
