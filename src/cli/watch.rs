//! `gameolife watch`: the game in a terminal, or as a service with none.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use clap::Args;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::board::{Blank, BoardArguments};
use super::play::PlayArguments;
use super::{Failure, quit_on_signals, tell};
use crate::devices::{Lamp, Terminal};
use crate::game::{Command, Game};

/// The game works for this long between two frames, when it has that much to do.
const SLICE: Duration = Duration::from_millis(30);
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
        let start = self.board.prepare(self.file.as_deref(), Blank::Random)?;
        start.warnings.iter().for_each(|warning| tell(warning));
        let mut game = Game::new(start.board, start.notes, start.seed);
        let leds = self.play.apply_to(&mut game, &self.board)?;
        game.apply(Command::StartStop);

        let quit = quit_on_signals()?;
        let (sender, reports) = mpsc::channel();
        let mut lamp = Lamp::new(leds, move |command| drop(sender.send(command)));
        let mut terminal = Terminal::open()?;
        let clock = Instant::now();
        while !quit.load(Ordering::Relaxed) {
            for command in reports.try_iter() {
                if let (Command::Announce(notice), false) = (&command, terminal.is_full_screen()) {
                    tell(&notice.text);
                }
                game.apply(command);
            }
            lamp.follow(&game);
            terminal.show(&game)?;

            let sleep = game.next_tick().map_or(LONGEST_SLEEP, |at| {
                at.saturating_sub(clock.elapsed()).min(LONGEST_SLEEP)
            });
            if !terminal.takes_keys() {
                std::thread::sleep(sleep);
            } else if event::poll(sleep)?
                && let Event::Key(key) = event::read()?
            {
                if is_quit(key) {
                    break;
                }
                command_for(key, &game)
                    .into_iter()
                    .for_each(|command| game.apply(command));
            }
            let now = clock.elapsed();
            game.tick(now, &|| clock.elapsed() >= now + SLICE);
        }
        Ok(())
    }
}

fn is_quit(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char('q' | 'Q'))
        || key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn command_for(key: KeyEvent, game: &Game) -> Option<Command> {
    let status = game.status();
    Some(match key.code {
        _ if key.kind == KeyEventKind::Release => return None,
        KeyCode::Char(' ' | 'p') | KeyCode::Enter => Command::StartStop,
        KeyCode::Char('n' | 's' | '.') | KeyCode::Right => Command::Step,
        KeyCode::Char('e') => Command::SkipToEnd,
        KeyCode::Char('r') if status.in_finale => Command::SkipFinale,
        KeyCode::Char('r') => Command::Randomize,
        KeyCode::Char('+' | '=') => Command::ChangeSpeed(1),
        KeyCode::Char('-') => Command::ChangeSpeed(-1),
        KeyCode::Backspace | KeyCode::Left => Command::StepBack,
        KeyCode::Esc => Command::Cancel,
        _ => return None,
    })
}
