//! Files from MCell, databases, numpy and spreadsheets, and rule files by themselves.

use serde_json::json;

use crate::support::{GLIDER, gameolife, run, run_on};

#[test]
fn they_have_the_populations_that_golly_5_gives() {
    for (file, generations, population) in [
        ("alias-hexlife.rle", 6, 9),
        ("alias-unknown.rle", 20, 7),
        ("mcell-aged-cells.mcl", 8, 5),
        ("mcell-wireworld.mcl", 8, 12),
        ("life105-coordinates.lif", 8, 18),
        ("ship-line.sss.txt", 8, 5),
        ("one-row-with-prose.txt", 8, 12),
    ] {
        let report = run(&format!("faults/{file} -n {generations} --json")).json();
        assert_eq!(report["population"], population, "{file}");
    }
}

#[test]
fn mcells_family_decides_what_its_rule_means() {
    assert_eq!(
        run("faults/mcell-historical.mcl -n 4 -o -").cells(),
        ".B$2BA$3BA$.3A!"
    );
    let wires = run("faults/mcell-wireworld.mcl -n 8 --json").json();
    assert_eq!(wires["states"], json!({"1": 1, "2": 1, "3": 10}));
    run("faults/mcell-one-dimension.mcl").refusal(&["line 2", "1-D totalistic"]);
    run("faults/mcell-other-family.mcl").refusal(&["line 2", "Vote for Life"]);
    let table = "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,0,1\n#L AA";
    run_on("-", table).refusal(&["Rules table"]);
    let wrapped = "#MCell 4.20\n#game life\n#RULE 23/36\n#L AA";
    assert_eq!(run_on("- --json", wrapped).json()["rule"], "B36/S23");
}

#[test]
fn a_rule_by_itself_gives_an_empty_plane() {
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
    for (file, input, rule) in [
        ("faults/Ember.table", "", "Ember"),
        ("faults/rule-only.zip", "", "Wick"),
        ("-", tree, "Unnamed"),
        ("-", &format!("@TREE\n{tree}"), "Unnamed"),
    ] {
        let saved = run_on(&format!("{file} -o -"), input).success();
        let report = run_on("- --json", saved).json();
        let facts = ["rule", "population", "width"].map(|key| &report[key]);
        assert_eq!(json!(facts), json!([rule, 0, null]));
    }
    let titled = format!("My rule\n{}", include_str!("../cases/faults/Ember.table"));
    run_on("-", titled).refusal(&["Unnamed.table", "line 1"]);
    run_on("-", "n_states:2\nneighborhood:Round").refusal(&["line 2", "Round"]);
}

#[test]
fn a_glider_is_read_from_each() {
    for text in [
        include_str!("../cases/faults/np.csv"),
        "0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "0,0;1,0;0,0\r\n0,0;0,0;1,0\r\n1,0;1,0;1,0\r\n",
        "# from numpy\n[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "   0.0000000e+00   1.0000000e+00   0.0000000e+00\n   0 0 1\n   1.00 1.00 1.00",
        "0.0 1.0 0.0\n\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "x = 3, y = 3\nbo$2bo$3o!\nn_states:2",
        ".0.\n..0\n000",
        "#Life 1.05\n1 0\n2 1\n#P 0 2\n***",
        "5, R1,C2,S2-3,B3, 1, 1, 4, bo$2bo$3o!",
        "Glider:Conway, 1970:B3/S23:B35678/S0235678:4/2:1:1:3:3:bo$2bo$3o!",
    ] {
        assert_eq!(run_on("- -o -", text).cells(), GLIDER, "{text}");
    }
    assert_eq!(run_on("- -o -", "1.0 1.0\n1.0 1.0").cells(), "2o$2o!");
    assert!(run_on("-", "#Life 1.05\n#P 9 9\n0 0").stderr.contains("#P"));
    let two = run_on(
        "- --json",
        "5, B36/S23, 1, 1, 4, bo$2bo$3o!\n3, B3/S23, 0, 0, 2, 3o!",
    );
    assert!(two.stderr.contains("another starts on line 2"));
    assert_eq!(two.json()["rule"], "B36/S23");
}

#[test]
fn a_row_with_a_value_that_is_no_cell_does_not_vanish() {
    run("faults/na.csv").refusal(&["line 1", "#DIV/0!"]);
    for (text, line) in [
        ("0,1,0\n#N/A,0,1\n1,1,1", "line 2"),
        ("0;1;0\n0;0;1\n#REF!;#REF!;#REF!", "line 3"),
        ("0,1,0\n#N/A,2,1\n1,1,0", "line 2"),
        ("0;1;0\n#NV;1;1\n1;1;0", "line 2"),
        ("0\n#N/A\n1\n1", "line 2"),
        ("#N/A 1 0\n0 0 1\n1 1 1", "line 1"),
        ("0.0,1.0,0.0\n0.0,0.5,1.0\n1.0,1.0,1.0", "line 2"),
    ] {
        run_on("-", text).refusal(&[line]);
    }
    let commented = "# a glider, 1\n0,1,0\n0,0,1\n1,1,1";
    assert_eq!(run_on("- -o -", commented).cells(), GLIDER);
}

#[test]
fn an_edited_rule_file_is_reported_and_wins_when_its_folder_is_named() {
    let own = run("faults/stale-rule/p.rle -n 1 --json");
    assert!(
        own.stderr.contains("the file in faults/stale-rule differs"),
        "{}",
        own.stderr
    );
    assert_eq!(own.json()["population"], 5);
    let named = run("faults/stale-rule/p.rle --rules faults/stale-rule -n 1 --json");
    assert_eq!(named.json()["population"], 0);

    let saved = run("fuse.rle --rules rules -o -").success();
    let mut beside_its_file = crate::support::program();
    beside_its_file
        .args(["run", "-"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/rules"));
    assert_eq!(
        crate::support::finish(&mut beside_its_file, saved.as_bytes()).stderr,
        ""
    );
}

#[test]
fn searches_under_two_tables_of_one_name_do_not_merge() {
    gameolife(
        "search --merge faults/stale-rule/a.json faults/stale-rule/b.json",
        "",
    )
    .refusal(&["b.json", "Foo", "other transitions"]);
    let again = gameolife(
        "search --rule Foo --rules faults/stale-rule --soups 5 --seed 99 --json",
        "",
    );
    let merged = gameolife(
        "search --json --merge faults/stale-rule/b.json -",
        again.success(),
    );
    assert_eq!(merged.json()["soups"], 10);
}
