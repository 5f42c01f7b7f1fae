//! The system's clipboard, for the cases in which egui does not report the outcome.

use std::error::Error;

use arboard::Error::ContentNotAvailable;
use image::RgbaImage;
use parking_lot::Mutex;

use crate::controller::Clipboard;

/// Copies pictures. egui can do that too, but does not tell whether it worked.
#[derive(Default)]
pub(super) struct SystemClipboard(Mutex<Option<arboard::Clipboard>>);

impl Clipboard for SystemClipboard {
    fn put(&self, picture: RgbaImage) -> Result<(), Box<dyn Error + Send + Sync>> {
        let mut clipboard = arboard::Clipboard::new()?;
        clipboard.set_image(arboard::ImageData {
            width: picture.width() as usize,
            height: picture.height() as usize,
            bytes: picture.into_raw().into(),
        })?;
        // On X11 the picture stays on the clipboard only while this handle lives.
        *self.0.lock() = Some(clipboard);
        Ok(())
    }

    fn text(&self) -> Option<String> {
        arboard::Clipboard::new().ok()?.get_text().ok()
    }

    fn is_empty(&self) -> bool {
        arboard::Clipboard::new().is_ok_and(|mut clipboard| {
            matches!(clipboard.get_text(), Err(ContentNotAvailable))
                && matches!(clipboard.get_image(), Err(ContentNotAvailable))
        })
    }
}
