//! What the controller hands to whoever drives it.

use std::sync::Arc;

use image::RgbaImage;

use crate::files::Recent;
use crate::game::{Notice, Status, WhyOverlay};
use crate::render::Scene;

/// Something for the driver to do, once.
#[derive(Debug, PartialEq)]
pub(crate) enum Output {
    CopyText(String),
    CopyPicture(RgbaImage),
    /// A notice that is worth a line in a log, where no status is shown.
    Log(Notice),
}

/// All that there is to show.
pub(crate) struct Frame {
    pub scene: Scene,
    pub why: Option<WhyOverlay>,
    pub status: Status,
    /// The outcome of the last action.
    pub notice: Option<Notice>,
    pub recent: Arc<[Recent]>,
}
