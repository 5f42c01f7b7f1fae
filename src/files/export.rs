//! Saves a board as a picture or a pattern file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::ImageFormat;

use super::{carried, disk, picture};
use crate::engine::{Board, BoardError};
use crate::formats::{GollyLimit, write_board_metadata, write_cells, write_macrocell, write_rle};
use crate::game::Snapshot;
use crate::model::{Progress, excerpt, listed};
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

    /// Whether a pattern, and no picture, is written under this name.
    pub(crate) fn is_pattern_file(path: &Path) -> bool {
        Self::of(path).is_ok_and(|format| !format.is_picture())
    }

    /// What a file dialog calls it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Picture(ImageFormat::Bmp) => "BMP picture",
            Self::Picture(ImageFormat::Jpeg) => "JPEG picture",
            Self::Picture(ImageFormat::Gif) => "GIF picture",
            Self::Picture(_) => "PNG picture",
            Self::Svg => "SVG drawing",
            Self::Rle => "RLE pattern",
            Self::Cells => "Plaintext pattern",
            Self::Macrocell => "Macrocell pattern",
        }
    }

    /// `.png, .bmp, ... or .rle`
    pub(crate) fn listed() -> String {
        listed(
            &Self::BY_EXTENSION.map(|(extension, _)| format!(".{extension}")),
            "or",
        )
    }

    /// What the user should know about the file at `path`, which holds `board` in this format.
    pub(crate) fn warning(self, path: &Path, board: &Board) -> Option<GollyLimit> {
        let has_table = board.rule().file().is_some_and(|file| !file.is_built_in());
        match self {
            Self::Rle if has_table && is_gzipped(path) => Some(GollyLimit::GzippedRule),
            Self::Rle => GollyLimit::of_rle(board.rule(), board.live_bounds()),
            Self::Macrocell => GollyLimit::of_macrocell(board.rule()),
            _ => None,
        }
    }

    fn write(
        self,
        snapshot: &Snapshot,
        style: &PictureStyle,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Picture(format) => picture::write(snapshot, style, format, out),
            Self::Svg => {
                let board = |out: &mut dyn Write| {
                    write_board_metadata(&carried::in_picture(snapshot, style), out)
                };
                write_svg(
                    &snapshot.board,
                    snapshot.notes.name.as_deref(),
                    style,
                    board,
                    out,
                )
            }
            Self::Rle => write_rle(&snapshot.to_pattern(), out),
            Self::Cells => write_cells(&snapshot.to_pattern(), out),
            Self::Macrocell => write_macrocell(&snapshot.to_pattern(), out),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// This file, in the format of its extension, replacing what is there.
    File(PathBuf),
    /// The first free name of `gameolife_.bmp`, `gameolife_1.bmp`, ... in this folder, or among
    /// the user's pictures if this one may not be written.
    NextPictureIn(PathBuf),
}

/// A pattern's name may end in `.gz` after its own extension.
fn is_gzipped(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Returns the file that was written, and its format. If `progress` calls it off, there is none.
pub(crate) fn export(
    snapshot: &Snapshot,
    style: &PictureStyle,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<(PathBuf, Format), ExportError> {
    match destination {
        Destination::File(path) => {
            let format = Format::of(path)?;
            let write = |out: &mut dyn Write| {
                let mut out = Interruptible { out, progress };
                if is_gzipped(path) {
                    let mut packed = GzEncoder::new(out, Compression::default());
                    format.write(snapshot, style, &mut packed)?;
                    packed.try_finish()
                } else {
                    format.write(snapshot, style, &mut out)
                }
            };
            disk::replace(path, write).map_err(|error| ExportError::File(path.clone(), error))?;
            Ok((path.clone(), format))
        }
        Destination::NextPictureIn(folder) => {
            let format = Format::Picture(ImageFormat::Bmp);
            let write = |out: &mut dyn Write| {
                format.write(snapshot, style, &mut Interruptible { out, progress })
            };
            let save_in = |folder: &Path| {
                disk::create_numbered(folder, numbered_picture, write)
                    .map_err(|error| ExportError::Folder(folder.to_owned(), error))
            };
            let mut saved = save_in(folder);
            for other in own_folders() {
                if matches!(&saved, Err(ExportError::Folder(_, error)) if is_forbidden(error)) {
                    saved = save_in(&other);
                }
            }
            Ok((saved?, format))
        }
    }
}

fn is_forbidden(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem
    )
}

/// The user's Pictures folder, if there is one, and then the home.
fn own_folders() -> Vec<PathBuf> {
    let Some(folders) = directories::UserDirs::new() else {
        return Vec::new();
    };
    let pictures = folders.picture_dir().filter(|folder| folder.is_dir());
    let both = pictures.into_iter().chain([folders.home_dir()]);
    both.map(Path::to_owned).collect()
}

/// Fails once `progress` says so, which stops whichever writer is at work.
struct Interruptible<'a> {
    out: &'a mut dyn Write,
    progress: &'a dyn Progress,
}

impl Interruptible<'_> {
    fn check(&self) -> io::Result<()> {
        if self.progress.is_cancelled() {
            // `ErrorKind::Interrupted` would mean "try again".
            return Err(io::Error::other(BoardError::Interrupted));
        }
        Ok(())
    }
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.check()?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.check()?;
        self.out.flush()
    }
}

fn numbered_picture(number: u64) -> String {
    match number {
        0 => "gameolife_.bmp".to_owned(),
        _ => format!("gameolife_{number}.bmp"),
    }
}
