//! How the board in any picture begins.

/// The first line, before the version.
pub(super) const HEADING: &str = "gameolife picture ";
