//! How the board in any picture begins.

/// The start of the board's first line, which the version follows.
pub(super) const HEADING: &str = "gameolife picture ";
