//! Numbers and foreign text as messages show them.

use num_format::{Locale, ToFormattedString};

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl ToFormattedString) -> String {
    number.to_formatted_string(&Locale::en)
}

/// A number with its noun: `1 cell`, `2,000 cells`.
pub fn counted(number: impl ToFormattedString, noun: &str) -> String {
    let number = grouped(number);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Whether `character` controls a terminal, breaks a line or changes the direction of the text after it.
pub fn is_control_or_bidi(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, short enough for a message or a title, with control characters escaped.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut result = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == LONGEST {
            return result + "...";
        } else if is_control_or_bidi(character) {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    result
}

/// `a, b and c`, with `conjunction` for the `and`.
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// Reads a count such as `1103`, `1,103`, `1e6`, `2.5e3` or `2^20`. None if it is no whole number, or
/// too large.
pub fn read_count(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    if let Some((base, exponent)) = text.split_once('^') {
        return base
            .trim()
            .parse::<u64>()
            .ok()?
            .checked_pow(exponent.trim().parse().ok()?);
    } else if let Some((number, exponent)) = text.split_once('e') {
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let zeros = exponent
            .parse::<u32>()
            .ok()?
            .checked_sub(fraction.len() as u32)?;
        return format!("{whole}{fraction}")
            .parse::<u64>()
            .ok()?
            .checked_mul(10_u64.checked_pow(zeros)?);
    }
    // A comma that separates no thousands may have been meant as a decimal point.
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    text.replace(',', "").parse().ok().filter(|_| is_grouped)
}
