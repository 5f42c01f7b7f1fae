//! `gameolife` with no command: the window.

use std::path::PathBuf;

use clap::Args;

use super::board::BoardArguments;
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
    pub(super) fn execute(self) -> Result<(), super::failure::Failure> {
        Err(super::failure::Failure::BuiltWithoutWindow)
    }
}

#[cfg(feature = "window")]
mod with_window {
    use super::WindowArguments;
    use crate::app::{self, Launch};
    use crate::cli::board::Blank;
    use crate::cli::failure::{Failure, tell};
    use crate::controller::{Request, Setup, resume_game};
    use crate::files::{ImportError, Recent, Store};
    use crate::game::{Game, Notice, Screen};
    use crate::render::Viewport;

    impl WindowArguments {
        pub(in crate::cli) fn execute(mut self) -> Result<(), Failure> {
            let mut store = Store::in_usual_folder();
            self.board.memory.get_or_insert(store.settings().memory_mib);
            self.board.all_states = true;
            let mut warnings = Vec::new();
            let mut refusal = None;
            let mut first_request = None;
            let is_plain_start = self.file.is_none() && !self.board.describes_a_board();
            let mut game = match self.first_game(&mut store, &mut warnings) {
                // The window asks how a picture should become cells, or which pattern of a zip.
                Err(Failure::Import(error))
                    if matches!(error, ImportError::ForeignPicture(..))
                        || error.members().is_some() =>
                {
                    first_request = self
                        .file
                        .take()
                        .map(|file| Request::Open(Recent::File(file)));
                    self.first_game(&mut store, &mut warnings)?
                }
                // After a double click, the window is the only place for a message.
                Err(failure) if self.file.is_some() => {
                    self.file = None;
                    warnings.push(failure.to_string());
                    refusal = Some(failure);
                    self.first_game(&mut store, &mut warnings)?
                }
                game => game?,
            };
            game.restore_settings(store.settings());
            game.set_screen(Screen {
                viewport: Viewport::default(),
                is_dark: true,
                is_ambient: self.ambient,
            });
            let welcome = is_plain_start && game.settings().welcome;
            let leds = self.play.apply_to(&mut game, &self.board)?;
            warnings.extend(store.take_warnings().iter().map(ToString::to_string));
            let setup = Setup {
                game,
                file: self.file,
                store: Some(store),
                folder: std::env::current_dir().unwrap_or_default(),
                rule_folders: self.board.rule_folders().beside("".as_ref()),
                notice: Notice::of_warnings(&warnings),
            };
            let launch = Launch {
                setup,
                leds,
                ambient: self.ambient,
                welcome,
                first_request,
            };
            let result = app::run(launch, |problem| tell(problem.text));
            match refusal {
                Some(failure) => Err(failure),
                None => Ok(result?),
            }
        }

        /// What the file and the flags describe, or else the last game.
        fn first_game(
            &self,
            store: &mut Store,
            warnings: &mut Vec<String>,
        ) -> Result<Game, Failure> {
            let blank = if self.ambient {
                Blank::Random
            } else {
                Blank::RandomOnHexagons
            };
            let first = self.board.prepare(self.file.as_deref(), blank)?;
            warnings.extend(first.warnings);
            if let Some(file) = &self.file {
                // Autosave reports a store that cannot be written; the file opens regardless.
                let _ = store.note_file(file);
            } else if !self.board.describes_a_board() {
                match resume_game(store, first.seed) {
                    Ok(Some(game)) if !self.ambient || game.status().population > 0 => {
                        return Ok(game);
                    }
                    Ok(_) => {}
                    Err(cause) => warnings.push(format!("cannot open the last board: {cause}")),
                }
            }
            Ok(Game::new(first.board, first.notes, first.seed))
        }
    }
}
