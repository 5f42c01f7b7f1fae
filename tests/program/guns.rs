//! What Identify says of a gun is held to the cells and to the growth of a plain run.

use std::collections::BTreeSet;

use gameolife::{Point, read_pattern};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{gameolife, run_on, seeded};

const GUN: &str = include_str!("../../core/assets/patterns/gosper-glider-gun.rle");

/// Checks `report` against runs of `text`, long after its start. Returns whether it names a gun.
#[track_caller]
fn assert_is_true_of(text: &str, report: &Value) -> bool {
    let Some(period) = report["grows"]["period"].as_u64() else {
        return false;
    };
    assert_eq!(report["grows"]["as"], "gun");
    let at = |generations: u64| run_on(&format!("- -n {generations} -o -"), text).pattern();
    let near_the_guns = |generations| {
        let pattern = at(generations);
        let cells = pattern.live_cells().map(|cell| (cell.x, cell.y));
        BTreeSet::from_iter(cells.filter(|(x, y)| x.abs().max(y.abs()) < 400))
    };
    let start = 60_000;
    let first = near_the_guns(start);
    assert!(first == near_the_guns(start + period), "{text}");
    for factor in [2, 3, 5, 7]
        .into_iter()
        .filter(|factor| period % factor == 0)
    {
        assert!(first != near_the_guns(start + period / factor), "{text}");
    }
    let mut cells = 0;
    for object in report["emits"].as_array().unwrap() {
        assert_eq!(object["name"], "Glider", "{text}");
        cells += 5 * object["count"].as_u64().unwrap();
    }
    // Twelve periods bring any debris and any gliders back to their phase.
    let growth = at(start + 12 * period).population() - at(start).population();
    assert_eq!(growth, u128::from(12 * cells), "{text}");
    true
}

#[test]
fn pairs_that_were_once_misjudged() {
    for (text, period, gliders) in [
        (include_str!("../cases/faults/twoguns-p300.rle"), 300, 3),
        (include_str!("../cases/faults/twoguns-6_0_1.rle"), 60, 1),
        (include_str!("../cases/faults/twoguns-12_0_0.rle"), 300, 3),
    ] {
        let report = gameolife("identify - --json", text).json();
        let facts = json!([report["grows"]["period"], report["emits"][0]["count"]]);
        assert_eq!(facts, json!([period, gliders]));
        assert!(assert_is_true_of(text, &report));
        let census = gameolife("census -", text).success();
        assert!(
            census.contains(&format!("gun of period {period},")),
            "{census}"
        );
    }
}

/// Two guns whose streams cross. The second is mirrored, and `delay` generations on.
fn pair(delay: u64, offset: Point) -> String {
    let first = read_pattern(GUN.as_bytes()).unwrap().pattern;
    let second = run_on(&format!("- -n {delay} -o -"), GUN).pattern();
    let mirrored = second
        .live_cells()
        .map(|cell| Point::new(-cell.x, cell.y) + offset);
    let lines = first
        .live_cells()
        .chain(mirrored)
        .map(|cell| format!("{} {}\n", cell.x, cell.y));
    format!("#Life 1.06\n{}", String::from_iter(lines))
}

#[test]
fn whatever_is_said_of_two_crossing_guns_is_true() {
    let guns = std::cell::Cell::new(0);
    proptest!(seeded(30), |(delay in 0..30_u64, x in 76..90_i64, y in -3..4_i64)| {
        let text = pair(delay, Point::new(x, y));
        let report = gameolife("identify - --json", &text).json();
        guns.update(|count| count + u32::from(assert_is_true_of(&text, &report)));
    });
    assert!(guns.get() >= 5, "only {} were named", guns.get());
}

#[test]
fn a_gun_whose_stream_will_hit_something_far_away_is_not_named() {
    let gun = read_pattern(GUN.as_bytes()).unwrap().pattern;
    let glider = run_on("- -n 120 -o -", GUN)
        .pattern()
        .live_cells()
        .last()
        .unwrap();
    let with_block = |corner: Point| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| corner + Point::new(x, y));
        let lines = gun
            .live_cells()
            .chain(block)
            .map(|cell| format!("{} {}\n", cell.x, cell.y));
        let text = format!("#Life 1.06\n{}", String::from_iter(lines));
        gameolife("identify - --json", text).json()["grows"].clone()
    };
    let far = 1_000_000;
    assert_eq!(with_block(glider + Point::new(far, far)), json!(null));
    assert_eq!(with_block(glider + Point::new(far, -far))["period"], 30);
}
