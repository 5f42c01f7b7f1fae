//! `gameolife record`: an animated GIF.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use clap::{Args, value_parser};

use super::board::{Blank, BoardArguments};
use super::style::StyleArguments;
use super::{Failure, quit_on_signals, tell, with_progress};
use crate::game::Snapshot;
use crate::render::AnimationOptions;

#[derive(Args)]
pub(super) struct RecordArguments {
    /// A pattern file, or - for standard input [default: a random board]
    file: Option<PathBuf>,
    /// The GIF to write
    #[arg(short, long, value_name = "FILE.gif", value_parser = parse_gif)]
    output: PathBuf,
    /// One for each generation [default: one period if the pattern settles into a loop of up to 400, else 200]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=AnimationOptions::MOST_FRAMES))]
    frames: Option<u64>,
    /// Generations a second, up to 50
    #[arg(long, value_name = "G", default_value_t = AnimationOptions::USUAL_SPEED, value_parser = parse_speed)]
    speed: f64,
    /// About how long the longer side is
    #[arg(long, default_value_t = AnimationOptions::USUAL_SIZE, value_parser = value_parser!(u32).range(16..=8192), conflicts_with = "cell_size")]
    pixels: u32,
    #[command(flatten)]
    board: BoardArguments,
    #[command(flatten)]
    style: StyleArguments,
}

fn parse_gif(text: &str) -> Result<PathBuf, String> {
    crate::files::check_animation_name(text.as_ref())
        .map(|()| text.into())
        .map_err(|error| error.to_string())
}

fn parse_speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (0.01..=AnimationOptions::FASTEST).contains(speed))
        .ok_or("expected a number from 0.01 to 50")
}

impl RecordArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        let start = self.board.prepare(self.file.as_deref(), Blank::Random)?;
        start.warnings.iter().for_each(|warning| tell(warning));
        let film = AnimationOptions {
            style: self.style.style(),
            size: self.pixels,
            speed: self.speed,
            frames: self.frames,
        };
        let (still, quit) = (Snapshot::of(start.board), quit_on_signals()?);
        let recorded = with_progress(|show| {
            crate::files::record(still.board(), None, film, &self.output, &|share| {
                show(share) && !quit.load(Ordering::Relaxed)
            })
        })?;
        Ok(writeln!(
            io::stdout(),
            "{}: {}",
            self.output.display(),
            recorded.ok_or("interrupted; nothing was written")?
        )?)
    }
}
