//! Lets shortcuts work on keyboards without Latin letters, by the place of the key.

use egui::{Event, Key};

/// The key that a shortcut should take `key` for. egui goes by the place of any key that it does
/// not know, but it knows the signs that Greek and Hebrew have in place of Q and W.
pub(super) fn meant_key(key: Key, place: Option<Key>) -> Key {
    match (key, place) {
        (Key::Semicolon | Key::Slash, Some(Key::Q)) => Key::Q,
        (Key::Quote, Some(Key::W)) => Key::W,
        _ => key,
    }
}

/// What the key of `event` types on an American keyboard, if that is a sign which shortcuts use.
pub(super) fn american_sign(event: &Event) -> Option<char> {
    let Event::Key {
        physical_key,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    match ((*physical_key)?, modifiers.shift) {
        (Key::OpenBracket, false) => Some('['),
        (Key::CloseBracket, false) => Some(']'),
        (Key::Comma, true) => Some('<'),
        (Key::Period, true) => Some('>'),
        (Key::Slash, true) => Some('?'),
        _ => None,
    }
}

/// The sign that a shortcut should take `typed` for.
pub(super) fn meant_sign(typed: char, american: Option<char>) -> char {
    const LAST_LATIN_LETTER: char = '\u{24f}';
    american
        .filter(|_| typed > LAST_LATIN_LETTER)
        .unwrap_or(typed)
}
