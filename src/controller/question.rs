//! Slow work as a value, so that it can be done on a thread or be sent to a browser's worker.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::TaskError;
use crate::model::Progress;

/// Slow work with all that it needs. Each kind is listed in `answering.rs`.
pub(super) trait Question: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn answer(self, progress: &dyn Progress) -> Result<Self::Answer, TaskError>;
}
