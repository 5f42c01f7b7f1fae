//! The unbounded plane and macrocell files, on the command line.

use crate::support::{GLIDER, finish, program, run, run_on};

#[test]
fn a_file_that_names_no_board_runs_on_the_plane() {
    assert_eq!(
        run_on("- -n 1103 --json", "b2o$2o$bo!").success().trim(),
        r#"{"generation":1103,"population":116,"rule":"B3/S23","width":null,"height":null,"loop":null}"#
    );
    assert!(
        run("plane-corner.rle --size unbounded")
            .success()
            .contains("unbounded")
    );
    assert!(
        run_on("- -n 4000000000000 -o -", GLIDER)
            .success()
            .starts_with("#CXRLE Pos=1000000000000,1000000000000 Gen=4000000000000\n")
    );
}

#[test]
fn what_the_plane_cannot_do_is_refused_by_name() {
    run_on("- --rule R1,C3,M0,S2..3,B0..3,NM", GLIDER).refusal(&["B0", "bounded"]);
    run_on("- --rule B2/S -n 100000 --memory 1", GLIDER).refusal(&["limit of 1 MiB"]);
    run_on(
        "- -n 1000",
        format!("#CXRLE Pos=1152921504606846900,0\nx = 3, y = 3\n{GLIDER}"),
    )
    .refusal(&["2^60"]);
}

#[test]
fn the_macrocell_cases_have_their_right_answers() {
    assert_eq!(run("single-leaf.mc -o -").cells(), GLIDER);
    run("forward-ref.mc").refusal(&["line 3"]);
    run("wrong-child-level.mc").refusal(&["line 3"]);
    run("huge-level.mc").refusal(&["line 2", "limit"]);
    assert!(
        run_on("- -o -", "[M2]\n.*$..*$***$\n4 0 0 0 1\n")
            .success()
            .starts_with("#CXRLE Pos=0,1 ")
    );
    assert_eq!(
        run_on(
            "- -o -",
            "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n"
        )
        .cells(),
        GLIDER
    );
    run_on("-", "[M2]\n.*$\n**$\n4 0 0 0 1\n").refusal(&["cut short"]);
    run_on("-", "[M2]\n#R WireWorld\n1 0 4 0 0\n").refusal(&["line 3", "state"]);
}

#[test]
fn a_pattern_of_a_trillion_trillion_cells_is_saved_and_pictured_without_being_expanded() {
    let levels = (4..=42).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blocks: String = ["[M2]\n**$**$\n".to_owned()]
        .into_iter()
        .chain(levels)
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let save = |name| {
        finish(
            program()
                .args(["run", "-", "-n", "12345", "-o"])
                .arg(folder.path().join(name)),
            blocks.as_bytes(),
        )
    };
    save("vast.mc.gz").success();
    let again = gameolife::read_pattern(&std::fs::read(folder.path().join("vast.mc.gz")).unwrap())
        .unwrap()
        .pattern;
    assert_eq!((again.population(), again.generation()), (1 << 80, 12345));
    save("vast.png").success();
    assert!(
        image::image_dimensions(folder.path().join("vast.png"))
            .unwrap()
            .0
            <= 4097
    );
    save("vast.rle").refusal(&["use .mc"]);
    run_on("- --size huge", &blocks).refusal(&["does not fit"]);
}
