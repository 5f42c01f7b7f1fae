//! A rule file is cut into sections by lines that start with `@`.

use super::error::FileFault;
use crate::model::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Table,
    Tree,
    Colours,
    Names,
    Icons,
    /// The description, and any section that is not used.
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// The line number, counted from 1.
    pub number: usize,
    pub text: &'a str,
    pub section: Section,
}

impl Line<'_> {
    pub(super) fn is_heading(self) -> bool {
        self.text.starts_with('@')
    }
}

/// The trimmed lines of `text` with their sections. `first` is the section above any heading.
pub(super) fn lines(text: &str, first: Section) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..)
        .zip(text.lines())
        .scan(first, |section, (number, line)| {
            let text = line.trim();
            if let Some(heading) = text.strip_prefix('@') {
                let word = heading.split([' ', '\t', '#']).next().unwrap_or_default();
                *section = match word.to_ascii_uppercase().as_str() {
                    "TABLE" => Section::Table,
                    "TREE" => Section::Tree,
                    "COLORS" => Section::Colours,
                    "NAMES" => Section::Names,
                    "ICONS" => Section::Icons,
                    _ => Section::Other,
                };
            }
            Some(Line {
                number,
                text,
                section: *section,
            })
        })
}

/// The name in a line `@RULE name`, with which a rule file begins.
pub(crate) fn name_in_rule_file(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let is_heading = words.next()?.eq_ignore_ascii_case("@RULE");
    words.next().filter(|_| is_heading)
}

/// `table` or `tree` if `text` is just that section's lines, and `rule` if it has the section's
/// heading too.
pub(crate) fn extension_of_bare_rule(text: &str) -> Option<&'static str> {
    lines(text, Section::Other).find_map(|line| match line.section {
        Section::Table | Section::Tree => Some("rule"),
        _ if value_of(line.text, "n_states").is_some() => Some("table"),
        _ => value_of(line.text, "num_states").map(|_| "tree"),
    })
}

/// `line` without its comment.
pub(super) fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_end()
}

/// What follows the label in `n_states:4` or `num_states=4`.
pub(super) fn value_of<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let (own, value) = line.split_once([':', '='])?;
    own.trim()
        .eq_ignore_ascii_case(label)
        .then_some(value.trim())
}

pub(super) fn state_count(text: &str) -> Result<usize, FileFault> {
    let count = text.parse().ok().filter(|count| (2..=256).contains(count));
    count.ok_or_else(|| FileFault::StateCount(excerpt(text)))
}
