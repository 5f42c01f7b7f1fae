//! The formats in which a board can be saved.

use std::io::{self, Write};

use image::ImageFormat;
use serde::{Deserialize, Serialize};

use super::exported::ExportedBoard;
use super::{carried, picture};
use crate::formats::{write_board_metadata, write_cells, write_macrocell, write_rle};
use crate::model::listed;
use crate::render::{PictureStyle, write_svg};

/// A format in which a board can be saved. A picture carries the cells that it shows, so it opens
/// again as a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A PNG picture.
    #[default]
    Png,
    /// A BMP picture.
    Bmp,
    /// A JPEG picture.
    Jpeg,
    /// A still GIF picture.
    Gif,
    /// An SVG drawing.
    Svg,
    /// Run-length encoded text, the usual format for patterns.
    Rle,
    /// Plaintext, with a character for each cell. It has two states only.
    Cells,
    /// Golly's macrocell format, for vast patterns that repeat their parts.
    Macrocell,
}

impl Format {
    #[doc(hidden)]
    pub const BY_EXTENSION: [(&str, Self); 9] = [
        ("png", Self::Png),
        ("bmp", Self::Bmp),
        ("jpg", Self::Jpeg),
        ("jpeg", Self::Jpeg),
        ("gif", Self::Gif),
        ("svg", Self::Svg),
        ("rle", Self::Rle),
        ("cells", Self::Cells),
        ("mc", Self::Macrocell),
    ];

    /// The format of files with this extension, which has no dot and may be in any case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let mut known = Self::BY_EXTENSION.into_iter();
        known
            .find(|(own, _)| extension.eq_ignore_ascii_case(own))
            .map(|(_, format)| format)
    }

    /// Whether the format is a picture, and not a pattern file.
    pub fn is_picture(self) -> bool {
        !matches!(self, Self::Rle | Self::Cells | Self::Macrocell)
    }

    /// The format's name in a file dialog.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Bmp => "BMP picture",
            Self::Jpeg => "JPEG picture",
            Self::Gif => "GIF picture",
            Self::Png => "PNG picture",
            Self::Svg => "SVG drawing",
            Self::Rle => "RLE pattern",
            Self::Cells => "Plaintext pattern",
            Self::Macrocell => "Macrocell pattern",
        }
    }

    /// All extensions as a list for a sentence: `.png, .bmp, ... or .mc`.
    #[doc(hidden)]
    pub fn listed() -> String {
        listed(
            &Self::BY_EXTENSION.map(|(extension, _)| format!(".{extension}")),
            "or",
        )
    }

    #[doc(hidden)]
    pub fn write(
        self,
        exported: ExportedBoard,
        style: &PictureStyle,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Png => picture::write(exported, style, ImageFormat::Png, out),
            Self::Bmp => picture::write(exported, style, ImageFormat::Bmp, out),
            Self::Jpeg => picture::write(exported, style, ImageFormat::Jpeg, out),
            Self::Gif => picture::write(exported, style, ImageFormat::Gif, out),
            Self::Svg => {
                let board = |out: &mut dyn Write| {
                    write_board_metadata(&carried::in_picture(exported, style), out)
                };
                write_svg(
                    exported.board,
                    exported.notes.name.as_deref(),
                    style,
                    board,
                    out,
                )
            }
            Self::Rle => write_rle(&exported.to_pattern(), out),
            Self::Cells => write_cells(&exported.to_pattern(), out),
            Self::Macrocell => write_macrocell(&exported.to_pattern(), out),
        }
    }
}
