//! What the editor can be asked, and how it answers.

use serde::{Deserialize, Serialize};

use crate::engine::BoardError;
use crate::formats::LetteringError;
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
    Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub(crate) const ALL: [Self; 4] = [Self::Or, Self::Copy, Self::Xor, Self::And];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Or => "Or",
            Self::Copy => "Copy",
            Self::Xor => "Xor",
            Self::And => "And",
        }
    }

    /// A suffix for notices, such as ` as Xor`. Empty for the default mode.
    pub(super) fn remark(self) -> String {
        match self {
            Self::Or => String::new(),
            _ => format!(" as {}", self.name()),
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Or => "It is added to what is there",
            Self::Copy => "It replaces all within its rectangle",
            Self::Xor => "Cells that are in both die",
            Self::And => "Within its rectangle, only cells that are in both live",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EditCommand {
    /// Fills a bounded board at random; on the plane, the selection or else what is in view.
    Randomize,
    SelectAll,
    Deselect,
    Copy,
    Cut,
    Delete,
    ClearOutside,
    ShrinkSelection,
    InvertSelection,
    FillSelection,
    /// Clears the marks in the selection, or all marks if nothing is selected.
    ClearMarks,
    /// Advances only the floating paste, or else the selection, by a generation.
    Advance,
    AdvanceOutside,
    /// The floating paste goes back a generation.
    RewindPaste,
    SetPasteMode(PasteMode),
    /// Places the floating paste at the coordinates that it came with.
    PasteInPlace,
    /// Rotates or flips the floating paste, or else the selection.
    Turn(Turn),
    /// Moves the floating paste, or else the selection, by this many cells.
    Nudge(Point),
    Paste(Box<Pattern>),
    /// Picks this text up as letters made of cells.
    Write(String),
    /// Opens the pasted pattern that did not suit the board.
    OpenPasted,
    /// Lets go of a floating paste without placing it.
    DropPaste,

    SetTool(Tool),
    /// Chooses the cell state to draw with.
    SetPen(u8),
    Press(Pixel),
    /// A press of a button that pans, whatever the tool.
    Grab(Pixel),
    PointAt(Pixel),
    Release,
    /// Ends a drag, and undoes what it has drawn or moved: it was the start of another gesture.
    TakeBack,
    Leave,
    MoveCursor(Point),
    ClickAtCursor,
}

impl EditCommand {
    pub(in crate::game) fn starts_undo_step(&self) -> bool {
        matches!(
            self,
            Self::Randomize
                | Self::Cut
                | Self::Delete
                | Self::ClearOutside
                | Self::InvertSelection
                | Self::Advance
                | Self::AdvanceOutside
                | Self::PasteInPlace
                | Self::FillSelection
                | Self::ClearMarks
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
    /// The cells for the clipboard, and a notice about them.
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
    #[error("{action} is limited to {} cells", grouped(*limit))]
    TooMany { action: &'static str, limit: u128 },
    #[error("paste a pattern first")]
    NothingPasted,
    #[error("this is its first generation, and it does not repeat")]
    NoEarlierPhase,
    #[error("cannot fill so much: {0}")]
    TooLargeToFill(ShapeError),
    #[error(transparent)]
    Lettering(#[from] LetteringError),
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
            // These errors only tell the user what to do, so they are not shown as problems.
            Self::NothingSelected
            | Self::NothingPasted
            | Self::NoEarlierPhase
            | Self::TooFarToDraw => Notice::info(self),
            Self::Document(error) => error.notice(),
            _ => Notice::problem(self),
        }
    }
}

pub(in crate::game) type EditResult = Result<EditOutcome, EditError>;

/// The size limit for an action that visits its cells one by one.
pub(super) const MOST_VISITED_CELLS: u128 = 1 << 22;

pub(super) fn check_size(action: &'static str, cells: u128, limit: u128) -> Result<(), EditError> {
    if cells > limit {
        return Err(EditError::TooMany { action, limit });
    }
    Ok(())
}
