//! The command line.

mod board;
mod run;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::board::BoardArguments;
use self::run::RunArguments;
use crate::game::{Command, Game, Notice};

/// A failure of the input or the disk, as one line that names the cause.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Conway's Game of Life. Without a command, opens the window.
#[derive(Parser)]
#[command(name = "gameolife", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// A pattern file to open
    file: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArguments,
}

#[derive(Subcommand)]
enum Task {
    /// Compute generations without a window, then report or save the result
    Run(RunArguments),
}

/// The whole program: reads the process's arguments and does what they say.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.task {
        Some(Task::Run(run)) => run.execute(),
        None => open_window(arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output has seen enough.
        Err(failure)
            if failure.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            tell(&failure.to_string());
            ExitCode::FAILURE
        }
    }
}

/// Writes a message to standard error; if that is closed there is nobody to tell.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "gameolife: {message}");
}

fn open_window(arguments: Arguments) -> Result<(), Failure> {
    let start = arguments.board.prepare(arguments.file.as_deref())?;
    let mut game = Game::new(start.board, rand::random());
    if !start.warnings.is_empty() {
        game.apply(Command::Announce(Notice::problem(start.warnings.join("; "))));
    }
    Ok(crate::app::run(game)?)
}
