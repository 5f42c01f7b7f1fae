//! Where the pointer is, and what it is doing.

use crate::model::Point;
use crate::render::Pixel;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Pointer {
    #[default]
    Away,
    At(Pixel),
    /// The keyboard's cursor is on this cell, and acts as the pointer.
    Cursor(Point),
}

/// What the pointer does until it is released.
#[derive(Clone, Copy, Debug)]
pub(super) enum Drag {
    Stroke {
        state: u8,
        last: Point,
        changed: u128,
    },
    Marquee {
        from: Point,
    },
    Move {
        grip: Point,
    },
    Pan,
}
