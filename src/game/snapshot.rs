//! What is taken from a game to be saved, exported or studied.

use std::ops::RangeInclusive;
use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};

use super::playback::Speed;
use crate::engine::{Board, BoardError, Interrupt};
use crate::model::{Cells, Notes, Pattern, Rect};
use crate::render::CameraPosition;

/// The board at one moment. It is cheap to take, and can be worked on by another thread.
pub(crate) struct Snapshot {
    pub board: Board,
    /// The game's, which a finale's board does not have.
    pub generation: u64,
    pub notes: Arc<Notes>,
    pub selection: Option<Rect>,
    /// The last edit, from which the board follows.
    pub origin: Option<Board>,
    pub marks: Cells,
    /// That of the file which it came from, if that is known.
    pub file_name: Option<String>,
}

impl Snapshot {
    pub(crate) fn of(board: Board, notes: Arc<Notes>) -> Self {
        Self {
            generation: board.generation(),
            board,
            notes,
            selection: None,
            origin: None,
            marks: Cells::default(),
            file_name: None,
        }
    }

    pub(crate) fn to_pattern(&self) -> Pattern {
        Pattern {
            generation: self.generation,
            notes: Notes::clone(&self.notes),
            ..self.board.to_pattern()
        }
    }

    /// The selection by itself, or else the board. Neither shares anything with the game.
    pub(crate) fn selection_or_board(&self, interrupt: Interrupt) -> Result<Board, BoardError> {
        match self.selection {
            Some(_) => self.board.only(self.selection, interrupt),
            None => self.board.detached(interrupt),
        }
    }

    pub(crate) fn to_saved(&self) -> SavedGame {
        // It is written anew with every autosave.
        const MOST_CELLS: u128 = 1_000_000;
        let origin = self.origin.as_ref().filter(|origin| {
            origin.generation() < self.generation && origin.population() <= MOST_CELLS
        });
        SavedGame {
            pattern: self.to_pattern(),
            origin: origin.map(Board::to_pattern),
            marks: self.marks.clone(),
            file_name: self.file_name.clone(),
        }
    }
}

/// What is kept of a game from one start of the program to the next, besides its view.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct SavedGame {
    pub pattern: Pattern,
    /// An earlier generation, as far back as it can be rewound.
    pub origin: Option<Pattern>,
    pub marks: Cells,
    /// It only goes into the title, for a pattern with no name.
    pub file_name: Option<String>,
}

impl From<Pattern> for SavedGame {
    fn from(pattern: Pattern) -> Self {
        Self {
            pattern,
            ..Self::default()
        }
    }
}

impl SavedGame {
    pub(crate) fn open(
        self,
        memory_mib: u32,
        interrupt: Interrupt,
    ) -> Result<OpenedGame, BoardError> {
        let present = self.pattern;
        let open = |pattern: &Pattern| Board::open(pattern, pattern.space, memory_mib, interrupt);
        // It comes from a file, so the present may not have come of it.
        let origin = self.origin.filter(|origin| {
            (origin.rule, origin.space) == (present.rule, present.space)
                && origin.generation < present.generation
        });
        Ok(OpenedGame {
            first: open(origin.as_ref().unwrap_or(&present))?,
            later: origin.map(|_| open(&present)).transpose()?,
            notes: present.notes,
            marks: self.marks,
        })
    }
}

/// The same, on its boards. Making them is the slow part of opening it.
pub(crate) struct OpenedGame {
    pub(super) first: Board,
    /// The present, unless that is the first.
    pub(super) later: Option<Board>,
    pub(super) notes: Notes,
    pub(super) marks: Cells,
}

impl OpenedGame {
    pub(crate) fn of(board: Board, notes: Notes) -> Self {
        Self {
            first: board,
            later: None,
            notes,
            marks: Cells::default(),
        }
    }
}

/// Tells one course of events from another, by the edit from which its generations follow.
#[derive(Clone, Debug)]
pub(crate) struct Course(pub(super) Weak<Board>);

impl PartialEq for Course {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// Tells one board of a game from another. Undo and rewinding bring the same edition back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edition {
    pub(super) course: Course,
    pub(super) generation: u64,
}

/// Generations that were jumped over, of which the curve wants one in every `stride`.
pub(crate) struct CurveGap {
    pub course: Course,
    pub generations: RangeInclusive<u64>,
    pub stride: u64,
    /// One from which they follow.
    pub board: Board,
}

/// How the user was looking at the board. This is stored, so a field may never be renamed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedView {
    /// None when the whole board is fitted to the window.
    camera: Option<CameraPosition>,
    /// Generations a second; none for flat out.
    speed: Option<f64>,
    /// Steps of `2^leap` generations, or of `step` if that is no power of two.
    #[serde(default)]
    leap: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step: Option<u64>,
    #[serde(default)]
    pub(super) trail: bool,
}

impl SavedView {
    /// All of the board, at its usual speed.
    pub(crate) fn usual_of(board: &Board) -> Self {
        Self::new(None, Speed::usual_on(board.lattice()))
    }

    pub(super) fn new(camera: Option<CameraPosition>, speed: Speed) -> Self {
        let (speed, leap) = match speed {
            Speed::PerSecond(rate) => (Some(rate), None),
            Speed::Leap(size) => (None, Some(size)),
            Speed::FlatOut => (None, None),
        };
        Self {
            camera,
            speed,
            leap: leap.map(u64::ilog2),
            step: leap.filter(|size| !size.is_power_of_two()),
            trail: false,
        }
    }

    pub(super) fn camera(self) -> Option<CameraPosition> {
        self.camera
    }

    /// It comes from a file, and is kept within reason.
    pub(super) fn speed(self) -> Speed {
        match (self.speed, self.leap) {
            (Some(rate), _) => Speed::PerSecond(rate.clamp(0.001, 1e12)),
            (None, Some(exponent)) => Speed::Leap(
                self.step
                    .unwrap_or(1 << exponent.min(59))
                    .clamp(1, Speed::LONGEST_LEAP),
            ),
            (None, None) => Speed::FlatOut,
        }
    }
}
