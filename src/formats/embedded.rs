//! Rule files inside a pattern file, so that it opens wherever it goes.
//!
//! In RLE the rule follows the `!` as it is. Macrocell has no end, so there each of its lines is a
//! comment that starts with `#@`.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use super::error::ReadFault;
use super::text;
use crate::model::{LARGEST_RULE_FILE, Rule, RulePlace, name_in_rule_file};

pub(super) const AS_COMMENT: &str = "#@ ";

/// The rules in one file.
#[derive(Default)]
pub(super) struct Embedded(Vec<EmbeddedRule>);

struct EmbeddedRule {
    name: String,
    /// How many lines of the file come before it, and up to its last.
    above: usize,
    lines: usize,
    text: String,
}

impl EmbeddedRule {
    fn add_line(&mut self, text: &str, number: usize) {
        self.text
            .extend(std::iter::repeat_n('\n', number - 1 - self.lines));
        self.text += text;
        self.text.push('\n');
        self.lines = number;
    }
}

impl Embedded {
    /// More are surely no part of one pattern.
    const MOST_RULES: usize = 16;

    /// Also returns the rest of `text`, with empty lines where the rules were.
    pub(super) fn take_from(
        text: &str,
        starts_pattern: impl Fn(&str) -> bool,
    ) -> (Self, Cow<'_, str>) {
        let mut signs = text.match_indices('@');
        if !signs.any(|(at, _)| text::after(&text[at..], "@RULE").is_some()) {
            return (Self::default(), text.into());
        }
        // A rule's description may show patterns, so only one after all its sections ends it.
        let headings = text::lines(text).filter(|line| line.text.starts_with('@'));
        let last_heading = headings.last().map_or(0, |line| line.number);
        let mut rules: Vec<EmbeddedRule> = Vec::new();
        let mut rest = String::new();
        let mut is_in_rule = false;
        for line in text::lines(text) {
            let commented = line.text.strip_prefix(AS_COMMENT).filter(|_| !is_in_rule);
            let own = text::without_tags(commented.unwrap_or(line.text));
            if let Some(name) = name_in_rule_file(own).filter(|_| rules.len() < Self::MOST_RULES) {
                rules.push(EmbeddedRule {
                    name: name.to_owned(),
                    above: line.number - 1,
                    lines: line.number - 1,
                    text: String::new(),
                });
                is_in_rule = commented.is_none();
            } else if line.number > last_heading
                && (text::closes_code(line.text) || starts_pattern(own))
            {
                is_in_rule = false;
            }
            let belongs = is_in_rule || commented.is_some();
            match rules.last_mut() {
                Some(rule) if belongs => rule.add_line(own, line.number),
                _ => rest += line.raw,
            }
            rest.push('\n');
        }
        (Self(rules), rest.into())
    }

    pub(super) fn first_name(&self) -> Option<&str> {
        self.0.first().map(|rule| rule.name.as_str())
    }
}

impl RulePlace for Embedded {
    fn read(&self, file_name: &str) -> io::Result<Option<String>> {
        let wanted = file_name.strip_suffix(".rule").unwrap_or_default();
        let mut rules = self.0.iter();
        let Some(rule) = rules.find(|rule| rule.name.eq_ignore_ascii_case(wanted)) else {
            return Ok(None);
        };
        if rule.text.len() as u64 > LARGEST_RULE_FILE {
            return Err(io::Error::other(ReadFault::TooLarge(LARGEST_RULE_FILE)));
        }
        // Its lines get the numbers that they had in the file.
        Ok(Some("\n".repeat(rule.above) + &rule.text))
    }
}

impl fmt::Display for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the pattern")
    }
}

/// Writes the file of `rule`, if it needs one, with `prefix` before each line.
pub(super) fn write(rule: Rule, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    let text = rule.file().and_then(|file| file.text());
    for line in text.unwrap_or_default().lines() {
        writeln!(out, "{prefix}{line}")?;
    }
    Ok(())
}
