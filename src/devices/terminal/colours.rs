//! The colours that a terminal has, and the nearest of them to ours.

use std::io::{self, IsTerminal};

use anstyle::{Color, RgbColor};
use anstyle_lossy::{palette, rgb_to_ansi, rgb_to_xterm};

use crate::render::Colour;

#[derive(Clone, Copy)]
pub(super) enum Colours {
    Sixteen,
    TwoHundredFiftySix,
    All,
}

impl Colours {
    /// The colours of standard output, or `None` if it takes plain text only.
    pub(super) fn of_output() -> Option<Self> {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        if !io::stdout().is_terminal()
            || !variable("NO_COLOR").is_empty()
            || variable("TERM") == "dumb"
        {
            return None;
        }
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            return None;
        }
        Some(match variable("TERM").to_str().unwrap_or_default() {
            _ if crossterm::style::available_color_count() > 256 => Self::All,
            "linux" | "ansi" | "screen" | "rxvt" | "xterm-color" | "xterm-16color" => Self::Sixteen,
            name if name.starts_with("vt") && !name.contains("256") => Self::Sixteen,
            _ => Self::TwoHundredFiftySix,
        })
    }

    pub(super) fn nearest(self, Colour([red, green, blue]): Colour) -> Color {
        let wanted = RgbColor(red, green, blue);
        match self {
            Self::Sixteen => rgb_to_ansi(wanted, palette::VGA).into(),
            Self::TwoHundredFiftySix => rgb_to_xterm(wanted).into(),
            Self::All => wanted.into(),
        }
    }
}
