//! Life 1.06: a pair of coordinates for each cell.

use super::error::{Expectation, ReadError, ReadFault};
use super::metadata::{Metadata, rule_in_comment};
use super::position_line::{MOST_UNSORTED_CELLS, pair};
use super::reading::{ReadOptions, Reading};
use super::text;
use crate::model::Point;

/// Whether `text` is a Life 1.06 file without its signature line.
pub(super) fn lacks_signature(text: &str) -> bool {
    let mut data = text::lines(text)
        .filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
        .peekable();
    data.peek().is_some() && data.all(|line| pair(line.text).is_some())
}

/// Reads what follows line `signature`, which is 0 if there is none.
pub(super) fn read(
    text: &str,
    signature: usize,
    options: ReadOptions,
) -> Result<Reading, ReadError> {
    let mut metadata = Metadata::new(options);
    let mut cells = Vec::new();
    for line in text::lines(text).filter(|line| !line.text.is_empty() && line.number != signature) {
        let data = text::without_tags(line.text);
        if line.number < signature {
            metadata.unread_lines.skip(line);
        } else if let Some(rule) = rule_in_comment(data) {
            metadata.set_rule(rule, line.number)?;
        } else if line.text.starts_with('#') {
            // In Life 1.05, a `#P` line would move the cells below it. Here it does not, so warn.
            let position = text::after(data, "#P").and_then(pair);
            if position.is_some_and(|position| position != Point::default()) {
                metadata.unread_lines.look_for_cells(line, true);
            }
            metadata.read_note(line)?;
        } else if let Some(cell) = pair(data) {
            cells.push(cell);
            metadata
                .check_memory(size_of_val(&cells[..]))
                .map_err(ReadError::new)?;
        } else if is_prose(data) {
            metadata.unread_lines.skip(line);
        } else {
            return Err(ReadError::at(
                line.number,
                ReadFault::not(data, Expectation::Coordinates),
            ));
        }
        if cells.len() > MOST_UNSORTED_CELLS {
            return Err(ReadError::at(
                line.number,
                ReadFault::TooManyCells(MOST_UNSORTED_CELLS as u64),
            ));
        }
    }
    if signature == 0 && cells.len() > 1 && cells.iter().all(|cell| (cell.x | cell.y) & !1 == 0) {
        let warning =
            "these are read as coordinates; for a picture two cells wide, leave the blanks out";
        metadata.warnings.push(warning.to_owned());
    }
    metadata.finish(cells.into_iter().collect())
}

/// Whether `line` is words, with no two numbers side by side that could be a cell.
fn is_prose(line: &str) -> bool {
    let words = line
        .split([' ', '\t', ',', ';', '(', ')'])
        .filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse::<i128>().is_ok());
    let has_pair = numbers.clone().zip(numbers.skip(1)).any(|(x, y)| x && y);
    let has_digits = line.contains(|character: char| character.is_ascii_digit());
    !has_pair && (!has_digits || line.split_whitespace().any(is_word))
}

fn is_word(word: &str) -> bool {
    word.chars()
        .filter(|character| character.is_alphabetic())
        .count()
        > 1
}
