//! Shows the cells' colours on a strip of LEDs.

mod link;
mod map;
mod stream;
mod wiring;

pub(crate) use self::link::LedAddress;
use self::stream::LedStream;
use self::wiring::LedLayout;
pub(crate) use self::wiring::{Wiring, WiringError};
use super::events::EventSender;
use crate::game::Game;
use crate::model::Shape;

/// A screen's light follows this power of a colour value, whereas an LED's is linear.
const GAMMA: f32 = 2.2;

pub(crate) struct LedSetup {
    pub address: LedAddress,
    pub wiring: Wiring,
    /// The share of full power that no LED exceeds.
    pub brightness: f32,
    pub baud: u32,
}

pub(super) struct Leds {
    wiring: Wiring,
    layout: LedLayout,
    /// The board shape that `layout` is for; `None` before the first layout.
    laid_out_for: Option<Option<Shape>>,
    /// The LED level for each screen value, after gamma and brightness.
    levels: [u8; 256],
    stream: LedStream,
    events: EventSender,
}

impl Leds {
    pub(super) fn start(setup: LedSetup, events: EventSender) -> Self {
        let level = |value: usize| (value as f32 / 255.0).powf(GAMMA) * setup.brightness * 255.0;
        Self {
            levels: std::array::from_fn(|value| level(value) as u8),
            wiring: setup.wiring,
            layout: LedLayout::default(),
            laid_out_for: None,
            stream: LedStream::start(setup.address, setup.baud, events.clone()),
            events,
        }
    }

    pub(super) fn follow(&mut self, game: &Game) {
        let shape = game.board().shape();
        if self.laid_out_for != Some(shape) {
            self.lay_out(shape);
        }
        let mut frame = vec![[0; 3]; self.layout.leds];
        if let Some(shape) = shape
            && !self.layout.cells.is_empty()
        {
            let lights = game.lights(shape.bounds());
            for &(cell, led) in &self.layout.cells {
                let colour = lights.colour(lights.tint(cell));
                frame[led] = colour.0.map(|value| self.levels[usize::from(value)]);
            }
        }
        self.stream.show(frame.into_flattened());
    }

    fn lay_out(&mut self, shape: Option<Shape>) {
        self.laid_out_for = Some(shape);
        match self.wiring.lay_out(shape) {
            Ok(layout) => self.layout = layout,
            Err(cause) => {
                self.events.complain(format!("The LEDs are off: {cause}"));
                self.layout.cells.clear();
            }
        }
    }
}
