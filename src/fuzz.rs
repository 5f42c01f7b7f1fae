//! Every reader is fed mutations of good samples, and must answer each without a panic or a hang.
//! `GAMEOLIFE_FUZZ_SECONDS=600 cargo test --lib fuzz` keeps each going for ten minutes.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::analysis::{Findings, Search, Symmetry};
use crate::analysis::{Puzzle, with_puzzle_start};
use crate::controller::Tabs;
use crate::devices::Wiring;
use crate::engine::Board;
use crate::files::{Store, is_link, read_link};
use crate::formats::{Photo, read_own, read_pattern, write_compactly};
use crate::game::{PlayCommand, Screen};
use crate::model::{Pattern, Rule, RuleChoice, Shape, Unwatched};
use crate::render::Viewport;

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
fn fuzz(samples: &[Vec<u8>], mut read: impl FnMut(&[u8]) -> bool) {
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

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

/// What was read must also be safe to write out, open and run.
fn is_usable(pattern: &Pattern) -> bool {
    if pattern.cells.population() < 20_000 {
        let mut written = Vec::new();
        write_compactly(pattern, &mut written).unwrap();
        let again = read_own(&written).unwrap().pattern;
        assert!(again.cells == pattern.cells && again.rule == pattern.rule);
        if let Ok(mut board) = Board::open(pattern, pattern.space, 64, &Unwatched) {
            let _ = board.advance(2, &Unwatched);
        }
    }
    true
}

fn reads_as_pattern(bytes: &[u8]) -> bool {
    read_pattern(bytes).is_ok_and(|reading| is_usable(&reading.pattern))
}

#[test]
fn patterns() {
    let stored = [
        "tests/stored/version-1/hexagon.rle",
        "tests/stored/version-1/hexagon.cells",
    ];
    let cases = [
        "tests/cases/utf16.rle",
        "tests/cases/html.rle",
        "tests/cases/life106-coords.lif",
        "tests/cases/star-cells.cells",
    ];
    let others = [
        "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n***",
        "a [code]x=2,y=1,rule=LifeHistory:T9,9 AB$C![/code]",
        "> 2o$2o!",
        " *\n***",
        "Rule: B36/S23\n0,1,0\n0,0,1\n\nThe end.",
        "! dblife\n2h@!\n3O2.O",
        "#Life 1.06\n0 0\n1 1\nTwo cells.",
        "x = 2, y = 1, rule = LifeSuper\nMpA! Marked.",
        "#Life 1.05\n0 -1\n#P 1 1\n**",
        "[[0. 1.0e+00]\n [1. 0.]]",
        "# cells\n0,0;1,0\n1,0;1,0",
        "5, B36/S23, 1, 1, 4, bo$2bo$3o!\nA:B:B3/S23:B3/S23:4:1:1:3:3:3o!",
        "x = 1, y = 1, rule = 9:43 at Knight:T9,9\nA!",
    ];
    fuzz(
        &[files(&stored), files(&cases), texts(&others)].concat(),
        reads_as_pattern,
    );
}

#[test]
fn macrocells() {
    let others = [
        "[M2]\n#G 5\n.*$..*$***$\n4 0 1 0 1\n5 2 0 2 0\n6 0 3 3 0",
        "[M2]\n1 0 1 1 0\n2 1 0 0 1\n",
    ];
    fuzz(
        &[
            files(&[
                "tests/stored/version-1/hexagon.mc",
                "tests/cases/single-leaf.mc",
            ]),
            texts(&others),
        ]
        .concat(),
        reads_as_pattern,
    );
}

#[test]
fn many_states() {
    fuzz(
        &texts(&[
            "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 20x12\n#WRAP 1\n#D Hi\n#L 2A.aB$\n#L 3$C",
            include_str!("../tests/cases/faults/mcell-wireworld.mcl"),
            "x = 3, y = 2, rule = WireWorld:T0,9\n2CA$.B!",
            "x = 3, y = 2, rule = 2/3/256\nyOpA$.2B!",
            "x = 3, y = 2, rule = LifeHistory\nAFC$.2B!",
            "[M2]\n#R /2/4\n1 0 1 2 3\n2 1 0 0 1\n3 2 2 0 0\n4 0 3 3 0\n5 4 0 0 4",
        ]),
        reads_as_pattern,
    );
}

const TABLE: &str = "x = 2, y = 1, rule = T\nAB!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n\
    symmetries:rotate4\n010001\nvar a={0,1,2}\nvar b={a}\nsymmetries:permute\n1,a,a,b,2,b\n\
    @COLORS\n1 9 9 9\n0 0 0 9 9 9\n@NAMES\n1 one\n";

#[test]
fn rule_files() {
    let tree = "[M2]\n#R T\n#@ @RULE T\n#@ @TREE\n#@ num_states=2\n#@ num_neighbors=4\n#@ num_nodes=6\n\
        #@ 1 0 1\n#@ 1 1 0\n#@ 2 0 1\n#@ 3 2 2\n#@ 4 3 3\n#@ 5 4 4\n1 0 1 1 0\n";
    let bare = include_str!("../tests/cases/faults/Ember.table");
    fuzz(&texts(&[TABLE, tree, bare]), reads_as_pattern);
}

#[test]
fn zips() {
    fuzz(
        &files(&["tests/cases/sparks.zip", "tests/cases/faults/rule-only.zip"]),
        reads_as_pattern,
    );
}

#[test]
fn puzzles() {
    let samples = texts(&[
        include_str!("../core/assets/puzzles/not-gate.rle"),
        include_str!("../core/assets/puzzles/target-practice.rle"),
        "#C puzzle task: Go\n#C puzzle goal: predicts 2\n#C puzzle hide: why\n#C puzzle start: B3/S23:T9,9;-1,0;3o!\no!",
    ]);
    fuzz(&samples, |bytes| {
        read_pattern(bytes).is_ok_and(|reading| {
            let notes = with_puzzle_start(reading.pattern.notes.clone(), || reading.pattern);
            matches!(Puzzle::of(&notes), Ok(Some(_)))
        })
    });
}

#[test]
fn apgcodes() {
    fuzz(
        &texts(&["xq4_153", "xp15_4r4z4r4", "xs8_33yzy133", "xp2_7w7x7"]),
        reads_as_pattern,
    );
}

#[test]
fn pictures() {
    fuzz(
        &files(&["tests/stored/version-1/hexagon.png"]),
        reads_as_pattern,
    );
    for ending in ["bmp", "jpg", "gif", "svg"] {
        fuzz(
            &files(&[&format!("tests/stored/version-2/hexagon.{ending}")]),
            reads_as_pattern,
        );
    }
}

#[test]
fn photos() {
    let samples = files(&[
        "tests/stored/version-2/hexagon.bmp",
        "tests/stored/version-2/hexagon.gif",
    ]);
    fuzz(&samples, |bytes| {
        Photo::read(bytes).is_ok_and(|photo| photo.trace(photo.usual_tracing()).is_ok())
    });
}

/// A checksum stops nearly every mutation of a packed file, so what is inside is mutated instead.
#[test]
fn what_gzip_and_png_carry() {
    let patterns = files(&[
        "tests/stored/version-1/hexagon.rle",
        "tests/stored/version-1/hexagon.mc",
    ]);
    fuzz(&patterns, |bytes| reads_as_pattern(&gzipped(bytes)));
    let chunks = patterns
        .iter()
        .map(|file| [b"gameolife picture 1\n", &file[..]].concat());
    fuzz(&chunks.collect::<Vec<_>>(), |bytes| {
        reads_as_pattern(&in_png(bytes))
    });
}

#[test]
fn the_pieces_of_a_large_picture() {
    let packed = gzipped(b"x = 3, y = 3\nbo$2bo$3o!");
    fuzz(&[packed], |bytes| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        let heading = "gameolife picture 2\n".to_owned();
        encoder
            .add_itxt_chunk("gameolife".to_owned(), heading)
            .unwrap();
        let mut writer = encoder.write_header().unwrap();
        for piece in bytes.chunks(16) {
            writer
                .write_chunk(png::chunk::ChunkType(*b"liFe"), piece)
                .unwrap();
        }
        writer.write_image_data(&[0]).unwrap();
        drop(writer);
        reads_as_pattern(&file)
    });
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn in_png(text: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder
        .add_itxt_chunk(
            "gameolife".to_owned(),
            String::from_utf8_lossy(text).into_owned(),
        )
        .unwrap();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0])
        .unwrap();
    file
}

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
                shapes
                    .into_iter()
                    .any(|shape| wiring.lay_out(shape).is_ok())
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
        game.set_screen(Screen {
            viewport: Viewport {
                width: 9,
                height: 9,
            },
            is_dark: true,
            is_ambient: false,
        });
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
