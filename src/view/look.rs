//! The colours of the board.

use super::Colour;

/// How the user wants the board to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub dark: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { dark: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inks {
    /// Around the board.
    pub backdrop: Colour,
    pub grid: Colour,
    pub dead: Colour,
    pub live: Colour,
}

impl Look {
    pub(crate) fn inks(self) -> Inks {
        let codes =
            if self.dark { [0x0e1116, 0x242b36, 0x191e27, 0xffc857] } else { [0xe4e7ec, 0xe9ecf1, 0xffffff, 0x23408e] };
        let [backdrop, grid, dead, live] = codes.map(Colour::hex);
        Inks { backdrop, grid, dead, live }
    }
}
