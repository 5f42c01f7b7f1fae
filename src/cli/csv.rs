//! `gameolife run --csv`: the population along the way.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use super::failure::Failure;
use super::progress::counting_bar;
use crate::devices::quit_on_signals;
use crate::engine::{Board, BoardError};
use crate::files::{ExportError, PopulationWriter, disk};
use crate::model::Progress;

/// Moves `board` on by `generations`. If that fails or is interrupted, the rows so far are kept.
pub(super) fn write_csv(
    board: &mut Board,
    generations: u64,
    every: u64,
    path: &Path,
) -> Result<(), Failure> {
    let mut obstacle = None;
    let mut write = |out: &mut dyn Write| {
        obstacle = write_rows(board, generations, every, out)?;
        out.flush()
    };
    if path == Path::new("-") {
        write(&mut BufWriter::new(io::stdout().lock()))?;
    } else {
        disk::replace(path, write).map_err(|error| ExportError::File(path.to_owned(), error))?;
    }
    match obstacle {
        Some(cause) => Err(Failure::Stopped {
            generation: board.generation(),
            cause,
        }),
        None => Ok(()),
    }
}

/// Returns what stopped the board, if anything did.
fn write_rows(
    board: &mut Board,
    generations: u64,
    every: u64,
    out: &mut dyn Write,
) -> io::Result<Option<BoardError>> {
    let quit = quit_on_signals()?;
    let progress = || quit.load(Ordering::Relaxed);
    let bar = counting_bar(generations, "generations");
    let mut writer = PopulationWriter::new(out)?;
    writer.write((board.generation(), board.population()))?;
    let mut left = generations;
    while left > 0 {
        if progress.is_cancelled() {
            return Ok(Some(BoardError::Interrupted));
        }
        let leg = every.min(left);
        match board.later(leg, &progress) {
            Ok(later) => *board = later,
            Err(cause) => return Ok(Some(cause)),
        }
        left -= leg;
        bar.inc(leg);
        if leg == every {
            writer.write((board.generation(), board.population()))?;
        }
    }
    Ok(None)
}
