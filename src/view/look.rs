//! The colours of the board.

use super::Colour;

/// How the user wants the board to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub dark: bool,
    /// Picks the colour of live cells; every game after a finale has the next.
    pub hue: usize,
}

impl Default for Look {
    fn default() -> Self {
        Self { dark: true, hue: 0 }
    }
}

/// What the passing of time does to the colours. Saved pictures have none of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mood {
    /// How far births and deaths have faded, from 0 to 1.
    pub fade: f32,
    /// How white the live cells have turned.
    pub whiteness: f32,
    /// How far a light board has darkened, so that white cells show.
    pub dusk: f32,
}

impl Mood {
    pub(crate) const CALM: Self = Self { fade: 1.0, whiteness: 0.0, dusk: 0.0 };
    /// The point of a fade at which births are greenest and deaths reddest.
    pub(crate) const FADE_PEAK: f32 = 0.4;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inks {
    /// Around the board.
    pub backdrop: Colour,
    pub grid: Colour,
    pub dead: Colour,
    pub live: Colour,
    pub born: Colour,
    pub dying: Colour,
}

/// Live colours for a dark and a light board, none close to the green of birth or red of death.
const HUES: [[u32; 2]; 6] = [
    [0xffc857, 0x23408e],
    [0x5ab8ff, 0xb36b00],
    [0xf48fd4, 0x6b3fb5],
    [0x4fe0e6, 0x0b7285],
    [0xa78bfa, 0xa3327f],
    [0xffa15c, 0x1b6fd1],
];

impl Look {
    fn plain_inks(self) -> Inks {
        let codes = match self.dark {
            true => [0x0e1116, 0x252c38, 0x1a202a, 0x3ddc84, 0xf0483e],
            false => [0xe4e7ec, 0xe9ecf1, 0xffffff, 0x1faa59, 0xe0392f],
        };
        let [backdrop, grid, dead, born, dying] = codes.map(Colour::hex);
        let live = Colour::hex(HUES[self.hue % HUES.len()][usize::from(!self.dark)]);
        Inks { backdrop, grid, dead, live, born, dying }
    }

    pub(crate) fn inks(self, mood: Mood) -> Inks {
        let (day, night) = (self.plain_inks(), Self { dark: true, ..self }.plain_inks());
        let at_dusk = |ink: fn(&Inks) -> Colour| ink(&day).mix(ink(&night), mood.dusk);
        let inks = Inks {
            backdrop: at_dusk(|inks| inks.backdrop),
            grid: at_dusk(|inks| inks.grid),
            dead: at_dusk(|inks| inks.dead),
            live: at_dusk(|inks| inks.live),
            ..day
        };
        inks.in_mood(mood)
    }

    /// For LEDs, where a dead cell gives no light at all.
    pub(crate) fn lamp_inks(self, mood: Mood) -> Inks {
        Inks { backdrop: Colour::BLACK, dead: Colour::BLACK, ..Self { dark: true, ..self }.plain_inks() }.in_mood(mood)
    }
}

impl Inks {
    fn in_mood(self, mood: Mood) -> Self {
        let [live, green, red] = [self.live, self.born, self.dying].map(|ink| ink.mix(Colour::WHITE, mood.whiteness));
        let eased = |share: f32| share * share * (3.0 - 2.0 * share);
        let fade = |from: Colour, through: Colour, to: Colour| match mood.fade - Mood::FADE_PEAK {
            ..0.0 => from.mix(through, eased(mood.fade / Mood::FADE_PEAK)),
            past => through.mix(to, eased(past / (1.0 - Mood::FADE_PEAK))),
        };
        // A white cell has no red to pass through, and must not linger at full brightness instead.
        let red = red.mix(self.dead, mood.whiteness / 2.0);
        Self { live, born: fade(self.dead, green, live), dying: fade(live, red, self.dead), ..self }
    }
}
