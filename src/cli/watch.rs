//! `gameolife watch`: the game in a terminal, or as a service with none.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::Args;

use super::board::{Blank, BoardArguments};
use super::failure::{Failure, tell};
use super::play::PlayArguments;
use crate::controller::{BackgroundThreads, Controller, Devices, Output, Setup, Tabs};
use crate::devices::{Keystroke, Lamp, Terminal, Wake, quit_on_signals};
use crate::game::PlayCommand;
use crate::model::Unwatched;

/// The game works for this long between two frames, when it has that much to do.
const BETWEEN_FRAMES: Duration = Duration::from_millis(30);
/// Signals and notices are looked at this often.
const LONGEST_SLEEP: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct WatchArguments {
    /// A pattern file [default: a random board]
    file: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArguments,
    #[command(flatten)]
    play: PlayArguments,
}

impl WatchArguments {
    pub(super) fn execute(self) -> Result<(), Failure> {
        let start = self
            .board
            .prepare_aloud(self.file.as_deref(), Blank::Random)?;
        let mut game = start.to_game();
        let leds = self.play.apply_to(&mut game, &self.board)?;
        game.apply(PlayCommand::StartStop.into());

        let quit = quit_on_signals()?;
        // The loop below never sleeps for long.
        let wake: Wake = Arc::new(|| {});
        let devices = Devices {
            lamp: Some(Lamp::start(leds, Arc::clone(&wake))),
            clipboard: None,
        };
        let setup = Setup {
            rule_folders: self.board.rule_folders(),
            tabs: Tabs::new(game, None),
            store: None,
            folder: PathBuf::new(),
            notice: None,
        };
        let mut controller = Controller::new(setup, BackgroundThreads::new(wake), devices);
        let mut terminal = Terminal::open()?;
        let clock = Instant::now();
        while !quit.load(Ordering::Relaxed) && !terminal.is_gone() {
            terminal.show(controller.game(), controller.notice())?;
            let until_tick = controller
                .next_tick()
                .map(|at| at.saturating_sub(clock.elapsed()));
            let sleep = until_tick.unwrap_or(LONGEST_SLEEP).min(LONGEST_SLEEP);
            let mut outputs = match terminal.wait_for_key(sleep, controller.game()) {
                Some(Keystroke::Quit) => break,
                Some(Keystroke::Command(command)) => controller.handle(command.into(), &Unwatched),
                None => Vec::new(),
            };
            let now = clock.elapsed();
            outputs.extend(controller.tick(now, &|| clock.elapsed() >= now + BETWEEN_FRAMES));
            for output in outputs {
                if let Output::Log(notice) = output
                    && !terminal.is_full_screen()
                {
                    tell(notice.text);
                }
            }
        }
        Ok(())
    }
}
