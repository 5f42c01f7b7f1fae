//! The user's choices that outlast any one board.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::{Lattice, grouped};
use crate::render::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WhenLifeEnds {
    KeepGoing,
    Pause,
    Finale,
}

/// These are stored, so a field may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub when_squares_end: WhenLifeEnds,
    pub when_hexagons_end: WhenLifeEnds,
    /// The finale comes this many generations after the last edit, even if life has not ended.
    pub finale_after: Option<u64>,
    /// In place of the built-in piece.
    pub music: Option<PathBuf>,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub fades: bool,
    pub theme: Theme,
    pub palette: Palette,
    pub grid: bool,
    pub ages: bool,
    pub follow: bool,
    /// The most that HashLife's nodes may take.
    pub memory_mib: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            when_squares_end: WhenLifeEnds::KeepGoing,
            when_hexagons_end: WhenLifeEnds::Finale,
            finale_after: None,
            music: None,
            volume: 0.7,
            muted: false,
            fades: true,
            theme: Theme::System,
            palette: Palette::default(),
            grid: true,
            ages: false,
            follow: false,
            memory_mib: crate::engine::USUAL_MEMORY_MIB,
        }
    }
}

/// A change to one of the settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    WhenLifeEnds(Lattice, WhenLifeEnds),
    FinaleAfter(Option<u64>),
    Music(Option<PathBuf>),
    Volume(f32),
    Muted(bool),
    Fades(bool),
    Theme(Theme),
    Palette(Palette),
    Grid(bool),
    Ages(bool),
    Follow(bool),
    Memory(u32),
}

impl Settings {
    pub(crate) fn when_life_ends(&self, lattice: Lattice) -> WhenLifeEnds {
        match lattice {
            Lattice::Square => self.when_squares_end,
            Lattice::Hex => self.when_hexagons_end,
        }
    }

    /// Returns what to tell the user, where the change is not plain to see.
    pub(super) fn change(&mut self, setting: Setting) -> Option<String> {
        let answer = match &setting {
            Setting::WhenLifeEnds(_, WhenLifeEnds::KeepGoing) => {
                Some("When life ends, the game keeps going".to_owned())
            }
            Setting::WhenLifeEnds(_, WhenLifeEnds::Pause) => {
                Some("When life ends, the game pauses".to_owned())
            }
            Setting::WhenLifeEnds(..) | Setting::FinaleAfter(None) => {
                Some("When life ends, the finale plays".to_owned())
            }
            Setting::FinaleAfter(Some(at)) => Some(format!(
                "The finale comes after {} generations at most",
                grouped(at)
            )),
            Setting::Music(None) => Some("The finale plays the built-in music".to_owned()),
            Setting::Music(Some(path)) => Some(format!(
                "The finale plays {}",
                path.file_name().unwrap_or_default().display()
            )),
            Setting::Muted(muted) => Some(if *muted { "Sound off" } else { "Sound on" }.to_owned()),
            Setting::Follow(true) => {
                Some("When zoomed in, the view follows the pattern".to_owned())
            }
            Setting::Ages(true) => {
                Some("Newborn cells glow, and dead ones leave a trail".to_owned())
            }
            Setting::Memory(mebibytes) => Some(format!(
                "The unbounded plane may use {} MiB",
                grouped(mebibytes)
            )),
            _ => None,
        };
        match setting {
            Setting::WhenLifeEnds(Lattice::Square, choice) => self.when_squares_end = choice,
            Setting::WhenLifeEnds(Lattice::Hex, choice) => self.when_hexagons_end = choice,
            Setting::FinaleAfter(generation) => self.finale_after = generation,
            Setting::Music(file) => self.music = file,
            Setting::Volume(volume) => self.volume = volume,
            Setting::Muted(muted) => self.muted = muted,
            Setting::Fades(fades) => self.fades = fades,
            Setting::Theme(theme) => self.theme = theme,
            Setting::Palette(palette) => self.palette = palette,
            Setting::Grid(grid) => self.grid = grid,
            Setting::Ages(ages) => self.ages = ages,
            Setting::Follow(follow) => self.follow = follow,
            Setting::Memory(mebibytes) => self.memory_mib = mebibytes,
        }
        answer
    }
}
