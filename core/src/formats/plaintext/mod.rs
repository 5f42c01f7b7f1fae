//! Patterns that are drawn as a picture: plaintext (`.cells`), Life 1.05 and xlife with their
//! blocks, Dean Hickerson's format, and bare grids, packed, spaced or as CSV.

mod decimals;
mod grid;
mod write;

use std::ops::RangeInclusive;

use self::grid::Grid;
pub use self::write::write_cells;
use super::error::{Expectation, ReadError, ReadFault};
use super::metadata::{MOST_CELLS_IN_RUNS, Metadata, rule_in_comment};
use super::position_line::{MOST_UNSORTED_CELLS, OUR_NOTE, pair};
use super::reading::{ReadOptions, Reading};
use super::signs::{CellSymbols, sign};
use super::text::{self, Line, after, one_line};
use super::unread_lines::labelled_rule;
use crate::model::{Cells, CellsBuilder, Point};

/// How a file says that it is a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signature {
    None,
    /// The file's first line starts with `!`.
    Cells,
    /// The number of the line `#Life 1.05`.
    Life105(usize),
}

impl Signature {
    /// The cell whose coordinates `line` gives. Golly allows such Life 1.06 lines under a 1.05
    /// header too.
    fn cell_in(self, line: &Line) -> Option<Point> {
        matches!(self, Self::Life105(start) if line.number > start).then(|| pair(row_in(line)))?
    }
}

/// Reads the picture in `text`. None if there is none, and no signature promises one.
pub(super) fn read(
    text: &str,
    signature: Signature,
    options: ReadOptions,
) -> Result<Option<Reading>, ReadError> {
    let text = &*decimals::as_digits(text);
    let start = if let Signature::Life105(line) = signature {
        line
    } else {
        0
    };
    let lines = text::lines(text).skip(start);
    let content = lines.clone().filter(|line| {
        row_in(line)
            .chars()
            .any(|character| sign(character).is_some())
    });
    let content = content.filter(|line| {
        !line.text.starts_with('!')
            && !is_cursor_moves(line.text)
            && signature.cell_in(line).is_none()
    });
    let Some(grid) = find_grid(content.clone()) else {
        return read_without_rows(text, signature, options, content);
    };

    let content = content.filter(|line| !is_hash_comment(line, grid.signs));
    let rows = content.clone().filter(|line| grid.signs.draw(row_in(line)));
    let has_blocks = start > 0 || lines.clone().any(|line| block_start(line.text).is_some());
    if signature == Signature::None
        && !has_blocks
        && !is_convincing(rows.clone(), content.count(), grid.signs)
    {
        return Ok(None);
    }
    let first = rows.clone().next().map_or(0, |line| line.number);
    let mut picture = Picture::new(has_blocks, options);
    let rows = first..=rows.last().map_or(0, |line| line.number);
    for line in text::lines(text).filter(|line| line.number != start) {
        picture.has_begun |=
            line.number == first || signature == Signature::Cells && line.text.starts_with('!');
        if line.number < start {
            picture.metadata.unread_lines.skip(line);
        } else if let Some(cell) = signature.cell_in(&line) {
            picture.add_cell(cell, line)?;
        } else {
            picture.read_line(line, grid, &rows)?;
        }
    }
    picture.finish().map(Some)
}

fn row_in<'a>(line: &Line<'a>) -> &'a str {
    text::without_tags(line.raw)
}

/// The grid of the picture. A line that starts with `#` is a comment, unless `#` draws the cells.
fn find_grid<'a>(content: impl Iterator<Item = Line<'a>> + Clone) -> Option<Grid> {
    let plain = Grid::of(
        content
            .clone()
            .filter(|line| !line.text.starts_with('#'))
            .map(|line| row_in(&line)),
    );
    if plain.is_some_and(|grid| !matches!(grid.signs.live, Some('#') | None)) {
        return plain;
    }
    // A `#` by itself is an empty comment, unless something else is a picture.
    let others = content.clone().filter(|line| line.text != "#");
    plain.or_else(|| Grid::of(others.map(|line| row_in(&line))))?;
    Grid::of(content.map(|line| row_in(&line)))
}

fn is_hash_comment(line: &Line, signs: CellSymbols) -> bool {
    line.text.starts_with('#') && !signs.draw(row_in(line))
}

/// Whether `rows` are really a picture. A row of stars or dots among prose may be mere punctuation.
fn is_convincing<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    lines: usize,
    signs: CellSymbols,
) -> bool {
    let is_all_there_is = rows.clone().count() == lines;
    let mut live_rows = rows.map(|line| row_in(&line)).filter(|row| {
        row.chars()
            .any(|character| signs.live.is_some() && sign(character) == signs.live)
    });
    match (live_rows.next(), live_rows.next()) {
        (Some(_), Some(_)) => true,
        (Some(only), None) => {
            signs.has_usual_live() && (is_all_there_is || is_a_picture_by_itself(only))
        }
        (None, _) => is_all_there_is,
    }
}

