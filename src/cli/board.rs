//! The flags that describe a board, shared by every command.

use std::path::Path;

use clap::Args;

use super::Failure;
use crate::engine::{Board, Soup};
use crate::model::{Notes, Pattern, Shape};
use crate::output::Source;

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub(super) struct BoardArguments {
    /// tiny, small, medium, large, huge or WxH [default: the file's, or medium]
    #[arg(long, value_parser = parse_size)]
    size: Option<Size>,
    /// Start from random cells
    #[arg(long, conflicts_with = "file")]
    random: bool,
    /// The same seed always gives the same random cells
    #[arg(long, requires = "random", value_name = "N")]
    seed: Option<u64>,
    /// The share of random cells that live, from 0 to 1 [default: 0.5]
    #[arg(long, requires = "random", value_parser = parse_share)]
    density: Option<f64>,
}

/// A size that is well formed, but may be past a limit.
#[derive(Clone, Copy)]
enum Size {
    Rectangle(u64, u64),
}

/// The board with which a command starts.
pub(super) struct Start {
    pub board: Board,
    pub notes: Notes,
    pub warnings: Vec<String>,
}

impl BoardArguments {
    /// Builds the board from `file` (`-` is standard input) and the flags, which override it.
    pub(super) fn prepare(&self, file: Option<&Path>) -> Result<Start, Failure> {
        let (pattern, warnings) = match file {
            Some(path) => {
                let source = if path == Path::new("-") { Source::StandardInput } else { Source::File(path.to_owned()) };
                let reading = source.read()?;
                (reading.pattern, reading.warnings)
            }
            None => (Pattern { shape: Some(Shape::MEDIUM), ..Pattern::default() }, Vec::new()),
        };
        let shape = self.size.map(|Size::Rectangle(width, height)| Shape::rectangle(width, height)).transpose()?;
        let mut board = Board::open(&pattern, shape)?;
        if self.random {
            let seed = self.seed.unwrap_or_else(rand::random);
            board.fill(board.shape().bounds(), Soup { seed, density: self.density.unwrap_or(Soup::EVEN_DENSITY) });
        }
        Ok(Start { board, notes: pattern.notes, warnings })
    }
}

fn parse_size(text: &str) -> Result<Size, String> {
    let text = text.to_ascii_lowercase();
    if let Some((_, shape)) = Shape::PRESETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)) {
        return Ok(Size::Rectangle(shape.width().into(), shape.height().into()));
    }
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once('x').and_then(|(width, height)| Some(Size::Rectangle(side(width)?, side(height)?)));
    size.ok_or_else(|| "expected tiny, small, medium, large, huge, or a size such as 200x150".to_owned())
}

pub(super) fn parse_share(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a number from 0 to 1".to_owned())
}
