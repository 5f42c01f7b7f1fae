//! Commands that change the board as a whole.

use rand::Rng;

use super::{Game, Speed};
use crate::engine::{Board, Soup};
use crate::model::{Lattice, Rule, Shape, counted};
use crate::view::Pixel;

impl Game {
    /// Every change of the board other than by its rule comes through here.
    pub(super) fn replace_board(&mut self, board: Board) {
        self.board = board;
        self.watch = self.board.watch();
        (self.job, self.finale, self.change, self.paused_for_ending) = (None, None, None, false);
    }

    /// A new random board, and its seed.
    pub(super) fn random_board(&mut self, shape: Shape, rule: Rule) -> (Board, u64) {
        // Small enough to be typed after --seed.
        let seed = self.seeds.next_u32().into();
        let mut board = Board::empty(shape, rule);
        board.fill(shape.bounds(), Soup { seed, density: Soup::EVEN_DENSITY });
        (board, seed)
    }

    pub(super) fn reset(&mut self) {
        self.pace.stop();
        self.replace_board(Board::empty(self.board.shape(), self.board.rule()));
        self.say("Cleared the board");
    }

    pub(super) fn randomize(&mut self) {
        let (board, seed) = self.random_board(self.board.shape(), self.board.rule());
        self.replace_board(board);
        self.say(format!("Random board, seed {seed}"));
    }

    pub(super) fn resize(&mut self, shape: Shape) {
        let before = self.board.population();
        let needs_hex_rule = shape.hexagon_side().is_some() && self.board.lattice() != Lattice::Hex;
        self.replace_board(self.board.reshaped(shape, if needs_hex_rule { Rule::HEX_LIFE } else { self.board.rule() }));
        match before - self.board.population() {
            0 => self.say(format!("Board: {shape}")),
            lost => self.say(format!("Board: {shape}; {} did not fit", counted(lost, "cell"))),
        }
    }

    pub(super) fn set_grid(&mut self, lattice: Lattice) {
        if lattice == self.board.lattice() {
            return;
        }
        let (board, name) = match lattice {
            Lattice::Square => (Board::empty(Shape::MEDIUM, Rule::LIFE), "Square"),
            Lattice::Hex => (self.random_board(Shape::HEX_61, Rule::HEX_LIFE).0, "Hexagonal"),
        };
        self.replace_board(board);
        self.pace.set_speed(Speed::usual_on(lattice));
        self.say(format!("{name} grid"));
    }

    pub(super) fn toggle(&mut self, pixel: Pixel) {
        let cell = self.camera().cell_at(pixel);
        if self.board.contains(cell) {
            let (mut board, alive) = (self.board.clone(), !self.board.is_alive(cell));
            board.set(cell, alive);
            self.replace_board(board);
            self.say(if alive { "Drew 1 cell" } else { "Erased 1 cell" });
        }
    }
}
