//! What is typed to search a folder of patterns.

use super::collection::CollectedFile;
use crate::model::read_count;

/// A file must match every term.
pub(crate) struct Query(Vec<Term>);

enum Term {
    Text(String),
    /// `p30` or `period 30`
    Period(u64),
    /// `c/4`
    Speed(String),
}

impl Query {
    pub(crate) fn new(text: &str) -> Self {
        let text = text.to_lowercase().replace("period-", "period ");
        let mut words = text.split_whitespace().peekable();
        let mut terms = Vec::new();
        while let Some(word) = words.next() {
            let number = match word {
                "period" => words.next_if(|next| read_count(next).is_some()),
                _ => word.strip_prefix('p'),
            };
            terms.push(match number.and_then(read_count) {
                Some(period) => Term::Period(period),
                None if is_speed(word) => Term::Speed(word.to_owned()),
                None => Term::Text(word.to_owned()),
            });
        }
        Self(terms)
    }

    /// What has been worked out counts for more than comments, which also speak of other patterns.
    pub(crate) fn matches(&self, file: &CollectedFile) -> bool {
        let ((names, others), motion) = (file.words(), file.motion());
        let is_said =
            |word: &str| has_word(&names, word) || motion.is_none() && has_word(others, word);
        self.0.iter().all(|term| match term {
            Term::Text(text) => {
                names.contains(text)
                    || others.contains(text)
                    || motion.is_some_and(|motion| motion.to_string().contains(text))
            }
            Term::Period(period) => {
                motion.is_some_and(|motion| motion.period == *period)
                    || ["p", "period ", "period-"]
                        .iter()
                        .any(|start| is_said(&format!("{start}{period}")))
            }
            Term::Speed(speed) => {
                let own = motion.and_then(|motion| motion.speed.as_deref());
                own.is_some_and(|own| has_word(own, speed)) || is_said(speed)
            }
        })
    }
}

/// A rule such as `b2c/s12` is none.
fn is_speed(word: &str) -> bool {
    word.split_once("c/").is_some_and(|(cells, period)| {
        !cells.contains(char::is_alphabetic) && period.parse::<u64>().is_ok()
    })
}

/// So that `p3` is not found in `p30`, nor `c/5` in `2c/5`.
fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(|sign: char| sign.is_alphanumeric() || sign == ')')
            && !text[at + word.len()..].starts_with(|sign: char| sign.is_ascii_digit())
    })
}
