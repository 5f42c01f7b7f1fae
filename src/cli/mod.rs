//! The command line.

mod board;
mod identify;
mod play;
mod record;
mod run;
mod style;
mod watch;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

use self::board::{Blank, BoardArguments};
use self::identify::IdentifyArguments;
use self::play::PlayArguments;
use self::record::RecordArguments;
use self::run::RunArguments;
use self::watch::WatchArguments;
use crate::app::Launch;
use crate::engine::{Board, OnProgress};
use crate::files::Store;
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
    /// Say whether a pattern is a still life, an oscillator or a spaceship
    Identify(IdentifyArguments),
    /// Make an animated GIF
    Record(RecordArguments),
    /// Print a script that completes these commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    ManPages { folder: PathBuf },
}

/// The whole `gameolife` program: reads the process's arguments and does what they say.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.task {
        Some(Task::Run(run)) => run.execute(),
        Some(Task::Watch(watch)) => watch.execute(),
        Some(Task::Identify(identify)) => identify.execute(),
        Some(Task::Record(record)) => record.execute(),
        Some(Task::Completions { shell }) => print_completions(shell),
        Some(Task::ManPages { folder }) => write_man_pages(&folder),
        None => open_window(arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output has seen enough.
        Err(failure)
            if failure
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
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

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "gameolife", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn write_man_pages(folder: &Path) -> Result<(), Failure> {
    let written = std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder));
    written.map_err(|error| format!("cannot write in {}: {error}", folder.display()).into())
}

/// Gives `work` a way to show its progress, which appears on a terminal if it takes a while.
fn with_progress<T>(work: impl FnOnce(OnProgress) -> T) -> T {
    let bar = indicatif::ProgressBar::new(100).with_finish(indicatif::ProgressFinish::AndClear);
    work(&|share| {
        if bar.elapsed() > Duration::from_millis(400) {
            bar.set_position((share * 100.0) as u64);
        }
        true
    })
}

/// Ending in good order restores the terminal, turns LEDs off and clears away half a file.
fn quit_on_signals() -> io::Result<Arc<AtomicBool>> {
    let quit = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        // A second signal ends a program that is stuck, say on a full pipe.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&quit))?;
        signal_hook::flag::register(signal, Arc::clone(&quit))?;
    }
    Ok(quit)
}

fn open_window(arguments: Arguments) -> Result<(), Failure> {
    let Arguments {
        file,
        board,
        play,
        ambient,
        ..
    } = arguments;
    let mut start = board.prepare(
        file.as_deref(),
        if ambient {
            Blank::Random
        } else {
            Blank::RandomOnHexagons
        },
    )?;
    let mut store = Store::in_usual_folder();
    let settings = store.settings();
    if let Some(file) = &file {
        // Autosave reports a store that cannot be written; the file opens regardless.
        let _ = store.note_file(file);
    }
    let resumed = if file.is_none() && !board.describes_a_board() {
        store.resume()
    } else {
        None
    };
    let mut viewpoint = None;
    if let Some((pattern, stored)) =
        resumed.filter(|(pattern, _)| !ambient || pattern.population() > 0)
    {
        (start.board, start.notes, viewpoint) =
            (Board::open(&pattern)?, pattern.notes, Some(stored));
    }

    let mut game = Game::new(start.board, start.notes, start.seed);
    game.resume_settings(settings);
    viewpoint
        .into_iter()
        .for_each(|viewpoint| game.resume_viewpoint(viewpoint));
    let leds = play.apply_to(&mut game, &board)?;
    start.warnings.extend(store.take_warnings());
    if !start.warnings.is_empty() {
        game.apply(Command::Announce(Notice::problem(
            start.warnings.join("; "),
        )));
    }
    Ok(crate::app::run(Launch {
        game,
        store,
        leds,
        ambient,
    })?)
}
