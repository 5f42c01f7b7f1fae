//! Writes a `.cells` file.

use std::io::{self, Write};

use crate::formats::position_line::{self, OUR_NOTE};
use crate::formats::reading::LARGEST_FILE;
use crate::formats::text::one_line;
use crate::model::Pattern;

/// Writes `pattern` as plaintext. The format has no place for a rule, board, position or
/// generation, so these go in a comment that other programs ignore.
///
/// # Errors
/// Fails if writing to `out` fails, if the picture would be past the limit of 256 MiB, or if the
/// pattern has cells in states above 1 or needs a rule file.
pub fn write_cells(pattern: &Pattern, out: impl Write) -> io::Result<()> {
    let needs_file = pattern
        .rule
        .file()
        .is_some_and(|file| file.text().is_some());
    if pattern.cells.layers() > 1 || needs_file {
        return Err(io::Error::other(
            "plaintext has no place for further states, or for a rule file; use .rle",
        ));
    }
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
    for comment in position_line::comments(pattern) {
        writeln!(out, "{}", format!("! {comment}").trim_end())?;
    }
    let rule = pattern.rule_with_board();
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
