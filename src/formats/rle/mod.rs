//! Run-length encoded patterns, the format of Golly and LifeWiki.

mod data;
mod header;
mod write;

pub use write::write_rle;

use self::data::Data;
use self::header::Header;
use super::placing::{self, Placing};
use super::text::{self, Line, after};
use super::{ReadError, Reading};
use crate::model::{Cells, Notes, Pattern, Rect, RuleAndShape, Shape};

/// Where a pattern begins, among whatever surrounds it.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    line: Line<'a>,
    header: Option<Header<'a>>,
}

impl<'a> Start<'a> {
    pub(super) fn at_header(line: Line<'a>) -> Option<Self> {
        Some(Self {
            line,
            header: Some(Header::opening(line.text)?),
        })
    }

    /// A header in the middle of a line, or else the first line of cells.
    pub(super) fn without_header_line(text: &'a str) -> Option<Self> {
        let within = text::lines(text).find_map(|line| {
            Some(Self {
                line,
                header: Some(Header::within(line.text)?),
            })
        });
        within.or_else(|| {
            Some(Self {
                line: data::find_bare(text)?,
                header: None,
            })
        })
    }
}

pub(super) fn read(text: &str, start: Start) -> Result<Reading, ReadError> {
    let mut preamble = Preamble::default();
    let mut lines = text::lines(text);
    for line in lines.by_ref().take(start.line.number - 1) {
        preamble.read(line)?;
    }
    lines.next();
    let mut first = start.line;
    if let Some(header) = start.header {
        // Where line ends were lost, the comments share the header's line.
        for comment in header
            .before
            .match_indices('#')
            .map(|(index, _)| &header.before[index..])
        {
            let end = comment[1..]
                .find('#')
                .map_or(comment.len(), |index| index + 1);
            preamble.read(Line {
                text: comment[..end].trim_end(),
                ..first
            })?;
        }
        if let Some(rule) = header.rule {
            preamble.set_rule(rule, first.number)?;
        }
        first.text = header.after;
    }

    let mut data = Data::new(preamble.has_history);
    for line in std::iter::once(first).chain(lines.by_ref()) {
        if line.text.starts_with('#') {
            preamble.read(line)?;
        } else if let Some(Header {
            rule: Some(rule),
            after: "",
            ..
        }) = Header::opening(line.text).filter(|_| data.is_blank())
        {
            // A header that was wrapped before its rule.
            preamble.set_rule(rule, line.number)?;
            data = Data::new(preamble.has_history);
        } else if data.read(line)?.is_break() {
            break;
        }
    }
    let size = start.header.and_then(|header| header.size);
    let Preamble {
        notes,
        rule: RuleAndShape { rule, shape },
        placing,
        mut warnings,
        ..
    } = preamble;
    let cells = data.finish(size, &mut warnings)?;
    if let Some(line) =
        lines.find(|line| Header::opening(line.text).is_some_and(|header| header.size.is_some()))
    {
        warnings.push(format!(
            "only the first pattern was read; another starts on line {}",
            line.number
        ));
    }
    let cells = match (placing.position, shape) {
        (Some(position), _) => cells.moved(position),
        (None, Some(shape)) => place_on(shape, &cells, size),
        (None, None) => cells,
    };
    Ok(Reading {
        pattern: placing.finish(Pattern {
            cells,
            rule,
            shape,
            generation: 0,
            notes,
        })?,
        warnings,
    })
}

/// Where Golly puts cells that have a board but no position.
fn place_on(shape: Shape, cells: &Cells, size: Option<(i64, i64)>) -> Cells {
    let board = shape.bounds();
    let stated = size.filter(|(width, height)| {
        (1..=board.width()).contains(width) && (1..=board.height()).contains(height)
    });
    let placed = cells.moved(
        stated
            .map_or(board, |(width, height)| Rect::centred(width, height))
            .corner(),
    );
    // A header that is too small must not push cells off a board that has room for them.
    if shape.holds(&placed) {
        placed
    } else {
        cells.centred()
    }
}

/// What the `#` lines and the rule say.
#[derive(Default)]
struct Preamble {
    notes: Notes,
    rule: RuleAndShape,
    /// The rule is LifeHistory or one like it, whose extra states only mark cells.
    has_history: bool,
    placing: Placing,
    warnings: Vec<String>,
}

impl Preamble {
    /// Takes in a `#` line; any other is prose around the pattern.
    fn read(&mut self, line: Line) -> Result<(), ReadError> {
        let Some(comment) = line.text.strip_prefix('#') else {
            return Ok(());
        };
        if let Some(fields) = after(comment, "CXRLE") {
            if self.notes == Notes::default() {
                return self.placing.read_fields(fields, line.number);
            }
            self.warnings.push(format!(
                "line {}: as in Golly, #CXRLE counts only above all other comments",
                line.number
            ));
            return Ok(());
        }
        let (tag, rest) = comment.split_once([' ', '\t']).unwrap_or((comment, ""));

        match tag {
            "C" | "c" if self.placing.read_hexagon(rest, line.number)? => {}
            "r" => self.set_rule(rest.trim(), line.number)?,
            // Other programs keep a position here, which Golly ignores.
            "P" | "R" => {}
            _ => placing::read_note(comment, &mut self.notes),
        }
        Ok(())
    }

    fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let lower = text.to_ascii_lowercase();
        let two_state = lower
            .replacen("history", "", 1)
            .parse()
            .ok()
            .filter(|_| lower.contains("history"));
        self.has_history = two_state.is_some();
        self.rule = two_state
            .map_or_else(|| text.parse::<RuleAndShape>(), Ok)
            .map_err(|cause| ReadError::at(line, cause))?;
        if self.has_history {
            self.warnings.push(format!(
                "this LifeHistory pattern opens as its live cells under {}, without its marks",
                self.rule.rule
            ));
        }
        Ok(())
    }
}
