//! The piece that the finale plays: the built-in one, or the user's file.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rodio::{Decoder, Source};

use super::lullaby;
use super::voice::{Stereo, Voice};
use crate::files::disk::{self, LoadError};

const LARGEST_MUSIC: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum MusicError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("it is no mp3, ogg, flac or wav file")]
    UnknownFormat,
    #[error("it holds no sound")]
    Silent,
}

pub(super) enum Music {
    BuiltIn,
    /// Kept encoded, and decoded as it plays.
    File {
        bytes: Arc<[u8]>,
        length: Duration,
    },
}

impl Music {
    pub(super) fn read(path: &Path) -> Result<Self, MusicError> {
        let bytes: Arc<[u8]> = disk::load(path, LARGEST_MUSIC)?.into();
        let (rate, frames) = decode(&bytes).ok_or(MusicError::UnknownFormat)?;
        // Count the frames, since headers often lack the length or are wrong about it.
        match frames.count() {
            0 => Err(MusicError::Silent),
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
    let rate = decoder.sample_rate().get();
    let channels = decoder.channels().get();
    let frames = std::iter::from_fn(move || {
        let left = decoder.next()?;
        let right = if channels > 1 { decoder.next()? } else { left };
        for _ in 2..channels {
            decoder.next();
        }
        Some([left, right])
    });
    Some((rate, frames))
}
