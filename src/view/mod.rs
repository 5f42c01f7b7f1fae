//! Turns a board into pixels, for the screen and for files alike. Knows nothing of egui.

mod camera;
mod colour;
mod look;
mod paint;
mod scene;

pub(crate) use camera::{Camera, Pixel, Viewport};
pub(crate) use colour::Colour;
pub(crate) use look::Look;
pub(crate) use scene::Scene;
