//! The window: the only home of egui and rfd.

mod actions;
mod banners;
mod canvas;
#[cfg(target_os = "linux")]
mod desktop_theme;
mod dialogs;
mod input;
mod library;
mod menus;
mod status_bar;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod toolbar;
mod window;
mod worker;

use egui::ViewportBuilder;

use self::dialogs::{Chooser, FilePlaces};
pub(crate) use self::window::Launch;
use self::window::Window;

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("there is no display")]
    NoDisplay,
    /// winit starts its messages with the place in its own source, which is left out.
    #[error("{}", .0.rsplit(": ").next().unwrap_or_default())]
    Toolkit(String),
}

/// Shows the game until the user closes the window.
pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    let is_unset = |name: &&str| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .all(is_unset)
    {
        return Err(WindowError::NoDisplay);
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("gameolife")
        .with_fullscreen(launch.ambient)
        .with_inner_size([1060.0, 780.0])
        .with_min_inner_size([480.0, 360.0])
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default());
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        ..Default::default()
    };
    let places = FilePlaces {
        folder: launch.setup.folder.clone(),
        chooser: Chooser::Native,
    };
    let create: eframe::AppCreator = Box::new(|creation| {
        #[cfg(target_os = "linux")]
        desktop_theme::follow(creation.egui_ctx.clone());
        Ok(Box::new(Window::new(&creation.egui_ctx, launch, places)))
    });
    eframe::run_native("gameolife", options, create)
        .map_err(|error| WindowError::Toolkit(error.to_string()))
}
