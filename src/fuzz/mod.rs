//! Every reader is fed mutations of good samples, and must answer each without a panic or a hang.
//! `GAMEOLIFE_FUZZ_SECONDS=600 cargo test --lib fuzz` keeps each going for ten minutes.

mod others;
mod patterns;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::game::Screen;
use crate::render::Viewport;

/// A screen of 81 pixels, on which a fuzzed game is quick to paint.
pub(crate) const TINY_SCREEN: Screen = Screen {
    viewport: Viewport {
        width: 9,
        height: 9,
    },
    is_dark: true,
    is_ambient: false,
    pixels_per_point: 1.0,
};

const PIECES: [&str; 26] = [
    "",
    "\n",
    "\r",
    "0",
    "1",
    "9",
    "64",
    "65537",
    "1152921504606846975",
    "99999999999999999999",
    "-",
    "\u{e9}",
    "$",
    "!",
    "#",
    " ",
    ":",
    ",",
    "=",
    "/",
    "*",
    "+",
    "#r ",
    "H",
    "\"",
    "1e308",
];

/// `read` says whether it accepted the bytes. Some mutations must pass and some fail, or the test
/// would not be reaching the reader. One that changes nothing does not count.
pub(crate) fn fuzz(samples: &[Vec<u8>], mut read: impl FnMut(&[u8]) -> bool) {
    let seconds =
        std::env::var("GAMEOLIFE_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seconds);
    let started = Instant::now();
    let mut tried = 0;
    let mut accepted = 0;
    assert!(samples.iter().all(|sample| read(sample)));
    while tried < 3000 || started.elapsed() < Duration::from_secs(seconds) {
        let mut bytes = samples.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..4) {
            let other = samples.choose(&mut random).unwrap();
            let from = random.random_range(0..other.len());
            let piece = match random.random_range(0..8) {
                0 => vec![random.random()],
                1 => other[from..other.len().min(from + random.random_range(0..40))].to_vec(),
                _ => PIECES.choose(&mut random).unwrap().as_bytes().to_vec(),
            };
            let at = random.random_range(0..=bytes.len());
            let length = if random.random_ratio(1, 20) {
                usize::MAX / 2
            } else {
                random.random_range(0..3)
            };
            bytes.splice(at..bytes.len().min(at + length), piece);
        }
        if samples.contains(&bytes) {
            continue;
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes)));
        accepted +=
            u64::from(outcome.unwrap_or_else(|_| panic!("on \"{}\"", bytes.escape_ascii())));
        tried += 1;
    }
    println!(
        "{}: {tried} inputs, {accepted} accepted",
        std::thread::current().name().unwrap_or_default()
    );
    assert!(0 < accepted && accepted < tried);
}

fn files(names: &[&str]) -> Vec<Vec<u8>> {
    names
        .iter()
        .map(|name| fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap())
        .collect()
}

pub(crate) fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}
