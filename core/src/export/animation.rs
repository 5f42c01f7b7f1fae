//! Writes an animation as a GIF.

use std::fmt;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::carried;
use super::exported::ExportedBoard;
use super::gif::GifWriter;
use crate::model::{Pattern, Progress, Stage, counted};
use crate::render::{Animation, AnimationOptions, Viewport};

/// The share of the progress bar that goes to looking for a loop.
const PLANNING: f32 = 0.2;

/// What was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordReport {
    /// The number of frames, which is one for each generation.
    pub frames: u64,
    /// Whether the first frame follows from the last.
    pub is_seamless: bool,
    /// The generation of the first frame, if the animation skips ahead to a loop.
    pub skips_to: Option<u64>,
}

impl fmt::Display for RecordReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.frames, "frame"))?;
        if self.is_seamless {
            f.write_str(", a seamless loop")?;
        }
        Ok(())
    }
}

/// Plans the animation and writes it to `out`. It fails once `progress` cancels it.
pub fn write_animation(
    exported: ExportedBoard,
    options: AnimationOptions,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> io::Result<RecordReport> {
    let (speed, extras) = (options.speed, options.style.extras);
    let planning = Stage::new(progress, 0.0..PLANNING);
    let animation =
        Animation::plan(exported.board, options, &planning).map_err(io::Error::other)?;
    let pattern =
        carried::in_animation(exported, extras, &animation, progress).map_err(io::Error::other)?;
    write_gif(
        &animation,
        speed,
        &pattern,
        out,
        &Stage::new(progress, PLANNING..1.0),
    )?;
    Ok(RecordReport {
        frames: animation.length(),
        is_seamless: animation.is_seamless(),
        skips_to: Some(animation.first_generation())
            .filter(|&first| first != exported.board.generation()),
    })
}

fn write_gif(
    animation: &Animation,
    speed: f64,
    pattern: &Pattern,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> io::Result<()> {
    let Viewport { width, height } = animation.size()?;
    let delay = (100.0 / speed.min(AnimationOptions::FASTEST)).round() as u16;
    let mut gif = GifWriter::new(out, (width, height), Some(delay), pattern)?;
    for (written, image) in animation.frames(progress).enumerate() {
        progress.report(written as f32 / animation.length() as f32);
        gif.add(&image?)?;
    }
    gif.finish()
}
