//! Everything that a user can ask for. A menu item, a key or a click holds one of these.

use std::path::PathBuf;

use super::clipboard::ClipboardContent;
use crate::files::Recent;
use crate::game::{Command, LessonStep};
use crate::render::{AnimationOptions, Artwork, PictureStyle, Viewport};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Game(Command),
    Open(Recent),
    /// A zip, and one of its patterns.
    OpenMember(PathBuf, String),
    OpenClipboard(ClipboardContent),
    Paste(ClipboardContent),
    /// Under the next free name in the working folder.
    SavePicture,
    Export(PathBuf, PictureStyle),
    Record(PathBuf, AnimationOptions),
    /// With the room that there is for it. None calls the last one off.
    Preview(Option<(Artwork, Viewport)>),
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
    ToggleWelcome,
    /// Sets the board up for this step of "Learn the rules", or leaves off.
    Learn(Option<LessonStep>),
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
    Command,
    AboutProgram,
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
