//! What goes to the clipboard, and what comes from it.

use std::error::Error;
use std::io::{self, Cursor, ErrorKind};

use image::RgbaImage;

use crate::formats::{TooFarForGolly, write_compactly};
use crate::game::Notice;
use crate::model::{Pattern, counted};

/// X11 takes 16 MiB in one piece, and whoever pastes more waits for ever.
const LONGEST_TEXT: usize = 15 << 20;

/// What was found on the clipboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clipped {
    Text(String),
    Picture,
    Nothing,
}

/// Takes pictures, which can be slow and can fail. It is called in the background.
pub(crate) trait PictureClipboard: Send + Sync {
    fn put(&self, picture: RgbaImage) -> Result<(), Box<dyn Error + Send + Sync>>;
}

/// Holds a pattern that is too long for the clipboard, where a line of text stands in for it.
#[derive(Default)]
pub(super) struct LongCopy(Option<(String, Pattern)>);

impl LongCopy {
    /// The text for the clipboard, and what the user should know about it.
    pub(super) fn copy(&mut self, pattern: Pattern) -> io::Result<(String, Option<Notice>)> {
        self.0 = None;
        let mut text = Cursor::new(vec![0; LONGEST_TEXT].into_boxed_slice());
        match write_compactly(&pattern, &mut text) {
            Ok(()) => {
                let text = String::from_utf8_lossy(&text.get_ref()[..text.position() as usize]);
                let is_macrocell = text.starts_with('[');
                let warning = TooFarForGolly::of(pattern.bounds().filter(|_| !is_macrocell));
                Ok((text.into_owned(), warning.map(Notice::problem)))
            }
            Err(error) if error.kind() == ErrorKind::WriteZero => {
                let cells = counted(pattern.population(), "cell");
                let line =
                    format!("These {cells} can only be pasted in the window that copied them");
                self.0 = Some((line.clone(), pattern));
                let notice = Notice::info(format!(
                    "Copied {cells}, for this window only; Save As passes so many on to other programs"
                ));
                Ok((line, Some(notice)))
            }
            Err(error) => Err(error),
        }
    }

    /// The pattern for which `text` stands in, if it does.
    pub(super) fn behind(&self, text: &str) -> Option<Pattern> {
        let (line, pattern) = self.0.as_ref()?;
        (line == text).then(|| pattern.clone())
    }
}
