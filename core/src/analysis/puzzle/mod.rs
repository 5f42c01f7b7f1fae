//! Puzzles and exercises: ordinary patterns whose comments set a task, and the verdict on an answer.

mod built_in;
mod judge;
mod lines;
mod task;
#[cfg(test)]
mod tests;

pub use self::built_in::built_in_puzzles;
pub use self::judge::Verdict;
pub use self::lines::{PuzzleError, puzzle_lines, with_puzzle_start};
pub use self::task::{AllowedChanges, ChangeKind, Puzzle, PuzzleCondition, PuzzleTask};
