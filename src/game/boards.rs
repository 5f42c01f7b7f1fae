//! Commands that change the board as a whole.

use std::sync::Arc;

use rand::Rng;

use super::{Game, Speed};
use crate::engine::{Board, Soup};
use crate::model::{Lattice, Pattern, Rule, Shape, counted};

impl Game {
    pub(super) fn next_soup(&mut self) -> Soup {
        // Small enough to be typed after --seed.
        Soup { seed: self.seeds.next_u32().into(), density: Soup::EVEN_DENSITY }
    }

    /// A new random board, and its seed.
    pub(super) fn random_board(&mut self, shape: Shape, rule: Rule) -> (Board, u64) {
        let (mut board, soup) = (Board::empty(shape, rule), self.next_soup());
        board.fill(shape.bounds(), soup);
        (board, soup.seed)
    }

    pub(super) fn reset(&mut self) {
        self.pace.stop();
        self.begin_game("Reset", Board::empty(self.board.shape(), self.board.rule()), Arc::default());
        self.say("Cleared the board");
    }

    pub(super) fn randomize(&mut self) {
        let (board, seed) = self.random_board(self.board.shape(), self.board.rule());
        self.begin_game("Randomize", board, Arc::default());
        self.say(format!("Random board, seed {seed}"));
    }

    pub(super) fn resize(&mut self, shape: Shape) {
        let before = self.board.population();
        let needs_hex_rule = shape.hexagon_side().is_some() && self.board.lattice() != Lattice::Hex;
        let board = self.board.reshaped(shape, if needs_hex_rule { Rule::HEX_LIFE } else { self.board.rule() });
        self.begin_game("Change of Size", board, Arc::clone(&self.notes));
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
        self.begin_game("Change of Grid", board, Arc::default());
        self.pace.set_speed(Speed::usual_on(lattice));
        self.say(format!("{name} grid"));
    }

    /// Opens `pattern` as it is, on its own board and under its own rule.
    pub(super) fn open(&mut self, pattern: &Pattern, name: &str) {
        let board = match Board::open(pattern, None) {
            Ok(board) => board,
            Err(cause) => return self.complain(format!("Cannot open {name}: {cause}")),
        };
        if board.lattice() != self.board.lattice() {
            self.pace.set_speed(Speed::usual_on(board.lattice()));
        }
        self.pace.stop();
        self.begin_game("Open", board, Arc::new(pattern.notes.clone()));
        self.floating = None;
        self.fit_board();
        self.say(format!("Opened {name}"));
    }
}
