//! Picks the format in which a pattern is kept or passed on when the user names none.

use std::io::{self, Write};

use super::{write_macrocell, write_rle};
use crate::model::Pattern;

/// Writes `pattern` as RLE, or as macrocell if it is a tree too large to be worth expanding.
pub fn write_compactly(pattern: &Pattern, out: impl Write) -> io::Result<()> {
    const MOST_EXPANDED: u128 = 2_000_000;
    if pattern.cells.is_tree() && pattern.cells.population() > MOST_EXPANDED {
        write_macrocell(pattern, out)
    } else {
        write_rle(pattern, out)
    }
}
