//! The slow things that a user asks for, each as a plain function for a background thread.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use super::clipboard::{self, Copied, PictureClipboard};
use super::save_schedule::AutosaveError;
use crate::analysis::{Census, Findings, Forecast, Identity, Limits, Search, SearchError};
use crate::engine::{Board, BoardError, OnProgress};
use crate::files::{
    self, Destination, ExportError, Format, ImportError, Recent, Recording, RuleFolders, Source,
    Store, StoreError, StoreWarning,
};
use crate::formats::{Photo, ReadError, ReadOptions, Reading, TooFarForGolly, read_with};
use crate::game::{Course, CurveGap, IdentitySummary, Sample, Snapshot};
use crate::model::{Notes, Pattern, Rule};
use crate::render::{AnimationOptions, Artwork, PictureStyle, Preview, Viewport, render};

/// Few enough that even a soup's PNG fits the 16 MiB that X11 takes in one piece.
const MOST_COPIED_PIXELS: u32 = 4096 * 4096;

/// How background work ended.
pub(super) enum Finished {
    Opened(Box<Opened>),
    /// With its name.
    Photo(Box<Photo>, String),
    /// A zip, and the patterns in it.
    Zip(PathBuf, Vec<String>),
    Previewed(io::Result<Preview>),
    Pasted(Box<Reading>),
    Saved(Saved),
    Recorded(PathBuf, Recording),
    Copied(Box<Copied>),
    CopiedPicture,
    Identified(IdentitySummary),
    Counted(Result<Box<Census>, BoardError>),
    FoundEnd(Box<Census>, Course),
    /// A batch is done.
    Searched(Box<Search>, Box<Findings>),
    Filled(Option<Box<CurveBatch>>),
    Forecast(Option<Box<Forecast>>),
    SavedCurve(PathBuf),
    Autosaved(Result<(), AutosaveError>),
    /// File > Recent was read anew.
    Listed {
        recent: Vec<Recent>,
        warnings: Vec<StoreWarning>,
    },
}

pub(super) struct Opened {
    pub board: Board,
    pub notes: Notes,
    pub warnings: Vec<String>,
    /// By which the user knows it.
    pub name: String,
    /// For File > Recent.
    pub file: Option<PathBuf>,
}

/// Points of the population curve, and the board at the last of them.
pub(super) struct CurveBatch {
    pub samples: Vec<Sample>,
    pub board: Board,
}

