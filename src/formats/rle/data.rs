//! The cells of an RLE file: `bo$2bo$3o!`.

use std::ops::ControlFlow;

use crate::formats::error::{ReadError, ReadFault};
use crate::formats::text::{self, Line};
use crate::model::{Cells, CellsBuilder, Point, REACH};

/// Runs are expanded to a bit a cell, so a few bytes must not be able to ask for gigabytes.
const MOST_LIVE_CELLS: i64 = 1 << 30;

/// From one end of the coordinates to the other.
const SPAN: i64 = 2 * REACH;

/// The first line of cells in a text that has no header.
pub(super) fn find_bare(text: &str) -> Option<Line<'_>> {
    let is_cells = |text: &str| {
        let cells = text.split_once('!').map_or(text, |(cells, _)| cells);
        !text.starts_with('!')
            && cells
                .bytes()
                .all(|byte| b"0123456789bo$BO \t".contains(&byte))
    };
    let lines =
        text::lines(text).filter(|line| !line.text.is_empty() && !line.text.starts_with('#'));
    let first = lines
        .clone()
        .find(|line| is_cells(line.text) && line.text.contains(['b', 'o', '$', 'O']))?;
    let from_first = lines.clone().skip_while(|line| line.number < first.number);
    let mut structured = false;
    let mut ended = false;
    let mut last = first.number;
    for line in from_first {
        let (cells, _) = line.text.split_once('!').unwrap_or((line.text, ""));
        last = line.number;
        structured |=
            cells.contains(|c: char| c == '$' || c.is_ascii_digit()) && is_cells(line.text);
        if line.text.contains('!') || !is_cells(line.text) {
            ended = is_cells(line.text);
            break;
        }
    }
    // Cells in other lines mean that this is only a part of something, such as a script.
    let is_a_part = lines
        .clone()
        .any(|line| !(first.number..=last).contains(&line.number) && line.text.contains('$'));
    let is_all_cells = lines.clone().all(|line| is_cells(line.text));
    // "boo!" is a pattern only when it stands alone.
    let is_alone = lines.take(2).count() == 1;
    (!is_a_part && (structured && (ended || is_all_cells) || ended && is_alone)).then_some(first)
}

#[derive(Default)]
pub(super) struct Data {
    cells: CellsBuilder,
    at: Point,
    count: Option<i64>,
    population: i64,
    line: usize,
    ended: bool,
    has_history: bool,
    /// Whether `A` or `.` occurred. If not, `B` and `O` are just capitals.
    lettered_states: bool,
    capital: Option<(usize, char)>,
}

impl Data {
    pub(super) fn new(has_history: bool) -> Self {
        Self {
            has_history,
            ..Self::default()
        }
    }

    /// Whether no cells have been read yet.
    pub(super) fn is_blank(&self) -> bool {
        self.line == 0
    }
    pub(super) fn read(&mut self, line: Line) -> Result<ControlFlow<()>, ReadError> {
        if text::closes_code(line.text) {
            return Ok(ControlFlow::Break(()));
        }
        if !line.text.is_empty() {
            self.line = line.number;
        }
        let bytes = line.text.as_bytes();
        for (index, &byte) in bytes.iter().enumerate() {
            match byte {
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add((byte - b'0').into());
                    self.count = Some(count.min(SPAN + 1));
                }
                b'b' => self.at.x = self.step(self.at.x)?,
                b'o' => self.live()?,
                b'$' => self.at = Point::new(0, self.step(self.at.y)?),
                b'!' => {
                    self.ended = true;
                    return Ok(ControlFlow::Break(()));
                }
                b' ' | b'\t' => {}
                // LifeWiki's syntheses mark cells with letters such as x and y.
                b'p'..=b'y' if !bytes.get(index + 1).is_some_and(u8::is_ascii_uppercase) => {
                    self.live()?
                }
                b'A' | b'C' | b'E' if self.has_history => self.live()?,
                b'.' | b'B' | b'D' if self.has_history => self.at.x = self.step(self.at.x)?,
                b'F' if self.has_history => {
                    return Err(self.error(ReadFault::BoundaryCells));
                }
                b'.' | b'A' | b'B' | b'O' => {
                    if matches!(byte, b'.' | b'A') {
                        self.lettered_states = true;
                    } else {
                        self.capital.get_or_insert((line.number, byte.into()));
                    }
                    if matches!(byte, b'A' | b'O') {
                        self.live()?
                    } else {
                        self.at.x = self.step(self.at.x)?
                    }
                }
                b'C'..=b'X' | b'p'..=b'y' => return Err(extra_state(line.number, byte.into())),
                _ => {
                    let stray = line.text[index..].chars().next().unwrap_or_default();
                    return Err(self.error(ReadFault::Stray {
                        stray,
                        place: "among the cells",
                    }));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// `from` plus the pending count.
    #[inline]
    fn step(&mut self, from: i64) -> Result<i64, ReadError> {
        let to = from + self.count.take().unwrap_or(1).max(1);
        if to > SPAN {
            return Err(self.error(ReadFault::OutOfReach));
        }
        Ok(to)
    }

    #[inline]
    fn live(&mut self) -> Result<(), ReadError> {
        let end = self.step(self.at.x)?;
        self.population += end - self.at.x;
        if self.population > MOST_LIVE_CELLS {
            return Err(self.error(ReadFault::TooManyCells(MOST_LIVE_CELLS as u64)));
        }
        self.cells.add_run(self.at, end - self.at.x);
        self.at.x = end;
        Ok(())
    }

    #[cold]
    fn error(&self, fault: ReadFault) -> ReadError {
        ReadError::at(self.line.max(1), fault)
    }

    pub(super) fn finish(
        self,
        size: Option<(i64, i64)>,
        warnings: &mut Vec<String>,
    ) -> Result<Cells, ReadError> {
        if let Some((line, capital)) = self.capital.filter(|_| self.lettered_states) {
            return Err(extra_state(line, capital));
        }
        if self.ended && self.count.is_some() && size.is_none() && self.population == 0 {
            return Err(self.error(ReadFault::OnlyANumber));
        } else if !self.ended {
            let rows = self.at.y + i64::from(self.at.x > 0);
            if self.count.is_some() {
                return Err(self.error(ReadFault::EndsInRun));
            } else if let Some((_, height)) = size.filter(|&(_, height)| rows < height) {
                return Err(self.error(ReadFault::MissingRows {
                    rows,
                    stated: height,
                }));
            } else if self.line == 0 {
                return Err(ReadError::new(ReadFault::NoCells));
            }
            warnings.push("the pattern has no closing \"!\", so it may be incomplete".to_owned());
        }
        Ok(self.cells.finish())
    }
}

fn extra_state(line: usize, letter: char) -> ReadError {
    ReadError::at(line, ReadFault::ExtraState(letter.to_string()))
}
