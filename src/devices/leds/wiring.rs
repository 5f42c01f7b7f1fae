//! Which LED stands for which cell.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::files::disk;
use crate::formats::decode_text;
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

pub(crate) struct Layout {
    pub(super) leds: usize,
    pub(super) cells: Vec<(Point, usize)>,
}

impl Wiring {
    /// A preset by its name, or else a map file.
    pub(crate) fn named(name: &Path) -> Result<Self, String> {
        if name.as_os_str().eq_ignore_ascii_case("rows") {
            return Ok(Self::Rows);
        } else if name.as_os_str().eq_ignore_ascii_case("serpentine") {
            return Ok(Self::Serpentine);
        }
        let mut bytes = Vec::new();
        let read =
            File::open(name).and_then(|file| file.take(LARGEST_MAP + 1).read_to_end(&mut bytes));
        let wiring = read
            .map_err(|error| disk::cause(&error))
            .and_then(|_| Self::from_map(&bytes));
        wiring.map_err(|cause| format!("cannot use the LED map {}: {cause}", name.display()))
    }

    fn from_map(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > LARGEST_MAP {
            return Err("it is past the limit of 4 MiB".to_owned());
        }
        let text = decode_text(bytes).map_err(|_| "it is not a text file")?;
        let (mut cells, mut used, mut stated) = (Vec::new(), HashSet::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line
                .split('#')
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase();
            let words = line
                .split([' ', '\t', ',', ';', '=', ':', '"'])
                .filter(|word| !word.is_empty());
            let value = |word: &str, most: usize| {
                let value = word.parse().ok().filter(|&value| value <= most);
                value.ok_or_else(|| {
                    format!(
                        "line {number}: \"{}\" is not a number from 0 to {}",
                        excerpt(word),
                        grouped(most)
                    )
                })
            };
            match words.collect::<Vec<_>>()[..] {
                ["leds", count] => stated = Some(value(count, MOST_LEDS)?),
                // A title above the numbers.
                [first, ..]
                    if cells.is_empty()
                        && first.len() > 1
                        && first.chars().all(char::is_alphabetic)
                        && first != "leds" => {}
                ref words => {
                    for &word in words {
                        let led = if word == "-" {
                            None
                        } else {
                            Some(value(word, MOST_LEDS - 1)?)
                        };
                        if led.is_some_and(|led| !used.insert(led)) {
                            return Err(format!("line {number}: LED {word} is used twice"));
                        }
                        cells.push(led);
                    }
                }
            }
        }
        let needed = used.iter().max().ok_or("it names no LED")? + 1;
        match stated.unwrap_or(needed) {
            leds if leds < needed => Err(format!(
                "it uses LED {} of a strip of {leds}, counting from 0",
                needed - 1
            )),
            leds => Ok(Self::Map { cells, leds }),
        }
    }

    pub(crate) fn lay_out(&self, shape: Option<Shape>) -> Result<Layout, String> {
        let shape = shape.ok_or("LEDs need a bounded board; choose a size")?;
        let count = shape.cell_count() as usize;
        match self {
            Self::Map { cells, .. } if cells.len() != count => Err(format!(
                "the LED map has {}, but the board has {}",
                counted(cells.len(), "cell"),
                grouped(count)
            )),
            Self::Map { cells, leds } => Ok(Layout {
                leds: *leds,
                cells: shape
                    .cells()
                    .zip(cells)
                    .filter_map(|(cell, led)| Some((cell, (*led)?)))
                    .collect(),
            }),
            _ if count > MOST_LEDS => Err(format!(
                "{} are past the limit of {} LEDs",
                counted(count, "cell"),
                grouped(MOST_LEDS)
            )),
            _ => {
                let along_strip = shape.cells().map(|cell| {
                    let (span, is_odd_row) = (
                        shape.row_span(cell.y),
                        (cell.y - shape.bounds().top) % 2 == 1,
                    );
                    if *self == Self::Serpentine && is_odd_row {
                        Point::new(span.start + span.end - 1 - cell.x, cell.y)
                    } else {
                        cell
                    }
                });
                Ok(Layout {
                    leds: count,
                    cells: along_strip.zip(0..).collect(),
                })
            }
        }
    }
}
