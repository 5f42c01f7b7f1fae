//! Plain text as capital letters made of cells.

use crate::model::{Cells, Point};

/// A character in each line, and then its five rows.
const LETTERS: &str = include_str!("../../assets/letters.txt");
/// Letters with accents, which five rows have no room for, after the letter that stands for them.
const ACCENTED: [&str; 11] = [
    "AÀÁÂÃÄÅĄ",
    "CÇĆČ",
    "EÈÉÊËĘĚ",
    "IÌÍÎÏİ",
    "LŁ",
    "NÑŃŇ",
    "OÒÓÔÕÖØŐ",
    "SŚŞŠ",
    "UÙÚÛÜŮŰ",
    "YÝŸ",
    "ZŹŻŽ",
];
const MOST_CHARACTERS: usize = 200;
const LINE_HEIGHT: i64 = 7;
/// The columns that a blank adds to the one between two letters.
const BLANK_WIDTH: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LetteringError {
    #[error("there is nothing to write")]
    Empty,
    #[error("at most {MOST_CHARACTERS} characters can be written with cells")]
    TooLong,
    #[error("there is no {0:?} among the letters; they are A to Z, digits and common punctuation")]
    Missing(char),
}

/// The cells that spell `text`. A line is broken between words where it would pass `width`.
pub fn lettering(text: &str, width: i64) -> Result<Cells, LetteringError> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(LetteringError::TooLong);
    }
    let (mut cells, mut top) = (Vec::new(), 0);
    for line in text.trim().lines() {
        let mut left = 0;
        for word in line.split_whitespace() {
            let letters: Vec<_> = word
                .to_uppercase()
                .chars()
                .map(rows_of)
                .collect::<Result<_, _>>()?;
            let needed: i64 = letters.iter().map(|rows| rows[0].len() as i64 + 1).sum();
            if left > 0 && left + needed - 1 > width {
                (left, top) = (0, top + LINE_HEIGHT);
            }
            for rows in letters {
                for (y, row) in (top..).zip(&rows) {
                    cells.extend(
                        (left..)
                            .zip(row.chars())
                            .filter(|&(_, sign)| sign == 'O')
                            .map(|(x, _)| Point::new(x, y)),
                    );
                }
                left += rows[0].len() as i64 + 1;
            }
            left += BLANK_WIDTH;
        }
        top += LINE_HEIGHT;
    }
    if cells.is_empty() {
        return Err(LetteringError::Empty);
    }
    Ok(cells.into_iter().collect())
}

fn rows_of(character: char) -> Result<Vec<&'static str>, LetteringError> {
    let plain = ACCENTED
        .iter()
        .find(|family| family.contains(character))
        .and_then(|family| family.chars().next());
    let rows = LETTERS
        .lines()
        .find_map(|line| line.strip_prefix(plain.unwrap_or(character)));
    Ok(rows
        .ok_or(LetteringError::Missing(character))?
        .split_whitespace()
        .collect())
}
