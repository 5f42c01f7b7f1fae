//! Files as other programs and people write them: read right, or refused, and never misread.

use gameolife::{Reading, read_pattern};

use crate::support::{points, run};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[track_caller]
fn read(text: &str) -> Reading {
    read_pattern(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The live cells, counted from the corner of their box.
fn shape_of(reading: &Reading) -> Vec<(i64, i64)> {
    let bounds = reading.pattern.bounds().unwrap_or_default();
    let cells = points(&reading.pattern).into_iter();
    cells
        .map(|(x, y)| (x - bounds.left, y - bounds.top))
        .collect()
}

#[test]
fn the_wild_cases_have_their_populations_after_twelve_generations() {
    for (name, population, rule) in [
        ("edge-row-forum-tags.txt", 9, "B3/S23"),
        ("opens-empty-ones.cells", 13, "B3/S23"),
        ("blocks-no-blank.lif", 7, "B3/S23"),
        ("rule-line-dropped.lif", 24, "B36/S23"),
        ("rule-no-blank.mc", 24, "B36/S23"),
        ("picture-x.txt", 14, "B3/S23"),
        ("grid-01.csv", 13, "B3/S23"),
        ("dblife.rle", 9, "B3/S23"),
        ("marked-z.rle", 14, "B3/S23"),
        ("prose-after.cells", 9, "B3/S23"),
        ("history.mc", 13, "LifeHistory"),
        ("super.rle", 13, "LifeSuper"),
    ] {
        let report = run(&format!("wild/{name} -n 12 --json")).json();
        assert_eq!(report["population"], population, "{name}");
        assert_eq!(report["rule"], rule, "{name}");
    }
    run("wild/history-bad-board.rle").refusal(&["90,000 x 20", "limit"]);
}

#[test]
fn a_picture_reads_the_same_in_any_two_signs_and_any_layout() {
    let pairs = [
        ".O", ".*", ".X", ".1", ".0", ".#", ".@", "-x", "_O", "01", "·█", "□■", " X", " 1", " #",
    ];
    let layouts = [
        ("", "", ""),
        ("", " ", ""),
        ("", ",", ""),
        ("", ";", ""),
        ("", "\t", ""),
        ("\"", "\",\"", "\""),
        ("  [", ", ", "],"),
        ("'", "", "',"),
    ];
    let frames = [
        ("", ""),
        ("!Name: Glider\n", "\n\nIt moves."),
        ("My glider\n\n", ""),
        ("[code]", "[/code]"),
        ("#Life 1.05\n#P 3 4\n", "\n\nThanks!"),
    ];
    for pair in pairs {
        let signs: Vec<String> = pair.chars().map(String::from).collect();
        for (open, between, close) in layouts {
            // Blanks cannot be both the dead cells and what stands between or around cells.
            if signs[0] == " " && (between == " " || !open.is_empty()) {
                continue;
            }
            let row = |y| {
                let cells = (0..3).map(|x| signs[usize::from(GLIDER.contains(&(x, y)))].as_str());
                format!("{open}{}{close}", cells.collect::<Vec<_>>().join(between))
            };
            for (before, after) in frames {
                let text = format!("{before}{}{after}", [0, 1, 2].map(row).join("\n"));
                let reading = read(&text);
                assert_eq!(shape_of(&reading), GLIDER, "{text:?}");
                assert_eq!(reading.warnings, [""; 0], "{text:?}");
            }
        }
    }
}

#[test]
fn a_gap_in_a_table_is_no_row() {
    assert_eq!(shape_of(&read("0,1,0\n  \n0,0,1\n,,\n1,1,1")), GLIDER);
}

#[test]
fn blocks_are_placed_however_their_lines_are_spaced_and_their_cells_drawn() {
    for text in [
        "#P-1 -1\n***\n#P10 10\n*",
        "#p  -1\t-1\nOOO\n\n#P 10,10\nO",
        "#N name\n#R\n#P-1-1\nxxx\n#P 9 9\n..\n\n.x\n\nThat is all.",
    ] {
        assert_eq!(
            points(&read(text).pattern),
            [(-1, -1), (0, -1), (1, -1), (10, 10)],
            "{text:?}"
        );
    }
}

#[test]
fn a_rule_is_found_wherever_a_file_states_one() {
    for text in [
        "#R 23/36\n.*\n**",
        "#RB36/S23\n#P 0 0\n.*\n**",
        "#Rule: HighLife\n.*\n**",
        "!Rule: B36/S23\n.O\nOO",
        "Rule: B36/S23\n\n.O\nOO",
        "#Life 1.06\n#R23/36\n0 0\n\n1 cell in all.",
        "xq4_153/b36s23",
        "xq4_153/B36/S23",
    ] {
        let pattern = read(text).pattern;
        assert_eq!(pattern.rule().to_string(), "B36/S23", "{text:?}");
        assert!(pattern.population() > 0, "{text:?}");
    }
    assert_eq!(run("xq4_153/b36s23 --json").json()["rule"], "B36/S23");
}

#[test]
fn a_line_that_could_hold_cells_or_a_rule_is_never_dropped_without_a_word() {
    for (text, line) in [
        (".O. <- the top\n..O\nOOO", 1),
        ("Look: .O.\n..O\nOOO", 1),
        (".O.\n..O\nOOO and that is all", 3),
        (".O.\n.0.\nOOO", 2),
        (".O.\n..O\nOOO\n\nXX.\nXX.", 5),
        ("0,1,0\n0,0,1\n1,1,2", 3),
        ("NaN,1,0\n0,0,1\n1,1,1", 1),
        ("[[0,1,0],[0,0,1],[1,1,1]]", 1),
        (" 0\n  0\n000", 1),
        ("!Name: none\nabc\ndef", 2),
        ("Under B36/S23:\n\n.O.\n..O\nOOO", 1),
        ("! It needs B36/S23.\n.O.\n..O\nOOO", 1),
        ("OO.\nOO.\n\nx = 1, y = 1\no!", 1),
        ("#R 23/36\nx = 1, y = 1\no!", 1),
        ("x = 1, y = 1, rules = B36/S23\no!", 1),
        ("x = 1, y = 1\no!\n2o$2o!", 3),
        ("x = 1, y = 1\no!\n3A$2.A!", 3),
        ("x = 1, y = 1\no!\n5b3o2b", 3),
        ("23/36\n\n.O.\n..O\nOOO", 1),
        ("HighLife\nbo$2bo$3o!", 1),
        ("#Life 1.06\n0 0\nand 1 1", 3),
        ("5 5\n#Life 1.06\n0 0", 1),
        ("#P 0 0\n**\n#I glider 5 5", 3),
    ] {
        let said = match read_pattern(text.as_bytes()) {
            Ok(reading) => reading.warnings.join("; "),
            Err(error) => error.to_string(),
        };
        assert!(said.contains(&format!("line {line}")), "{text:?}: {said:?}");
    }
}

#[test]
fn what_follows_the_end_of_an_rle_is_kept_as_comments() {
    let reading = read("#C Before\nx = 1, y = 1\no! Found in 1971,\n\nby accident.\n#C After\n```");
    assert_eq!(
        reading.pattern.notes().comments,
        ["Before", "Found in 1971,", "by accident.", "After"]
    );
    assert_eq!(reading.warnings, [""; 0]);
}

#[test]
fn a_picture_of_dead_cells_is_an_empty_pattern() {
    for text in [
        "...\n...",
        "!Name: Nothing\n...",
        "!Name: Nothing",
        "0,0,0\n0,0,0",
        "0 0 0",
    ] {
        assert_eq!(read(text).pattern.population(), 0, "{text:?}");
    }
}

#[test]
fn a_triangular_rule_is_refused_as_what_it_is() {
    for rule in ["B456/S34L", "B4/S345XYZL", "b1s12le", "B2/S0LV"] {
        run(&format!("--rule {rule}")).refusal(&["triangular"]);
    }
}

#[test]
fn a_rule_after_an_apgcode_keeps_its_capitals() {
    let life =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let reading = read(&format!("XS4_33/{life}"));
    assert_eq!(reading.pattern.rule(), life.parse().unwrap());
}

#[test]
fn a_count_or_a_position_is_not_passed_over() {
    assert_eq!(
        shape_of(&read("#MCell 4.20\n#L A1\n#L 2.A")),
        [(0, 0), (13, 0)]
    );
    let reading = read("#Life 1.06\n#P 0 0\n0 0\n#P 9 9\n0 0");
    assert!(reading.warnings[0].starts_with("line 4"));
}

/// Each of these would take minutes if its cost were quadratic, or its lines were compiled.
#[test]
fn long_stretches_of_nothing_are_soon_read() {
    let blanks = format!("x = 1, y = 1, rule = Day &{}Night\no!", " ".repeat(1 << 20));
    let numbers = "500,1,1,1,9999999\n".repeat(50_000) + "x = 1, y = 1\no!";
    let positions = format!(
        "#C First\n{}x = 1, y = 1\no!",
        "#CXRLE Pos=1,1\n".repeat(1000)
    );
    for text in [blanks, numbers, positions] {
        let reading = read(&text);
        assert_eq!(reading.pattern.population(), 1);
        assert!(reading.warnings.len() <= 1);
    }
}
