//! The slow things that a user asks for, each as a plain function for a background thread.

use std::io;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use crate::analysis::Identity;
use crate::engine::OnProgress;
use crate::files::{
    self, Destination, ExportError, ImportError, Recent, Recording, Source, Store, StoreError,
    StoreWarning,
};
use crate::formats::Reading;
use crate::game::{IdentitySummary, Snapshot};
use crate::render::{AnimationOptions, PictureStyle, render};

/// How background work ended.
pub(super) enum Finished {
    /// With the name by which the user knows it, and its file if that belongs in File > Recent.
    Read {
        reading: Box<Reading>,
        name: String,
        file: Option<PathBuf>,
    },
    Saved(PathBuf),
    Recorded(PathBuf, Recording),
    Rendered(RgbaImage),
    Identified(IdentitySummary),
    /// The store was used, perhaps for an autosave.
    Stored {
        autosave: Option<Result<(), StoreError>>,
        recent: Vec<Recent>,
        warnings: Vec<StoreWarning>,
    },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ErrandError {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Picture(io::Error),
}

pub(super) type ErrandResult = Result<Finished, ErrandError>;

pub(super) fn read(recent: Recent) -> ErrandResult {
    Ok(match recent {
        Recent::Board { path, .. } => Finished::Read {
            reading: Box::new(Store::read_board(&path)?.into()),
            name: "an earlier board".to_owned(),
            file: None,
        },
        Recent::File(path) => Finished::Read {
            reading: Box::new(Source::File(path.clone()).read()?),
            name: name_of(&path),
            file: Some(path),
        },
    })
}

pub(super) fn export(snapshot: &Snapshot, style: PictureStyle, to: &Destination) -> ErrandResult {
    Ok(Finished::Saved(files::export(
        &snapshot.to_pattern(),
        style,
        to,
    )?))
}

pub(super) fn record(
    snapshot: &Snapshot,
    options: AnimationOptions,
    path: PathBuf,
    on_progress: OnProgress,
) -> ErrandResult {
    let board = snapshot.board.detached();
    let recording = files::record(&board, snapshot.selection, options, &path, on_progress)?;
    Ok(Finished::Recorded(
        path,
        recording.ok_or(ErrandError::Cancelled)?,
    ))
}

pub(super) fn draw_picture(snapshot: &Snapshot, style: PictureStyle) -> ErrandResult {
    let picture = render(&snapshot.board, style).map_err(ErrandError::Picture)?;
    Ok(Finished::Rendered(picture))
}

pub(super) fn identify(snapshot: &Snapshot, on_progress: OnProgress) -> ErrandResult {
    let board = snapshot.board.detached().only(snapshot.selection);
    let identity = Identity::of(&board, on_progress).ok_or(ErrandError::Cancelled)?;
    Ok(Finished::Identified(IdentitySummary {
        text: identity.to_string(),
        apgcode: identity.apgcode,
    }))
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
