//! `gameolife` with no command: the window.

use std::path::PathBuf;

use clap::Args;

use super::board::BoardArguments;
use super::failure::Failure;
use super::play::PlayArguments;

#[derive(Args)]
pub(super) struct WindowArguments {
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

#[cfg(not(feature = "window"))]
impl WindowArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        Err(Failure::BuiltWithoutWindow)
    }
}

#[cfg(feature = "window")]
impl WindowArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        use super::board::Blank;
        use crate::controller::{Setup, resume_game};
        use crate::files::Store;
        use crate::game::{Game, Notice};

        let Self {
            file,
            board,
            play,
            ambient,
        } = self;
        let blank = if ambient {
            Blank::Random
        } else {
            Blank::RandomOnHexagons
        };
        let mut start = board.prepare(file.as_deref(), blank)?;
        let mut store = Store::in_usual_folder();
        let mut resumed = None;
        if let Some(file) = &file {
            // Autosave reports a store that cannot be written; the file opens regardless.
            let _ = store.note_file(file);
        } else if !board.describes_a_board() {
            resumed = resume_game(&mut store, start.seed)
                .filter(|game| !ambient || game.status().population > 0);
        }
        let mut game = resumed.unwrap_or_else(|| Game::new(start.board, start.notes, start.seed));
        game.restore_settings(store.settings());
        let leds = play.apply_to(&mut game, &board)?;
        start
            .warnings
            .extend(store.take_warnings().iter().map(ToString::to_string));
        let setup = Setup {
            game,
            store: Some(store),
            folder: std::env::current_dir().unwrap_or_default(),
            notice: Notice::of_warnings(&start.warnings),
        };
        Ok(crate::app::run(crate::app::Launch {
            setup,
            leds,
            ambient,
        })?)
    }
}
