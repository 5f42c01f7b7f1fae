//! Numbers and foreign text as messages show them.

use num_format::{Locale, ToFormattedString};

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl ToFormattedString) -> String {
    number.to_formatted_string(&Locale::en)
}

/// `1 cell`, `2,000 cells`.
pub(crate) fn counted(number: impl ToFormattedString, noun: &str) -> String {
    let number = grouped(number);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Text from a file, short enough for a message and unable to steer a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut result = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == LONGEST {
            return result + "...";
        } else if character.is_control() {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    result
}
