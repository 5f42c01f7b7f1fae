//! Saves a board as a picture or a pattern file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::ImageFormat;

use super::{disk, picture};
use crate::formats::{write_cells, write_macrocell, write_rle};
use crate::model::{Pattern, excerpt};
use crate::render::{PictureStyle, write_svg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Picture(ImageFormat),
    Svg,
    Rle,
    Cells,
    Macrocell,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("cannot save \"{}\": the name must end in {}", excerpt(.0), Format::listed())]
    UnknownFormat(String),
    #[error("the name of an animation must end in .gif")]
    NotGif,
    #[error("cannot save {}: {}", .0.display(), disk::cause(.1))]
    File(PathBuf, io::Error),
    #[error("cannot save in {}: {}", .0.display(), disk::cause(.1))]
    Folder(PathBuf, io::Error),
}

impl Format {
    pub(crate) const BY_EXTENSION: [(&str, Self); 9] = [
        ("png", Self::Picture(ImageFormat::Png)),
        ("bmp", Self::Picture(ImageFormat::Bmp)),
        ("jpg", Self::Picture(ImageFormat::Jpeg)),
        ("jpeg", Self::Picture(ImageFormat::Jpeg)),
        ("gif", Self::Picture(ImageFormat::Gif)),
        ("svg", Self::Svg),
        ("rle", Self::Rle),
        ("cells", Self::Cells),
        ("mc", Self::Macrocell),
    ];

    pub(crate) fn of(path: &Path) -> Result<Self, ExportError> {
        let inner = if is_gzipped(path) {
            &path.with_extension("")
        } else {
            path
        };
        let extension = inner.extension().unwrap_or_default();
        let known = Self::BY_EXTENSION
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let known = known.filter(|(_, format)| !(format.is_picture() && is_gzipped(path)));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        known
            .map(|(_, format)| format)
            .ok_or_else(|| ExportError::UnknownFormat(name.into_owned()))
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Picture(_) | Self::Svg)
    }

    /// `.png, .bmp, ... or .rle`
    pub(crate) fn listed() -> String {
        let [others @ .., last] = Self::BY_EXTENSION.map(|(extension, _)| format!(".{extension}"));
        format!("{} or {last}", others.join(", "))
    }

    fn write(self, pattern: &Pattern, style: PictureStyle, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Picture(format) => picture::write(pattern, style, format, out),
            Self::Svg => write_svg(pattern, style, out),
            Self::Rle => write_rle(pattern, out),
            Self::Cells => write_cells(pattern, out),
            Self::Macrocell => write_macrocell(pattern, out),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// This file, in the format of its extension, replacing what is there.
    File(PathBuf),
    /// The first free name of `gameolife_.bmp`, `gameolife_1.bmp`, ... in this folder.
    NextPictureIn(PathBuf),
}

/// A pattern's name may end in `.gz` after its own extension.
fn is_gzipped(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Returns the file that was written.
pub(crate) fn export(
    pattern: &Pattern,
    style: PictureStyle,
    destination: &Destination,
) -> Result<PathBuf, ExportError> {
    match destination {
        Destination::File(path) => {
            let format = Format::of(path)?;
            let write = |out: &mut dyn Write| {
                if is_gzipped(path) {
                    let mut packed = GzEncoder::new(out, Compression::default());
                    format.write(pattern, style, &mut packed)?;
                    packed.try_finish()
                } else {
                    format.write(pattern, style, out)
                }
            };
            disk::replace(path, write).map_err(|error| ExportError::File(path.clone(), error))?;
            Ok(path.clone())
        }
        Destination::NextPictureIn(folder) => {
            let write = |out: &mut dyn Write| picture::write(pattern, style, ImageFormat::Bmp, out);
            disk::create_numbered(folder, numbered_picture, write)
                .map_err(|error| ExportError::Folder(folder.clone(), error))
        }
    }
}

fn numbered_picture(number: u64) -> String {
    match number {
        0 => "gameolife_.bmp".to_owned(),
        _ => format!("gameolife_{number}.bmp"),
    }
}
