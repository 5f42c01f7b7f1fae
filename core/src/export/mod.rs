//! Writes a board in any format: a pattern file, or a picture or an animation with the board inside.

mod animation;
mod carried;
mod exported;
mod format;
mod gif;
mod picture;

pub use animation::{RecordReport, write_animation};
pub use exported::ExportedBoard;
pub use format::Format;
