//! Rules that need not be symmetric: `MAP` and a bit for each case, or one of Wolfram's numbers.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::error::SpellingFault;
use super::nearby::{NearbyRule, Neighbourhood};
use super::nearby_notation::ageing;
use super::states::States;

const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    NO_PAD
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
const LENGTHS: [(usize, Neighbourhood); 3] = [
    (86, Neighbourhood::Moore),
    (22, Neighbourhood::Hex),
    (6, Neighbourhood::VonNeumann),
];

/// The place of a case among the bits. Golly orders hexagons in one way for Generations, and in
/// another for two states.
fn place_of(neighbourhood: Neighbourhood, is_ageing: bool, alive: bool, around: u8) -> usize {
    const CENTRE: u8 = 8;
    let order: &[u8] = match neighbourhood {
        Neighbourhood::Moore => &[0, 1, 2, 3, CENTRE, 4, 5, 6, 7],
        Neighbourhood::VonNeumann => &[1, 3, CENTRE, 4, 6],
        Neighbourhood::Hex if is_ageing => &[0, 1, 3, CENTRE, 4, 6, 7],
        Neighbourhood::Hex => &[6, 7, 3, CENTRE, 4, 0, 1],
    };
    let cells = usize::from(alive) << CENTRE | usize::from(around);
    order
        .iter()
        .fold(0, |place, bit| place << 1 | cells >> bit & 1)
}

/// Reads what follows `MAP`.
pub(super) fn read(text: &str) -> Result<(NearbyRule, States), SpellingFault> {
    // The bits may hold a slash themselves, so only their length tells where they end.
    let parts = LENGTHS.into_iter().find_map(|(length, neighbourhood)| {
        let (bits, rest) = text.split_at_checked(length)?;
        let state_count = match rest.strip_prefix("==").unwrap_or(rest) {
            "" => None,
            rest => Some(rest.strip_prefix('/').filter(|count| count.len() <= 3)?),
        };
        Some((BASE_64.decode(bits).ok()?, neighbourhood, state_count))
    });
    let (bytes, neighbourhood, state_count) = parts.ok_or(SpellingFault::Map)?;
    let nearby = NearbyRule::new(neighbourhood, |alive, around| {
        let place = place_of(neighbourhood, state_count.is_some(), alive, around);
        bytes[place / 8] << (place % 8) >= 0x80
    });
    Ok((nearby, ageing(nearby, state_count)?))
}

/// Reads the digits that follow `W`.
pub(super) fn read_wolfram(digits: &str) -> Result<NearbyRule, SpellingFault> {
    let number = digits.parse().ok().filter(|number| number % 2 == 0);
    number.map(wolfram).ok_or(SpellingFault::Wolfram)
}

/// The rule for Wolfram's `number`: live cells stay, and the three cells above decide a birth.
fn wolfram(number: u8) -> NearbyRule {
    NearbyRule::new(Neighbourhood::Moore, |alive, around| {
        alive || number >> (around.reverse_bits() >> 5) & 1 == 1
    })
}

impl NearbyRule {
    pub fn wolfram_number(self) -> Option<u8> {
        let is_born = |case: u8| u8::from(self.lives(false, case.reverse_bits() >> 5));
        let number: u8 = (0..8).map(|case| is_born(case) << case).sum();
        (number.is_multiple_of(2) && self == wolfram(number)).then_some(number)
    }
}

pub(super) fn spelt(nearby: NearbyRule, states: States) -> String {
    let is_ageing = matches!(states, States::Ageing { .. });
    // Golly reads a Wolfram number only when no suffix follows it.
    if let Some(number) = nearby.wolfram_number().filter(|_| states == States::Two) {
        return format!("W{number}");
    }
    let neighbourhood = nearby.neighbourhood();
    let mut bytes = vec![0; (2 << neighbourhood.size()) / 8];
    for alive in [false, true] {
        for around in (0..=u8::MAX).filter(|&around| nearby.lives(alive, around)) {
            let place = place_of(neighbourhood, is_ageing, alive, around);
            bytes[place / 8] |= 0x80 >> (place % 8);
        }
    }
    let bits = BASE_64.encode(bytes);
    if is_ageing {
        format!("MAP{bits}/{}", states.count())
    } else {
        format!("MAP{bits}")
    }
}