/// Whether one row with live cells is a pattern, though it stands among prose.
fn is_a_picture_by_itself(row: &str) -> bool {
    let signs = CellSymbols::of(row).unwrap_or_default();
    let is_lettered = row.contains(['O', 'o', 'X']);
    // The Life Lexicon sets its pictures off with a tab.
    let is_set_off = row.starts_with('\t');
    signs.has_both() && signs.live == Some('O')
        || row.trim().len() > 2 && (is_lettered || is_set_off)
}

/// Reads a file that has no rows. With a signature it is a pattern, unless it holds other text.
fn read_without_rows<'a>(
    text: &str,
    signature: Signature,
    options: ReadOptions,
    mut content: impl Iterator<Item = Line<'a>>,
) -> Result<Option<Reading>, ReadError> {
    if signature == Signature::None {
        return Ok(None);
    }
    if let Some(line) = content.find(|line| !line.text.starts_with('#')) {
        return Err(ReadError::at(
            line.number,
            ReadFault::not(line.text, Expectation::Row),
        ));
    }
    let mut picture = Picture::new(false, options);
    for line in text::lines(text).filter(|line| signature != Signature::Life105(line.number)) {
        if line.text.starts_with(['!', '#']) {
            picture.read_comment(line)?;
        } else if let Some(cell) = signature.cell_in(&line) {
            picture.add_cell(cell, line)?;
        } else {
            picture.metadata.unread_lines.skip(line);
        }
    }
    picture.finish().map(Some)
}

/// Whether `line` is like `12k5h@!`, which takes Dean Hickerson's program to a picture's corner.
fn is_cursor_moves(line: &str) -> bool {
    let moves = line.strip_suffix("@!");
    moves.is_some_and(|moves| {
        moves
            .chars()
            .all(|c| c.is_ascii_digit() || "hjkl".contains(c))
    })
}

/// What follows the tag of a `#P` line, however it is spaced.
fn block_start(line: &str) -> Option<&str> {
    let position = after(line, "#P")?;
    (!position.starts_with(char::is_alphabetic)).then_some(position)
}

#[derive(Default)]
struct Picture<'a> {
    metadata: Metadata<'a>,
    /// Whether the picture comes in blocks, between whose rows an empty line means nothing.
    has_blocks: bool,
    /// Whether the picture has begun, so that an empty line counts as a row.
    has_begun: bool,
    /// Whether the last `#P` line named another place than the origin.
    has_moved_block: bool,
    finished_blocks: Vec<Point>,
    block: CellsBuilder,
    /// Where the next row starts.
    row: Point,
    size: i64,
}

impl<'a> Picture<'a> {
    fn new(has_blocks: bool, options: ReadOptions<'a>) -> Self {
        Self {
            metadata: Metadata::new(options),
            has_blocks,
            ..Self::default()
        }
    }

    /// Reads one line. `rows` are the line numbers from the picture's first row to its last.
    fn read_line(
        &mut self,
        line: Line,
        grid: Grid,
        rows: &RangeInclusive<usize>,
    ) -> Result<(), ReadError> {
        let row = row_in(&line);
        let fail = |fault| ReadError::at(line.number, fault);
        let is_above = line.number < *rows.start();
        if grid.starts_with_error_value(line.text) {
            Err(fail(ReadFault::not(line.text, Expectation::Row)))
        } else if line.text.starts_with('!') || is_hash_comment(&line, grid.signs) {
            self.read_comment(line)
        } else if grid.is_gap(line.text) {
            Ok(())
        } else if line.text.is_empty() || is_above && is_cursor_moves(line.text) {
            self.row.y += i64::from(self.has_begun && !self.has_blocks);
            Ok(())
        } else if rows.contains(&line.number) {
            self.read_row(row, grid).map_err(fail)
        } else if let Some(rule) = labelled_rule(row.trim()) {
            self.metadata.set_rule(rule, line.number)
        } else if grid.is_nearly_a_row(row.trim())
            && (rows.contains(&(line.number + 1)) || rows.contains(&(line.number - 1)))
        {
            Err(fail(ReadFault::not(line.text, Expectation::Row)))
        } else {
            self.metadata
                .unread_lines
                .skip_near_picture(line, grid.is_nearly_a_row(row.trim()));
            Ok(())
        }
    }

