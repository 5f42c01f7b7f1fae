//! What comes back from a game, for whoever drives it to show or to do.

use super::snapshot::Snapshot;
use crate::model::Pattern;

pub(crate) enum Effect {
    Notice(Notice),
    /// These cells are for the clipboard.
    Copy(Box<Pattern>),
    /// The user's own work was displaced and should be stored, since Undo ends with the program.
    Keep(Box<Snapshot>),
    /// The user has moved the view, which turns the Follow setting off.
    StopFollowing,
}

/// The outcome of an action, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    pub(crate) fn info(text: impl ToString) -> Self {
        Self {
            text: as_sentence(text),
            is_problem: false,
        }
    }

    pub(crate) fn problem(text: impl ToString) -> Self {
        Self {
            text: as_sentence(text),
            is_problem: true,
        }
    }

    /// One notice that joins all `warnings`, if there are any.
    pub(crate) fn of_warnings(warnings: &[impl ToString]) -> Option<Self> {
        let texts: Vec<String> = warnings.iter().map(ToString::to_string).collect();
        (!texts.is_empty()).then(|| Self::problem(texts.join("; ")))
    }
}

/// Capitalises `text`. Errors are worded to follow a colon, but in a notice they stand alone.
fn as_sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// How far some long work has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProgressBarState {
    pub text: String,
    /// The share done, from 0 to 1. Zero while it cannot be measured.
    pub share: f32,
}

impl ProgressBarState {
    pub(crate) fn unmeasured(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            share: 0.0,
        }
    }
}
