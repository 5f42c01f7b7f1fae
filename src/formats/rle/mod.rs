//! Run-length encoded patterns, the format of Golly and LifeWiki.

mod data;
mod header;
mod write;

pub use write::write_rle;

use self::data::Data;
use self::header::Header;
use super::text::{self, Line, after, one_line};
use super::{ReadError, Reading};
use crate::model::{Cells, Lattice, Notes, Pattern, Point, REACH, Rect, RuleAndShape, Shape, excerpt};

/// Golly has no hexagon-shaped board, so a comment of ours names it, followed by its side.
const HEXAGON_NOTE: &str = "gameolife hexagon ";

/// Where a pattern begins, among whatever surrounds it.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    line: Line<'a>,
    header: Option<Header<'a>>,
}

/// The header, or else the first line of cells. A header that opens a line is preferred to one
/// in the middle of a line, which is more often a comment that talks about one.
pub(super) fn find_start<'a>(text: &'a str) -> Option<Start<'a>> {
    let with_header = |find: fn(&'a str) -> Option<Header<'a>>| {
        text::lines(text).find_map(|line| Some(Start { line, header: Some(find(line.text)?) }))
    };
    with_header(Header::opening)
        .or_else(|| with_header(Header::within))
        .or_else(|| Some(Start { line: data::find_bare(text)?, header: None }))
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
        preamble.read(Line { text: header.before, ..first })?;
        if let Some(rule) = header.rule {
            preamble.set_rule(rule, first.number)?;
        }
        first.text = header.after;
    }

    let mut data = Data::default();
    for line in std::iter::once(first).chain(lines.by_ref()) {
        if line.text.starts_with('#') {
            preamble.read(line)?;
        } else if data.read(line)?.is_break() {
            break;
        }
    }
    let size = start.header.and_then(|header| header.size);
    let Preamble { notes, rule, hexagon, position, generation, mut warnings } = preamble;
    let cells = data.finish(size, &mut warnings)?;
    if let Some(line) = lines.find(|line| Header::opening(line.text).is_some()) {
        warnings.push(format!("only the first pattern was read; another starts on line {}", line.number));
    }
    let RuleAndShape { rule, mut shape } = rule;
    if let Some((line, hexagon)) = hexagon {
        if rule.lattice() != Lattice::Hex || shape.is_some_and(|shape| Shape::suffix(shape) != hexagon.suffix()) {
            return Err(ReadError::at(line, format!("a {hexagon} needs a rule ending in H:{}", hexagon.suffix())));
        }
        shape = Some(hexagon);
    }
    let cells = match (position, shape) {
        (Some(position), _) => cells.moved(position),
        (None, Some(shape)) => place_on(shape, &cells, size),
        (None, None) => cells,
    };
    if cells.bounds().is_some_and(|bounds| bounds.right.max(bounds.bottom) > REACH) {
        return Err(ReadError::new("the pattern reaches past the limit of 2^60 for coordinates"));
    }
    Ok(Reading { pattern: Pattern { cells, rule, shape, generation, notes }, warnings })
}

/// Where Golly puts cells that have a board but no position.
fn place_on(shape: Shape, cells: &Cells, size: Option<(i64, i64)>) -> Cells {
    let board = shape.bounds();
    let stated =
        size.filter(|(width, height)| (1..=board.width()).contains(width) && (1..=board.height()).contains(height));
    let placed = cells.moved(stated.map_or(board, |(width, height)| Rect::centred(width, height)).corner());
    // A header that is too small must not push cells off a board that has room for them.
    if placed.bounds().is_some_and(|bounds| bounds.intersection(board) != bounds) { cells.centred() } else { placed }
}

/// What the `#` lines say.
#[derive(Default)]
struct Preamble {
    notes: Notes,
    rule: RuleAndShape,
    /// With the line that names it.
    hexagon: Option<(usize, Shape)>,
    position: Option<Point>,
    generation: u64,
    warnings: Vec<String>,
}

impl Preamble {
    /// Takes in a `#` line; any other is prose around the pattern.
    fn read(&mut self, line: Line) -> Result<(), ReadError> {
        let Some(comment) = line.text.strip_prefix('#') else { return Ok(()) };
        if let Some(fields) = after(comment, "CXRLE") {
            return self.read_extension(fields, line.number);
        }
        let (tag, rest) = comment.split_once([' ', '\t']).unwrap_or((comment, ""));
        let note = one_line(rest);
        if let Some(side) = after(note.trim(), HEXAGON_NOTE).and_then(|side| side.trim().parse().ok()) {
            self.hexagon =
                Some((line.number, Shape::hexagon(side).map_err(|cause| ReadError::at(line.number, cause))?));
            return Ok(());
        }
        match tag {
            "N" | "n" if self.notes.name.is_none() => self.notes.name = Some(note.trim().to_owned()),
            "O" | "o" if self.notes.author.is_none() => self.notes.author = Some(note.trim().to_owned()),
            "r" => self.set_rule(rest.trim(), line.number)?,
            // Other programs keep a position here, which Golly ignores.
            "P" | "R" => {}
            "" | "C" | "c" | "D" | "d" | "N" | "n" | "O" | "o" => self.notes.comments.push(note),
            _ => self.notes.comments.push(one_line(comment)),
        }
        Ok(())
    }

    fn set_rule(&mut self, rule: &str, line: usize) -> Result<(), ReadError> {
        self.rule = rule.parse().map_err(|cause| ReadError::at(line, cause))?;
        Ok(())
    }

    fn read_extension(&mut self, fields: &str, line: usize) -> Result<(), ReadError> {
        if self.notes != Notes::default() {
            self.warnings.push(format!("line {line}: as in Golly, #CXRLE counts only above all other comments"));
            return Ok(());
        }
        let fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
        let fields = fields.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
        let number = |text: &str| text.parse::<i64>().ok().filter(|number| (-REACH..=REACH).contains(number));
        for field in fields.split(' ') {
            let bad =
                |what| ReadError::at(line, format!("\"{}\" is not {what} within the limit of 2^60", excerpt(field)));
            if let Some(position) = after(field, "Pos=") {
                let point = position.split_once(',').and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
                self.position = Some(point.ok_or_else(|| bad("a position"))?);
            } else if let Some(generation) = after(field, "Gen=") {
                let generation = number(&generation.replace(',', "")).and_then(|number| number.try_into().ok());
                self.generation = generation.ok_or_else(|| bad("a generation"))?;
            }
        }
        Ok(())
    }
}
