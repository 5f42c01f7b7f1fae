//! The pointer, and the keyboard's cursor that stands in for it.

use super::Game;
use crate::model::{Cells, Point, Rect, counted, grouped};
use crate::render::Pixel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Draw,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pointer {
    Away,
    At(Pixel),
    Cursor(Point),
}

/// What the pointer does until it is released.
#[derive(Clone, Copy, Debug)]
pub(super) enum Drag {
    Stroke {
        alive: bool,
        last: Point,
        changed: u64,
    },
    Marquee {
        from: Point,
    },
    Move {
        grip: Point,
    },
    Pan,
}

impl Game {
    pub(super) fn pointed_cell(&self) -> Option<Point> {
        match self.pointer {
            Pointer::Away => None,
            Pointer::At(pixel) => Some(self.camera.cell_at(pixel)),
            Pointer::Cursor(cell) => Some(cell),
        }
    }

    /// Generations wait while cells are in the user's hand, or a line would never be whole.
    pub(super) fn is_held(&self) -> bool {
        matches!(self.drag, Some(Drag::Stroke { .. } | Drag::Move { .. }))
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        (self.tool, self.drag) = (tool, None);
        self.say(match tool {
            Tool::Draw => "Click or drag to draw; start on a live cell to erase",
            Tool::Select => "Drag to select; drag the selection to move it",
            Tool::Pan => "Drag to move the view",
        });
    }

    pub(super) fn grab(&mut self, pixel: Pixel) {
        self.release();
        (self.pointer, self.drag) = (Pointer::At(pixel), Some(Drag::Pan));
    }

    pub(super) fn press(&mut self, pointer: Pointer) {
        self.pointer = pointer;
        let Some(cell) = self.pointed_cell() else {
            return;
        };
        let in_selection = self
            .selection
            .as_ref()
            .is_some_and(|selection| selection.area.contains(cell));
        self.settle_job();
        self.history.close();
        self.drag = Some(match self.tool {
            _ if self.floating.is_some() => return self.place_floating(),
            Tool::Pan => Drag::Pan,
            Tool::Draw => Drag::Stroke {
                alive: !self.board.is_alive(cell),
                last: cell,
                changed: 0,
            },
            Tool::Select if in_selection => Drag::Move { grip: cell },
            Tool::Select => {
                self.selection = None;
                Drag::Marquee { from: cell }
            }
        });
        self.point(pointer);
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        let before = std::mem::replace(&mut self.pointer, pointer);
        let (Some(drag), Some(cell)) = (self.drag, self.pointed_cell()) else {
            return;
        };
        match drag {
            Drag::Stroke {
                alive,
                last,
                changed,
            } => {
                let changed = changed + self.draw_line(last, cell, alive);
                self.drag = Some(Drag::Stroke {
                    alive,
                    last: cell,
                    changed,
                });
                if changed > 0 {
                    self.say(format!(
                        "{} {}",
                        if alive { "Drew" } else { "Erased" },
                        counted(changed, "cell")
                    ));
                }
            }
            // A click that stays on its cell only clears the selection.
            Drag::Marquee { from } if cell != from || self.selection.is_some() => {
                self.select(Some(Rect::between(from, cell)));
                if let Some(area) = self.selection.as_ref().map(|selection| selection.area) {
                    self.say(format!(
                        "Selected {} x {}",
                        grouped(area.width()),
                        grouped(area.height())
                    ));
                }
            }
            Drag::Move { grip } if cell != grip && self.move_selection(cell - grip) => {
                self.drag = Some(Drag::Move { grip: cell })
            }
            Drag::Pan => {
                if let (Pointer::At(from), Pointer::At(to)) = (before, pointer) {
                    self.pan(to.x - from.x, to.y - from.y);
                }
            }
            Drag::Marquee { .. } | Drag::Move { .. } => {}
        }
    }

    pub(super) fn release(&mut self) {
        if self.is_held() {
            self.history.close();
        }
        self.drag = None;
    }

    /// Returns how many cells changed.
    fn draw_line(&mut self, from: Point, to: Point, alive: bool) -> u64 {
        // On the plane a pixel may be a billion cells, and a line far too many.
        const LONGEST_LINE: i64 = 1 << 17;
        let span = Rect::between(from, to);
        if span.width().max(span.height()) > LONGEST_LINE
            || !self.is_bounded() && self.camera.level() > 4
        {
            self.say("Zoom in to draw");
            return 0;
        }
        let line = self.board.lattice().line(from, to);
        let cells: Cells = line
            .filter(|&cell| self.board.contains(cell) && self.board.is_alive(cell) != alive)
            .collect();
        if cells.population() > 0 {
            let mut board = self.board.clone();
            if alive {
                board.add(&cells)
            } else {
                cells.points().for_each(|cell| board.set(cell, false))
            }
            self.edit("Drawing", board);
        }
        cells.population() as u64
    }

    fn cursor(&self) -> Point {
        let cell = self
            .pointed_cell()
            .unwrap_or_else(|| self.camera.cell_at(self.camera.middle()));
        self.board.bounds().nearest(cell)
    }

    pub(super) fn move_cursor(&mut self, by: Point) {
        let cell = self.board.bounds().nearest(self.cursor() + by);
        self.point(Pointer::Cursor(cell));
        self.bring_into_view(Rect::at(cell, 1, 1), 0.05);
    }

    /// A click by keyboard. A selection takes two: one at each corner.
    pub(super) fn click_at_cursor(&mut self) {
        if self.drag.is_none() {
            self.press(Pointer::Cursor(self.cursor()));
            if matches!(self.drag, Some(Drag::Marquee { .. })) {
                return self.say("Move the cursor to the opposite corner, and press C again");
            }
        }
        self.release();
    }
}
