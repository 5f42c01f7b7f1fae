//! Everything that can be asked of a game.

use std::time::Duration;

use super::{Notice, Setting, Speed};
use crate::model::{Lattice, Shape};
use crate::view::{Pixel, Viewport};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Reset,
    Randomize,
    Resize(Shape),
    SetGrid(Lattice),

    StartStop,
    Step,
    SkipToEnd,
    SkipFinale,
    /// Calls off whatever is under way.
    Cancel,
    SetSpeed(Speed),

    Set(Setting),
    SetDark(bool),
    SetViewport(Viewport),
    SetMusicLength(Duration),
    Press(Pixel),
    /// Shows the outcome of something that happened outside the game, such as saving a file.
    Announce(Notice),
}
