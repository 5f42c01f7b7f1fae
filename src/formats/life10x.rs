//! Life 1.05 (blocks of dots and stars) and Life 1.06 (a pair of coordinates for each cell).

use super::error::{Expectation, ReadError, ReadFault};
use super::placing::{Placing, coordinate};
use super::text::{self, after, one_line};
use crate::model::{Pattern, Point, Rule, RuleAndShape};

/// Cells come in any order, so each takes 16 bytes until all are sorted.
const MOST_LISTED_CELLS: usize = 1 << 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    Blocks,
    Coordinates,
}

impl Version {
    /// The version that `line` announces.
    pub(super) fn signed(line: &str) -> Option<Self> {
        let version = after(line, "#Life")?.trim_start();
        [("1.05", Self::Blocks), ("1.06", Self::Coordinates)]
            .into_iter()
            .find(|(number, _)| version.starts_with(number))
            .map(|(_, it)| it)
    }

    /// The version of a file that has lost its first line.
    pub(super) fn unsigned(text: &str) -> Option<Self> {
        let mut data = text::lines(text)
            .filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
            .peekable();
        let first = data.peek()?.text;
        if first.starts_with(['.', '*'])
            && text::lines(text).any(|line| line.text.starts_with("#P "))
        {
            return Some(Self::Blocks);
        }
        data.all(|line| pair(line.text).is_some())
            .then_some(Self::Coordinates)
    }
}

fn pair(text: &str) -> Option<Point> {
    let mut numbers = text.split_whitespace().map(coordinate);
    let point = Point::new(numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(point)
}

/// Reads what follows line `signature`.
pub(super) fn read(text: &str, version: Version, signature: usize) -> Result<Pattern, ReadError> {
    let mut pattern = Pattern::default();
    let mut cells = Vec::new();
    let mut row = Point::default();
    let lines = text::lines(text)
        .skip(signature)
        .filter(|line| !line.text.is_empty());
    for line in lines.take_while(|line| !text::closes_code(line.text)) {
        let bad = |what| ReadError::at(line.number, ReadFault::not(line.text, what));
        let position = |text| pair(text).ok_or_else(|| bad(Expectation::Coordinates));
        if let Some(comment) = line.text.strip_prefix('#') {
            let (tag, rest) = comment.split_at_checked(1).unwrap_or(("", comment));
            match tag {
                "P" | "p" if rest.trim().is_empty() => row = Point::default(),
                "P" | "p" => row = position(rest)?,
                "N" | "n" => pattern.rule = Rule::LIFE,
                "R" | "r" => {
                    let RuleAndShape { rule, shape } = rest
                        .trim()
                        .parse::<RuleAndShape>()
                        .map_err(|cause| ReadError::at(line.number, cause))?;
                    pattern.rule = rule;
                    pattern.shape = shape;
                }
                "D" | "d" | "C" | "c" => pattern
                    .notes
                    .comments
                    .push(one_line(rest.strip_prefix(' ').unwrap_or(rest))),
                _ => pattern.notes.comments.push(one_line(comment.trim_start())),
            }
        } else if version == Version::Coordinates {
            cells.push(position(line.text)?);
        } else if line.text.bytes().all(|byte| b".*Oo".contains(&byte)) {
            let live = line.text.bytes().zip(0..).filter(|&(byte, _)| byte != b'.');
            cells.extend(
                live.take(MOST_LISTED_CELLS + 1)
                    .map(|(_, x)| row + Point::new(x, 0)),
            );
            row.y += 1;
        } else {
            return Err(bad(Expectation::Row));
        }
        if cells.len() > MOST_LISTED_CELLS {
            return Err(ReadError::at(
                line.number,
                ReadFault::TooManyCells(MOST_LISTED_CELLS as u64),
            ));
        }
    }
    Placing::default().finish(Pattern {
        cells: cells.into_iter().collect(),
        ..pattern
    })
}
