//! `gameolife identify`: what a pattern is.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::board::{Blank, BoardArguments};
use super::failure::Failure;
use super::progress::with_progress;
use crate::analysis::Fate;
use crate::analysis::Identity;
use crate::model::Point;

#[derive(Args)]
pub(super) struct IdentifyArguments {
    /// A pattern file, an apgcode, or - for standard input
    #[arg(required_unless_present_any = ["random", "state"])]
    file: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArguments,
}

#[derive(Serialize)]
struct IdentityReport<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: i64,
    dy: i64,
    start: Option<u64>,
    apgcode: Option<&'a str>,
}

impl IdentifyArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        let start = self
            .board
            .prepare_aloud(self.file.as_deref(), Blank::Empty)?;
        let identity = with_progress(|show| Identity::of(&start.board, show))?;
        let apgcode = identity.apgcode.as_deref();
        let (kind, period, shift, start) = match &identity.fate {
            Fate::Dies { at } => ("dies", None, Point::default(), Some(*at)),
            Fate::Unknown { .. } => ("unknown", None, Point::default(), None),
            Fate::Repeats(cycle) => {
                let kind = if cycle.shift != Point::default() {
                    "spaceship"
                } else if cycle.period == 1 {
                    "still life"
                } else {
                    "oscillator"
                };
                (
                    kind,
                    Some(cycle.period),
                    cycle.shift,
                    Some(cycle.first.generation()),
                )
            }
        };
        let report = match (self.json, apgcode) {
            (true, _) => serde_json::to_string(&IdentityReport {
                kind,
                period,
                dx: shift.x,
                dy: shift.y,
                start,
                apgcode,
            })?,
            (false, Some(code)) => format!("{identity}\napgcode {code}"),
            (false, None) => identity.to_string(),
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}
