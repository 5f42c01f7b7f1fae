//! Answers the requests that make a link of the board, and that open one.

use serde::{Deserialize, Serialize};

use super::Controller;
use super::error::TaskError;
use super::jobs::JobKind;
use super::output::{Output, SharedBoard};
use super::preview::Previewer;
use super::question::Question;
use super::reader::Reader;
use super::request::ShareOptions;
use super::tabs::MOST_TABS;
use super::task::TaskResult;
use crate::analysis::{Puzzle, puzzle_lines};
use crate::engine::Board;
use crate::files::{self, ViewAndSpeed};
use crate::formats::paste_lines;
use crate::game::{Notice, OpenedGame, PlayCommand, ViewCommand};
use crate::model::{Notes, Pattern, Progress, Unwatched, excerpt, is_control_or_bidi};
use crate::render::ExportKind;

const NAME: &str = "the link";

impl Controller {
    pub(super) fn share(
        &mut self,
        ShareOptions {
            with_answer,
            preview,
        }: ShareOptions,
    ) {
        // Bring `has_answer` up to date, since an edit may have come after the last tick.
        self.follow_puzzle();
        let has_answer = self.puzzle.has_answer;
        let board = match self.puzzle.puzzle.as_deref() {
            // A teacher who has tried an exercise must not give its answer away.
            Some(Puzzle { start, .. }) if has_answer && !with_answer => {
                match Board::open(start, start.space, u32::MAX, &Unwatched) {
                    Ok(board) => board,
                    Err(cause) => return self.refuse_sharing(cause.into()),
                }
            }
            Some(_) => self.game().first_board().clone(),
            None => self.game().board().clone(),
        };
        if let Some((style, room)) = preview {
            self.previewer = Previewer::start(
                ExportKind::Picture(style),
                room,
                board.clone(),
                &mut *self.background,
            );
        }
        let (population, generation) = (board.population(), board.generation());
        let status = self.game().status();
        let name = status.notes.name.as_deref();
        let name = name.map(|name| excerpt(&name.replace(is_control_or_bidi, "")));
        let puzzle = self
            .puzzle
            .puzzle
            .as_ref()
            .map(|_| puzzle_lines(&status.notes));
        let question = PackBoard {
            board,
            name: name.filter(|name| !name.is_empty()),
            // Share no comments but the exercise, since the user sees no others beside the board.
            puzzle_lines: puzzle.unwrap_or_default(),
        };
        let (name, view) = (question.name.clone(), self.game().chosen_view());
        self.ask_as_job(JobKind::Sharing, question, move |controller, packed| {
            controller.outputs.push(Output::Shared(Ok(SharedBoard {
                version: status.version,
                packed,
                name,
                population,
                generation,
                has_answer,
                with_answer,
                presentation: ViewAndSpeed {
                    view,
                    speed: Some(status.speed),
                    plays: false,
                },
            })));
        });
    }

    /// Tells the dialog that waits for a link why there is none.
    pub(super) fn refuse_sharing(&mut self, cause: TaskError) {
        let notice = Notice::problem(cause);
        self.outputs.push(Output::Shared(Err(notice)));
    }

    pub(super) fn open_link(&mut self, link: String) {
        let reader = self.reader();
        self.ask_as_job(
            JobKind::OpeningLink,
            ReadLink { link, reader },
            Self::take_in_link,
        );
    }

    fn is_front_tab_unused(&self) -> bool {
        let game = self.game();
        game.is_blank()
            && game.status().undo.is_none()
            && !self.jobs.has(JobKind::Opening(self.tabs.front().id))
    }

    /// Opens a link's board in a tab of its own, so that it replaces nothing.
    fn take_in_link(&mut self, linked: LinkedGame) {
        if !self.is_front_tab_unused() {
            if self.tabs.is_full() {
                return self.announce(Notice::problem(format!(
                    "Cannot open the link: there is room for {MOST_TABS} tabs, so close one"
                )));
            }
            let last = self.tabs.front().id;
            match self.tabs.game_mut().blank_copy() {
                Ok(blank) => self.tabs.add(blank),
                Err(cause) => return self.announce(Notice::problem(cause)),
            }
            self.switch_analyses_from(last);
        }
        let game = self.tabs.game_mut();
        let effects = game.open(OpenedGame::of(linked.board, linked.notes), NAME);
        game.forget_undo();
        let ViewAndSpeed { view, speed, plays } = linked.presentation;
        // The notices of these commands are dropped, so that the status bar tells of the link.
        let commands = [
            view.map(|area| ViewCommand::Frame(area).into()),
            speed.map(|speed| PlayCommand::SetSpeed(speed).into()),
            plays.then_some(PlayCommand::Start.into()),
        ];
        for command in commands.into_iter().flatten() {
            game.apply(command);
        }
        self.carry_out(effects, self.tabs.front().id);
        self.warn(&linked.warnings);
        self.opened_links += 1;
    }
}

/// Asks for a board as part of a link, with no notes but its name, any exercise and the pastes that are still to come.
#[derive(Serialize, Deserialize)]
pub(super) struct PackBoard {
    board: Board,
    name: Option<String>,
    puzzle_lines: Vec<String>,
}

impl Question for PackBoard {
    type Answer = Option<String>;

    fn answer(self, _: &dyn Progress) -> TaskResult<Option<String>> {
        let pastes = paste_lines(
            self.board.pastes(),
            self.board.rule(),
            self.board.generation(),
        );
        let pattern = Pattern {
            rule: self.board.rule().without_comments(),
            notes: Notes::of(self.name, [self.puzzle_lines, pastes].concat()),
            ..self.board.to_pattern()
        };
        files::pack(&pattern).map_err(TaskError::Copy)
    }
}

/// Asks for the board in a link. In a browser a worker reads it, so only a pattern within the limits
/// reaches the page.
#[derive(Serialize, Deserialize)]
pub(super) struct ReadLink {
    link: String,
    reader: Reader,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LinkedGame {
    board: Board,
    notes: Notes,
    warnings: Vec<String>,
    presentation: ViewAndSpeed,
}

impl Question for ReadLink {
    type Answer = LinkedGame;

    fn answer(self, progress: &dyn Progress) -> TaskResult<LinkedGame> {
        let (text, presentation) = files::read_link(&self.link)?;
        let reading = self
            .reader
            .read_text(&text, None)
            .map_err(TaskError::LinkedPattern)?;
        let pattern = reading.pattern;
        let board = Board::open(&pattern, pattern.space, self.reader.memory_mib, progress);
        Ok(LinkedGame {
            board: board.map_err(|cause| TaskError::Open(NAME.to_owned(), cause))?,
            notes: pattern.notes,
            warnings: reading.warnings,
            presentation,
        })
    }
}
