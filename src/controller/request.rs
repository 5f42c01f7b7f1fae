//! Everything that a user can ask for. A menu item, a key or a click holds one of these.

use std::path::PathBuf;

use super::clipboard::ClipboardContent;
use crate::files::Recent;
use crate::game::Command;
use crate::render::{AnimationOptions, PictureStyle};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Game(Command),
    Open(Recent),
    OpenClipboard(ClipboardContent),
    Paste(ClipboardContent),
    /// Under the next free name in the working folder.
    SavePicture,
    Export(PathBuf, PictureStyle),
    Record(PathBuf, AnimationOptions),
    CopyPicture,
    Identify,
    /// Saves first, and is answered by an [`Output`](super::Output).
    Quit,
    Window(WindowRequest),
}

/// What only a window can do. It answers these itself, so that a dialog is open before the next
/// key is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WindowRequest {
    Ask(Question),
    OpenClipboard,
    Paste,
    ToggleLibrary,
    ToggleAmbient,
    /// Whether the board is saved or not.
    Close,
}

/// The dialogs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Open,
    SaveAs,
    ExportPicture,
    ExportAnimation,
    AboutPattern,
    Rule,
    CustomSize,
    GoTo,
    FinaleAfter,
    Music,
    Help,
}

impl<T: Into<Command>> From<T> for Request {
    fn from(command: T) -> Self {
        Self::Game(command.into())
    }
}

impl From<WindowRequest> for Request {
    fn from(request: WindowRequest) -> Self {
        Self::Window(request)
    }
}

impl From<Question> for Request {
    fn from(question: Question) -> Self {
        WindowRequest::Ask(question).into()
    }
}
