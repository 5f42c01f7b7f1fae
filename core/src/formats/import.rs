//! Opens a file that need not be one pattern.

use super::error::{ReadError, ReadFault};
use super::omission::Omission;
use super::photo::{Photo, PhotoError};
use super::reading::{ReadOptions, Reading};
use super::recognise::read_with;

/// What a file turns out to hold.
pub enum Imported {
    Pattern(Box<Reading>),
    /// A picture with no board inside, which a threshold can turn into cells.
    Photo(Box<Photo>),
    /// A zip with several patterns, by their names.
    Zip(Vec<String>),
}

impl From<Reading> for Imported {
    fn from(reading: Reading) -> Self {
        Self::Pattern(Box::new(reading))
    }
}

impl Imported {
    /// The pattern, or else the reason why there is not exactly one.
    pub fn into_pattern(self) -> Result<Reading, ReadError> {
        match self {
            Self::Pattern(reading) => Ok(*reading),
            Self::Photo(_) => Err(ReadError::new(ReadFault::PictureWithoutBoard)),
            Self::Zip(members) => Err(ReadError::new(ReadFault::SeveralPatterns(members))),
        }
    }
}

/// Reads a pattern, a photo or a zip's list of patterns. A threshold in `options` turns a photo
/// into a pattern.
pub fn import(bytes: &[u8], options: ReadOptions) -> Result<Imported, ReadError> {
    let error = match read_with(bytes, options) {
        Ok(reading) => return Ok(reading.into()),
        Err(error) => error,
    };
    match error.fault() {
        ReadFault::SeveralPatterns(members) => Ok(Imported::Zip(members.clone())),
        ReadFault::PictureWithoutBoard => import_photo(bytes, options.threshold)
            .map_err(|cause| ReadError::new(ReadFault::Photo(cause.to_string()))),
        _ => Err(error),
    }
}

fn import_photo(bytes: &[u8], threshold: Option<f64>) -> Result<Imported, PhotoError> {
    let photo = Photo::read(bytes)?;
    let Some(threshold) = threshold else {
        return Ok(Imported::Photo(Box::new(photo)));
    };
    Ok(Imported::from(Reading {
        left_out: Some(Omission::Pixels),
        ..photo.trace(photo.tracing_at(threshold))?.into()
    }))
}
