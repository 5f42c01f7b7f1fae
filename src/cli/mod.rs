//! The command line.

mod board;
mod play;
mod run;
mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::board::{Blank, BoardArguments};
use self::play::PlayArguments;
use self::run::RunArguments;
use self::watch::WatchArguments;
use crate::app::Launch;
use crate::engine::Board;
use crate::game::{Command, Game, Notice};
use crate::output::Store;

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
    /// Start running, full screen, with nothing but the board
    #[arg(long)]
    ambient: bool,
    #[command(flatten)]
    board: BoardArguments,
    #[command(flatten)]
    play: PlayArguments,
}

#[derive(Subcommand)]
enum Task {
    /// Compute generations without a window, then report or save the result
    Run(RunArguments),
    /// Play in the terminal, and on LEDs
    Watch(WatchArguments),
}

/// The whole program: reads the process's arguments and does what they say.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.task {
        Some(Task::Run(run)) => run.execute(),
        Some(Task::Watch(watch)) => watch.execute(),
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
    let Arguments { file, board, play, ambient, .. } = arguments;
    let mut start = board.prepare(file.as_deref(), if ambient { Blank::Random } else { Blank::RandomOnHexagons })?;
    let mut store = Store::in_usual_folder();
    let settings = store.settings();
    if let Some(file) = &file {
        // Autosave reports a store that cannot be written; the file opens regardless.
        let _ = store.note_file(file);
    }
    let resumed = if file.is_none() && !board.describes_a_board() { store.resume() } else { None };
    let mut viewpoint = None;
    if let Some((pattern, stored)) = resumed.filter(|(pattern, _)| !ambient || pattern.population() > 0) {
        (start.board, start.notes, viewpoint) = (Board::open(&pattern)?, pattern.notes, Some(stored));
    }

    let mut game = Game::new(start.board, start.notes, start.seed);
    game.resume_settings(settings);
    viewpoint.into_iter().for_each(|viewpoint| game.resume_viewpoint(viewpoint));
    let leds = play.apply_to(&mut game, &board)?;
    start.warnings.extend(store.take_warnings());
    if !start.warnings.is_empty() {
        game.apply(Command::Announce(Notice::problem(start.warnings.join("; "))));
    }
    Ok(crate::app::run(Launch { game, store, leds, ambient })?)
}
