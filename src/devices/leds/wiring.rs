//! Which LED stands for which cell.

use std::path::{Path, PathBuf};

use super::map::{LedMap, MOST_LEDS, MapError, is_controllers_own, read_map_file};
use crate::formats::ReplacedBytes;
use crate::model::{Point, Shape, counted, grouped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    /// LED i is cell i in reading order.
    Rows,
    /// Every second row runs from right to left.
    Serpentine,
    Map(LedMap),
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

/// What the user should know about a map that is used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MapNotice {
    #[error(
        "WLED applies this file itself, so the cells go out in reading order; for a controller that does not hold it, give the file another name"
    )]
    LeftToWled,
    #[error(transparent)]
    Replaced(ReplacedBytes),
}

impl Wiring {
    /// A preset by its name, or else a map file.
    pub(crate) fn named(name: &Path) -> Result<(Self, Option<MapNotice>), WiringError> {
        if name.as_os_str().eq_ignore_ascii_case("rows") {
            return Ok((Self::Rows, None));
        } else if name.as_os_str().eq_ignore_ascii_case("serpentine") {
            return Ok((Self::Serpentine, None));
        }
        let (map, replaced) =
            read_map_file(name).map_err(|cause| WiringError::Map(name.to_owned(), cause))?;
        Ok(
            if is_controllers_own(name) && map.cells.len() <= MOST_LEDS {
                (
                    Self::Map(map.in_reading_order()),
                    Some(MapNotice::LeftToWled),
                )
            } else {
                (Self::Map(map), replaced.map(MapNotice::Replaced))
            },
        )
    }

    pub(crate) fn lay_out(&self, shape: Option<Shape>) -> Result<LedLayout, WiringError> {
        let shape = shape.ok_or(WiringError::Unbounded)?;
        let count = shape.cell_count() as usize;
        match self {
            Self::Map(LedMap { cells, .. }) if cells.len() != count => {
                Err(WiringError::OtherBoard {
                    map: cells.len(),
                    board: count,
                })
            }
            Self::Map(LedMap { cells, leds }) => {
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
