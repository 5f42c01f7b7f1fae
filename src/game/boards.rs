//! Commands that change the board as a whole.

use std::sync::Arc;

use rand::Rng;

use super::history::Deed;
use super::{Game, Speed};
use crate::engine::{Board, Soup};
use crate::model::{Edges, Lattice, Pattern, Rect, Rule, RuleAndShape, Shape, counted};

impl Game {
    pub(super) fn next_soup(&mut self) -> Soup {
        // Small enough to be typed after --seed.
        Soup {
            seed: self.seeds.next_u32().into(),
            density: Soup::EVEN_DENSITY,
        }
    }

    /// `board` filled at random (on the plane, what is in view), and the seed for that.
    pub(super) fn at_random(&mut self, mut board: Board) -> (Board, u64) {
        const MOST_IN_VIEW: Rect = Rect::centred(2048, 2048);
        let in_view = self
            .camera
            .visible()
            .intersection(MOST_IN_VIEW.moved(self.camera.cell_at(self.camera.middle())));
        let (area, soup) = (
            board
                .shape()
                .map_or(in_view.intersection(board.bounds()), Shape::bounds),
            self.next_soup(),
        );
        // Fails only for a view of no cells at all.
        let _ = board.fill(area, soup);
        (board, soup.seed)
    }

    pub(super) fn reset(&mut self) {
        self.pace.stop();
        self.begin_game("Reset", self.board.emptied(), Arc::default());
        self.say("Cleared the board");
    }

    pub(super) fn randomize(&mut self) {
        if !self.is_bounded() && self.selection.is_some() {
            return self.fill_selection();
        }
        let (board, seed) = self.at_random(self.board.emptied());
        self.begin_game("Randomize", board, Arc::default());
        self.say(format!("Random board, seed {seed}"));
    }

    /// The kind of edges stays, where the new board can have it.
    pub(super) fn resize(&mut self, shape: Option<Shape>) {
        let edges = self.board.shape().map_or(Edges::Dead, Shape::edges);
        let kind = Edges::KINDS
            .into_iter()
            .find(|kind| kind.name() == edges.name());
        let needs_hex_rule =
            shape.and_then(Shape::hexagon_side).is_some() && self.board.lattice() != Lattice::Hex;
        let rule = if needs_hex_rule {
            Rule::HEX_LIFE
        } else {
            self.board.rule()
        };
        self.reshape(
            "Change of Size",
            shape.map(|shape| kind.and_then(|kind| shape.joined(kind)).unwrap_or(shape)),
            rule,
        );
    }

    pub(super) fn set_edges(&mut self, edges: Edges) {
        let Some(shape) = self
            .board
            .shape()
            .filter(|shape| shape.hexagon_side().is_none())
        else {
            return self.complain("Only a rectangle's edges can be joined");
        };
        let side = shape.width().max(shape.height()).into();
        match if edges == Edges::Sphere {
            Shape::rectangle(side, side)
        } else {
            Ok(shape)
        } {
            Ok(shape) => self.reshape("Change of Edges", shape.joined(edges), self.board.rule()),
            Err(cause) => self.complain(format!("A sphere is square, and {cause}")),
        }
    }

    pub(super) fn set_rule(&mut self, RuleAndShape { rule, shape }: RuleAndShape) {
        let suited = |own: Shape| {
            if own.hexagon_side().is_some() && rule.lattice() != Lattice::Hex {
                own.filled_out()
            } else {
                own
            }
        };
        self.reshape(
            "Change of Rule",
            shape.or(self.board.shape().map(suited)),
            rule,
        );
    }

    /// Goes on with the cells that fit.
    fn reshape(&mut self, deed: Deed, shape: Option<Shape>, rule: Rule) {
        let before = self.board.population();
        match self.board.reshaped(shape, rule) {
            Ok(board) => self.begin_game(deed, board, Arc::clone(&self.notes)),
            Err(cause) => return self.complain(cause),
        }
        let shape = Shape::describe(shape);
        match before - self.board.population() {
            0 => self.say(format!("Now {shape}, {rule}")),
            lost => self.say(format!(
                "Now {shape}, {rule}; {} did not fit",
                counted(lost, "cell")
            )),
        }
    }

    pub(super) fn set_grid(&mut self, lattice: Lattice) {
        if lattice == self.board.lattice() {
            return;
        }
        let (board, name) = match lattice {
            Lattice::Square => (Board::empty(Shape::MEDIUM, Rule::LIFE), "Square"),
            Lattice::Hex => (
                self.at_random(Board::empty(Shape::HEX_61, Rule::HEX_LIFE))
                    .0,
                "Hexagonal",
            ),
        };
        self.begin_game("Change of Grid", board, Arc::default());
        self.set_speed(Speed::usual_on(lattice));
        self.say(format!("{name} grid"));
    }

    /// Opens `pattern` as it is, on its own board and under its own rule.
    pub(super) fn open(&mut self, pattern: &Pattern, name: &str) {
        let board = match Board::open(pattern) {
            Ok(board) => board,
            Err(cause) => return self.complain(format!("Cannot open {name}: {cause}")),
        };
        if board.lattice() != self.board.lattice() {
            self.set_speed(Speed::usual_on(board.lattice()));
        }
        self.pace.stop();
        self.begin_game("Open", board, Arc::new(pattern.notes.clone()));
        self.floating = None;
        self.fit_board();
        self.say(format!("Opened {name}"));
    }
}
