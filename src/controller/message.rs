//! A question as bytes, for a worker that shares no memory with the controller.

use std::any::type_name;
use std::sync::Arc;

use super::error::TaskError;
use super::question::Question;
use crate::model::Progress;

/// The bytes of an answer, or else why there is none.
pub(crate) type Reply = Result<Vec<u8>, String>;

pub(crate) struct Message {
    /// The name of the question's type.
    pub kind: &'static str,
    pub bytes: Vec<u8>,
    /// Takes the worker's reports, and tells whether the answer is still wanted.
    pub progress: Arc<dyn Progress + Send>,
    pub take_reply: Box<dyn FnOnce(Reply) + Send>,
}

impl Message {
    /// A message for `question`. Its answer goes to `finish`.
    pub(super) fn of<Q: Question>(
        question: &Q,
        progress: Arc<dyn Progress + Send>,
        finish: impl FnOnce(Result<Q::Answer, TaskError>) + Send + 'static,
    ) -> Self {
        let read =
            |bytes: Vec<u8>| rmp_serde::from_slice(&bytes).map_err(|error| error.to_string());
        Self {
            kind: type_name::<Q>(),
            // No question fails to serialise. If one did, the worker would refuse the empty message.
            bytes: rmp_serde::to_vec_named(question).unwrap_or_default(),
            progress,
            take_reply: Box::new(move |reply| {
                finish(reply.and_then(read).map_err(TaskError::Worker));
            }),
        }
    }
}
