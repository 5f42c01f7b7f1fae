//! Writes an animation as a GIF.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use super::carried;
use super::disk;
use super::export::ExportError;
use super::gif::GifWriter;
use crate::game::Snapshot;
use crate::model::{Pattern, Progress, Stage, counted};
use crate::render::{Animation, AnimationOptions, Viewport};

/// The share of the progress bar that goes to looking for a loop.
const PLANNING: f32 = 0.2;

/// What was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recording {
    frames: u64,
    is_seamless: bool,
    /// Its first generation, if that is not the board's.
    pub skips_to: Option<u64>,
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.frames, "frame"))?;
        if self.is_seamless {
            f.write_str(", a seamless loop")?;
        }
        Ok(())
    }
}

pub(crate) fn check_animation_name(path: &Path) -> Result<(), ExportError> {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("gif") => Ok(()),
        _ => Err(ExportError::NotGif),
    }
}

/// If `progress` calls it off, there is no file.
pub(crate) fn record(
    snapshot: &Snapshot,
    options: AnimationOptions,
    path: &Path,
    progress: &dyn Progress,
) -> Result<Recording, ExportError> {
    check_animation_name(path)?;
    let failed = |error| ExportError::File(path.to_owned(), error);
    let planning = Stage::new(progress, 0.0..PLANNING);
    let (speed, extras) = (options.speed, options.style.extras);
    let animation = Animation::plan(&snapshot.board, options, &planning);
    let animation = animation.map_err(|error| failed(io::Error::other(error)))?;
    let writing = Stage::new(progress, PLANNING..1.0);
    let pattern = carried::in_animation(snapshot, extras, &animation, progress)
        .map_err(|error| failed(io::Error::other(error)))?;
    disk::replace(path, |out| {
        write_gif(&animation, speed, &pattern, out, &writing)
    })
    .map_err(failed)?;
    Ok(Recording {
        frames: animation.length(),
        is_seamless: animation.is_seamless(),
        skips_to: Some(animation.first_generation())
            .filter(|&first| first != snapshot.board.generation()),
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
