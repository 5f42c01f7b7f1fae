//! Every subcommand, flag and JSON key, used as a script written against a release would use it.
//!
//! This file only ever grows. If it stops passing, somebody's script has broken.

use serde_json::{Value, json};

use crate::support::{GLIDER, finish, program};

const BOARD: &[&str] = &[
    "--size tiny",
    "--size small",
    "--size medium",
    "--size LARGE",
    "--size huge",
    "--size 20x10",
    "--size hex",
    "--size hex:6",
    "--size unbounded",
    "--rule B36/S23:T60,40",
    "--random",
    "--random --seed 1",
    "--random --density 0.25",
    "--state 0x1f",
    "--memory 64",
];

const PICTURES: &[&str] = &[
    "--cell-size 3",
    "--no-grid",
    "--light",
    "--palette classic",
    "--palette Ocean",
    "--palette ink",
    "--palette colour-blind",
];

const PLAYING: &[&str] = &[
    "--speed 2.5",
    "--speed max",
    "--when-life-ends keep-going",
    "--when-life-ends pause",
    "--when-life-ends finale",
    "--finale-after 100",
    "--music song.mp3",
    "--volume 0.5",
    "--mute",
    "--leds ddp://127.0.0.1",
    "--leds ddp://127.0.0.1:4049 --led-map serpentine --brightness 0.2",
    "--leds adalight:port --led-map rows --baud 9600",
];

const RUN: &[&str] = &[
    "-",
    "-n 5",
    "--generations 5",
    "--until-loop",
    "--threads 2",
    "-o -",
    "--output a.png",
    "-o a.bmp",
    "-o a.jpg",
    "-o a.jpeg",
    "-o a.gif",
    "-o a.svg",
    "-o a.rle",
    "-o a.cells",
    "-o a.mc",
    "-o a.rle.gz",
    "--json",
];

const RECORD: &[&str] = &[
    "-o a.gif",
    "--output a.gif",
    "--frames 5",
    "--speed 12.5",
    "--pixels 300",
];

const SHELLS: &[&str] = &["bash", "elvish", "fish", "powershell", "zsh"];

/// The command, and the ways of going on from it.
const RELEASED: [(&str, &[&[&str]]); 7] = [
    (
        "",
        &[
            &["a.rle", "--ambient", "-V", "--version", "-h"],
            BOARD,
            PLAYING,
        ],
    ),
    ("run", &[&["a.rle"], RUN, BOARD, PICTURES]),
    ("watch", &[&["a.rle"], BOARD, PLAYING]),
    ("identify", &[&["a.rle", "-", "--json"], BOARD]),
    ("record", &[&["a.rle", "-"], RECORD, BOARD, PICTURES]),
    ("completions", &[SHELLS]),
    ("man-pages", &[&["folder"]]),
];

/// Arguments are read from the left, so `--help` is reached only if all before it are understood.
fn is_understood(arguments: &str) -> bool {
    let mut command = program();
    command.args(arguments.split_whitespace()).arg("--help");
    finish(&mut command, b"").status == Some(0)
}

#[test]
fn every_released_flag_is_understood() {
    assert!(!is_understood("run --no-such-flag"));
    assert!(!is_understood("run --palette no-such-palette"));
    for (command, groups) in RELEASED {
        for flags in groups.concat() {
            assert!(
                is_understood(&format!("{command} {flags}")),
                "{command} {flags}"
            );
        }
    }
}

#[test]
fn every_released_json_key_keeps_its_value() {
    let reports = [
        (
            "run - -n 4",
            json!({"generation": 4, "population": 5, "rule": "B3/S23",
                   "width": null, "height": null, "loop": null}),
        ),
        (
            "run --state 0x3 --until-loop",
            json!({"generation": 3, "population": 0, "rule": "B23/S23H", "width": 9, "height": 9,
                   "state": "0x0", "loop": {"start": 2, "period": 1}}),
        ),
        (
            "identify -",
            json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "start": 0,
                   "apgcode": "xq4_153"}),
        ),
        (
            "identify xs4_33",
            json!({"kind": "still life", "period": 1}),
        ),
        ("identify xp2_7", json!({"kind": "oscillator", "period": 2})),
        (
            "identify --state 0x1",
            json!({"kind": "dies", "period": null, "apgcode": null}),
        ),
        (
            "identify --size hex:20 --random --seed 1",
            json!({"kind": "unknown", "period": null, "start": null}),
        ),
    ];
    for (arguments, released) in reports {
        let mut command = program();
        command.args(arguments.split_whitespace()).arg("--json");
        assert_holds(&finish(&mut command, GLIDER.as_bytes()).json(), &released);
    }
}

/// A report may have gained keys since the release.
#[track_caller]
fn assert_holds(report: &Value, released: &Value) {
    let Some(keys) = released.as_object() else {
        return assert_eq!(report, released);
    };
    for (key, value) in keys {
        let own = report.get(key);
        assert_holds(own.unwrap_or_else(|| panic!("{report} lacks {key}")), value);
    }
}
