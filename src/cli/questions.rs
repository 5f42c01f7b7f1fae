//! What `identify` and `census` share: an answer for each of several files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::board::{Blank, BoardArguments};
use super::failure::{Failure, printable, tell};
use super::progress::TerminalProgress;
use crate::engine::{Board, BoardError};
use crate::model::Progress;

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

pub(super) trait Answer: Sized {
    fn about(board: &Board, progress: &dyn Progress) -> Result<Self, BoardError>;
    fn text(&self) -> String;
    fn report(&self) -> impl Serialize;
}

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
    /// Among several files, one that fails does not stop the others.
    pub(super) fn answer<A: Answer>(self) -> Result<(), Failure> {
        if self.files.len() <= 1 {
            return self.answer_one::<A>(self.files.first().map(PathBuf::as_path));
        }
        let mut failed = 0;
        for file in &self.files {
            match self.answer_one::<A>(Some(file)) {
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

    fn answer_one<A: Answer>(&self, file: Option<&Path>) -> Result<(), Failure> {
        let start = self.board.prepare_aloud(file, Blank::Empty)?;
        let answer = A::about(&start.board, &TerminalProgress::new())?;
        if self.json {
            return print_json(file, answer.report());
        }
        let text = match file.filter(|_| self.files.len() > 1) {
            Some(file) => format!(
                "{}: {}",
                printable(&file.to_string_lossy()),
                answer.text().replace('\n', "\n  ")
            ),
            None => answer.text(),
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
