//! What a game has to say besides its picture.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::history::{Curve, Deed};
use super::{Settings, Speed, Tool};
use crate::analysis::Ending;
use crate::model::{Notes, Point, Rect, Rule, Shape};
use crate::render::Look;

/// The outcome of the last action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    pub(crate) fn info(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            is_problem: false,
        }
    }

    pub(crate) fn problem(text: impl ToString) -> Self {
        let mut text = text.to_string();
        // Errors are worded to follow a colon, but here they stand alone.
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self {
            text,
            is_problem: true,
        }
    }
}

/// What Identify found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub text: String,
    pub apgcode: Option<String>,
}

/// How far some long work has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    pub text: String,
    pub share: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    pub generation: u64,
    pub population: u128,
    /// None on the unbounded plane.
    pub shape: Option<Shape>,
    pub rule: Rule,
    pub notes: Arc<Notes>,
    pub running: bool,
    pub speed: Speed,
    pub ending: Option<Ending>,
    pub in_finale: bool,
    pub restarts: u64,
    pub progress: Option<Progress>,
    /// The generations that can be rewound to, and the population over them.
    pub span: RangeInclusive<u64>,
    pub curve: Arc<Curve>,
    pub undo: Option<Deed>,
    pub redo: Option<Deed>,
    pub tool: Tool,
    /// The cell under the pointer or the keyboard's cursor.
    pub pointed: Option<Point>,
    pub selection: Option<Rect>,
    pub floating: Option<Rect>,
    /// Why a pasted pattern might better be opened as it is.
    pub offer: Option<String>,
    pub finding: Option<Finding>,
    pub teaches: bool,
    /// Whether there are live cells, and all are out of view.
    pub is_lost: bool,
    pub look: Look,
    pub settings: Settings,
    pub notice: Option<Notice>,
}
