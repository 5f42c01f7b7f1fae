//! Finding and reading `.rule` files, and the zips that bring them.

use std::fs;
use std::path::Path;

use crate::support::{Outcome, finish, program, run, run_on};

const SPARKS: &str = include_str!("../cases/rules/Sparks.rule");
const FUSE: &str = include_str!("../cases/fuse.rle");
const BURNT: &str = "2CA3B!";

/// The cells, without the rule that follows them.
#[track_caller]
fn cells(outcome: Outcome) -> String {
    outcome
        .cells()
        .split_inclusive('!')
        .next()
        .unwrap()
        .to_owned()
}

/// Runs the fuse for two generations under a rule file that is in the pattern.
fn under(rule: &str) -> Outcome {
    run_on("- -n 2 -o -", format!("{FUSE}@RULE Sparks\n{rule}"))
}

#[test]
fn a_rule_is_found_in_the_pattern_its_zip_beside_it_and_in_a_named_folder() {
    let burn = |arguments: &str| cells(run(&format!("{arguments} -n 2 -o -")));
    assert_eq!(burn("fuse.rle --rules rules"), BURNT);
    assert_eq!(burn("sparks.zip"), BURNT);
    for text in [
        format!("{FUSE}{SPARKS}"),
        format!("[code]{SPARKS}[/code]\nLike this:\n{FUSE}"),
    ] {
        assert_eq!(cells(run_on("- -n 2 -o -", text)), BURNT);
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fuse.rle");
    fs::write(&file, FUSE).unwrap();
    let table = SPARKS.split("@TABLE").nth(1).unwrap();
    fs::write(folder.path().join("Sparks.table"), table).unwrap();
    assert_eq!(burn(file.to_str().unwrap()), BURNT);
    run("fuse.rle --rules faults").refusal(&[
        "Sparks.rule",
        "the pattern",
        "the working folder",
        "faults",
        "gameolife",
    ]);
    assert_eq!(run("rules/Sparks.rule --json").json()["rule"], "Sparks");
}

#[cfg(target_os = "linux")]
#[test]
fn our_own_folder_goes_before_gollys_and_only_that_before_a_built_in_rule() {
    use crate::support::{finish, program};

    let home = tempfile::tempdir().unwrap();
    let install = |folder: &str, name: &str, text: &str| {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        fs::write(home.path().join(folder).join(name), text).unwrap();
    };
    let burn = |rule: &str| {
        let mut command = program();
        command.env("HOME", home.path()).env_remove("XDG_DATA_HOME");
        cells(finish(
            command.args(["run", "-", "-n", "2", "-o", "-"]),
            FUSE.replace("Sparks", rule).as_bytes(),
        ))
    };
    install(".golly/Rules", "Sparks.rule", SPARKS);
    install(".golly/Rules", "WireWorld.rule", SPARKS);
    assert_eq!(
        (burn("Sparks"), burn("WireWorld")),
        (BURNT.into(), "6C!".into())
    );
    install(
        ".local/share/gameolife/rules",
        "Sparks.rule",
        &SPARKS.replace("d,3", "d,0"),
    );
    install(".local/share/gameolife/rules", "WireWorld.rule", SPARKS);
    assert_eq!(
        (burn("Sparks"), burn("WireWorld")),
        ("A3B!".into(), BURNT.into())
    );
}

#[test]
fn whatever_is_saved_under_a_rule_file_opens_without_it() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.mc", "a.png", "a.gif", "a.svg"] {
        let file = folder.path().join(name).display().to_string();
        run(&format!("fuse.rle --rules rules -o {file}")).success();
        let again = run(&format!("{file} -n 2 -o -"));
        assert!(
            again.stderr.is_empty() && again.stdout.contains("2 Fuse"),
            "{name}"
        );
        assert_eq!(cells(again), BURNT);
    }
}

#[test]
fn a_name_cannot_lead_out_of_its_folder() {
    run_on("-", FUSE.replace("Sparks", "rules/Sparks")).refusal(&["unknown rule"]);
}

#[test]
fn a_bad_table_or_tree_is_refused_with_its_line_and_cause() {
    let table = "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n";
    let tree = "@TREE\nnum_states=4\nnum_neighbors=4\nnum_nodes=2\n1 0 1 2 3\n";
    for (rule, causes) in [
        (
            "Nothing here".to_owned(),
            ["Sparks.rule", "neither @TABLE nor @TREE"],
        ),
        (table.replace(":4", ":257"), ["line 5", "2 to 256"]),
        (
            table.replace("vonNeumann", "Margolus"),
            ["line 6", "Margolus"],
        ),
        (
            table.replace("none", "rotate8"),
            ["line 7", "rotate4reflect"],
        ),
        (
            table.replace("symmetries:none", "0,0,0,0,0,0"),
            ["line 7", "symmetries must come first"],
        ),
        (format!("{table}1,0,0,0,1"), ["line 8", "needs 6 entries"]),
        (format!("{table}1,0,0,0,0,4"), ["line 8", "no state 4"]),
        (format!("{table}1,0,0,x,0,1"), ["line 8", "\"x\""]),
        (format!("{table}var a={{0-3}}"), ["line 8", "\"0-3\""]),
        (
            format!("{table}var a={{0,1}}\n1,0,0,0,0,a"),
            ["line 9", "new state"],
        ),
        (format!("{table}0,0,0,0,0,1"), ["B0", "bounded"]),
        (
            format!("{tree}2 0 0 0"),
            ["line 9", "a level and 4 numbers"],
        ),
        (format!("{tree}2 0 0 0 1"), ["line 9", "node 1"]),
        (format!("{tree}1 0 0 0 4"), ["line 9", "no state 4"]),
        (format!("{tree}2 0 0 0 0"), ["line 9", "level 5"]),
        (tree.to_owned(), ["line 8", "num_nodes"]),
    ] {
        under(&rule).refusal(&causes);
    }
}

