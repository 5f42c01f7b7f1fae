//! What the editor can be asked, and how it answers.

use crate::engine::BoardError;
use crate::game::document::DocumentError;
use crate::game::effect::Notice;
use crate::model::{Pattern, Point, ShapeError, Turn, grouped};
use crate::render::Pixel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EditCommand {
    /// The whole of a bounded board; on the plane, the selection or else what is in view.
    Randomize,
    SelectAll,
    Deselect,
    Copy,
    Cut,
    Delete,
    FillSelection,
    /// The floating paste, or else the selection.
    Turn(Turn),
    /// The floating paste, or else the selection.
    Nudge(Point),
    Paste(Box<Pattern>),
    /// Opens the pasted pattern that did not suit the board.
    OpenPasted,
    /// Drops the paste, or else the selection.
    Cancel,

    SetTool(Tool),
    /// Draws in this state from now on.
    SetPen(u8),
    Press(Pixel),
    /// A press of a button that pans, whatever the tool.
    Grab(Pixel),
    PointAt(Pixel),
    Release,
    Leave,
    MoveCursor(Point),
    ClickAtCursor,
}

impl EditCommand {
    pub(in crate::game) fn stands_alone(&self) -> bool {
        matches!(
            self,
            Self::Randomize
                | Self::Cut
                | Self::Delete
                | Self::FillSelection
                | Self::Turn(_)
                | Self::Nudge(_)
                | Self::OpenPasted
                | Self::Press(_)
                | Self::ClickAtCursor
        )
    }
}

#[derive(Debug, PartialEq)]
pub(in crate::game) enum EditOutcome {
    Nothing,
    Notice(Notice),
    /// With the cells for the clipboard.
    Copied(Box<Pattern>, Notice),
    /// The picture is being dragged by this many pixels.
    Pan(f64, f64),
    /// The keyboard's cursor has moved, and should be in view.
    CursorAt(Point, Option<Notice>),
}

impl EditOutcome {
    pub(super) fn saying(text: impl ToString) -> Self {
        Self::Notice(Notice::info(text))
    }
}

#[derive(Debug, thiserror::Error)]
pub(in crate::game) enum EditError {
    #[error("select some cells first, or all of them with Edit > Select All")]
    NothingSelected,
    #[error("zoom in to draw")]
    TooFarToDraw,
    #[error("there is no room for that on the board")]
    NoRoom,
    #[error("turning is limited to {} live cells", grouped(*limit))]
    TooManyToTurn { limit: u128 },
    #[error("cannot fill so much: {0}")]
    TooLargeToFill(ShapeError),
    #[error(transparent)]
    Document(#[from] DocumentError),
}

impl From<BoardError> for EditError {
    fn from(error: BoardError) -> Self {
        Self::Document(error.into())
    }
}

impl EditError {
    pub(in crate::game) fn notice(&self) -> Notice {
        match self {
            // These are directions, and nothing has gone wrong.
            Self::NothingSelected | Self::TooFarToDraw => Notice::info(self),
            Self::Document(error) => error.notice(),
            _ => Notice::problem(self),
        }
    }
}

pub(in crate::game) type EditResult = Result<EditOutcome, EditError>;
