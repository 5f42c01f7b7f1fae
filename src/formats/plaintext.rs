//! Plaintext (`.cells`): a picture in dots and Os, with comments after `!`.

use std::io::{self, Write};

use super::error::{ReadError, ReadFault};
use super::placing::{self, OUR_NOTE, Placing};
use super::reading::LARGEST_FILE;
use super::text::{self, Line, after, one_line};
use crate::model::{CellsBuilder, Notes, Pattern, Point, RuleAndShape};

const LIVE: [char; 3] = ['O', 'o', '*'];
/// Counts are allowed, as in Golly, but must not let a few bytes ask for gigabytes.
const LARGEST_PICTURE: i64 = 1 << 30;

fn is_row(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| b".Oo* \t".contains(&byte))
}

/// A row, or one with a slip in it, which must be reported and not taken for prose.
fn is_nearly_a_row(text: &str) -> bool {
    is_row(text) || !text.contains(' ') && 2 * text.matches(['.', 'O', '*']).count() > text.len()
}

/// None if there is no picture in `text`.
pub(super) fn read(text: &str) -> Option<Result<Pattern, ReadError>> {
    let lines = text::lines(text);
    let is_signed = lines
        .clone()
        .find(|line| !line.text.is_empty())?
        .text
        .starts_with('!');
    let is_comment = |line: &Line| line.text.starts_with(['!', '#']);
    let content = lines
        .clone()
        .filter(|line| !line.text.is_empty() && !is_comment(line));
    let rows = content
        .clone()
        .take_while(|line| !is_signed || !line.text.starts_with("```"));
    let rows = rows.filter(|line| is_signed || is_nearly_a_row(line.text));
    if !is_signed {
        // A row of stars or of dots may be no more than punctuation.
        let whole = rows.clone().filter(|line| is_row(line.text));
        let live_rows = whole
            .clone()
            .filter(|line| line.text.contains(LIVE))
            .take(2)
            .count();
        let is_all_there_is = content.clone().all(|line| is_row(line.text));
        if live_rows == 0
            || live_rows == 1
                && !is_all_there_is
                && !whole
                    .clone()
                    .any(|line| line.text.contains('.') && line.text.contains(LIVE))
        {
            return None;
        }
    }
    let first = rows.clone().next().map_or(0, |line| line.number);
    let last = rows.clone().last().map_or(0, |line| line.number);
    // Without dots, it is blanks that are dead.
    let indent = |line: &Line| line.raw.len() - line.raw.trim_start().len();
    let margin = if rows.clone().any(|line| line.text.contains('.')) {
        None
    } else {
        rows.map(|line| indent(&line)).min()
    };

    let mut picture = Picture::default();
    let mut has_begun = false;
    for line in lines {
        has_begun |= line.number == first || is_signed && line.text.starts_with('!');
        let result = if is_comment(&line) {
            picture.read_comment(&line.text[1..], line.number)
        } else if has_begun && line.number <= last {
            picture.read_row(
                margin.map_or(line.text, |margin| line.raw.get(margin..).unwrap_or("")),
                margin.is_some(),
                line.number,
            )
        } else {
            Ok(())
        };
        if let Err(error) = result {
            return Some(Err(error));
        }
    }
    let Picture {
        cells,
        notes,
        placing,
        rule: RuleAndShape { rule, shape },
        ..
    } = picture;
    let cells = cells.finish().moved(placing.position.unwrap_or_default());
    Some(placing.finish(Pattern {
        cells,
        rule,
        shape,
        generation: 0,
        notes,
    }))
}

#[derive(Default)]
struct Picture {
    cells: CellsBuilder,
    y: i64,
    size: i64,
    notes: Notes,
    placing: Placing,
    rule: RuleAndShape,
}

impl Picture {
    fn read_comment(&mut self, comment: &str, line: usize) -> Result<(), ReadError> {
        let value = |label| after(comment, label).map(|value| one_line(value.trim()));
        if let Some(fields) = after(comment, OUR_NOTE).filter(|fields| fields.contains('=')) {
            self.placing.read_fields(fields, line)?;
            if let Some(rule) = fields.split(' ').find_map(|field| after(field, "Rule=")) {
                self.rule = rule
                    .parse::<RuleAndShape>()
                    .map_err(|cause| ReadError::at(line, cause))?;
            }
        } else if let Some(name) = value("Name:").filter(|_| self.notes.name.is_none()) {
            self.notes.name = Some(name);
        } else if let Some(author) = value("Author:").filter(|_| self.notes.author.is_none()) {
            self.notes.author = Some(author);
        } else if !self.placing.read_hexagon(comment, line)? {
            self.notes
                .comments
                .push(one_line(comment.strip_prefix(' ').unwrap_or(comment)));
        }
        Ok(())
    }

    fn read_row(&mut self, row: &str, blanks_are_dead: bool, line: usize) -> Result<(), ReadError> {
        let mut x = 0;
        let mut count = None;
        for character in row.chars() {
            if let Some(digit) = character.to_digit(10) {
                count = Some((count.unwrap_or(0) * 10 + i64::from(digit)).min(LARGEST_PICTURE + 1));
                continue;
            }
            let length = count.take().unwrap_or(1).max(1);
            self.size += length;
            match character {
                _ if self.size > LARGEST_PICTURE => {
                    return Err(ReadError::at(line, ReadFault::PictureTooLarge));
                }
                'O' | 'o' | '*' => self.cells.add_run(Point::new(x, self.y), length),
                ' ' | '\t' if !blanks_are_dead => continue,
                '.' | ' ' | '\t' => {}
                _ => {
                    return Err(ReadError::at(
                        line,
                        ReadFault::Stray {
                            stray: character,
                            place: "in a picture of dots and Os",
                        },
                    ));
                }
            }
            x += length;
        }
        self.y += 1;
        count.map_or(Ok(()), |_| {
            Err(ReadError::at(line, ReadFault::RowEndsInNumber))
        })
    }
}

/// Writes `pattern` as plaintext. The format has no place for a rule, board, position or
/// generation, so these go in a comment that other programs ignore.
///
/// # Errors
/// Those of `out`, and a picture that would be past the limit of 256 MiB.
pub fn write_cells(pattern: &Pattern, out: impl Write) -> io::Result<()> {
    let bounds = pattern.bounds().unwrap_or_default();
    if (bounds.width() as u128 + 1) * bounds.height() as u128 > LARGEST_FILE.into() {
        return Err(io::Error::other(
            "as plaintext it would be past the limit of 256 MiB; use .rle",
        ));
    }
    let mut out = io::BufWriter::new(out);
    for (label, note) in [
        ("Name", &pattern.notes.name),
        ("Author", &pattern.notes.author),
    ] {
        if let Some(note) = note {
            writeln!(out, "!{label}: {}", one_line(note))?;
        }
    }
    for comment in placing::comments(pattern) {
        writeln!(out, "{}", format!("! {comment}").trim_end())?;
    }
    let rule = RuleAndShape {
        rule: pattern.rule,
        shape: pattern.shape,
    };
    writeln!(
        out,
        "!{OUR_NOTE}Pos={},{} Gen={} Rule={rule}",
        bounds.left, bounds.top, pattern.generation
    )?;
    let mut runs = pattern.cells.runs().peekable();
    for y in bounds.rows() {
        let mut row = vec![b'.'; bounds.width() as usize];
        while let Some(run) = runs.next_if(|run| run.at.y == y) {
            row[(run.at.x - bounds.left) as usize..][..run.length as usize].fill(b'O');
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    out.flush()
}
