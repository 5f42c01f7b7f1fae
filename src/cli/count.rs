//! Parses counts as people type them, such as `1,103`, `1e6` or `2^20`.

use super::failure::Expected;
use crate::model::read_count;

pub(super) fn parse_count(text: &str) -> Result<u64, Expected> {
    read_count(text).ok_or(Expected("a whole number, such as 1103, 1,103, 1e6 or 2^20"))
}
