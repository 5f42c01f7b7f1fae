//! The slow things that a user asks for, each as a plain function for a background thread.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use super::clipboard::{self, Copied, PictureClipboard};
use super::collection::Collection;
use super::save_schedule::AutosaveError;
use super::tab::Taken;
use crate::analysis::{
    Census, Findings, Forecast, Identity, Limits, Search, SearchError, Stretch, Trail,
};
use crate::engine::{Board, BoardError, OnProgress};
use crate::files::{
    self, Destination, ExportError, Format, ImportError, Recent, Recording, RuleFolders, Source,
    Store, StoreError, StoreWarning, TabId, disk::name_of,
};
use crate::formats::{Photo, ReadError, ReadOptions, Reading, read_with};
use crate::game::{Course, CurveGap, IdentitySummary, Notice, Sample, SavedGame, Snapshot};
use crate::model::{Cells, Notes, Pattern, Rule};
use crate::render::{AnimationOptions, Artwork, PictureStyle, Preview, Viewport, render};

/// Few enough that even a soup's PNG fits the 16 MiB that X11 takes in one piece.
const MOST_COPIED_PIXELS: u32 = 4096 * 4096;

/// How background work ended.
pub(super) enum Finished {
    Opened(TabId, Box<Opened>),
    /// With its name.
    Photo(TabId, Box<Photo>, String),
    /// A zip, and the patterns in it.
    Zip(TabId, PathBuf, Vec<String>),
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
    /// With whether it has caught up.
    Traced(Result<(Box<Trail>, bool), BoardError>),
    Collected(io::Result<Collection>),
    LookedInto,
    AddedToOwn(PathBuf),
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
    /// Where a stored game had come to.
    pub later: Option<Board>,
    pub notes: Notes,
    pub marks: Cells,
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
    pub taken: Taken,
    /// The folder that it should have gone to, if that cannot be written.
    pub forbidden: Option<PathBuf>,
    pub warning: Option<String>,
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
    #[error("there are no cells to keep")]
    NothingToKeep,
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
    pub tab: TabId,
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
            let name = "an earlier board".to_owned();
            return make_board(
                Store::read_board(&path)?,
                Vec::new(),
                name,
                None,
                reader,
                on_progress,
            );
        }
        Recent::File(path) => match Source::File(path.clone()).read(options, &reader.folders) {
            Err(ImportError::ForeignPicture(_, _, photo)) => {
                return Ok(Finished::Photo(reader.tab, photo, name_of(&path)));
            }
            Err(ref error) if let Some(members) = error.members() => {
                return Ok(Finished::Zip(reader.tab, path, members.to_vec()));
            }
            reading => (
                reading?,
                member.map_or_else(|| name_of(&path), str::to_owned),
                Some(path),
            ),
        },
    };
    make_board(
        reading.pattern.into(),
        reading.warnings,
        name,
        file,
        reader,
        on_progress,
    )
}

pub(super) fn open_text(text: &str, reader: &Reader, on_progress: OnProgress) -> TaskResult {
    let reading = reader.read_text(text)?;
    make_board(
        reading.pattern.into(),
        reading.warnings,
        "the clipboard".to_owned(),
        None,
        reader,
        on_progress,
    )
}

fn make_board(
    saved: SavedGame,
    warnings: Vec<String>,
    name: String,
    file: Option<PathBuf>,
    reader: &Reader,
    on_progress: OnProgress,
) -> TaskResult {
    let open = |pattern: &Pattern| {
        Board::open(pattern, pattern.space, reader.memory_mib, &|| {
            !on_progress(0.0)
        })
        .map_err(|cause| TaskError::Open(name.clone(), cause))
    };
    Ok(Finished::Opened(
        reader.tab,
        Box::new(Opened {
            board: open(saved.first())?,
            later: saved.later().map(open).transpose()?,
            notes: saved.pattern.notes,
            marks: saved.marks,
            warnings,
            name,
            file,
        }),
    ))
}

pub(super) fn copy(pattern: Pattern) -> TaskResult {
    Ok(Finished::Copied(Box::new(clipboard::copy(pattern)?)))
}

pub(super) fn paste_text(text: &str, reader: &Reader) -> TaskResult {
    Ok(Finished::Pasted(Box::new(reader.read_text(text)?)))
}

pub(super) fn paste_file(path: PathBuf, reader: &Reader) -> TaskResult {
    let reading = Source::File(path).read(reader.options(), &reader.folders)?;
    Ok(Finished::Pasted(Box::new(reading)))
}

/// The selection, or else the board, under `rule`, which is its own with marks.
pub(super) fn copy_history(
    snapshot: &Snapshot,
    past: &[Stretch],
    rule: Rule,
    on_progress: OnProgress,
) -> TaskResult {
    let interrupt = &|| !on_progress(0.0);
    let mut trail = Trail::default();
    while !trail.go_on(past, interrupt)? {
        if !on_progress(trail.generation() as f32 / snapshot.generation.max(1) as f32) {
            return Err(BoardError::Interrupted.into());
        }
    }
    let area = snapshot.selection.unwrap_or(snapshot.board.bounds());
    let mut copied = clipboard::copy(trail.as_history(
        &snapshot.board,
        &snapshot.marks,
        area,
        rule,
        interrupt,
    )?)?;
    copied.remark.get_or_insert(Notice::info(format!(
        "Copied as {rule}, with the trail and the marks"
    )));
    Ok(Finished::Copied(Box::new(copied)))
}

pub(super) fn add_to_own(snapshot: &Snapshot, name: String, folder: &Path) -> TaskResult {
    let mut pattern = match snapshot.selection {
        Some(area) => Pattern {
            cells: snapshot.board.cells_in(area).centred(),
            rule: snapshot.board.rule(),
            space: snapshot
                .board
                .shape()
                .filter(|_| snapshot.board.rule().fills_emptiness())
                .into(),
            ..Pattern::default()
        },
        None => snapshot.to_pattern(),
    };
    if pattern.bounds().is_none() {
        return Err(TaskError::NothingToKeep);
    }
    pattern.notes.name = Some(name);
    Ok(Finished::AddedToOwn(files::add_pattern(&pattern, folder)?))
}

pub(super) fn export(
    snapshot: &Snapshot,
    taken: Taken,
    style: &PictureStyle,
    to: &Destination,
    on_progress: OnProgress,
) -> TaskResult {
    let (path, format) = files::export(snapshot, style, to, &|| !on_progress(0.0))?;
    let forbidden = match to {
        Destination::NextPictureIn(folder) if path.parent() != Some(folder) => Some(folder.clone()),
        _ => None,
    };
    let warning = format
        .warning(&snapshot.board)
        .map(|warning| warning.to_string());
    Ok(Finished::Saved(Saved {
        path,
        format,
        taken,
        forbidden,
        warning,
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
