//! `gameolife run`: generations without a window.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use serde::Serialize;

use super::board::{Blank, BoardArguments, FirstBoard};
use super::count::parse_count;
use super::csv::write_csv;
use super::failure::{Expected, Failure, tell};
use super::progress::{TerminalProgress, counting_bar};
use super::style::StyleArguments;
use crate::analysis::{Census, EndWatch, Ending, Limits, Pacing};
use crate::engine::Board;
use crate::files::{Destination, ExportError, Format, Source, export};
use crate::formats::{write_cells, write_rle};
use crate::game::Snapshot;
use crate::model::{REACH, Unwatched, grouped};
use crate::render::PictureStyle;

/// A run that ends sooner shows no progress bar.
const BETWEEN_REPORTS: Duration = Duration::from_millis(400);

/// How far `--until-loop` looks unless `-n` says otherwise.
const LOOP_LIMIT: u64 = 1_000_000;

#[derive(Args)]
pub(super) struct RunArguments {
    /// A pattern file, or - for standard input
    file: Option<PathBuf>,
    /// How many generations to run, counted from the one loaded [default: 0]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// Stop at the first generation that repeats an earlier one, or on the plane whose objects do; -n is then the most to try [default: 1,000,000]
    #[arg(long)]
    until_loop: bool,
    /// How many threads may work; 1 is the serial path [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save the result; the extension picks the format, and - is RLE on standard output
    #[arg(short, long, value_name = "FILE", value_parser = parse_output)]
    output: Option<PathBuf>,
    /// Write the populations of the run as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// With --csv, a row for every K-th generation [default: 1]
    #[arg(long, value_name = "K", requires = "csv", value_parser = parse_stride)]
    every: Option<u64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArguments,
    #[command(flatten)]
    style: StyleArguments,
}

#[derive(Serialize)]
struct RunReport {
    generation: u64,
    population: u128,
    /// Under a rule of more than two.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, u128>>,
    rule: String,
    width: Option<i64>,
    height: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<String>,
    #[serde(rename = "loop")]
    found_loop: Option<LoopReport>,
}

#[derive(Serialize)]
struct LoopReport {
    start: u64,
    period: u64,
}

/// Checked before the run, so that an hour's work is not lost to a typing mistake.
fn parse_output(text: &str) -> Result<PathBuf, ExportError> {
    if text != "-" {
        Format::of(Path::new(text))?;
    }
    Ok(text.into())
}

fn parse_stride(text: &str) -> Result<u64, Expected> {
    Some(parse_count(text)?)
        .filter(|&count| count > 0)
        .ok_or(Expected("1 or more"))
}

impl RunArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        let is_stdout = |path: &Option<PathBuf>| path.as_deref() == Some(Path::new("-"));
        let printers = [
            ("--json", self.json),
            ("-o -", is_stdout(&self.output)),
            ("--csv -", is_stdout(&self.csv)),
        ];
        if let [(one, _), (other, _), ..] =
            Vec::from_iter(printers.into_iter().filter(|printer| printer.1))[..]
        {
            return Err(Failure::TwoOutputs(one, other));
        }
        self.check_csv_name()?;
        let to_stdout = is_stdout(&self.output) || is_stdout(&self.csv);
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()?;
        }
        let file = self.file.as_deref();
        let start = self.board.prepare_aloud(file, Blank::Empty)?;
        if let Some(path) = self.output.as_ref().filter(|_| !is_stdout(&self.output)) {
            check_before_running(path, &start.board)?;
            let carries_notes = self.style.with_notes || Format::is_pattern_file(path);
            start.check_output(file, path, carries_notes)?;
        }
        let FirstBoard {
            mut board, notes, ..
        } = start;
        let ending = self.run(&mut board)?;
        // Boundary cells have stayed until now, since they decide which cells live.
        if self.board.live_only && board.rule().has_annotations() {
            board = board.reshaped(
                board.space(),
                board.rule().without_annotations(),
                &Unwatched,
            )?;
        }

        if let Some(path) = self.output {
            save(
                &Snapshot::of(board.clone(), notes.into()),
                path,
                &self.style.style(board.lattice()),
            )?;
        }
        if to_stdout {
            return Ok(());
        }
        let report = if self.json {
            json(&board, ending)?
        } else {
            summary(&board, ending)
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }

    /// `--csv` is easily taken for a switch, and the pattern after it would be written over.
    fn check_csv_name(&self) -> Result<(), Failure> {
        let source = self.file.as_deref().map(Source::named);
        let is_input = |path: &Path| source.as_ref().is_some_and(|source| source.is_at(path));
        match &self.csv {
            Some(path) if Format::of(path).is_ok() || is_input(path) => {
                Err(Failure::CsvOverPattern(path.clone()))
            }
            _ => Ok(()),
        }
    }

    fn run(&self, board: &mut Board) -> Result<Option<Ending>, Failure> {
        if !self.until_loop {
            self.travel(board, self.generations.unwrap_or(0))?;
            return Ok(None);
        }
        let (start, limit) = (board.generation(), self.generations.unwrap_or(LOOP_LIMIT));
        let ending = if board.shape().is_none() {
            let (length, ending) = way_to_settle(board, limit, self.generations.is_some())?;
            self.travel(board, length)?;
            ending
        } else {
            let first = self.csv.is_some().then(|| board.clone());
            let ending = advance(board, limit, true)?;
            // Only now is it known where the rows end.
            if let Some(mut first) = first {
                self.travel(&mut first, board.generation() - start)?;
            }
            ending
        };
        if ending.is_none() {
            tell(format!(
                "no loop was found within {} generations",
                grouped(board.generation() - start)
            ));
        }
        Ok(ending)
    }

    fn travel(&self, board: &mut Board, generations: u64) -> Result<(), Failure> {
        match &self.csv {
            Some(path) => write_csv(board, generations, self.every.unwrap_or(1), path),
            None => advance(board, generations, false).map(drop),
        }
    }
}

