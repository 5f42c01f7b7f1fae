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

use std::path::PathBuf;

use self::dialogs::Chooser;
use self::window::Window;
use crate::devices::LedSetup;
use crate::files::Store;
use crate::game::Game;

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window ({0}); `gameolife run` works without a display")]
pub(crate) struct NoWindow(String);

/// What the window starts with.
pub(crate) struct Launch {
    pub game: Game,
    pub store: Store,
    pub leds: Option<LedSetup>,
    pub ambient: bool,
}

/// What the window takes from the system, and what tests replace.
#[derive(Clone)]
struct Surroundings {
    /// Where Save puts its pictures.
    folder: PathBuf,
    chooser: Chooser,
}

/// Shows the game until the user closes the window.
pub(crate) fn run(launch: Launch) -> Result<(), NoWindow> {
    let unset = |name: &&str| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .all(unset)
    {
        return Err(NoWindow("there is no display".to_owned()));
    }
    let viewport = egui::ViewportBuilder::default()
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
    let surroundings = Surroundings {
        folder: std::env::current_dir().unwrap_or_default(),
        chooser: Chooser::Native,
    };
    let create: eframe::AppCreator = Box::new(|creation| {
        #[cfg(target_os = "linux")]
        desktop_theme::follow(creation.egui_ctx.clone());
        Ok(Box::new(Window::new(
            &creation.egui_ctx,
            launch,
            surroundings,
        )))
    });
    eframe::run_native("gameolife", options, create).map_err(|error| {
        // winit starts its messages with the place in its own source.
        let text = error.to_string();
        NoWindow(text.rsplit(": ").next().unwrap_or_default().to_owned())
    })
}
