//! Which LED stands for which cell.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files::disk::{self, LoadError};
use crate::formats::{ReplacedBytes, decode_text};
use crate::model::{Point, Shape, counted, excerpt, grouped};

/// Adalight counts LEDs in 16 bits.
const MOST_LEDS: usize = 1 << 16;
const LARGEST_MAP: u64 = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    /// LED i is cell i in reading order.
    Rows,
    /// Every second row runs from right to left.
    Serpentine,
    /// Each cell's LED in reading order, and the length of the strip.
    Map {
        cells: Vec<Option<usize>>,
        leds: usize,
    },
}

#[derive(Default)]
pub(crate) struct LedLayout {
    pub(super) leds: usize,
    pub(super) cells: Vec<(Point, usize)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WiringError {
    #[error("cannot use the LED map {}: {}", .0.display(), .1)]
    Map(PathBuf, MapError),
    #[error("LEDs need a bounded board; choose a size")]
    Unbounded,
    #[error("the LED map has {}, but the board has {}", counted(*map, "cell"), grouped(*board))]
    OtherBoard { map: usize, board: usize },
    #[error("{} are past the limit of {} LEDs", counted(*cells, "cell"), grouped(MOST_LEDS))]
    TooManyCells { cells: usize },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MapError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("it is not a text file")]
    NotText,
    #[error("line {line}: \"{}\" is not a number from 0 to {}", excerpt(word), grouped(*most))]
    NotANumber {
        line: usize,
        word: String,
        most: usize,
    },
    #[error("line {line}: LED {led} is used twice")]
    UsedTwice { line: usize, led: usize },
    #[error("it names no LED")]
    NoLed,
    #[error("it uses LED {led} of a strip of {leds}, counting from 0")]
    PastTheStrip { led: usize, leds: usize },
}

impl Wiring {
    /// A preset by its name, or else a map file.
    pub(crate) fn named(name: &Path) -> Result<(Self, Option<ReplacedBytes>), WiringError> {
        if name.as_os_str().eq_ignore_ascii_case("rows") {
            Ok((Self::Rows, None))
        } else if name.as_os_str().eq_ignore_ascii_case("serpentine") {
            Ok((Self::Serpentine, None))
        } else {
            read_map_file(name).map_err(|cause| WiringError::Map(name.to_owned(), cause))
        }
    }

    pub(crate) fn lay_out(&self, shape: Option<Shape>) -> Result<LedLayout, WiringError> {
        let shape = shape.ok_or(WiringError::Unbounded)?;
        let count = shape.cell_count() as usize;
        match self {
            Self::Map { cells, .. } if cells.len() != count => Err(WiringError::OtherBoard {
                map: cells.len(),
                board: count,
            }),
            Self::Map { cells, leds } => {
                let wired = shape
                    .cells()
                    .zip(cells)
                    .filter_map(|(cell, led)| Some((cell, (*led)?)));
                Ok(LedLayout {
                    leds: *leds,
                    cells: wired.collect(),
                })
            }
            _ if count > MOST_LEDS => Err(WiringError::TooManyCells { cells: count }),
            Self::Rows => Ok(LedLayout {
                leds: count,
                cells: shape.cells().zip(0..).collect(),
            }),
            Self::Serpentine => {
                let along_strip = shape.cells().map(|cell| mirrored_in_odd_rows(cell, shape));
                Ok(LedLayout {
                    leds: count,
                    cells: along_strip.zip(0..).collect(),
                })
            }
        }
    }
}

fn mirrored_in_odd_rows(cell: Point, shape: Shape) -> Point {
    let span = shape.row_span(cell.y);
    if (cell.y - shape.bounds().top) % 2 == 1 {
        Point::new(span.start + span.end - 1 - cell.x, cell.y)
    } else {
        cell
    }
}

fn read_map_file(path: &Path) -> Result<(Wiring, Option<ReplacedBytes>), MapError> {
    let bytes = disk::load(path, LARGEST_MAP)?;
    let (text, replaced) = decode_text(&bytes).map_err(|_| MapError::NotText)?;
    Ok((read_map(&text)?, replaced))
}

fn read_map(text: &str) -> Result<Wiring, MapError> {
    let mut cells = Vec::new();
    let mut used = HashSet::new();
    let mut stated_length = None;
    for (line, text) in (1..).zip(text.lines()) {
        let text = text
            .split('#')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let words = text.split([' ', '\t', ',', ';', '=', ':', '"']);
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["leds", count] => stated_length = Some(read_number(count, MOST_LEDS, line)?),
            [first, ..] if cells.is_empty() && starts_a_title(first) => {}
            _ => {
                for word in words {
                    let led = read_led(word, line)?;
                    if let Some(led) = led
                        && !used.insert(led)
                    {
                        return Err(MapError::UsedTwice { line, led });
                    }
                    cells.push(led);
                }
            }
        }
    }
    let last = used.into_iter().max().ok_or(MapError::NoLed)?;
    let leds = stated_length.unwrap_or(last + 1);
    if leds <= last {
        return Err(MapError::PastTheStrip { led: last, leds });
    }
    Ok(Wiring::Map { cells, leds })
}

fn starts_a_title(word: &str) -> bool {
    word.len() > 1 && word.chars().all(char::is_alphabetic) && word != "leds"
}

/// None for a cell that has no LED.
fn read_led(word: &str, line: usize) -> Result<Option<usize>, MapError> {
    match word {
        "-" => Ok(None),
        _ => read_number(word, MOST_LEDS - 1, line).map(Some),
    }
}

fn read_number(word: &str, most: usize, line: usize) -> Result<usize, MapError> {
    match word.parse() {
        Ok(number) if number <= most => Ok(number),
        _ => Err(MapError::NotANumber {
            line,
            word: word.to_owned(),
            most,
        }),
    }
}
