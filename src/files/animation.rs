//! Writes an animation as a GIF.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use gif::{Encoder, Frame, Repeat};
use image::RgbaImage;

use super::disk;
use super::export::ExportError;
use crate::engine::{Board, OnProgress};
use crate::model::{Rect, counted};
use crate::render::{Animation, AnimationOptions, Viewport};

/// The share of the progress bar that goes to looking for a loop.
const PLANNING: f32 = 0.2;

/// What was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recording {
    frames: u64,
    is_seamless: bool,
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

/// Records `board`, or the part that is selected. If `on_progress` calls it off, there is no file.
pub(crate) fn record(
    board: &Board,
    selection: Option<Rect>,
    options: AnimationOptions,
    path: &Path,
    on_progress: OnProgress,
) -> Result<Recording, ExportError> {
    check_animation_name(path)?;
    let failed = |error| ExportError::File(path.to_owned(), error);
    let planning = |share| on_progress(share * PLANNING);
    let animation = Animation::plan(board, selection, options, &planning);
    let animation = animation.map_err(|error| failed(io::Error::other(error)))?;
    let writing = |share| on_progress(PLANNING + share * (1.0 - PLANNING));
    disk::replace(path, |out| {
        write_gif(&animation, options.speed, out, &writing)
    })
    .map_err(failed)?;
    Ok(Recording {
        frames: animation.length(),
        is_seamless: animation.is_seamless(),
    })
}

fn write_gif(
    animation: &Animation,
    speed: f64,
    out: &mut dyn Write,
    on_progress: OnProgress,
) -> io::Result<()> {
    let Viewport { width, height } = animation.size()?;
    let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
    let delay = (100.0 / speed.min(AnimationOptions::FASTEST)).round() as u16;
    let written = Cell::new(0);
    let interrupt = || !on_progress(written.get() as f32 / animation.length() as f32);
    for image in animation.frames(&interrupt) {
        written.set(written.get() + 1);
        let frame = Frame {
            delay,
            ..indexed(&image?)
        };
        encoder.write_frame(&frame).map_err(io_error)?;
    }
    encoder.into_inner().map_err(io_error)?;
    Ok(())
}

fn io_error(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error {
        error
    } else {
        io::Error::other(error)
    }
}

/// The painter uses few enough colours for each to be exact.
fn indexed(image: &RgbaImage) -> Frame<'static> {
    let mut palette: Vec<[u8; 4]> = Vec::new();
    let mut indices = Vec::with_capacity(image.len() / 4);
    for run in image.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        let index = palette
            .iter()
            .position(|&colour| colour == run[0])
            .unwrap_or_else(|| {
                palette.push(run[0]);
                palette.len() - 1
            });
        indices.resize(indices.len() + run.len(), index as u8);
    }
    let palette: Vec<u8> = palette
        .iter()
        .flat_map(|&[red, green, blue, _]| [red, green, blue])
        .collect();
    Frame::from_palette_pixels(
        image.width() as u16,
        image.height() as u16,
        indices,
        palette,
        None,
    )
}
