//! Everything that can be asked of a game.

use super::{Notice, Speed};
use crate::model::Shape;
use crate::view::{Look, Pixel, Viewport};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Reset,
    Randomize,
    StartStop,
    Step,
    Resize(Shape),
    SetSpeed(Speed),
    SetLook(Look),
    SetViewport(Viewport),
    Press(Pixel),
    /// Shows the outcome of something that happened outside the game, such as saving a file.
    Announce(Notice),
}
