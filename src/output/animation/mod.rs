//! Animated GIFs, a frame for each generation. Frames are streamed, so length costs no memory.

mod script;

use std::io::{self, Write};
use std::path::Path;

use gif::{Encoder, Frame, Repeat};
use image::RgbaImage;

use self::script::Script;
use super::disk;
use super::picture::{self, Style};
use crate::engine::Reporter;
use crate::game::Still;
use crate::model::counted;
use crate::view::Viewport;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Film {
    pub style: Style,
    /// The pixels that the longer side should have, unless the style sets the size of a cell.
    pub size: u32,
    /// Generations a second.
    pub speed: f64,
    /// None for exactly one period, if there is a short one.
    pub frames: Option<u64>,
}

impl Film {
    pub(crate) const USUAL_SIZE: u32 = 600;
    pub(crate) const USUAL_SPEED: f64 = 10.0;
    /// Browsers slow down anything faster.
    pub(crate) const FASTEST: f64 = 50.0;
    pub(crate) const MOST_FRAMES: u64 = 1_000_000;

    pub(crate) fn check_name(path: &Path) -> Result<(), String> {
        let is_gif = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
        if is_gif {
            Ok(())
        } else {
            Err("the name of an animation must end in .gif".to_owned())
        }
    }

    /// Writes the GIF, and describes it. If `reporter` calls it off, there is no file and no result.
    pub(crate) fn record(
        &self,
        still: &Still,
        path: &Path,
        reporter: Reporter,
    ) -> Result<Option<String>, String> {
        Self::check_name(path)?;
        let Some(script) = Script::new(still, self.frames, &|share| reporter(share * 0.2)) else {
            return Ok(None);
        };
        match disk::replace(path, |out| {
            self.write(&script, out, &|share| reporter(0.2 + share * 0.8))
        }) {
            Ok(()) => Ok(Some(
                counted(script.frames, "frame")
                    + if script.is_seamless {
                        ", a seamless loop"
                    } else {
                        ""
                    },
            )),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(None),
            Err(error) => Err(format!(
                "cannot save {}: {}",
                path.display(),
                disk::cause(&error)
            )),
        }
    }

    fn write(&self, script: &Script, out: &mut dyn Write, reporter: Reporter) -> io::Result<()> {
        let fitting = script.outline(0).zoom_to_fit(Viewport {
            width: self.size,
            height: self.size,
        });
        // Cells are whole pixels, so the nearest size may be a little over.
        let zoom = self.style.cell_size.map_or(
            if fitting >= 1.0 {
                fitting.round()
            } else {
                fitting
            },
            f64::from,
        );
        let camera = |frame| picture::framing(script.outline(frame), zoom);
        let Viewport { width, height } = camera(0)?.viewport;
        let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let delay = (100.0 / self.speed.min(Self::FASTEST)).round() as u16;
        let mut board = script.first.clone();
        for frame in 0..script.frames {
            if !reporter(frame as f32 / script.frames as f32) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            board
                .advance(frame.min(1), &|| false)
                .map_err(io::Error::other)?;
            let image = picture::paint(&board, script.area(frame), camera(frame)?, self.style.look);
            encoder
                .write_frame(&Frame {
                    delay,
                    ..indexed(&image)
                })
                .map_err(io_error)?;
        }
        encoder.into_inner().map(drop).map_err(io_error)
    }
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
