//! `gameolife run`: generations without a window.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::error::ErrorKind;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::board::{BoardArguments, Start};
use super::{Failure, tell};
use crate::engine::Board;
use crate::formats::write_rle;
use crate::model::{Pattern, grouped};
use crate::output::{Destination, Format, export};
use crate::view::Look;

/// A run that ends sooner shows no progress bar.
const SLICE: Duration = Duration::from_millis(400);

#[derive(Args)]
pub(super) struct RunArguments {
    /// A pattern file, or - for standard input
    file: Option<PathBuf>,
    /// How many generations to run, counted from the one loaded [default: 0]
    #[arg(short = 'n', long, value_name = "N")]
    generations: Option<u64>,
    /// How many threads may work; 1 is the serial path [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save the result; the extension picks the format, and - is RLE on standard output
    #[arg(short, long, value_name = "FILE", value_parser = parse_output)]
    output: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArguments,
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u128,
    rule: String,
    width: u32,
    height: u32,
    #[serde(rename = "loop")]
    found_loop: Option<()>,
}

/// Checked before the run, so that an hour's work is not lost to a typing mistake.
fn parse_output(text: &str) -> Result<PathBuf, Failure> {
    if text != "-" {
        Format::of(Path::new(text))?;
    }
    Ok(text.into())
}

impl RunArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        let to_stdout = self.output.as_deref() == Some(Path::new("-"));
        if to_stdout && self.json {
            clap::Error::raw(ErrorKind::ArgumentConflict, "--json and -o - both want standard output\n").exit();
        }
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let Start { mut board, notes, warnings } = self.board.prepare(self.file.as_deref())?;
        warnings.iter().for_each(|warning| tell(warning));

        let generations = self.generations.unwrap_or(0);
        advance(&mut board, generations)?;

        let mut out = io::stdout().lock();
        if let Some(path) = self.output {
            let pattern = Pattern { notes, ..board.to_pattern() };
            if to_stdout {
                return Ok(write_rle(&pattern, out)?);
            }
            export(&pattern, Look::default(), &Destination::File(path))?;
        }
        let (generation, population, shape, rule) =
            (board.generation(), board.population(), board.shape(), board.rule());
        if self.json {
            let (width, height) = (shape.width(), shape.height());
            let report = Report { generation, population, rule: rule.to_string(), width, height, found_loop: None };
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        } else {
            writeln!(out, "Generation {}, population {}, {shape}, {rule}", grouped(generation), grouped(population))?;
        }
        Ok(())
    }
}

fn advance(board: &mut Board, generations: u64) -> Result<(), Failure> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} generations, {eta} left")?;
    let bar = ProgressBar::new(generations).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    let start = board.generation();
    loop {
        let slice = Instant::now();
        board.advance(generations - (board.generation() - start), &|| slice.elapsed() >= SLICE)?;
        if board.generation() - start == generations {
            return Ok(());
        }
        bar.set_position(board.generation() - start);
    }
}
