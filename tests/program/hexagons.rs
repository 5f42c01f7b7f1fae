//! Hexagonal Life and the end of life, on the command line.

use serde_json::json;

use crate::support::{run, run_on};

#[test]
fn the_61_cell_board_follows_its_known_states_into_their_loops() {
    let number = |hex: &str| u64::from_str_radix(&hex[2..], 16).unwrap();
    let rows: Vec<Vec<&str>> = include_str!("../cases/hex61.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 18);
    for row in rows {
        let report =
            |flags: &str| run(&format!("--size hex --state {} {flags} --json", row[0])).json();
        let state = |report: &serde_json::Value| number(report["state"].as_str().unwrap());
        assert_eq!(
            [state(&report("-n 1")), state(&report("-n 100"))],
            [number(row[1]), number(row[2])]
        );
        let (start, period): (u64, u64) = (row[3].parse().unwrap(), row[4].parse().unwrap());
        let end = report("--until-loop");
        assert_eq!(
            end["loop"],
            json!({"start": start, "period": period}),
            "{}",
            row[0]
        );
        assert_eq!(
            (state(&end), end["generation"].as_u64()),
            (number(row[5]), Some(start + period))
        );
    }
}

#[test]
fn the_report_of_a_hexagon_has_its_state_and_loop() {
    assert_eq!(
        run("--state 0x3 --until-loop --json").success().trim(),
        r#"{"generation":3,"population":0,"rule":"B23/S23H","width":9,"height":9,"state":"0x0","loop":{"start":2,"period":1}}"#
    );
    assert!(run("--size hex:6 --json").json().get("state").is_none());
    assert!(
        run("--state 0x3 --until-loop")
            .success()
            .ends_with("Died out at generation 2\n")
    );
}

#[test]
fn n_limits_the_search_for_a_loop() {
    let outcome = run("--size hex:8 --random --seed 1 --until-loop -n 500 --json");
    assert!(outcome.stderr.contains("no loop was found within 500"));
    let report = outcome.json();
    assert_eq!(
        (&report["generation"], &report["loop"]),
        (&json!(500), &json!(null))
    );
}

#[test]
fn a_loop_on_a_large_board_is_exact() {
    let report = run_on("- --size 1100x1100 --until-loop --json", "bo$2bo$3o!").json();
    let at = |generation: u64| {
        run_on(
            &format!("- --size 1100x1100 -n {generation} --json"),
            "bo$2bo$3o!",
        )
        .json()["population"]
            .clone()
    };
    let start = report["loop"]["start"].as_u64().unwrap();
    assert_eq!(
        (&report["loop"]["period"], at(start), at(start - 1)),
        (&json!(1), json!(4), json!(3))
    );
}

#[test]
fn a_saved_hexagon_reopens_as_that_hexagon() {
    let saved = run("--state 0x0962eca75213dcb1 -n 1 -o -").success();
    assert!(saved.contains("#C gameolife hexagon 5\n") && saved.contains("rule = B23/S23H:P9,9\n"));
    assert_eq!(
        run_on("- -n 99 --json", &saved).json()["state"],
        "0x194fe006036b2c3f"
    );
    assert_eq!(run_on("- -o -", &saved).success(), saved);
}

#[test]
fn a_cell_has_six_neighbours() {
    assert_eq!(run("hex-neighbours.rle -n 1 -o -").cells(), "2o$obo$b2o!");
}

#[test]
fn impossible_hexagons_are_refused() {
    run("--size hex --rule B3/S23").refusal(&["ends in H"]);
    run("--size hex:9000").refusal(&["8,192"]);
    run("--size tiny --state 0x1").refusal(&["61-cell"]);
    run_on(
        "-",
        "#C gameolife hexagon 5\nx = 9, y = 9, rule = B2/SH:P9,9\n8bo!",
    )
    .refusal(&["does not fit"]);
    assert_eq!(run("--state 0x2000000000000000").status, Some(2));
}
