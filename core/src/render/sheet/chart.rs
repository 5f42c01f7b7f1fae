//! The population over time, as a chart with axes.

use super::{PAGE, Part, Sheet};
use crate::model::{excerpt, grouped};
use crate::render::Colour;
use crate::render::stencil::{unprintable, width_of};

const HEIGHT: f32 = 145.0;
const LETTERS: f32 = 5.0;

/// Up to about `count` round numbers in `first..=last`, in steps of 1, 2 or 5 times a power of ten.
pub fn round_numbers(first: u128, last: u128, count: u128) -> impl Iterator<Item = u128> {
    let least = (last - first).div_ceil(count).max(1);
    let steps = [1, 2, 5, 10].map(|digit| digit * 10_u128.pow(least.ilog10()));
    let step = steps
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(least);
    (first.div_ceil(step)..=last / step).map(move |index| index * step)
}

pub fn axis_label(number: u128) -> String {
    if number < 10_000_000 {
        grouped(number)
    } else {
        format!("{number:e}")
    }
}

/// A chart of generations with their populations. Each of `stretches` is one line, and what lies between
/// them is not known. The pattern's `name` is printed if the font has its letters.
pub fn population_chart(name: Option<&str>, stretches: &[Vec<(u64, u128)>]) -> Sheet {
    let samples = || stretches.iter().flatten();
    let first = samples().next().map_or(0, |sample| sample.0);
    let last = samples().last().map_or(0, |sample| sample.0).max(first + 1);
    let peak = samples().map(|sample| sample.1).fold(1, u128::max);
    let [left, top, right, bottom] = [26.0, 16.0, PAGE[0] - 14.0, HEIGHT - 20.0];
    let x_of = |generation: u64| {
        left + (right - left) * ((generation - first) as f64 / (last - first) as f64) as f32
    };
    let y_of =
        |population: u128| bottom - (bottom - top) * (population as f64 / peak as f64) as f32;
    let title = "Population (live cells)";
    let mut parts = vec![
        Part::Text(
            title.to_owned(),
            [6.0 + width_of(title, LETTERS) / 2.0, 7.0],
            LETTERS,
        ),
        Part::Text(
            "Generation".to_owned(),
            [(left + right) / 2.0, bottom + 14.0],
            LETTERS,
        ),
    ];
    if let Some(name) = name.map(excerpt).filter(|name| unprintable(name).is_none()) {
        let middle = [right - width_of(&name, LETTERS) / 2.0, 7.0];
        parts.push(Part::Text(name, middle, LETTERS));
    }
    for population in round_numbers(0, peak, 8) {
        let (label, y) = (axis_label(population), y_of(population));
        let middle = [left - 2.5 - width_of(&label, LETTERS) / 2.0, y];
        parts.push(Part::Line(
            vec![[left, y], [right, y]],
            0.15,
            Colour::hex(0xc0c0c0),
        ));
        parts.push(Part::Text(label, middle, LETTERS));
    }
    for generation in round_numbers(first.into(), last.into(), 8) {
        let x = x_of(generation as u64);
        parts.push(Part::Line(
            vec![[x, bottom], [x, bottom + 1.5]],
            0.3,
            Colour::BLACK,
        ));
        parts.push(Part::Text(
            axis_label(generation),
            [x, bottom + 5.5],
            LETTERS,
        ));
    }
    parts.push(Part::Line(
        vec![[left, top], [left, bottom], [right, bottom]],
        0.3,
        Colour::BLACK,
    ));
    for stretch in stretches {
        let mut line = Vec::from_iter(
            stretch
                .iter()
                .map(|&(generation, population)| [x_of(generation), y_of(population)]),
        );
        // A single sample becomes a dot.
        if let [[x, y]] = line[..] {
            line.push([x + 0.3, y]);
        }
        parts.push(Part::Line(line, 0.45, Colour::BLACK));
    }
    Sheet {
        size: [PAGE[0], HEIGHT],
        parts,
    }
}
