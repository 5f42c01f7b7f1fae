//! Everything that a user can ask of a game, by the part that does it.

use super::document::BoardCommand;
use super::editor::EditCommand;
use super::lesson::LessonStep;
use super::playback::PlayCommand;
use super::view::ViewCommand;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Board(BoardCommand),
    Play(PlayCommand),
    Edit(EditCommand),
    View(ViewCommand),
    /// Starts this step of "Learn the rules", or ends the lesson for `None`.
    Learn(Option<LessonStep>),
}

impl Command {
    /// Whether the command ends any seek and starts a new undo step, even straight after another of
    /// its kind.
    pub(super) fn starts_undo_step(&self) -> bool {
        match self {
            Self::Board(_) => true,
            Self::Play(command) => command.starts_undo_step(),
            Self::Edit(command) => command.starts_undo_step(),
            Self::View(_) | Self::Learn(_) => false,
        }
    }
}

impl From<BoardCommand> for Command {
    fn from(command: BoardCommand) -> Self {
        Self::Board(command)
    }
}

impl From<PlayCommand> for Command {
    fn from(command: PlayCommand) -> Self {
        Self::Play(command)
    }
}

impl From<EditCommand> for Command {
    fn from(command: EditCommand) -> Self {
        Self::Edit(command)
    }
}

impl From<ViewCommand> for Command {
    fn from(command: ViewCommand) -> Self {
        Self::View(command)
    }
}
