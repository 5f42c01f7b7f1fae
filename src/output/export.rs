//! Saves a board as a picture or a pattern file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::ImageFormat;

use super::{Style, disk, picture, svg};
use crate::formats::{write_cells, write_macrocell, write_rle};
use crate::model::{Pattern, excerpt};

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
    #[error("cannot save {place}: {cause}")]
    Disk { place: String, cause: String },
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

    fn write(self, pattern: &Pattern, style: Style, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Picture(format) => picture::write(pattern, style, format, out),
            Self::Svg => svg::write(pattern, style, out),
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
    style: Style,
    destination: &Destination,
) -> Result<PathBuf, ExportError> {
    let failed = |place, error| ExportError::Disk {
        place,
        cause: disk::cause(&error),
    };
    match destination {
        Destination::File(path) => {
            let format = Format::of(path)?;
            let written = disk::replace(path, |out| {
                if !is_gzipped(path) {
                    return format.write(pattern, style, out);
                }
                let mut packed = GzEncoder::new(out, Compression::default());
                format.write(pattern, style, &mut packed)?;
                packed.finish().map(drop)
            });
            written
                .map(|()| path.clone())
                .map_err(|error| failed(path.display().to_string(), error))
        }
        Destination::NextPictureIn(folder) => {
            let name = |number| {
                if number == 0 {
                    "gameolife_.bmp".to_owned()
                } else {
                    format!("gameolife_{number}.bmp")
                }
            };
            disk::create_numbered(folder, name, |out| {
                picture::write(pattern, style, ImageFormat::Bmp, out)
            })
            .map_err(|error| failed(format!("in {}", folder.display()), error))
        }
    }
}
