//! Commands that change the board as a whole.

use std::sync::Arc;

use rand::Rng;

use super::history::Deed;
use super::{Game, Speed};
use crate::engine::{Board, Soup};
use crate::model::{Edges, Lattice, Pattern, Rule, RuleAndShape, Shape, counted};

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

    /// The kind of edges stays, where the new board can have it.
    pub(super) fn resize(&mut self, shape: Shape) {
        let kind = Edges::KINDS.into_iter().find(|kind| kind.name() == self.board.shape().edges().name());
        let needs_hex_rule = shape.hexagon_side().is_some() && self.board.lattice() != Lattice::Hex;
        let rule = if needs_hex_rule { Rule::HEX_LIFE } else { self.board.rule() };
        self.reshape("Change of Size", kind.and_then(|kind| shape.joined(kind)).unwrap_or(shape), rule);
    }

    pub(super) fn set_edges(&mut self, edges: Edges) {
        let shape = self.board.shape();
        let side = shape.width().max(shape.height()).into();
        let roomy = if edges == Edges::Sphere && shape.hexagon_side().is_none() {
            Shape::rectangle(side, side)
        } else {
            Ok(shape)
        };
        match roomy.map(|shape| shape.joined(edges)) {
            Ok(Some(shape)) => self.reshape("Change of Edges", shape, self.board.rule()),
            Ok(None) => self.complain("A hexagon's edges cannot be joined"),
            Err(cause) => self.complain(format!("A sphere is square, and {cause}")),
        }
    }

    pub(super) fn set_rule(&mut self, RuleAndShape { rule, shape }: RuleAndShape) {
        let own = self.board.shape();
        let own = if own.hexagon_side().is_some() && rule.lattice() != Lattice::Hex { own.filled_out() } else { own };
        self.reshape("Change of Rule", shape.unwrap_or(own), rule);
    }

    /// Goes on with the cells that fit.
    fn reshape(&mut self, deed: Deed, shape: Shape, rule: Rule) {
        let before = self.board.population();
        self.begin_game(deed, self.board.reshaped(shape, rule), Arc::clone(&self.notes));
        match before - self.board.population() {
            0 => self.say(format!("Now {shape}, {rule}")),
            lost => self.say(format!("Now {shape}, {rule}; {} did not fit", counted(lost, "cell"))),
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
