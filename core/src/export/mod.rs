//! Writes a board in any format: a pattern file, or a picture or an animation with the board inside.

mod animation;
mod carried;
mod format;
mod gif;
mod picture;
mod subject;

pub use animation::{RecordReport, write_animation};
pub use format::Format;
pub use subject::Subject;
