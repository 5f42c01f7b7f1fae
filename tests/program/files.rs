//! Pattern files as people really have them.

use crate::support::{GLIDER, run, run_on};

#[test]
fn the_cases_that_hold_a_glider_read_as_one() {
    for name in ["utf8-bom.rle", "utf16.rle", "cr-only.rle", "leading-spaces.rle", "huge-header.rle", "html.rle"] {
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

#[test]
fn a_file_that_names_no_board_gets_a_margin() {
    let report = run_on("- --json", GLIDER).json();
    assert_eq!((&report["width"], &report["height"]), (&131.into(), &131.into()));
}
