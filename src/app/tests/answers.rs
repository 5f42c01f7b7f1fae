//! Actions that must not fail in silence.

use std::fs;
use std::sync::Arc;

use egui::{ColorImage, Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use super::{GLIDER, User};

impl User {
    /// A key as egui reports it: what it takes it for, and where it is on the keyboard.
    fn key_event(&mut self, key: Key, place: Key, modifiers: Modifiers, pressed: bool) {
        self.harness.input_mut().events.push(Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers,
        });
    }

    fn is_closing(&self) -> bool {
        self.harness.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::Close)
    }
}

#[test]
fn pasting_nothing_or_a_picture_is_answered() {
    let mut user = User::new();
    user.set_clipboard_empty(true);
    user.press(Key::V);
    assert!(!user.sees("clipboard"));
    user.key_event(Key::V, Key::V, Modifiers::COMMAND, false);
    user.wait_for("The clipboard holds no text");
    user.set_clipboard_empty(false);
    user.harness
        .event(Event::PasteImage(Arc::new(ColorImage::example())));
    user.wait_for("The clipboard holds a picture");
    user.key_event(Key::V, Key::V, Modifiers::COMMAND, false);
    user.settle();
    assert!(user.sees("The clipboard holds a picture"));
    user.set_clipboard_empty(true);
    user.choose(&["Edit", "Paste"]);
    user.wait_for("The clipboard holds no text");
}

#[test]
fn shortcuts_go_by_the_place_of_the_key_on_russian_greek_and_hebrew_keyboards() {
    let mut user = User::new();
    for (typed, zooms) in [("\u{e5}", false), ("\u{44a}", true)] {
        let before = user.position_of((3, 3));
        user.key_event(Key::CloseBracket, Key::CloseBracket, Modifiers::NONE, true);
        user.harness
            .input_mut()
            .events
            .push(Event::Text(typed.to_owned()));
        user.settle();
        assert_eq!(user.position_of((3, 3)) != before, zooms, "{typed}");
    }
    for in_place_of_q in [Key::Semicolon, Key::Slash] {
        let mut user = User::new();
        user.key_event(in_place_of_q, Key::Q, Modifiers::COMMAND, true);
        user.wait_until("the end", User::is_closing);
    }
}

#[test]
fn a_failed_autosave_is_shown_and_closing_the_window_asks() {
    let mut user = User::new();
    fs::write(user.file("store"), "in the way").unwrap();
    user.click_cells(&GLIDER);
    let window = user.harness.input_mut().viewports.entry(ViewportId::ROOT);
    window.or_default().events.push(ViewportEvent::Close);
    user.wait_for("Quit without saving?");
    user.settle();
    user.click("Cancel");
    user.press(Key::Space);
    assert!(user.sees("Cannot autosave in") && user.sees("Save Elsewhere..."));
    user.ctrl(Key::Q);
    user.wait_for("Quit without saving?");
    user.settle();
    user.control("Quit Anyway").click();
    user.wait_until("the end", User::is_closing);
}

#[test]
fn dialogs_start_in_the_last_folder() {
    let mut user = User::new();
    fs::create_dir(user.file("lessons")).unwrap();
    for name in ["lessons/first.rle", "second.rle"] {
        user.save_as(name);
    }
    user.wait_for("Saved second.rle");
    assert!(user.file("lessons/second.rle").exists());
}

#[test]
fn a_rule_can_name_the_plane() {
    let mut user = User::new();
    user.press(Key::R);
    user.type_text("B3/S23:T0,0");
    user.press(Key::Enter);
    assert_eq!(user.status().space.shape(), None);
}
