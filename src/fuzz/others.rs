//! The readers of rules, findings, LED maps, the store and links.

use std::fs;
use std::io::Read;
use std::time::Duration;

use flate2::read::GzDecoder;

use super::patterns::{gzipped, is_usable};
use super::{TINY_SCREEN, files, fuzz, texts};
use crate::analysis::{Findings, Search, Symmetry};
use crate::controller::Tabs;
use crate::devices::{BrokerAddress, Layout, LedAddress, Night, Wiring};
use crate::files::{Store, is_link, read_link};
use crate::formats::read_pattern;
use crate::game::PlayCommand;
use crate::model::{Pattern, Rule, RuleChoice, Shape, Unwatched};

#[test]
fn rules() {
    fuzz(
        &texts(&[
            "B3/S23:T10+1,8",
            "23/36",
            "B2-a3ik/S12:K8*+1,6",
            "b02s34h:S9",
            "Day & Night:C5,5",
            "B2/S345/C4:T0,9",
            "g5b2os2m34h",
            "B36/S23History:P7,0",
            "MAPAAD//w/12",
            "W30",
            "R2,C3,M1,S3..8,B4..5,NC:T9",
            "R1,C2,S0,2-4,B3,NW191202191",
            "2,3,4,3,9",
        ]),
        |bytes| {
            let Ok(rule) = String::from_utf8_lossy(bytes).parse::<RuleChoice>() else {
                return false;
            };
            assert_eq!(rule.to_string().parse(), Ok(rule));
            is_usable(&Pattern {
                rule: rule.rule,
                space: rule.space.unwrap_or_default(),
                ..Pattern::default()
            })
        },
    );
}

#[test]
fn results_of_searches() {
    let [own, other] = [1, 2].map(|seed| {
        let mut search = Search::new(Rule::LIFE, Symmetry::C1, seed, Some(1)).unwrap();
        search.run_batch(1, &Unwatched).unwrap();
        search.findings()
    });
    fuzz(&[serde_json::to_vec(&other).unwrap()], |bytes| {
        serde_json::from_slice::<Findings>(bytes).is_ok_and(|read| own.clone().merge(read).is_ok())
    });
}

#[test]
fn led_maps() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fuzz(
        &files(&["docs/hexagon-113.map", "tests/cases/wild/led-wled.json"]),
        |bytes| {
            fs::write(&file, bytes).unwrap();
            let shapes = [Some(Shape::HEX_61), Shape::rectangle(2, 3).ok()];
            Wiring::named(file.path()).is_ok_and(|(wiring, _)| {
                shapes.into_iter().any(|shape| wiring.places(shape).is_ok())
            })
        },
    );
}

/// Whether a store of these two files resumes without a warning. It must also run and be drawn.
fn resumes(settings: &[u8], board: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.json"), settings).unwrap();
    fs::write(folder.path().join("last.board"), board).unwrap();
    let mut store = Store::in_folder(Some(folder.path().to_owned()));
    if let Some(mut tabs) = Tabs::resume(&mut store, 0) {
        let game = tabs.game_mut();
        game.follow_settings(&store.settings());
        game.set_screen(TINY_SCREEN);
        game.apply(PlayCommand::StartStop.into());
        game.tick(Duration::from_secs(1), &|| true);
        game.scene().0.paint(&mut [[0; 4]; 81]);
    }
    store.take_warnings().is_empty()
}

#[test]
fn autosaves() {
    let stored = files(&[
        "tests/stored/version-1/settings.json",
        "tests/stored/version-1/hexagon.board",
    ]);
    let [settings, board] = &stored[..] else {
        unreachable!()
    };
    fuzz(&stored[..1], |bytes| resumes(bytes, board));
    fuzz(&stored[1..], |bytes| resumes(settings, bytes));

    let (heading, packed) =
        board.split_at(1 + board.iter().position(|&byte| byte == b'\n').unwrap());
    let mut pattern = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut pattern).unwrap();
    fuzz(&[pattern], |bytes| {
        resumes(settings, &[heading, &gzipped(bytes)].concat())
    });
}

#[test]
fn lists_of_tabs() {
    let boards = files(&[
        "tests/stored/version-2/eater.board",
        "tests/stored/version-2/marked-gun.board",
    ]);
    fuzz(&files(&["tests/stored/version-2/two.tabs"]), |bytes| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("eater.board"), &boards[0]).unwrap();
        fs::write(folder.path().join("marked-gun.board"), &boards[1]).unwrap();
        fs::write(folder.path().join("two.tabs"), bytes).unwrap();
        let mut store = Store::in_folder(Some(folder.path().to_owned()));
        store.resume(0).len() == 2
    });
}

#[test]
fn links() {
    let mut samples = files(&["tests/stored/version-3/link.txt"]);
    samples.extend(texts(&[
        "https://example.org/#pattern=x%3D3%2Cy%3D1%0A3o!&step=30&play",
    ]));
    fuzz(&samples, |bytes| {
        let link = String::from_utf8_lossy(bytes);
        is_link(&link)
            && read_link(&link).is_ok_and(|(text, _)| read_pattern(text.as_bytes()).is_ok())
    });
}

#[test]
fn the_values_of_a_lamps_flags() {
    let samples = [
        "wled://[::1]:80/",
        "ddp://lamp.local",
        "adalight:COM3",
        "mqtt://home@broker:1883",
        "22:00-7:30",
        "spiral,flipped,turned",
    ];
    fuzz(&texts(&samples), |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let strip = Layout::named(&text).map(|layout| layout.strip(Shape::HEX_61));
        strip.is_some()
            | text.parse::<LedAddress>().is_ok()
            | text.parse::<BrokerAddress>().is_ok()
            | text.parse::<Night>().is_ok()
    });
}