#[test]
fn the_last_symmetry_governs_the_whole_table() {
    let table = |first: &str, last: &str| {
        let rule = format!(
            "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:{first}\n210203\nsymmetries:{last}\n120000\n"
        );
        cells(under(&rule))
    };
    assert_eq!(table("none", "rotate4"), "C4B!");
    assert_eq!(table("rotate4", "none"), table("none", "none"));
    assert_ne!(table("none", "none"), "C4B!");
}

#[test]
fn a_table_that_would_take_too_long_to_compile_meets_a_limit() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let mut table = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n".to_owned();
    for name in "abcdefgh".chars() {
        table += &format!("var {name}={{{}}}\n", all.join(","));
    }
    under(&format!("{table}a,a,b,b,c,c,d,d,e,e")).refusal(&["line 16", "limit of 2,000,000"]);
    for state in 1..256 {
        table += &format!("1,{state},{state},a,b,c,d,e,f,{state}\n");
    }
    under(&table).refusal(&["limit of 250,000,000"]);
}

#[test]
fn a_zip_with_several_patterns_wants_a_choice() {
    run("two.zip").refusal(&["--member", "ships/glider.rle", "blinker.rle"]);
    run("two.zip --member gun.rle").refusal(&["gun.rle", "blinker.rle"]);
    for (member, expected) in [
        ("ships/glider.rle", "bo$2bo$3o!"),
        ("glider.rle", "bo$2bo$3o!"),
        ("blinker.rle", "3o!"),
    ] {
        assert_eq!(
            run(&format!("two.zip --member {member} -o -")).cells(),
            expected
        );
    }
}

#[test]
fn a_zip_that_is_damaged_or_would_unpack_to_too_much_is_refused() {
    let zip =
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/sparks.zip")).unwrap();
    run_on("-", &zip[..zip.len() / 2]).refusal(&["zip", "cut short"]);
    let place_of = |part: &[u8]| {
        zip.windows(part.len())
            .position(|bytes| bytes == part)
            .unwrap()
    };
    let mut changed = zip.clone();
    changed[place_of(b"A5B!") + 1] = b'6';
    run_on("-", changed).refusal(&["zip", "damaged"]);
    // The size that the directory states for the pattern, which is its second entry.
    let entries = zip
        .windows(4)
        .enumerate()
        .filter(|(_, bytes)| bytes == b"PK\x01\x02");
    let (entry, _) = entries.into_iter().nth(1).unwrap();
    let mut vast = zip.clone();
    vast[entry + 27] = 0x7f;
    run_on("-", vast).refusal(&["limit of 256 MiB"]);
}

#[test]
fn a_rule_from_a_forum_is_found_in_the_working_folder_and_stays_with_its_board() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Sparks.rule"), format!("[code]{SPARKS}")).unwrap();
    let mut command = program();
    command.args(["run", "-", "-o", "-"]).current_dir(&folder);
    let saved = finish(&mut command, FUSE.as_bytes()).success();
    assert_eq!(cells(run_on("- -n 2 -o -", saved)), BURNT);
}

#[test]
fn control_characters_in_a_rule_file_are_blanks_before_and_after_saving() {
    let clean = format!("{FUSE}{SPARKS}");
    let saved = |text: String| run_on("- -o -", text).success();
    for soiled in [
        clean.replace("@TABLE", "\x01@TABLE"),
        clean.replace("@TABLE", "\x1d\n@TABLE"),
    ] {
        assert_eq!(saved(soiled), saved(clean.clone()));
    }
}

#[test]
fn what_a_rule_file_says_in_comments_stays_a_comment_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let rule = SPARKS
        .replace("@TABLE", "`@TREE`\n@TABLE\n#@ n_states:2\n#@ @RULE Other")
        .replace("@NAMES", "@NAMES\nx = 1, y = 1");
    fs::write(folder.path().join("Sparks.rule"), rule).unwrap();
    fs::write(folder.path().join("fuse.rle"), FUSE).unwrap();
    for name in ["saved.rle", "saved.mc"] {
        let mut command = program();
        command.args(["run", "fuse.rle", "-o", name]);
        finish(command.current_dir(&folder), b"").success();
        let saved = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(run_on("- -o -", saved.clone()).success().contains("3 Ash"));
        assert_eq!(cells(run_on("- -n 2 -o -", saved)), BURNT);
    }
}

#[test]
fn a_rule_is_the_same_whatever_is_said_about_it() {
    let read = |from: &str, to: &str| {
        let text = format!("{FUSE}{}", SPARKS.replace(from, to));
        gameolife::read_pattern(text.as_bytes()).unwrap().pattern
    };
    let plain = read("ash", "ash");
    assert_eq!(read("ash.", "``ash``"), plain);
    assert_eq!(read("d,3", "d,3 # burnt"), plain);
    assert_ne!(read("d,3", "d,2"), plain);
}

#[test]
fn a_name_that_a_header_could_not_hold_is_no_rule_files() {
    for name in ["Sparks,", "Sparks;", "Sparks,y=1", "Sparks``"] {
        let rule = SPARKS.replace("@RULE Sparks", &format!("@RULE {name}"));
        run_on("- -o -", rule).refusal(&["Sparks"]);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    // These runs would never end.
    let endless = "--size 2000x2000 --random -n 2^59";
    run(&format!("{endless} -o no-such-folder/a.rle")).refusal(&["no-such-folder"]);
    run(&format!("{endless} --rule Sparks --rules rules -o a.cells")).refusal(&["use .rle"]);
}
