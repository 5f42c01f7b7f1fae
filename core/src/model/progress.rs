//! The one way in which slow work is watched and stopped.

use std::ops::Range;

/// Watches slow work. The work asks often whether to stop, and reports how far it has come where it can
/// tell. It may do both from several threads.
///
/// A closure that returns whether to stop implements this trait, and so does [`Unwatched`].
pub trait Progress: Sync {
    /// Whether the work should stop as soon as it can. Once that is true, it should stay true.
    fn is_cancelled(&self) -> bool;

    /// Receives the share of the work that is done, from 0 to 1.
    fn report(&self, share: f32) {
        let _ = share;
    }
}

impl<F: Fn() -> bool + Sync> Progress for F {
    fn is_cancelled(&self) -> bool {
        self()
    }
}

/// A [`Progress`] that never cancels the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unwatched;

impl Progress for Unwatched {
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Watches one part of some longer work, and reports its share as a share of the whole.
pub struct Stage<'a> {
    whole: &'a dyn Progress,
    shares: Range<f32>,
}

impl<'a> Stage<'a> {
    pub fn new(whole: &'a dyn Progress, shares: Range<f32>) -> Self {
        Self { whole, shares }
    }
}

impl Progress for Stage<'_> {
    fn is_cancelled(&self) -> bool {
        self.whole.is_cancelled()
    }

    fn report(&self, share: f32) {
        let Range { start, end } = self.shares;
        self.whole.report(start + share.min(1.0) * (end - start));
    }
}

/// The limits for work that builds a tree.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub bytes: usize,
    pub progress: &'a dyn Progress,
}

/// Why work on a tree did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Full,
    Interrupted,
}

impl Budget<'_> {
    pub(crate) const UNLIMITED: Budget<'static> = Budget {
        bytes: usize::MAX,
        progress: &Unwatched,
    };

    /// Whether work that has taken `bytes` so far may go on.
    pub(crate) fn check(self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.bytes {
            Err(Halt::Full)
        } else if self.progress.is_cancelled() {
            Err(Halt::Interrupted)
        } else {
            Ok(())
        }
    }
}