/// What would be refused whatever becomes of the cells.
fn check_before_running(path: &Path, board: &Board) -> Result<(), ExportError> {
    let refusal = |cause| ExportError::File(path.to_owned(), cause);
    if let Some(folder) = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
    {
        folder.metadata().map_err(refusal)?;
    }
    if Format::of(path)? == Format::Cells {
        write_cells(&board.emptied().to_pattern(), io::sink()).map_err(refusal)?;
    }
    Ok(())
}

fn save(snapshot: &Snapshot, path: PathBuf, style: &PictureStyle) -> Result<(), Failure> {
    let format = if path == Path::new("-") {
        write_rle(&snapshot.to_pattern(), io::stdout().lock())?;
        Format::Rle
    } else {
        let (_, format) = export(
            snapshot,
            style,
            &Destination::File(path.clone()),
            &Unwatched,
        )?;
        format
    };
    if let Some(warning) = format.warning(&path, &snapshot.board) {
        tell(warning);
    }
    Ok(())
}

fn json(board: &Board, ending: Option<Ending>) -> serde_json::Result<String> {
    let states = (board.rule().state_count() > 2).then(|| {
        let counts = (0..=u8::MAX).zip(board.cells().state_counts());
        counts.filter(|&(_, count)| count > 0).collect()
    });
    // A strip has no length.
    let side = |side: i64| (side < REACH).then_some(side);
    serde_json::to_string(&RunReport {
        states,
        generation: board.generation(),
        population: board.population(),
        rule: board.rule().to_string(),
        width: side(board.bounds().width()),
        height: side(board.bounds().height()),
        state: board.hex_state().map(|state| format!("{state:#x}")),
        found_loop: ending.map(|Ending { start, period, .. }| LoopReport { start, period }),
    })
}

fn summary(board: &Board, ending: Option<Ending>) -> String {
    let generation = grouped(board.generation());
    let population = grouped(board.population());
    let ending = ending
        .map(|ending| format!(". {ending}"))
        .unwrap_or_default();
    format!(
        "Generation {generation}, population {population}, {}, {}{ending}",
        board.space(),
        board.rule()
    )
}

/// How far to run a board that has no edges, and the loop that its objects are in by then. With no
/// loop, that is as far as the census looked, unless the `limit` `is_asked`.
fn way_to_settle(
    board: &Board,
    limit: u64,
    is_asked: bool,
) -> Result<(u64, Option<Ending>), Failure> {
    let mut limits = Limits::usual_for(board);
    // That the objects never meet again may only be clear a while after they have settled.
    limits.generations = limit.saturating_mul(2).saturating_add(4096);
    Ok(match Census::of(board, limits, &TerminalProgress::new())? {
        Census::Settled(settled) => {
            let ending = Ending::new(settled.lifespan, settled.period, settled.tally.0.is_empty());
            let length = (ending.start - board.generation()).saturating_add(ending.period);
            (length.min(limit), Some(ending).filter(|_| length <= limit))
        }
        Census::Unsettled(unsettled) if !is_asked => (unsettled.tried.min(limit), None),
        Census::Unsettled(_) => (limit, None),
    })
}

fn advance(
    board: &mut Board,
    generations: u64,
    until_loop: bool,
) -> Result<Option<Ending>, Failure> {
    let bar = counting_bar(generations, "generations");
    let start = board.generation();
    let mut watch = until_loop.then(|| EndWatch::since(board));
    loop {
        let slice = Instant::now();
        let left = generations - (board.generation() - start);
        let progress = || slice.elapsed() >= BETWEEN_REPORTS;
        match &mut watch {
            Some(watch) => watch.advance(board, left, Pacing::UpToLimit, &progress),
            None => board.advance(left, &progress),
        }
        .map_err(|cause| Failure::Stopped {
            generation: board.generation(),
            cause,
        })?;
        if let Some(watch) = &watch
            && let Some(end) = watch.after_first_lap()
        {
            *board = end.clone();
            return Ok(watch.ending());
        }
        if board.generation() - start == generations
            && !watch.as_ref().is_some_and(EndWatch::is_checking)
        {
            return Ok(None);
        }
        bar.set_position(board.generation() - start);
    }
}
