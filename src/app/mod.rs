//! The window: the only home of egui and rfd.

mod actions;
mod banners;
mod bars;
mod canvas;
mod clipboard;
mod curve;
#[cfg(target_os = "linux")]
mod desktop_theme;
mod dialogs;
mod icons;
mod inbox;
mod input;
mod keyboards;
mod last_save;
mod menus;
mod overview;
mod panels;
mod pen;
mod pictures;
mod placement;
mod request;
mod status_bar;
mod tab_bar;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod toolbar;
mod window;
mod worker;

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use egui::ViewportBuilder;

use self::clipboard::SystemClipboard;
use self::dialogs::FilePlaces;
pub(crate) use self::window::Launch;
use self::window::Window;
use crate::game::Notice;

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("there is no display")]
    NoDisplay,
    #[error("the display has gone")]
    DisplayLost,
    /// winit starts its messages with the place in its own source, which is left out.
    #[error("{}", .0.rsplit(": ").next().unwrap_or_default())]
    Toolkit(String),
}

/// Shows the game until the user closes the window. `report` is told what could not be saved then.
pub(crate) fn run(launch: Launch, report: fn(Notice)) -> Result<(), WindowError> {
    let is_unset = |name: &&str| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .all(is_unset)
    {
        return Err(WindowError::NoDisplay);
    }
    let viewport = placement::as_last_time(
        ViewportBuilder::default(),
        launch.setup.tabs.settings().window,
    )
    .with_app_id("gameolife")
    .with_fullscreen(launch.ambient)
    .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default());
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        ..Default::default()
    };
    let has_opened = Cell::new(false);
    let create: eframe::AppCreator = Box::new(|creation| {
        #[cfg(target_os = "linux")]
        desktop_theme::follow(creation.egui_ctx.clone());
        placement::bring_on_screen(creation);
        // The Finder starts programs in the root, where nobody keeps files.
        let folder = &launch.setup.folder;
        let home = std::env::home_dir().filter(|_| folder == Path::new("/"));
        let places = FilePlaces {
            gave_no_file: Default::default(),
            folder: home.unwrap_or_else(|| folder.clone()),
            rules: launch.setup.rule_folders.clone(),
            native: Some(rfd::AsyncFileDialog::new().set_parent(creation)),
        };
        let clipboard = Arc::new(SystemClipboard::default());
        let window = Window::new(&creation.egui_ctx, launch, places, clipboard);
        last_save::arrange(&window.worker, report)?;
        has_opened.set(true);
        Ok(Box::new(window))
    });
    let result = eframe::run_native("gameolife", options, create);
    last_save::carry_out();
    result.map_err(|error| {
        if has_opened.get() {
            WindowError::DisplayLost
        } else {
            WindowError::Toolkit(error.to_string())
        }
    })
}
