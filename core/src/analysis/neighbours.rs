//! Which neighbours a cell has, across the board's edges too, and what they will do to it.

use crate::engine::Board;
use crate::model::{Base, NearbyRule, Point, Rect, Rule, StateMap};

/// One cell, now and in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellOutcome {
    pub is_alive: bool,
    /// The number of live neighbours.
    pub neighbours: usize,
    pub will_live: bool,
}

/// Finds the neighbours and the next states of the cells in one area.
pub struct Neighbours<'a> {
    board: &'a Board,
    /// The rule that the shown cells follow in this generation.
    rule: Rule,
    /// The states of the area, and of its neighbours that are not across an edge.
    near: StateMap,
}

impl<'a> Neighbours<'a> {
    pub fn new(board: &'a Board, area: Rect) -> Self {
        let mut rule = board.rule();
        if let Base::Nearby(nearby) = &mut rule.base {
            *nearby = nearby.as_shown(board.generation());
        }
        Self {
            board,
            rule,
            near: board.sample_states(area.grown(rule.range()), 0),
        }
    }

    /// The outcome for `cell`. None unless the rule depends on the live cells among the nearest eight.
    pub fn outcome_of_cell(&self, cell: Point) -> Option<CellOutcome> {
        let neighbourhood = self.rule.nearby()?.neighbourhood();
        let states =
            [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| self.state_seen_at(cell + Point::new(x, y))));
        let seen = |step: Point| states[(step.y + 1) as usize][(step.x + 1) as usize];
        let is_live = |state| self.rule.states.is_live(state);
        Some(CellOutcome {
            is_alive: is_live(states[1][1]),
            neighbours: neighbourhood.count(NearbyRule::arrangement(|step| is_live(seen(step)))),
            will_live: is_live(self.rule.next_state(0, seen)),
        })
    }

    pub fn next_state(&self, cell: Point) -> u8 {
        self.rule.next_state(self.board.generation(), |step| {
            self.state_seen_at(cell + step)
        })
    }

    /// The cells that count for `cell`, whatever their state.
    pub fn of(&self, cell: Point) -> Vec<Point> {
        let steps = self.rule.neighbours().into_iter();
        steps
            .filter_map(|step| self.board.space().seen_at(cell + step))
            .collect()
    }

    fn state_seen_at(&self, cell: Point) -> u8 {
        match self.near.at(cell) {
            0 => match self.board.space().seen_at(cell) {
                Some(seen) if seen != cell => self.board.state(seen),
                _ => 0,
            },
            state => state,
        }
    }
}
