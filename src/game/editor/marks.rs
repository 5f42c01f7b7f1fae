//! Marks: cells that the user picks out, whether they live or not.

use std::collections::HashSet;

use super::command::{EditError, EditOutcome, check_size};
use crate::game::document::Document;
use crate::model::{Cells, Point, Rect, counted};

/// Marks are limited because they are stored cell by cell, and copied for every stroke.
const MOST_MARKS: u128 = 100_000;

pub(super) fn is_marked(cell: Point, document: &Document) -> bool {
    document.marks().points().any(|mark| mark == cell)
}

/// Marks or unmarks the cells of `line`, and returns how many changed.
pub(super) fn set(
    line: Vec<Point>,
    is_marked: bool,
    document: &mut Document,
) -> Result<u128, EditError> {
    let mut marks: HashSet<Point> = document.marks().points().collect();
    for cell in line {
        if is_marked {
            marks.insert(cell);
        } else {
            marks.remove(&cell);
        }
    }
    let count = marks.len() as u128;
    check_size("marking", count, MOST_MARKS)?;
    let changed = count.abs_diff(document.marks().population());
    if changed > 0 {
        document.change_marks(marks.into_iter().collect());
    }
    Ok(changed)
}

/// Clears the marks in `area`, or all marks if it is `None`.
pub(super) fn clear(area: Option<Rect>, document: &mut Document) -> EditOutcome {
    let is_outside = |cell: &Point| area.is_some_and(|area| !area.contains(*cell));
    let kept: Cells = document.marks().points().filter(is_outside).collect();
    let cleared = document.marks().population() - kept.population();
    if cleared > 0 {
        document.change_marks(kept);
    }
    EditOutcome::saying(format!("Cleared {}", counted(cleared, "mark")))
}
