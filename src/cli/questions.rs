//! What `identify` and `census` share: an answer for each of several files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::board::{Blank, BoardArguments};
use super::failure::{Failure, printable, tell};
use super::progress::TerminalProgress;
use crate::{Error, Progress, Universe};

#[derive(Args)]
pub(super) struct QuestionArguments {
    /// Pattern files, apgcodes, or - for standard input
    #[arg(id = "file", value_name = "FILE", required_unless_present_any = ["random", "state"])]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArguments,
}

/// Analyses a pattern. Returns the answer in words, and a report for `--json`.
type Ask<R> = fn(&Universe, &dyn Progress) -> Result<(String, R), Error>;

#[derive(Serialize)]
struct Line<'a, T> {
    file: Option<&'a str>,
    #[serde(flatten)]
    report: T,
}

#[derive(Serialize)]
struct Refusal {
    error: String,
}

impl QuestionArguments {
    /// Prints the answer for each file. A file that fails does not stop the others.
    pub(super) fn answer<R: Serialize>(self, ask: Ask<R>) -> Result<(), Failure> {
        if self.files.len() <= 1 {
            return self.answer_one(ask, self.files.first().map(PathBuf::as_path));
        }
        let mut failed = 0;
        for file in &self.files {
            match self.answer_one(ask, Some(file)) {
                Ok(()) => continue,
                Err(failure @ Failure::Io(_)) => return Err(failure),
                Err(failure) => {
                    tell(&failure);
                    if self.json {
                        print_json(
                            Some(file),
                            Refusal {
                                error: failure.to_string(),
                            },
                        )?;
                    }
                }
            }
            failed += 1;
        }
        match failed {
            0 => Ok(()),
            _ => Err(Failure::SomeFiles {
                failed,
                of: self.files.len(),
            }),
        }
    }

    fn answer_one<R: Serialize>(&self, ask: Ask<R>, file: Option<&Path>) -> Result<(), Failure> {
        let start = self.board.prepare_and_warn(file, Blank::Empty)?;
        let (text, report) = ask(&start.universe, &TerminalProgress::new())?;
        if self.json {
            return print_json(file, report);
        }
        let text = match file.filter(|_| self.files.len() > 1) {
            Some(file) => format!(
                "{}: {}",
                printable(&file.to_string_lossy()),
                text.replace('\n', "\n  ")
            ),
            None => text,
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn print_json(file: Option<&Path>, report: impl Serialize) -> Result<(), Failure> {
    let file = file.map(Path::to_string_lossy);
    let line = serde_json::to_string(&Line {
        file: file.as_deref(),
        report,
    })?;
    Ok(writeln!(io::stdout(), "{line}")?)
}
