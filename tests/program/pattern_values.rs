//! A `Pattern` as a value, held to a plain map of cells.

use std::collections::BTreeSet;

use gameolife::{Combine, Pattern, Point, Rect, Rule, Turn, Universe, Unwatched, read_pattern};
use gameolife_core::engine::reference::{Live, any_rule, soup};
use proptest::prelude::*;

use crate::support::seeded;

fn read(text: &str) -> Pattern {
    read_pattern(text.as_bytes()).unwrap().pattern
}

fn pattern_of(live: &Live, rule: Rule) -> Pattern {
    let empty = Universe::new(rule).unwrap().to_pattern();
    empty.with_states(live.clone()).unwrap()
}

fn live_of(pattern: &Pattern) -> Live {
    pattern.states().collect()
}

fn any_area() -> impl Strategy<Value = Rect> {
    (-70..30_i64, -40..20_i64, 1..90_i64, 1..40_i64)
        .prop_map(|(x, y, width, height)| Rect::at(Point::new(x, y), width, height))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn set_operations_crops_and_lookups_agree_with_a_map(rule in any_rule(), here in any_area(), there in any_area(), seed: u64) {
        let (a, b) = (soup(here.cells(), rule, seed, 0.4), soup(there.cells(), rule, !seed, 0.4));
        let (first, second) = (pattern_of(&a, rule), pattern_of(&b, rule));
        for how in [Combine::Or, Combine::And, Combine::Xor, Combine::Minus] {
            let mut expected = a.clone();
            expected.extend(b.clone());
            expected.retain(|cell, _| match (how, a.contains_key(cell), b.contains_key(cell)) {
                (Combine::Or, ..) => true,
                (Combine::And, in_a, in_b) => in_a && in_b,
                (Combine::Xor, in_a, in_b) => in_a != in_b,
                (Combine::Minus, _, in_b) => !in_b,
            });
            prop_assert_eq!(&live_of(&first.combined(&second, how, &Unwatched).unwrap()), &expected);
            let mut universe = Universe::from_pattern(&first).unwrap();
            universe.paste(&second, how, &Unwatched).unwrap();
            prop_assert_eq!(live_of(&universe.to_pattern()), expected);
        }
        let (moved, cropped) = (first.shifted(3, -5).unwrap(), first.cropped(there, &Unwatched).unwrap());
        for cell in here.grown(1).cells() {
            let state = a.get(&cell).copied().unwrap_or(0);
            prop_assert_eq!(moved.state(cell + Point::new(3, -5)), state);
            prop_assert_eq!(cropped.state(cell), if there.contains(cell) { state } else { 0 });
        }
    }

    #[test]
    fn squares_turn_about_the_origin_with_their_states(area in any_area(), seed: u64) {
        let rule = "345/2/9".parse().unwrap();
        let live = soup(area.cells(), rule, seed, 0.4);
        let pattern = pattern_of(&live, rule).cropped(area, &Unwatched).unwrap().shifted(7, 1).unwrap();
        for (turn, [a, b, c, d]) in [
            (Turn::Clockwise, [0, -1, 1, 0]),
            (Turn::Anticlockwise, [0, 1, -1, 0]),
            (Turn::FlipLeftRight, [-1, 0, 0, 1]),
            (Turn::FlipTopBottom, [1, 0, 0, -1]),
        ] {
            let turned = |(Point { x, y }, state)| (Point::new(a * x + b * y, c * x + d * y), state);
            let expected: Live = pattern.states().map(turned).collect();
            let result = pattern.turned(turn, &Unwatched).unwrap();
            prop_assert_eq!(&live_of(&result), &expected);
            prop_assert_eq!(live_of(&Universe::from_pattern(&result).unwrap().to_pattern()), expected);
        }
    }

    /// The larger soups have too many first cells to be checked one by one.
    #[test]
    fn find_gives_every_place_that_a_plain_search_does(side in prop::sample::select(&[20, 170]), margin in 0..2_i64, seed: u64) {
        let rule = "345/2/3".parse().unwrap();
        let live = soup(Rect::centred(side, side).cells(), rule, seed, 0.15);
        let wanted = soup(Rect::at(Point::new(5, -9), 2, 2).cells(), rule, !seed, 0.5);
        prop_assume!(!wanted.is_empty());
        let fits = |&shift: &Point| {
            let mut around = wanted.keys().flat_map(|&cell| Rect::at(cell, 1, 1).grown(margin).cells());
            around.all(|cell| live.get(&(cell + shift)) == wanted.get(&cell))
        };
        let expected = Vec::from_iter(Rect::centred(side, side).grown(12).cells().filter(fits));
        let found = pattern_of(&live, rule).find(&pattern_of(&wanted, rule), margin as u64, &Unwatched).unwrap();
        prop_assert_eq!(Vec::from_iter(found.live_cells()), expected);
    }

    #[test]
    fn the_objects_of_a_pattern_are_all_of_its_cells_once(generations in 0..300_u64, seed: u64) {
        let start = pattern_of(&soup(Rect::centred(16, 16).cells(), Rule::LIFE, seed, 0.4), Rule::LIFE);
        let pattern = Universe::from_pattern(&start).unwrap().later(generations).unwrap().to_pattern();
        let objects = pattern.objects(&Unwatched).unwrap();
        let mut cells = Vec::from_iter(objects.iter().flat_map(Pattern::live_cells));
        cells.sort_by_key(|cell| (cell.y, cell.x));
        prop_assert_eq!(cells, Vec::from_iter(pattern.live_cells()));
    }
}

#[test]
fn objects_are_separated_as_in_a_census() {
    // Two blocks that share neighbours, a beacon in its phase of two pieces, and an R-pentomino.
    let pattern = read("2ob2o10b2o13b2o$2ob2o10bo13b2o$18bo11bo$17b2o!");
    let objects = pattern.objects(&Unwatched).unwrap();
    assert_eq!(
        Vec::from_iter(objects.iter().map(Pattern::population)),
        [4, 4, 6, 5]
    );
}

#[test]
fn giants_are_turned_combined_compared_and_searched_without_visiting_their_cells() {
    let gun: Universe = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!".parse().unwrap();
    let giant = gun.later(30 << 40).unwrap().to_pattern();
    let turned = |pattern: &Pattern| pattern.turned(Turn::Clockwise, &Unwatched).unwrap();
    let upside_down = turned(&turned(&giant));
    assert!(turned(&turned(&upside_down)) == giant && upside_down != giant);

    let earlier = gun.later((30 << 40) - 60).unwrap().to_pattern();
    let gliders = giant.combined(&earlier, Combine::Xor, &Unwatched).unwrap();
    let gliders = gliders.objects(&Unwatched).unwrap();
    assert_eq!(
        BTreeSet::from_iter(gliders.iter().map(Pattern::population)),
        [5].into()
    );
    let places = giant.find(&gliders[0], 1, &Unwatched).unwrap();
    // Every other glider of the stream is in the same phase.
    assert!(places.population().abs_diff(1 << 39) <= 1);
}
