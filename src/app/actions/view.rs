//! The View menu.

use egui::{Key, Modifiers};

use super::{Entry, Intent, action, arrows, switch};
use crate::game::{Command, Setting, Status, Theme};
use crate::render::Palette;

const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;

pub(super) fn menu(status: &Status) -> Vec<Entry> {
    let settings = &status.settings;
    let palettes = Palette::ALL.map(|(name, palette)| {
        action(name, Setting::Palette(palette))
            .marked(settings.palette == palette)
            .into()
    });
    let themes = [
        ("As the System", Theme::System),
        ("Light", Theme::Light),
        ("Dark", Theme::Dark),
    ]
    .map(|(name, theme)| {
        action(name, Setting::Theme(theme))
            .marked(settings.theme == theme)
            .into()
    });
    let mut entries = vec![
        action("Zoom In", Command::Zoom(ZOOM_STEP, None))
            .symbol(']')
            .into(),
        action("Zoom Out", Command::Zoom(ZOOM_STEP.recip(), None))
            .symbol('[')
            .into(),
        action("Fit", Command::FitBoard).key(Key::F).into(),
        action("Fit the Pattern", Command::FitPattern)
            .shift(Key::F)
            .hint("The selection, or else all live cells")
            .into(),
        switch("Follow the Pattern", settings.follow, Setting::Follow)
            .key(Key::T)
            .into(),
        Entry::Separator,
        action("Why?", Command::Teach(!status.teaches))
            .key(Key::W)
            .marked(status.teaches)
            .hint("Shows what is about to happen to each cell, and why")
            .into(),
        switch("Grid Lines", settings.grid, Setting::Grid)
            .key(Key::L)
            .into(),
        switch("Colour by Age", settings.ages, Setting::Ages)
            .key(Key::A)
            .hint("Newborn cells glow, and dead ones leave a trail")
            .into(),
        switch("Fades", settings.fades, Setting::Fades)
            .hint("At slow speeds, births fade in and deaths fade out")
            .into(),
        Entry::Menu("Palette", palettes.into()),
        Entry::Menu("Theme", themes.into()),
        Entry::Separator,
        action("Ambient Mode", Intent::Ambient)
            .key(Key::F11)
            .hint("Full screen, with only the board")
            .into(),
    ];
    entries.extend(arrows("Move the View", Modifiers::NONE, Command::Scroll));
    entries
}