    fn read_row(&mut self, row: &str, grid: Grid) -> Result<(), ReadFault> {
        let mut at = self.row;
        self.row.y += 1;
        grid.read(row, |is_live, length| {
            self.size = self.size.saturating_add(length);
            if self.size > MOST_CELLS_IN_RUNS {
                return Err(ReadFault::PictureTooLarge);
            }
            if is_live {
                self.block.add_run(at, length, 1);
            }
            at.x += length;
            self.metadata.check_memory(self.block.bytes())
        })
    }

    fn read_comment(&mut self, line: Line) -> Result<(), ReadError> {
        let fail = |fault| ReadError::at(line.number, fault);
        if line.text.starts_with('!') {
            self.read_cells_comment(line)
        } else if let Some(position) = block_start(line.text) {
            self.start_block(position).map_err(fail)
        } else if let Some(rule) = rule_in_comment(line.text) {
            // For xlife, `#R` with a position or with nothing only says how coordinates are meant.
            if rule.is_empty() || pair(rule).is_some() {
                return Ok(());
            }
            self.metadata.set_rule(rule, line.number)
        } else if line.text.eq_ignore_ascii_case("#N") {
            self.metadata.set_rule("Life", line.number)
        } else if line.text.starts_with("#I ") && self.has_blocks {
            Err(fail(ReadFault::Include))
        } else {
            self.metadata.read_note(line)
        }
    }

    fn read_cells_comment(&mut self, line: Line) -> Result<(), ReadError> {
        let comment = &line.text[1..];
        let Metadata {
            notes,
            position_line,
            unread_lines,
            ..
        } = &mut self.metadata;
        let value = |label| after(comment, label).map(|value| one_line(value.trim()));
        if let Some(fields) = after(comment, OUR_NOTE).filter(|fields| fields.contains('=')) {
            position_line.read_fields(fields, line.number)?;
            if let Some(rule) = fields.split(' ').find_map(|field| after(field, "Rule=")) {
                self.metadata.set_rule(rule, line.number)?;
            }
        } else if let Some(rule) = labelled_rule(comment) {
            self.metadata.set_rule(rule, line.number)?;
        } else if let Some(name) = value("Name:").filter(|_| notes.name.is_none()) {
            notes.name = Some(name);
        } else if let Some(author) = value("Author:").filter(|_| notes.author.is_none()) {
            notes.author = Some(author);
        } else if !position_line.read_hexagon(comment, line.number)? {
            unread_lines.look_for_rule(line, true);
            self.metadata
                .add_comment(comment.strip_prefix(' ').unwrap_or(comment))?;
        }
        Ok(())
    }

    fn start_block(&mut self, position: &str) -> Result<(), ReadFault> {
        self.finish_block()?;
        // A position such as `#P10-3` has no blank between its numbers.
        let spaced = position.replace([',', ':', '='], " ").replace('-', " -");
        self.row = match spaced.trim() {
            "" => Point::default(),
            spaced => pair(spaced)
                .ok_or_else(|| ReadFault::not(position.trim(), Expectation::Coordinates))?,
        };
        self.has_moved_block = self.row != Point::default();
        Ok(())
    }

    fn finish_block(&mut self) -> Result<(), ReadFault> {
        let block = std::mem::take(&mut self.block).finish();
        self.check_room_for(block.population() as usize)?;
        self.finished_blocks.extend(block.points());
        Ok(())
    }

    /// Adds a cell that is given by its coordinates, outside any block.
    fn add_cell(&mut self, cell: Point, line: Line) -> Result<(), ReadError> {
        self.check_room_for(1)
            .map_err(|fault| ReadError::at(line.number, fault))?;
        if self.has_moved_block && self.metadata.warnings.is_empty() {
            let warning = format!(
                "line {}: as in Golly, #P does not move coordinates",
                line.number
            );
            self.metadata.warnings.push(warning);
        }
        self.finished_blocks.push(cell);
        Ok(())
    }

    fn check_room_for(&self, more_cells: usize) -> Result<(), ReadFault> {
        let cells = self.finished_blocks.len() + more_cells;
        if cells > MOST_UNSORTED_CELLS {
            return Err(ReadFault::TooManyCells(MOST_UNSORTED_CELLS as u64));
        }
        self.metadata.check_memory(cells * size_of::<Point>())
    }

    fn finish(mut self) -> Result<Reading, ReadError> {
        let cells: Cells = if self.finished_blocks.is_empty() {
            self.block.finish()
        } else {
            self.finish_block().map_err(ReadError::new)?;
            self.finished_blocks.into_iter().collect()
        };
        let position = self.metadata.position_line.position.unwrap_or_default();
        self.metadata.finish(cells.moved(position))
    }
}
