//! Turns a panic into an error, so that a bug costs one action and not the user's work.

use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Debug, thiserror::Error)]
#[error("a bug stopped that ({0}). The last good board is kept, and File > Save As saves it")]
pub(crate) struct Panic(String);

pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        Panic(formatted.or(literal).unwrap_or("no message").to_owned())
    })
}
