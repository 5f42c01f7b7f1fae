//! Turns a board into pixels, for the screen and for files alike. Knows nothing of egui.

mod ages;
mod animation;
mod camera;
mod caption;
mod colour;
mod colour_index;
mod glow;
mod glow_painter;
mod hexagon;
mod look;
mod miniature;
mod paint;
mod palette;
mod picture;
mod preview;
mod shading;
mod state_inks;
mod stencil;
mod svg;
#[cfg(test)]
mod tests;
mod thumbnail;
mod why;

pub(crate) use ages::Ages;
pub(crate) use animation::{Animation, AnimationOptions};
pub(crate) use camera::{Camera, CameraPosition, Outline, Pixel, Viewport};
pub(crate) use caption::Caption;
pub(crate) use colour::Colour;
pub(crate) use hexagon::ROW_PITCH;
pub(crate) use look::{FRAME_TIME, FadeState, Look};
pub(crate) use miniature::StillPreview;
pub(crate) use paint::Scene;
pub(crate) use palette::{BoardColours, Palette};
pub(crate) use picture::{Crop, Extras, PictureStyle, render};
pub(crate) use preview::{ExportKind, Preview};
pub(crate) use shading::{CellAppearance, CellFlags, Shading};
pub(crate) use svg::write_svg;
pub(crate) use thumbnail::Thumbnail;
pub(crate) use why::SMALLEST_NUMBERED_CELL;
