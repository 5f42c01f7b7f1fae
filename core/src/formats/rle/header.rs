//! The line `x = 3, y = 3, rule = B3/S23`, however it was typed.

use crate::formats::text::after;
use crate::model::Rule;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header<'a> {
    /// The stated width and height. They only help to place the pattern, and never clip or allocate.
    pub size: Option<(i64, i64)>,
    pub rule: Option<&'a str>,
    pub has_other_fields: bool,
    /// The text before and after the header on its line.
    pub before: &'a str,
    pub after: &'a str,
}

impl<'a> Header<'a> {
    /// The header with which `line` begins.
    pub(super) fn opening(line: &'a str) -> Option<Self> {
        let mut width = None;
        let mut height = None;
        let mut rule = None;
        let mut has_other_fields = false;
        let mut rest = line;
        while let Some((name, value)) = field(rest) {
            let is_rule = name.eq_ignore_ascii_case("rule");
            let length = if is_rule {
                rule_length(value)
            } else {
                value.find([',', ';', ' ', '\t']).unwrap_or(value.len())
            };
            let (value, tail) = value.split_at(length);
            let digits = (!value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()))
                .then_some(value);
            match name {
                "x" | "X" => width = Some(digits?),
                "y" | "Y" => height = Some(digits?),
                _ if is_rule => rule = Some(value.trim_end_matches([',', ';', ' ', '\t'])),
                _ => has_other_fields = true,
            }
            rest = tail.trim_start_matches([',', ';', ' ', '\t']);
        }
        let size = width.zip(height);
        (size.is_some() || rule.is_some()).then(|| Self {
            size: size
                .and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?))),
            rule,
            has_other_fields,
            before: "",
            after: rest,
        })
    }

    /// A header later in `line`: after a forum's `[code]`, or where line ends were lost.
    pub(super) fn within(line: &'a str) -> Option<Self> {
        // The limit allows for comments before the header, but keeps a hostile line from quadratic time.
        const MOST_TRIES: usize = 64;
        let starts = line.match_indices(['x', 'X']).map(|(index, _)| index);
        let starts = starts.filter(|&index| line[index + 1..].trim_start().starts_with('='));
        starts.take(MOST_TRIES).find_map(|index| {
            let header = Self::opening(&line[index..])?;
            let only_talked_about = line.starts_with(['#', '!']) && !header.after.contains('!');
            (!only_talked_about).then(|| Self {
                before: line[..index].trim_end(),
                ..header
            })
        })
    }
}

/// Splits `name = value...`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    // This runs at every blank, so skipping the blanks before this check would take quadratic time.
    if name.is_empty() {
        return None;
    }
    Some((name, after(rest.trim_start(), "=")?.trim_start()))
}

/// The length of the rule that starts `text`. A rule may hold blanks and commas, so it runs until
/// another field or the cells begin.
fn rule_length(text: &str) -> usize {
    if Rule::is_community_name(text) {
        return text.len();
    }
    let is_cells = |word: &str| {
        word.contains(['$', '!'])
            || word.contains('o')
                && word
                    .bytes()
                    .all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o'))
    };
    let starts = text
        .match_indices([' ', '\t', ',', ';'])
        .map(|(index, _)| index + 1);
    let mut ends = starts.filter(|&start| {
        let rest = &text[start..];
        field(rest).is_some()
            || is_cells(rest.split([' ', '\t', ',', ';']).next().unwrap_or_default())
    });
    ends.next().unwrap_or(text.len())
}
