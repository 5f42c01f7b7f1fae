//! Pastes, whether by key or from a menu.

use egui::{Context, Event, ViewportCommand};

use crate::controller::{ClipboardContent, Request};

/// The request that is to get the next paste event, after a menu has asked for one.
#[derive(Default)]
pub(super) struct AwaitedPaste(Option<fn(ClipboardContent) -> Request>);

impl AwaitedPaste {
    pub(super) fn ask(&mut self, context: &Context, request: fn(ClipboardContent) -> Request) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
        context.request_repaint();
        self.0 = Some(request);
    }

    /// Takes the answer to `ask` out of this frame's events. An empty clipboard never answers, so
    /// the wait also ends at the user's next key or click.
    pub(super) fn take_answer(&mut self, context: &Context) -> Option<Request> {
        let request = self.0?;
        context.input_mut(|input| {
            let at = input
                .events
                .iter()
                .position(|event| content_of(event).is_some() || is_press(event))?;
            self.0 = None;
            let content = content_of(&input.events[at])?;
            input.events.remove(at);
            Some(request(content))
        })
    }
}

fn is_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. }
            | Event::PointerButton { pressed: true, .. }
            | Event::WindowFocused(false)
    )
}

pub(super) fn content_of(event: &Event) -> Option<ClipboardContent> {
    match event {
        Event::Paste(text) => Some(ClipboardContent::Text(text.clone())),
        Event::PasteImage(_) => Some(ClipboardContent::Picture),
        _ => None,
    }
}
