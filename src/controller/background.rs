//! The one seam through which the controller has work done elsewhere.

pub(crate) type Work = Box<dyn FnOnce() + Send>;

/// Where work is done. Work in the same queue is done in the order asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    /// The queue for the autosave and the settings.
    Store,
    /// The queue for files that the user saves.
    Saves,
    /// In no queue.
    Alone,
}

pub(crate) trait Background: Send {
    /// Has `work` done, and the controller ticked afterwards.
    fn start(&mut self, lane: Lane, work: Work);

    /// Waits until the queues are empty.
    fn finish(&mut self);
}
