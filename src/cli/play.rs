//! The flags of a game that plays in time, shared by the window and `watch`.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::board::parse_share;
use super::count::parse_count;
use super::failure::{Expected, Failure, tell};
use super::style::palette_parser;
use crate::controller::Tabs;
use crate::devices::{LedAddress, LedSetup, Wiring};
use crate::game::{PlayCommand, Setting, Speed, WhenLifeEnds};
use crate::render::Palette;

#[derive(Args)]
#[command(next_help_heading = "Playing")]
pub(super) struct PlayArguments {
    /// Generations a second, or max [default: 10 on squares, 0.5 on hexagons]
    #[arg(long, value_name = "G", value_parser = parse_speed)]
    speed: Option<Speed>,
    /// What happens when life ends [default: keep-going on squares, finale on hexagons]
    #[arg(long, value_name = "WHAT")]
    when_life_ends: Option<WhenLifeEnds>,
    /// Play the finale after this many generations, even if life has not ended; 0 turns that off
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "when_life_ends")]
    finale_after: Option<u64>,
    /// An mp3, ogg, flac or wav file for the finale, which lasts as long as it does
    #[arg(long, value_name = "FILE")]
    music: Option<PathBuf>,
    /// From 0 to 1; it ends an earlier --mute [default: 0.7]
    #[arg(long, value_parser = parse_share)]
    volume: Option<f64>,
    /// Play the finale in silence
    #[arg(long)]
    mute: bool,
    /// Cells shine like a lamp [default on hexagons and in ambient mode]
    #[arg(long, conflicts_with = "flat")]
    glow: bool,
    /// Cells are plain tiles, which fade in green and out red
    #[arg(long)]
    flat: bool,
    /// The colours [default: classic]
    #[arg(long, ignore_case = true, value_parser = palette_parser())]
    palette: Option<Palette>,

    /// Stream the colours to ddp://HOST[:PORT] or adalight:SERIAL_PORT
    #[arg(long, value_name = "TARGET", help_heading = "LEDs")]
    leds: Option<LedAddress>,
    /// rows, serpentine, or a file that gives each cell's LED [default: rows]
    #[arg(long, value_name = "MAP", requires = "leds", help_heading = "LEDs")]
    led_map: Option<PathBuf>,
    /// The share of full power that no LED exceeds
    #[arg(long, value_name = "SHARE", default_value_t = 0.4, value_parser = parse_share, requires = "leds", help_heading = "LEDs")]
    brightness: f64,
    /// The speed of the serial port
    #[arg(long, default_value_t = 115_200, value_parser = value_parser!(u32).range(1200..), requires = "leds", help_heading = "LEDs")]
    baud: u32,
}

fn parse_speed(text: &str) -> Result<Speed, Expected> {
    match text.parse() {
        _ if text.eq_ignore_ascii_case("max") => Ok(Speed::FlatOut),
        Ok(rate @ 0.001..=1e12) => Ok(Speed::PerSecond(rate)),
        _ => Err(Expected("generations a second, from 0.001 up, or max")),
    }
}

impl PlayArguments {
    /// Sets the game in front up as the flags say. Some flags hold for its kind of board only.
    pub(super) fn apply_to(self, tabs: &mut Tabs, memory_mib: Option<u32>) {
        let status = tabs.game().status();
        let reaction = self
            .finale_after
            .filter(|&generations| generations > 0)
            .map(|_| WhenLifeEnds::Finale)
            .or(self.when_life_ends);
        let settings = [
            reaction.map(|reaction| Setting::WhenLifeEnds(status.rule.lattice(), reaction)),
            self.finale_after
                .map(|generations| Setting::FinaleAfter((generations > 0).then_some(generations))),
            self.music
                .map(|file| Setting::Music(Some(std::path::absolute(&file).unwrap_or(file)))),
            self.volume.map(|volume| Setting::Volume(volume as f32)),
            memory_mib.map(Setting::Memory),
            (self.mute || self.volume.is_some()).then_some(Setting::Muted(self.mute)),
            self.palette.map(Setting::Palette),
            (self.glow || self.flat).then_some(Setting::Glow(status.glow_place, self.glow)),
        ];
        for setting in settings.into_iter().flatten() {
            tabs.change_setting(setting);
        }
        if let Some(speed) = self.speed {
            tabs.game_mut().apply(PlayCommand::SetSpeed(speed).into());
        }
    }

    pub(super) fn leds(&self) -> Result<Option<LedSetup>, Failure> {
        let Some(address) = self.leds.clone() else {
            return Ok(None);
        };
        let (wiring, warning) =
            Wiring::named(self.led_map.as_deref().unwrap_or(Path::new("rows")))?;
        if let Some(warning) = warning {
            tell(format!("the LED map: {warning}"));
        }
        Ok(Some(LedSetup {
            address,
            wiring,
            brightness: self.brightness as f32,
            baud: self.baud,
        }))
    }
}
