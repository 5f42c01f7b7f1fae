//! Writes RLE that Golly reads back to the same cells in the same place.

use std::io::{self, Write};

use crate::formats::placing;
use crate::formats::text::one_line;
use crate::model::{Pattern, RuleAndShape};

const LINE_LENGTH: usize = 70;
/// Golly cuts a line at 20,000 bytes, and would read the rest of a comment as cells.
const LONGEST_COMMENT: usize = 10_000;

/// Writes `pattern` as RLE, with its position, generation, board and notes.
///
/// # Errors
/// Only those of `out`.
pub fn write_rle(pattern: &Pattern, out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    let bounds = pattern.bounds().unwrap_or_default();
    writeln!(out, "#CXRLE Pos={},{} Gen={}", bounds.left, bounds.top, pattern.generation)?;
    let tagged = |tag, note: &Option<String>| note.as_deref().map(|note| (tag, one_line(note)));
    let titles = [tagged('N', &pattern.notes.name), tagged('O', &pattern.notes.author)].into_iter().flatten();
    for (tag, note) in titles.chain(placing::comments(pattern).map(|comment| ('C', comment))) {
        let (line, mut rest) = note.split_at(note.floor_char_boundary(LONGEST_COMMENT));
        writeln!(out, "{}", format!("#{tag} {line}").trim_end())?;
        while !rest.is_empty() {
            let (line, after) = rest.split_at(rest.floor_char_boundary(LONGEST_COMMENT));
            writeln!(out, "#C {line}")?;
            rest = after;
        }
    }
    let rule = RuleAndShape { rule: pattern.rule, shape: pattern.shape };
    writeln!(out, "x = {}, y = {}, rule = {rule}", bounds.width(), bounds.height())?;

    let mut lines = Lines { out, line: Vec::new() };
    let mut at = bounds.corner();
    for run in pattern.cells.runs() {
        if run.at.y > at.y {
            lines.item(run.at.y - at.y, b'$')?;
            at.x = bounds.left;
        }
        lines.item(run.at.x - at.x, b'b')?;
        lines.item(run.length, b'o')?;
        at = run.at;
        at.x += run.length;
    }
    lines.item(1, b'!')?;
    lines.end_line()?;
    lines.out.flush()
}

struct Lines<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Lines<W> {
    fn item(&mut self, count: i64, tag: u8) -> io::Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() + 1,
        };
        if self.line.len() + digits as usize >= LINE_LENGTH {
            self.end_line()?;
        }
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(tag);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
