//! The colours of the board.

use std::time::Duration;

use super::glow::{Glow, UNLIT};
use super::{Colour, Inks, Palette};

/// Nobody sees pictures that come faster than this.
pub(crate) const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// How the user wants the board to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub dark: bool,
    pub palette: Palette,
    pub grid: bool,
    /// Like a lamp, on black whatever `dark` says.
    pub glow: bool,
    /// Picks the colour of live cells; every game after a finale has the next.
    pub hue: usize,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            dark: true,
            palette: Palette::default(),
            grid: true,
            glow: false,
            hue: 0,
        }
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
    pub(crate) const CALM: Self = Self {
        fade: 1.0,
        whiteness: 0.0,
        dusk: 0.0,
    };
    /// The point of a fade at which births are greenest and deaths reddest.
    const FADE_PEAK: f32 = 0.4;

    pub(crate) fn at_fade_peak(self) -> Self {
        Self {
            fade: Self::FADE_PEAK,
            ..self
        }
    }
}

impl Look {
    fn plain_inks(self) -> Inks {
        let inks = self.palette.inks(self.dark, self.hue);
        Inks {
            grid: inks.grid.filter(|_| self.grid),
            ..inks
        }
    }

    fn glowing_inks(self, mood: Mood) -> Inks {
        let night = Self { dark: true, ..self }.plain_inks();
        let glow = Glow::new(night.live, mood.fade, mood.whiteness);
        Inks {
            backdrop: Colour::BLACK,
            grid: night.grid.and(Some(Colour::BLACK)),
            dead: glow.colour(UNLIT),
            live: glow.colour(1.0),
            glow: Some(glow),
            fade: mood.fade,
            whiteness: mood.whiteness,
            ..night
        }
    }

    /// For the Why view, whose marks need flat cells.
    pub(crate) fn flat(self) -> Self {
        Self {
            dark: self.dark || self.glow,
            glow: false,
            ..self
        }
    }

    pub(crate) fn inks(self, mood: Mood) -> Inks {
        if self.glow {
            return self.glowing_inks(mood);
        }
        let day = self.plain_inks();
        let night = Self { dark: true, ..self }.plain_inks();
        let at_dusk = |ink: fn(&Inks) -> Colour| ink(&day).mix(ink(&night), mood.dusk);
        let inks = Inks {
            backdrop: at_dusk(|inks| inks.backdrop),
            grid: day
                .grid
                .zip(night.grid)
                .map(|(day, night)| day.mix(night, mood.dusk)),
            dead: at_dusk(|inks| inks.dead),
            live: at_dusk(|inks| inks.live),
            ..day
        };
        inks.in_mood(mood)
    }

    /// For LEDs, where a dead cell gives no light at all.
    pub(crate) fn lamp_inks(self, mood: Mood) -> Inks {
        if self.glow {
            return Inks {
                dead: Colour::BLACK,
                ..self.glowing_inks(mood)
            };
        }
        Inks {
            backdrop: Colour::BLACK,
            dead: Colour::BLACK,
            ..Self { dark: true, ..self }.plain_inks()
        }
        .in_mood(mood)
    }
}

impl Inks {
    fn in_mood(self, mood: Mood) -> Self {
        let [live, young, green, red] = [self.live, self.young, self.born, self.dying]
            .map(|ink| ink.mix(Colour::WHITE, mood.whiteness));
        let eased = |share: f32| share * share * (3.0 - 2.0 * share);
        let fade = |from: Colour, through: Colour, to: Colour| match mood.fade - Mood::FADE_PEAK {
            ..0.0 => from.mix(through, eased(mood.fade / Mood::FADE_PEAK)),
            past => through.mix(to, eased(past / (1.0 - Mood::FADE_PEAK))),
        };
        // A white cell has no red to pass through, and must not linger at full brightness instead.
        let red = red.mix(self.dead, mood.whiteness / 2.0);
        Self {
            live,
            young,
            born: fade(self.dead, green, live),
            dying: fade(live, red, self.dead),
            fade: mood.fade,
            whiteness: mood.whiteness,
            ..self
        }
    }
}
