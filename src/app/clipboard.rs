//! The system's clipboard, where egui says too little about it.

use std::error::Error;

use egui::{Context, Event, Key, ViewportCommand};
use image::RgbaImage;
use parking_lot::Mutex;

use crate::controller::{ClipboardContent, PictureClipboard, Request};

/// egui can copy a picture too, but does not tell whether that worked.
#[derive(Default)]
pub(super) struct SystemClipboard(Mutex<Option<arboard::Clipboard>>);

impl PictureClipboard for SystemClipboard {
    fn put(&self, picture: RgbaImage) -> Result<(), Box<dyn Error + Send + Sync>> {
        let mut clipboard = arboard::Clipboard::new()?;
        clipboard.set_image(arboard::ImageData {
            width: picture.width() as usize,
            height: picture.height() as usize,
            bytes: picture.into_raw().into(),
        })?;
        // On X11 the picture is there for as long as this is.
        *self.0.lock() = Some(clipboard);
        Ok(())
    }
}

/// The clipboard has been asked what it holds, and answers with an event or not at all.
struct Awaited {
    request: fn(ClipboardContent) -> Request,
    /// The egui frame by which it should have come.
    deadline: u64,
}

#[derive(Default)]
pub(super) struct PasteWatch {
    awaited: Option<Awaited>,
    /// Whether V going down has left any event. With Ctrl and an empty clipboard it leaves none.
    has_seen_v: bool,
}

impl PasteWatch {
    pub(super) fn ask(&mut self, context: &Context, request: fn(ClipboardContent) -> Request) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
        self.awaited = Some(Awaited {
            request,
            deadline: context.cumulative_frame_nr() + 3,
        });
    }

    /// The answer to `ask`, once there is one.
    pub(super) fn take_answer(&mut self, context: &Context) -> Option<Request> {
        let awaited = self.awaited.take()?;
        let is_paste = |event: &mut Event| content_of(event).is_some();
        let event = context.input_mut(|input| input.events.extract_if(.., is_paste).next());
        if event.is_none() && context.cumulative_frame_nr() < awaited.deadline {
            self.awaited = Some(awaited);
            context.request_repaint();
            return None;
        }
        let found = event.as_ref().and_then(content_of);
        Some((awaited.request)(
            found.unwrap_or(ClipboardContent::Nothing),
        ))
    }

    /// Whether this frame ends a Ctrl+V that found nothing. To be called in every frame.
    pub(super) fn has_pasted_nothing(&mut self, context: &Context) -> bool {
        let mut has_pasted_nothing = false;
        context.input(|input| {
            for event in &input.events {
                match *event {
                    Event::Paste(_) | Event::PasteImage(_) => self.has_seen_v = true,
                    Event::Key {
                        key: Key::V,
                        pressed,
                        ..
                    } => {
                        has_pasted_nothing |= !pressed && !self.has_seen_v;
                        self.has_seen_v = pressed;
                    }
                    _ => {}
                }
            }
        });
        has_pasted_nothing
    }
}

pub(super) fn content_of(event: &Event) -> Option<ClipboardContent> {
    match event {
        Event::Paste(text) => Some(ClipboardContent::Text(text.clone())),
        Event::PasteImage(_) => Some(ClipboardContent::Picture),
        _ => None,
    }
}
