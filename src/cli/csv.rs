//! `gameolife run --csv`: the population along the way.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use super::failure::Failure;
use super::progress::counting_bar;
use crate::devices::quit_on_signals;
use crate::files::{ExportError, PopulationWriter, disk};
use crate::{Error, Progress, Universe};

/// Moves `universe` on by `generations`. If that fails or is interrupted, the rows so far are kept.
pub(super) fn write_csv(
    universe: &mut Universe,
    generations: u64,
    every: u64,
    path: &Path,
) -> Result<(), Failure> {
    let mut obstacle = None;
    let mut write = |out: &mut dyn Write| {
        obstacle = write_rows(universe, generations, every, out)?;
        out.flush()
    };
    if path == Path::new("-") {
        write(&mut BufWriter::new(io::stdout().lock()))?;
    } else {
        disk::replace(path, write).map_err(|error| ExportError::File(path.to_owned(), error))?;
    }
    match obstacle {
        Some(cause) => Err(Failure::Stopped {
            generation: universe.generation(),
            cause,
        }),
        None => Ok(()),
    }
}

/// Returns what stopped the run, if anything did.
fn write_rows(
    universe: &mut Universe,
    generations: u64,
    every: u64,
    out: &mut dyn Write,
) -> io::Result<Option<Error>> {
    let quit = quit_on_signals()?;
    let progress = || quit.load(Ordering::Relaxed);
    let bar = counting_bar(generations, "generations");
    let mut writer = PopulationWriter::new(out)?;
    writer.write((universe.generation(), universe.population()))?;
    let mut left = generations;
    while left >= every {
        if progress.is_cancelled() {
            return Ok(Some(Error::Cancelled));
        }
        let mut generation = universe.generation();
        let populations = match universe.advance_counting(every, left / every, &progress) {
            Ok(populations) => populations,
            Err(cause) => return Ok(Some(cause)),
        };
        let done = universe.generation() - generation;
        for population in populations {
            generation += every;
            writer.write((generation, population))?;
        }
        left -= done;
        bar.inc(done);
    }
    Ok(universe.advance_with(left, &progress).err())
}
