//! The puzzles that are built into the program.

use crate::formats::read_pattern;
use crate::model::Pattern;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(include_bytes!(concat!("../../../assets/puzzles/", $name, ".rle"))),*]
    };
}

const FILES: &[&[u8]] = files![
    "keep-still",
    "mend-the-boat",
    "one-step-ahead",
    "blink",
    "six-that-stay",
    "one-too-many",
    "one-too-few",
    "two-steps-ahead",
    "another-beat",
    "set-sail",
    "mend-the-ship",
    "target-practice",
    "knock-out",
    "catch",
    "dig-a-pond",
    "a-row-that-beats",
    "stop-the-gun",
    "a-thousand-generations",
    "five-thousand-generations",
    "not-gate"
];

/// The puzzles, from easy to hard. A test checks that each file reads, and can be solved.
pub fn built_in_puzzles() -> Vec<Pattern> {
    FILES
        .iter()
        .filter_map(|file| Some(read_pattern(file).ok()?.pattern))
        .collect()
}
