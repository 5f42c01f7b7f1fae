//! Numbers and foreign text as messages show them.

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let mut result = String::new();
    for (index, digit) in text.char_indices() {
        if (text.len() - index).is_multiple_of(3) && result.ends_with(|c: char| c.is_ascii_digit())
        {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// `1 cell`, `2,000 cells`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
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
