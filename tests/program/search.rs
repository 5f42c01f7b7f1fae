//! `gameolife search`.

use gameolife::read_pattern;
use serde_json::{Value, json};

use crate::support::{gameolife, points};

fn search(arguments: &str) -> Value {
    gameolife(&format!("search --json {arguments}"), "").json()
}

fn count_of(name: &str, result: &Value) -> u64 {
    let mut objects = result["objects"].as_array().unwrap().iter();
    objects.find(|object| object["name"] == name).unwrap()["count"]
        .as_u64()
        .unwrap()
}

fn census_of(soup: &Value) -> Value {
    gameolife("census - --json", soup.as_str().unwrap()).json()
}

#[test]
fn an_average_soup_leaves_what_it_does_in_apgsearch() {
    let result = search("--soups 20,000 --seed 1");
    for (name, average) in [
        ("Block", 6.78),
        ("Blinker", 6.32),
        ("Beehive", 3.63),
        ("Glider", 1.93),
        ("Loaf", 1.07),
    ] {
        let ours = count_of(name, &result) as f64 / 20_000.0;
        assert!((ours / average - 1.0).abs() < 0.03, "{name}: {ours}");
    }
}

#[test]
fn a_seed_gives_one_result_with_any_threads_and_its_soups_do_what_is_said() {
    let result = search("--soups 600 --seed 7 --threads 1");
    assert_eq!(result, search("--soups 600 --seed 7 --threads 3"));
    assert_ne!(result["objects"], search("--soups 600 --seed 8")["objects"]);

    let rarest = result["objects"].as_array().unwrap().last().unwrap();
    let left = census_of(&rarest["samples"][0]);
    assert!(
        left["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["apgcode"] == rarest["apgcode"])
    );
    let longest = &result["longest"][0];
    assert_eq!(census_of(&longest["rle"])["lifespan"], longest["lifespan"]);
}

#[test]
fn soups_have_the_symmetry_that_was_asked_for_and_no_more() {
    type Turn = fn(i64, i64, i64) -> (i64, i64);
    let half: Turn = |x, y, last| (last - x, last - y);
    let quarter: Turn = |x, y, last| (last - y, x);
    let mirror: Turn = |x, y, last| (last - x, y);
    for (symmetry, expected) in [
        ("C1", [false, false, false]),
        ("C2", [true, false, false]),
        ("C4", [true, true, false]),
        ("D2", [false, false, true]),
        ("D4", [true, false, true]),
        ("d8", [true, true, true]),
    ] {
        let result = search(&format!("--soups 4 --seed 1 --symmetry {symmetry}"));
        for soup in result["longest"].as_array().unwrap() {
            let pattern = read_pattern(soup["rle"].as_str().unwrap().as_bytes())
                .unwrap()
                .pattern;
            let cells = points(&pattern);
            let left = cells.iter().map(|cell| cell.0).min().unwrap();
            let cells = Vec::from_iter(cells.iter().map(|(x, y)| (x - left, y - cells[0].1)));
            let last = cells.iter().map(|cell| cell.0).max().unwrap();
            let holds = |turn: Turn| {
                cells
                    .iter()
                    .all(|&(x, y)| cells.contains(&turn(x, y, last)))
            };
            assert_eq!([half, quarter, mirror].map(holds), expected, "{symmetry}");
        }
    }
    gameolife("search --rule B2/S34H --symmetry C4", "").refusal(&["hexagons", "C4"]);
    gameolife("search --rule B3/S23:T30,30", "").refusal(&["unbounded plane"]);
}

#[test]
fn soups_that_explode_are_set_aside_and_listed() {
    for rule in ["B2/S", "B1/S/3"] {
        let result = search(&format!("--rule {rule} --soups 3 --seed 1"));
        assert_eq!(
            (&result["unsettled_soups"], &result["objects"]),
            (&json!(3), &json!([]))
        );
        assert_eq!(result["unsettled"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn searches_with_different_seeds_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    let (one, two) = (search("--soups 50 --seed 1"), search("--soups 70 --seed 2"));
    let (a, b) = (
        saved("a.json", one.to_string()),
        saved("b.json", format!("\u{feff}{two:#}\r\n")),
    );
    let both = search(&format!("--merge {a} {b}"));
    assert_eq!(
        (&both["soups"], &both["seeds"]),
        (&json!(120), &json!([1, 2]))
    );
    assert_eq!(
        count_of("Block", &both),
        count_of("Block", &one) + count_of("Block", &two)
    );
    let longest = |result: &Value| result["longest"][0]["lifespan"].as_u64().unwrap();
    assert_eq!(longest(&both), longest(&one).max(longest(&two)));

    let merged = saved("both.json", both.to_string());
    let other = saved(
        "other.json",
        search("--soups 1 --seed 3 --rule HighLife").to_string(),
    );
    for (file, causes) in [
        (merged, ["both.json", "seed, 1,"]),
        (other, ["other.json", "B36/S23"]),
        (
            saved("half.json", "{\"soups\":1}".to_owned()),
            ["half.json", "objects"],
        ),
    ] {
        gameolife(&format!("search --merge {a} {file}"), "").refusal(&causes);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_prints_what_it_has_even_if_it_comes_twice() {
    for signal in ["INT", "TERM"] {
        assert_prints_after(signal);
    }
}

#[cfg(target_os = "linux")]
fn assert_prints_after(signal: &str) {
    use crate::support::{Running, program, wait_for};

    let mut command = program();
    command
        .args(["search", "--soups", "1e12", "--json"])
        .stdout(std::process::Stdio::piped());
    let mut search = Running::start(&mut command);
    let status = format!("/proc/{}/status", search.0.id());
    wait_for("it to listen for the signal", || {
        let status = std::fs::read_to_string(&status).unwrap();
        let caught = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:\t"))?;
        (u64::from_str_radix(caught, 16).unwrap() & 0b10 != 0).then_some(())
    });
    std::thread::sleep(std::time::Duration::from_millis(300));
    // As `timeout` does.
    let twice = format!(
        "kill -{signal} {0}; sleep 0.01; kill -{signal} {0}",
        search.0.id()
    );
    std::process::Command::new("sh")
        .args(["-c", &twice])
        .status()
        .unwrap();
    let result: Value = serde_json::from_reader(search.output()).unwrap();
    assert!(search.wait_for_exit().success());
    assert!(result["soups"].as_u64().unwrap() > 0 && result["objects"].is_array());
}
