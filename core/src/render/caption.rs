//! A line or a few of text under a picture.

use std::str::FromStr;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::stencil::{self, CoverageMask};
use super::{Colour, Pixel, Viewport};

const MOST_CHARACTERS: usize = 200;

/// Text that can be printed under a picture, made by `parse`. The default is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Caption(String);

/// Why a text cannot be a caption.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CaptionError {
    /// The text has more than 200 characters.
    #[error("a caption has at most {MOST_CHARACTERS} characters")]
    TooLong,
    /// The font lacks this character.
    #[error("the font for captions has no {0:?}; it has Latin, Greek and Cyrillic letters")]
    Unprintable(char),
}

impl TryFrom<String> for Caption {
    type Error = CaptionError;

    fn try_from(text: String) -> Result<Self, CaptionError> {
        text.parse()
    }
}

impl FromStr for Caption {
    type Err = CaptionError;

    fn from_str(text: &str) -> Result<Self, CaptionError> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.chars().count() > MOST_CHARACTERS {
            return Err(CaptionError::TooLong);
        }
        match text
            .chars()
            .find(|character| character.is_control())
            .or(stencil::unprintable(&text))
        {
            Some(character) => Err(CaptionError::Unprintable(character)),
            None => Ok(Self(text)),
        }
    }
}

/// A caption, broken to the width of its picture.
pub(super) struct CaptionLines {
    pub lines: Vec<String>,
    /// The height of the letters, in pixels.
    pub size: f32,
    width: u32,
}

impl Caption {
    pub(super) fn under(&self, picture: Viewport) -> CaptionLines {
        let size = (picture.width as f32 / 22.0).clamp(13.0, 400.0);
        let room = picture.width as f32 - size;
        let mut lines = Vec::new();
        let mut rest = self.0.as_str();
        while let Some(first) = rest.chars().next() {
            let ends = rest
                .char_indices()
                .map(|(start, character)| start + character.len_utf8());
            let fitting = ends
                .take_while(|&end| stencil::width_of(&rest[..end], size) <= room)
                .last();
            let mut end = fitting.unwrap_or(first.len_utf8());
            if end < rest.len() && !rest[end..].starts_with(' ') {
                end = rest[..end].rfind(' ').unwrap_or(end);
            }
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        CaptionLines {
            lines,
            size,
            width: picture.width,
        }
    }
}

impl CaptionLines {
    /// The pixels from the top of the caption to the middle of line `index`.
    pub(super) fn middle_of(&self, index: usize) -> f64 {
        f64::from(self.size) * (1.0 + 1.2 * index as f64)
    }

    pub(super) fn height(&self) -> u32 {
        match self.lines.len().checked_sub(1) {
            Some(last) => (self.middle_of(last) + f64::from(self.size)) as u32,
            None => 0,
        }
    }

    /// `picture` with these lines under it.
    pub(super) fn add_to(&self, picture: RgbaImage, paper: Colour) -> RgbaImage {
        if self.lines.is_empty() {
            return picture;
        }
        let mut whole = RgbaImage::from_pixel(
            self.width,
            picture.height() + self.height(),
            paper.rgba().into(),
        );
        let (above, below) = whole.split_at_mut(picture.len());
        above.copy_from_slice(&picture);
        for (index, line) in self.lines.iter().enumerate() {
            let middle = Pixel {
                x: f64::from(self.width) / 2.0,
                y: self.middle_of(index),
            };
            CoverageMask::text(line, self.size).print(
                below.as_chunks_mut().0,
                self.width as usize,
                middle,
                paper.legible_ink(),
            );
        }
        whole
    }
}
