//! Pattern files as people really have them.

use std::io::Write;

use gameolife::{Pattern, read_pattern, write_cells, write_macrocell, write_rle};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{GLIDER, cells_of, points, run, run_on, seeded};

fn as_rle(pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    write_rle(pattern, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

const GLIDERS: [&str; 27] = [
    "Here:\n[M2] (golly 3.3)\n#R B3/S23\n#G 7\n.*$..*$***$\n4 0 1 0 0\n5 0 0 2 0",
    "X = 3, Y = 3, RULE = b3/s23\nBO$2BO$3O!",
    "y = 3, x = 3\nbo$2bo$3o!",
    "x=1,y=1,rule=B3 / S23\nbo$2bo$3o!",
    "x\u{a0}=\u{a0}3,\u{a0}y\u{a0}=\u{a0}3\n\u{a0}bo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "#N Glider #C It flies. x = 3, y = 3, rule = Life bo$2bo$ 3o!",
    "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
    "x = 3, y = 3, colour = red, rule = B3/S23, foo=1\nbo$2\nbo$3 o!",
    "#P 5 5\n#Life is fun\n#C like x = 9, y = 9\nx = 3, y = 3\nbo$\n#C halfway\n2bo$3o!",
    "Look what I found!\n\n```\nx = 3, y = 3\nbo$2bo$3o!\n```\nNice, no?",
    "Code: Select all\n[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code] boo!",
    "My glider:\n\nbo$2bo$3o!\nThanks, Bob",
    "> x = 3, y = 3, rule = B3/S23\n> bo$2bo$3o!",
    "x = 3, y = 3\nbx$2by$2ox!",
    "x = 3, y = 3\n.A$2.A$3A!",
    "!Name: Glider\n.O\n..O\nOOO\n\n",
    "!\n.O\n2.O\n3O",
    ".o.\n..o\nooo",
    " *\n  *\n***",
    ". O .\n. . O\nO O O",
    "Try this one...\n```\n  .O.\n  ..O\n  OOO\n```\nIt moves.",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
    "#P 0 0\n.*\n..*\n***",
    "A title\n#life 1.06\n0 -1\n  1 0\n-1 1\n0 1\n+1\t1\n",
    "0 -1\n1 0\n-1 1\n0 1\n1 1",
    "  \n\n\tbo$2bo$3o!  ",
];

#[test]
fn a_glider_is_a_glider_however_it_was_saved() {
    let savings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
        |text| {
            text.lines()
                .map(|line| format!("    {line}  \n"))
                .collect::<String>()
                .into()
        },
        |text| gzipped(text.as_bytes()),
    ];
    for (text, save) in GLIDERS
        .into_iter()
        .flat_map(|text| savings.map(|save| (text, save)))
    {
        let pattern = read_pattern(&save(text))
            .unwrap_or_else(|error| panic!("{text:?}: {error}"))
            .pattern;
        assert_eq!(
            (cells_of(&as_rle(&pattern)), pattern.rule()),
            (GLIDER.to_owned(), gameolife::Rule::LIFE),
            "{text:?}"
        );
    }
}

#[test]
fn what_is_no_pattern_is_refused_with_its_line() {
    for (text, cause) in [
        ("", "empty"),
        ("Dear Bob,\n\n***\nboo! So long...\n", "line 1"),
        ("#!/usr/bin/python\nx = 3\nprint(x * 2)\n", "line 2"),
        ("x = 3, y = 4\nprint(x + y)\n", "line 2"),
        ("<!DOCTYPE html>\n<p>404</p>", "web page"),
        ("#N Glider\nx = 3, y = 3\n", "cut short"),
        ("!Name: slip\n.O.\n..0\nOOO", "line 3"),
        (".O.\n..O\nOO?", "line 3"),
        ("#Life 1.06\n1 2\n3\n", "line 3"),
        ("#Life 1.05\n.*x\n", "line 2"),
        ("x = 2, y = 1\nAB!", "state"),
        ("x = 2, y = 1, rule = LifeHistory\nAG!", "state"),
        ("#CXRLE Pos=1,two\nx = 1, y = 1\no!", "line 1"),
        ("#MCell 4.20\n#RULE /2/3\n#L AC", "line 3"),
        ("\u{7f}ELF\u{2}\0\0\0\u{1}", "binary"),
        ("2026\n12\n", "line 1"),
        (
            "local p = pattern([[\n2bo$bo!\n]])\nlocal q = pattern('o$o!')",
            "line 1",
        ),
    ] {
        let error = read_pattern(text.as_bytes())
            .map(|reading| reading.pattern)
            .expect_err(text)
            .to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
    run_on("-", &gzipped(GLIDER.as_bytes())[..15]).refusal(&["gzip"]);
}

#[test]
fn absolute_coordinates_are_kept() {
    let reading = read_pattern(include_bytes!("../cases/life106-coords.lif")).unwrap();
    assert_eq!(points(&reading.pattern), [(-7, 4), (-6, 4), (-5, 4)]);
}

#[test]
fn bytes_that_are_no_text_are_replaced_with_one_notice_and_notes_cannot_steer_a_terminal() {
    let reading = read_pattern(b"#O Andr\xe9 \xff\n#C \x1b[2Jclear\nx = 1, y = 1\no!").unwrap();
    let notes = reading.pattern.notes();
    assert_eq!(notes.author.as_deref(), Some("Andr\u{fffd} \u{fffd}"));
    assert_eq!(notes.comments, [" [2Jclear"]);
    assert_eq!(
        reading.warnings,
        ["some bytes are not UTF-8 text, and were replaced"]
    );
}

#[test]
fn a_pattern_may_span_all_coordinates() {
    let pattern = read_pattern(b"#Life 1.06\n-1152921504606846976 0\n1152921504606846975 1\n")
        .unwrap()
        .pattern;
    assert_eq!(
        read_pattern(as_rle(&pattern).as_bytes()).unwrap().pattern,
        pattern
    );
}

#[test]
fn notes_that_look_like_our_own_stay_notes() {
    let pattern = read_pattern(b"#N gameolife hexagon 5\n#D gameolife hexagon 2\nx = 1, y = 1\no!")
        .unwrap()
        .pattern;
    let again = read_pattern(as_rle(&pattern).as_bytes()).unwrap().pattern;
    assert_eq!(
        (again.shape(), again.notes().name.as_deref()),
        (None, Some("gameolife hexagon 5"))
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn everything_survives_a_round_trip_through_every_format(
        cells in "((|2|17)[boob$]){0,50}",
        (x, y, generation) in (-199..-190, -150..-140, 0..1_u64 << 60),
        comment in select(&["  indented", "", "x = 1, y = 1, rule = B2/S o!", "Name: not the name", "#Life 1.06 <b>"]),
        rule in select(&["B3/S23", "B2-a/S12:T400+3,300", "B2/S34H:K400*,300", "B013/S1V:S400"]),
    ) {
        let notes = format!("#N \u{e9}t\u{e9}\n#O Nobody\n#C {comment}");
        let position_line = format!("#CXRLE Pos={x},{y} Gen={generation}");
        let text = format!("{position_line}\n{notes}\nx = 0, y = 0, rule = {rule}\n{cells}!");
        let pattern = read_pattern(text.as_bytes()).unwrap().pattern;
        prop_assert_eq!(pattern.generation(), generation);
        let rle = as_rle(&pattern);
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        let mut files = [rle.into_bytes(), Vec::new(), Vec::new()];
        write_cells(&pattern, &mut files[1]).unwrap();
        write_macrocell(&pattern, &mut files[2]).unwrap();
        for file in files {
            prop_assert_eq!(&read_pattern(&file).unwrap().pattern, &pattern);
        }
    }
}

#[test]
fn the_cases_that_hold_a_glider_read_as_one() {
    for name in [
        "utf8-bom.rle",
        "utf16.rle",
        "cr-only.rle",
        "leading-spaces.rle",
        "huge-header.rle",
        "html.rle",
        "star-cells.cells",
    ] {
        assert_eq!(run(&format!("{name} -o -")).cells(), GLIDER, "{name}");
    }
}

#[test]
fn the_cases_that_run_give_their_known_cells() {
    assert_eq!(run("plane-corner.rle -n 1 -o -").cells(), "2o$2o!");
    assert_eq!(run("row-run.rle -n 1 -o -").cells(), "bo$bo$bo9$2o$2o!");
    assert_eq!(run("no-header.rle -o -").cells(), "5o!");
    assert_eq!(run("empty-survival.rle -n 1 -o -").cells(), "2o2$2o!");
}

#[test]
fn the_faulty_cases_are_refused_with_their_cause() {
    run("bad-count.rle").refusal(&["line 3", "\"?\""]);
    run("truncated.rle").refusal(&["middle of a run"]);
    run("unknown-rule.rle").refusal(&["Foo"]);
    run("huge-live-run.rle").refusal(&["limit"]);
    run("count-overflow.rle").refusal(&["limit"]);
    run("wider-than-board.rle --size huge").refusal(&["303 x 1", "150 x 100"]);
}

#[test]
fn a_missing_end_mark_alone_is_a_warning() {
    let outcome = run_on("- -o -", "x = 3, y = 3\nbo$2bo$3o\n");
    assert!(outcome.stderr.contains("no closing"));
    assert_eq!(outcome.cells(), GLIDER);
    run_on("-", "x = 3, y = 3\nbo$2bo\n").refusal(&["2 of its 3 rows"]);
}
