//! Turns a board into pixels, for the screen and for files alike. Knows nothing of egui.

mod ages;
mod animation;
mod camera;
mod colour;
mod hexagon;
mod look;
mod paint;
mod palette;
mod picture;
mod shading;
mod svg;
#[cfg(test)]
mod tests;

pub(crate) use ages::Ages;
pub(crate) use animation::{Animation, AnimationOptions};
pub(crate) use camera::{Camera, CameraPosition, Outline, Pixel, Viewport};
pub(crate) use colour::Colour;
pub(crate) use hexagon::ROW_PITCH;
pub(crate) use look::{FRAME_TIME, Look, Mood};
pub(crate) use paint::Scene;
pub(crate) use palette::{Inks, Palette};
pub(crate) use picture::{PictureStyle, render, thumbnail};
pub(crate) use shading::{Shade, Shading};
pub(crate) use svg::write_svg;
