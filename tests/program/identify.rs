//! `gameolife identify`, and apgcodes.

use serde_json::json;

use crate::support::{GLIDER, Outcome, finish, program, run};

fn identify(arguments: &str, input: &str) -> Outcome {
    finish(
        program().arg("identify").args(arguments.split_whitespace()),
        input.as_bytes(),
    )
}

#[test]
fn the_json_report_is_one_object_with_fixed_keys() {
    assert_eq!(
        identify("- --json", GLIDER).success().trim(),
        r#"{"kind":"spaceship","period":4,"dx":1,"dy":1,"start":0,"apgcode":"xq4_153"}"#
    );
    assert_eq!(
        identify("- --json", "2o!").json(),
        json!({"kind": "dies", "period": null, "dx": 0, "dy": 0, "start": 1, "apgcode": null})
    );
    assert_eq!(
        identify("- --json", "2o$o!").json(),
        json!({"kind": "still life", "period": 1, "dx": 0, "dy": 0, "start": 1, "apgcode": "xs4_33"})
    );
}

#[test]
fn objects_have_their_published_codes_and_the_codes_open_as_them() {
    for (name, code) in [
        ("block", "xs4_33"),
        ("beehive", "xs6_696"),
        ("eater", "xs7_178c"),
        ("blinker", "xp2_7"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("lightweight-ship", "xq4_6frc"),
    ] {
        let of_file = identify(&format!("../../assets/patterns/{name}.rle --json"), "").json();
        assert_eq!(
            (
                &of_file["apgcode"],
                &identify(&format!("{code} --json"), "").json()["apgcode"]
            ),
            (&json!(code), &json!(code))
        );
    }
    for (gap, spelt) in [
        (2, "w"),
        (3, "x"),
        (5, "y1"),
        (39, "yz"),
        (40, "yz0"),
        (83, "yzyzy1"),
    ] {
        let rle = format!("2o{gap}b2o$2o{gap}b2o!");
        let code = format!("xs8_33{spelt}33");
        assert_eq!(run(&format!("{code} -o -")).cells(), rle);
        // Blocks that are close have a shorter code when stood on end.
        assert_eq!(
            identify("- --json", &rle).json()["apgcode"] == code,
            gap != 5,
            "{code}"
        );
    }
    run("xs5_33").refusal(&["apgcode"]);
    run("xp2_7y").refusal(&["apgcode"]);
}

#[test]
fn it_says_in_words_what_a_pattern_is_and_knows_the_library_in_any_phase_or_orientation() {
    for (arguments, input, expected) in [
        (
            "-",
            "2o$obo$o!",
            "Glider. A spaceship of period 4 (c/4 diagonal, heading north-west)",
        ),
        (
            "../../assets/patterns/weekender.rle",
            "",
            "Weekender. A spaceship of period 7 (2c/7 orthogonal, heading north)",
        ),
        (
            "-",
            "10o!",
            "Becomes an oscillator of period 15 at generation 2: Pentadecathlon",
        ),
        ("-", "6bo$2o$bo3b3o!", "Diehard. Dies at generation 130"),
        (
            "--state 0x0ec3236767ced9d2",
            "",
            "Becomes an oscillator of period 326 at generation 8,936: Loop of 326",
        ),
        (
            "../../assets/patterns/gosper-glider-gun.rle",
            "",
            "Gosper glider gun. Unknown: as a whole, it does not repeat within 20,000 generations",
        ),
    ] {
        assert_eq!(
            identify(arguments, input).success().lines().next(),
            Some(expected)
        );
    }
}

#[test]
fn what_rests_on_an_edge_has_no_code() {
    let report = identify("- --rule B3/S23:T4,9 --json", "4o!").json();
    assert_eq!(report["apgcode"], json!(null));
    assert_ne!(report["kind"], "unknown");
}
