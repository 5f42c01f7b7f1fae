//! What goes to the clipboard, and what comes from it.

use std::error::Error;
use std::io::{Cursor, ErrorKind};

use image::RgbaImage;

use super::error::TaskError;
use super::task::TaskResult;
use crate::formats::{GollyLimit, write_compactly};
use crate::game::Notice;
use crate::model::{Pattern, counted};

/// The most bytes to copy. X11 takes 16 MiB in one piece, and pasting more hangs.
pub(super) const LONGEST_TEXT: usize = 15 << 20;

/// What was found on the clipboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClipboardContent {
    Text(String),
    Picture,
}

/// The system's clipboard. It can be slow and can fail, so it is called in the background.
pub(crate) trait Clipboard: Send + Sync {
    fn put(&self, picture: RgbaImage) -> Result<(), Box<dyn Error + Send + Sync>>;

    /// Whether the clipboard is known to hold neither text nor a picture.
    fn is_empty(&self) -> bool;

    /// The clipboard's text, for a script. A browser, which runs none, gives text only in a paste.
    fn text(&self) -> Option<String> {
        None
    }
}

/// A pattern on its way to the clipboard.
pub(super) struct Copied {
    pub text: String,
    /// What the user should know about the copy.
    pub remark: Option<Notice>,
    pub long_copy: Option<LongCopy>,
}

/// A pattern that is too long for the clipboard, and the line that stands in for it there.
pub(super) struct LongCopy {
    pub line: String,
    pub pattern: Pattern,
}

pub(super) fn copy(pattern: Pattern) -> TaskResult<Copied> {
    let mut text = Cursor::new(vec![0; LONGEST_TEXT].into_boxed_slice());
    match write_compactly(&pattern, &mut text) {
        Ok(()) => {
            let text = String::from_utf8_lossy(&text.get_ref()[..text.position() as usize]);
            let is_macrocell = text.starts_with('[');
            let limit = GollyLimit::of_rle(pattern.rule, pattern.bounds());
            // Most copies are pasted back into this program, so do not warn of rules that Golly lacks.
            let warning = limit.filter(|&limit| limit == GollyLimit::Coordinates && !is_macrocell);
            Ok(Copied {
                text: text.into_owned(),
                remark: warning.map(Notice::problem),
                long_copy: None,
            })
        }
        Err(error) if error.kind() == ErrorKind::WriteZero => {
            let cells = counted(pattern.population(), "cell");
            let line = format!("These {cells} can only be pasted in the window that copied them");
            Ok(Copied {
                text: line.clone(),
                remark: Some(Notice::info(format!(
                    "Copied {cells}, for this window only; Save As passes so many on to other programs"
                ))),
                long_copy: Some(LongCopy { line, pattern }),
            })
        }
        Err(error) => Err(TaskError::Copy(error)),
    }
}
