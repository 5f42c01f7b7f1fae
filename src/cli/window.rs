//! `gameolife` with no command: the window.

use std::path::PathBuf;

use clap::Args;

use super::board::BoardArguments;
use super::play::PlayArguments;

#[derive(Args)]
pub(super) struct WindowArguments {
    /// Pattern files to open, each in a tab, or a folder of them to browse
    #[arg(value_name = "FILE|FOLDER")]
    pub file: Vec<PathBuf>,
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
    use std::path::{Path, PathBuf};

    use super::WindowArguments;
    use crate::app::{self, Launch};
    use crate::cli::board::{Blank, FirstBoard};
    use crate::cli::failure::{Failure, tell};
    use crate::controller::{Browse, MOST_TABS, Request, Setup, TabCommand, Tabs};
    use crate::files::{Recent, Source, Store};
    use crate::formats::{Imported, ReadOptions};
    use crate::game::{Notice, OpenedGame, Screen};
    use crate::render::Viewport;

    /// What has come of the files that were named.
    #[derive(Default)]
    struct Opening {
        tabs: Option<Tabs>,
        warnings: Vec<String>,
        refusal: Option<Failure>,
        /// The window asks how a picture should become cells, which pattern of a zip, or which
        /// of two rules.
        in_question: Vec<PathBuf>,
    }

    impl WindowArguments {
        pub(in crate::cli) fn execute(mut self) -> Result<(), Failure> {
            let mut store = Store::in_usual_folder();
            self.board.memory.get_or_insert(store.settings().memory_mib);
            let is_plain_start = self.file.is_empty() && !self.board.describes_a_board();
            let (folders, files): (Vec<_>, Vec<_>) = std::mem::take(&mut self.file)
                .into_iter()
                .partition(|path| path.is_dir());
            if files.len() > MOST_TABS {
                return Err(Failure::TooManyFiles { most: MOST_TABS });
            }
            let Opening {
                tabs,
                mut warnings,
                refusal,
                in_question,
            } = self.open_all(files, &mut store);
            let mut first_requests: Vec<Request> = Vec::new();
            for file in in_question {
                first_requests.push(if tabs.is_none() && first_requests.is_empty() {
                    Request::Open(Recent::File(file))
                } else {
                    TabCommand::New(Some(file)).into()
                });
            }
            first_requests.extend(folders.into_iter().map(|folder| Browse::Add(folder).into()));
            let mut tabs = match tabs {
                Some(tabs) => tabs,
                None => self.tabs_without_a_file(&mut store, &mut warnings)?,
            };
            let game = tabs.game_mut();
            game.restore_settings(store.settings());
            game.set_screen(Screen {
                viewport: Viewport::default(),
                is_dark: true,
                is_ambient: self.ambient,
            });
            let welcome = is_plain_start && game.settings().welcome;
            let leds = self.play.apply_to(game, &self.board)?;
            warnings.extend(store.take_warnings().iter().map(ToString::to_string));
            let elsewhere = "Another window has the last tabs, or is still saving them";
            let notice = Notice::of_warnings(&warnings)
                .or_else(|| store.are_last_tabs_taken().then(|| Notice::info(elsewhere)));
            let setup = Setup {
                tabs,
                store: Some(store),
                folder: std::env::current_dir().unwrap_or_default(),
                rule_folders: self.board.rule_folders().with_working_folder(),
                notice,
            };
            let launch = Launch {
                setup,
                leds,
                ambient: self.ambient,
                welcome,
                first_requests,
            };
            let result = app::run(launch, |problem| tell(problem.text));
            match refusal {
                Some(failure) => Err(failure),
                None => Ok(result?),
            }
        }

        /// A tab for each, with the first in front.
        fn open_all(&mut self, files: Vec<PathBuf>, store: &mut Store) -> Opening {
            let mut opening = Opening::default();
            let limit = self.board.memory;
            for file in files {
                if let (Some(tabs), Some(limit)) = (&mut opening.tabs, limit) {
                    self.board.memory = Some(limit.saturating_sub(tabs.held_mib()).max(1));
                }
                match self.first_board(Some(&file)) {
                    Ok(first)
                        if first.differing_rule.is_some() && !self.board.describes_a_board() =>
                    {
                        opening.in_question.push(file);
                    }
                    Ok(first) => {
                        // Autosave reports a store that cannot be written; the file opens regardless.
                        let _ = store.note_file(&file);
                        let game = first.to_game();
                        opening.warnings.extend(first.warnings);
                        // With another size or rule it is no longer what the file holds.
                        let file = (!self.board.describes_a_board()).then_some(file.as_path());
                        match &mut opening.tabs {
                            Some(tabs) => tabs.add(game, file),
                            None => opening.tabs = Some(Tabs::new(game, file)),
                        }
                    }
                    Err(Failure::Import(_)) if self.needs_a_choice(&file) => {
                        opening.in_question.push(file);
                    }
                    // After a double click, the window is the only place for a message.
                    Err(failure) => {
                        opening.warnings.push(failure.to_string());
                        opening.refusal.get_or_insert(failure);
                    }
                }
            }
            self.board.memory = limit;
            if let Some(tabs) = &mut opening.tabs {
                tabs.turn(1);
            }
            opening
        }

        /// What the flags describe, or else the last tabs.
        fn tabs_without_a_file(
            &self,
            store: &mut Store,
            warnings: &mut Vec<String>,
        ) -> Result<Tabs, Failure> {
            let first = self.first_board(None)?;
            warnings.extend(first.warnings.clone());
            let last = (!self.board.describes_a_board()).then(|| Tabs::resume(store, first.seed));
            let Some(mut tabs) = last.flatten() else {
                return Ok(Tabs::new(first.to_game(), None));
            };
            // A lamp needs something to show.
            if self.ambient && tabs.game().status().population == 0 {
                tabs.game_mut().open(
                    OpenedGame::of(
                        first.universe.board().clone(),
                        first.universe.notes().clone(),
                    ),
                    "",
                );
            }
            Ok(tabs)
        }

        fn needs_a_choice(&self, file: &Path) -> bool {
            let imported =
                Source::named(file).import(ReadOptions::default(), &self.board.rule_folders());
            matches!(imported, Ok(Imported::Photo(_) | Imported::Zip(_)))
        }

        fn first_board(&self, file: Option<&Path>) -> Result<FirstBoard, Failure> {
            let blank = if self.ambient {
                Blank::Random
            } else {
                Blank::RandomOnHexagons
            };
            self.board.prepare(file, blank)
        }
    }
}
