//! Text as editors and browsers save it, made uniform.

use std::borrow::Cow;

use super::error::{ReadError, ReadFault};

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("some bytes are not UTF-8 text, and were replaced")]
pub struct ReplacedBytes;

/// The text in `bytes`, with `\n` for every line end and plain spaces for the fancy ones.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<ReplacedBytes>), ReadError> {
    let (text, _, is_replaced) = encoding_rs::UTF_8.decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ReadError::new(ReadFault::Binary));
    }
    Ok((
        uniform(unquoted(text)),
        is_replaced.then_some(ReplacedBytes),
    ))
}

fn uniform(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\r') && !text.ends_with(['\0', '\x1a']) {
        return text;
    }
    let mut clean = String::with_capacity(text.len());
    let mut characters = text.trim_end_matches(['\0', '\x1a']).chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => clean.push(' '),
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => {}
            _ => clean.push(character),
        }
    }
    clean.into()
}

/// Takes the `>` off a text that was quoted as a whole in a mail or a forum.
fn unquoted(text: Cow<'_, str>) -> Cow<'_, str> {
    let lines = text
        .split_inclusive(['\r', '\n'])
        .map(|line| line.trim_start_matches([' ', '\t']));
    if !lines
        .clone()
        .all(|line| line.starts_with(['>', '\r', '\n']))
    {
        return text;
    }
    lines
        .map(|line| line.trim_start_matches('>'))
        .collect::<String>()
        .into()
}

/// A line without the blanks around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// The line's number, counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// The untrimmed line, with its indentation.
    pub raw: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).map(|(number, raw)| Line {
        number,
        text: raw.trim(),
        raw,
    })
}

/// Whether `line` ends a block of code in a forum post.
pub(super) fn closes_code(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("[/")
}

/// `line` without the forum's tags or Markdown's fences that share it.
pub(super) fn without_tags(line: &str) -> &str {
    let start = line.trim_start();
    let line = ["[code]", "[pre]", "```", "`"]
        .into_iter()
        .find_map(|tag| after(start, tag))
        .unwrap_or(line);
    let end = line.trim_end();
    let before = |tag: &str| {
        let (rest, last) = end.split_at_checked(end.len().checked_sub(tag.len())?)?;
        last.eq_ignore_ascii_case(tag).then_some(rest)
    };
    ["[/code]", "[/pre]", "```", "`"]
        .into_iter()
        .find_map(before)
        .unwrap_or(line)
}

/// What follows `prefix` in `text`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A note as one line that cannot steer a terminal or break out of its comment.
pub(super) fn one_line(note: &str) -> String {
    let breaks_out = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    note.replace(breaks_out, " ").trim_end().to_owned()
}
