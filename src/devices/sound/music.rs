//! The piece that the finale plays: the built-in one, or the user's file.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rodio::{Decoder, Source};

use super::lullaby;
use super::voice::{Stereo, Voice};
use crate::files::disk;

const LARGEST_FILE: u64 = 256 << 20;

pub(super) enum Music {
    BuiltIn,
    /// Kept encoded, and decoded as it plays.
    File {
        bytes: Arc<[u8]>,
        length: Duration,
    },
}

impl Music {
    pub(super) fn read(path: &Path) -> Result<Self, String> {
        let failed = |cause: &str| format!("cannot play {}: {cause}", path.display());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| failed(&disk::cause(&error)))? as u64 > LARGEST_FILE {
            return Err(failed("it is past the limit of 256 MiB"));
        }
        let bytes: Arc<[u8]> = bytes.into();
        let (rate, frames) =
            decode(&bytes).ok_or_else(|| failed("it is no mp3, ogg, flac or wav file"))?;
        // Headers often lack the length, or are wrong about it.
        match frames.count() {
            0 => Err(failed("it holds no sound")),
            frames => Ok(Self::File {
                bytes,
                length: Duration::from_secs_f64(frames as f64 / f64::from(rate)),
            }),
        }
    }

    pub(super) fn length(&self) -> Duration {
        match self {
            Self::BuiltIn => lullaby::LENGTH,
            Self::File { length, .. } => *length,
        }
    }

    pub(super) fn voice(&self) -> Voice {
        if let Self::File { bytes, .. } = self
            && let Some((rate, frames)) = decode(bytes)
        {
            return Voice::new(rate, frames);
        }
        Voice::new(lullaby::RATE, lullaby::perform())
    }
}

/// The sample rate, and the first two channels.
fn decode(bytes: &Arc<[u8]>) -> Option<(u32, impl Iterator<Item = Stereo> + Send + use<>)> {
    let builder = Decoder::builder()
        .with_data(Cursor::new(Arc::clone(bytes)))
        .with_byte_len(bytes.len() as u64);
    let mut decoder = builder.build().ok()?;
    let (rate, channels) = (decoder.sample_rate().get(), decoder.channels().get());
    let frames = std::iter::from_fn(move || {
        let left = decoder.next()?;
        let right = if channels > 1 { decoder.next()? } else { left };
        (2..channels).for_each(|_| _ = decoder.next());
        Some([left, right])
    });
    Some((rate, frames))
}
