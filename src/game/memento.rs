//! What is kept of a game between two starts of the program.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, Settings, Speed};
use crate::engine::Board;
use crate::model::{Notes, Pattern, Rect};
use crate::render::CameraPosition;

/// The board at one moment. It is cheap to take, and can be written out on another thread.
pub(crate) struct Snapshot {
    pub(super) board: Board,
    pub(super) generation: u64,
    pub(super) notes: Arc<Notes>,
    pub(super) selection: Option<Rect>,
}

impl Snapshot {
    pub(crate) fn of(board: Board) -> Self {
        Self {
            generation: board.generation(),
            board,
            notes: Arc::default(),
            selection: None,
        }
    }

    /// For running on without ever holding up the game.
    pub(crate) fn detached(self) -> Self {
        Self {
            board: self.board.detached(),
            ..self
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub(crate) fn to_pattern(&self) -> Pattern {
        Pattern {
            generation: self.generation,
            notes: Notes::clone(&self.notes),
            ..self.board.to_pattern()
        }
    }
}

/// How the user was looking at the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedView {
    /// None when the whole board is fitted to the window.
    camera: Option<CameraPosition>,
    /// Generations a second; none for flat out.
    speed: Option<f64>,
    /// On the plane, steps of `2^leap` generations.
    #[serde(default)]
    leap: Option<u32>,
}

impl Game {
    /// The real board, even while a finale shows another.
    pub(crate) fn still(&self) -> Snapshot {
        let selection = self.selection.as_ref().map(|selection| selection.area);
        Snapshot {
            notes: Arc::clone(&self.notes),
            selection,
            ..Snapshot::of(self.board.clone())
        }
    }

    /// Differs whenever the board does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn viewpoint(&self) -> SavedView {
        let speed = if let Speed::PerSecond(rate) = self.pace.speed() {
            Some(rate)
        } else {
            None
        };
        let leap = if let Speed::Leap(exponent) = self.pace.speed() {
            Some(exponent)
        } else {
            None
        };
        SavedView {
            camera: (!self.is_fitted).then(|| self.camera.place()),
            speed,
            leap,
        }
    }

    pub(crate) fn resume_viewpoint(&mut self, viewpoint: SavedView) {
        let rate = viewpoint
            .speed
            .map(|rate| Speed::PerSecond(rate.clamp(0.001, 1e12)));
        self.set_speed(
            rate.or(viewpoint.leap.map(|exponent| Speed::Leap(exponent.min(59))))
                .unwrap_or(Speed::FlatOut),
        );
        if let Some(place) = viewpoint.camera {
            (self.camera, self.is_fitted) = (self.camera.at(place), false);
            self.camera.confine(self.board.bounds());
        }
    }

    pub(crate) fn resume_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }
}