pub(super) struct Saved {
    pub path: PathBuf,
    pub format: Format,
    /// The game's, when the board was taken.
    pub revision: u64,
    pub warning: Option<TooFarForGolly>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum TaskError {
    #[error("cannot open {0}: {1}")]
    Open(String, BoardError),
    #[error("cannot read the clipboard: {0}")]
    Clipboard(#[from] ReadError),
    #[error("cannot copy: {0}")]
    Copy(#[from] io::Error),
    #[error("the picture is too large for the clipboard; Save As writes it")]
    LargePicture,
    #[error("the clipboard takes no picture here ({0}); Save As writes one")]
    PictureRefused(Box<dyn Error + Send + Sync>),
    #[error("cannot search: {0}")]
    Search(SearchError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub(super) type TaskResult = Result<Finished, TaskError>;

/// How a game reads patterns: with all their states.
#[derive(Clone)]
pub(super) struct Reader {
    pub memory_mib: u32,
    pub folders: RuleFolders,
    /// Text from the clipboard may name the board's own rule file.
    pub board_rule: Rule,
}

impl Reader {
    fn options(&self) -> ReadOptions<'static> {
        ReadOptions {
            memory_mib: self.memory_mib,
            all_states: true,
            ..ReadOptions::default()
        }
    }

    fn read_text(&self, text: &str) -> Result<Reading, ReadError> {
        let rule_places = &self.folders.places_after(self.board_rule);
        read_with(
            text.as_bytes(),
            ReadOptions {
                rule_places,
                ..self.options()
            },
        )
    }
}

/// `member` is for a zip with several patterns.
pub(super) fn open(
    recent: Recent,
    member: Option<&str>,
    reader: &Reader,
    on_progress: OnProgress,
) -> TaskResult {
    let options = ReadOptions {
        member,
        ..reader.options()
    };
    let (reading, name, file) = match recent {
        Recent::Board { path, .. } => {
            let reading = Store::read_board(&path)?.into();
            (reading, "an earlier board".to_owned(), None)
        }
        Recent::File(path) => match Source::File(path.clone()).read(options, &reader.folders) {
            Err(ImportError::ForeignPicture(_, _, photo)) => {
                return Ok(Finished::Photo(photo, name_of(&path)));
            }
            Err(ref error) if let Some(members) = error.members() => {
                return Ok(Finished::Zip(path, members.to_vec()));
            }
            reading => (
                reading?,
                member.map_or_else(|| name_of(&path), str::to_owned),
                Some(path),
            ),
        },
    };
    make_board(reading, name, file, reader.memory_mib, on_progress)
}

pub(super) fn open_text(text: &str, reader: &Reader, on_progress: OnProgress) -> TaskResult {
    let reading = reader.read_text(text)?;
    make_board(
        reading,
        "the clipboard".to_owned(),
        None,
        reader.memory_mib,
        on_progress,
    )
}

fn make_board(
    Reading { pattern, warnings }: Reading,
    name: String,
    file: Option<PathBuf>,
    memory_mib: u32,
    on_progress: OnProgress,
) -> TaskResult {
    let board = Board::open(&pattern, pattern.space, memory_mib, &|| !on_progress(0.0))
        .map_err(|cause| TaskError::Open(name.clone(), cause))?;
    Ok(Finished::Opened(Box::new(Opened {
        board,
        notes: pattern.notes,
        warnings,
        name,
        file,
    })))
}

pub(super) fn copy(pattern: Pattern) -> TaskResult {
    Ok(Finished::Copied(Box::new(clipboard::copy(pattern)?)))
}

pub(super) fn paste_text(text: &str, reader: &Reader) -> TaskResult {
    Ok(Finished::Pasted(Box::new(reader.read_text(text)?)))
}

pub(super) fn export(
    snapshot: &Snapshot,
    revision: u64,
    style: &PictureStyle,
    to: &Destination,
    on_progress: OnProgress,
) -> TaskResult {
    let (path, format) = files::export(snapshot, style, to, &|| !on_progress(0.0))?;
    Ok(Finished::Saved(Saved {
        path,
        format,
        revision,
        warning: format.warning(&snapshot.board),
    }))
}

/// The first `count` points of `gap`. Its board `is_detached` if an earlier batch left it.
pub(super) fn fill_curve(
    gap: CurveGap,
    count: usize,
    is_detached: bool,
    on_progress: OnProgress,
) -> TaskResult {
    let interrupt = &|| !on_progress(0.0);
    let run = || {
        let mut board = if is_detached {
            gap.board
        } else {
            gap.board.detached(interrupt).ok()?
        };
        let wanted =
            std::iter::successors(Some(*gap.generations.start()), |at| Some(at + gap.stride));
        let mut samples = Vec::new();
        for generation in wanted
            .take_while(|at| gap.generations.contains(at))
            .take(count)
        {
            board = board
                .later(generation - board.generation(), interrupt)
                .ok()?;
            samples.push((generation, board.population()));
        }
        Some(Box::new(CurveBatch { samples, board }))
    };
    Ok(Finished::Filled(run()))
}

pub(super) fn export_curve(samples: &[Sample], path: PathBuf) -> TaskResult {
    files::export_populations(samples, &path)?;
    Ok(Finished::SavedCurve(path))
}

pub(super) fn record(
    mut snapshot: Snapshot,
    options: AnimationOptions,
    path: PathBuf,
    on_progress: OnProgress,
) -> TaskResult {
    snapshot.board = snapshot.board.detached(&|| !on_progress(0.0))?;
    let recording = files::record(&snapshot, options, &path, on_progress)?;
    Ok(Finished::Recorded(path, recording))
}

pub(super) fn preview(
    board: &Board,
    artwork: Artwork,
    room: Viewport,
    on_progress: OnProgress,
) -> TaskResult {
    let preview = match artwork {
        Artwork::Picture(_) => artwork.preview(board, room, on_progress),
        Artwork::Animation(_) => board
            .detached(&|| !on_progress(0.0))
            .map_err(io::Error::other)
            .and_then(|board| artwork.preview(&board, room, on_progress)),
    };
    Ok(Finished::Previewed(preview))
}

pub(super) fn copy_picture(
    snapshot: &Snapshot,
    style: &PictureStyle,
    clipboard: &dyn PictureClipboard,
    on_progress: OnProgress,
) -> TaskResult {
    let picture = render(&snapshot.board, style)?;
    if picture.width().saturating_mul(picture.height()) > MOST_COPIED_PIXELS {
        return Err(TaskError::LargePicture);
    }
    if !on_progress(0.5) {
        return Err(BoardError::Interrupted.into());
    }
    clipboard.put(picture).map_err(TaskError::PictureRefused)?;
    Ok(Finished::CopiedPicture)
}

/// The selection by itself, or else the board.
fn subject_of(snapshot: &Snapshot, on_progress: OnProgress) -> Result<Board, BoardError> {
    let interrupt = || !on_progress(0.0);
    match snapshot.selection {
        Some(_) => snapshot.board.only(snapshot.selection, &interrupt),
        None => snapshot.board.detached(&interrupt),
    }
}

pub(super) fn identify(snapshot: &Snapshot, on_progress: OnProgress) -> TaskResult {
    let identity = Identity::of(&subject_of(snapshot, on_progress)?, on_progress)?;
    Ok(Finished::Identified(IdentitySummary {
        is_of_selection: snapshot.selection.is_some(),
        text: identity.to_string(),
        details: identity.details(),
        apgcode: identity.apgcode,
    }))
}

fn census_of(snapshot: &Snapshot, on_progress: OnProgress) -> Result<Box<Census>, BoardError> {
    let board = subject_of(snapshot, on_progress)?;
    Census::of(&board, Limits::usual_for(&board), on_progress).map(Box::new)
}

pub(super) fn census(snapshot: &Snapshot, on_progress: OnProgress) -> TaskResult {
    Ok(Finished::Counted(census_of(snapshot, on_progress)))
}

pub(super) fn find_end(snapshot: &Snapshot, course: Course, on_progress: OnProgress) -> TaskResult {
    Ok(Finished::FoundEnd(
        census_of(snapshot, on_progress)?,
        course,
    ))
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
