//! Rules of many states and long ranges against Golly, each as a whole process on one thread, and
//! Generations against Life. Needs Debian's `golly` and `time`.

use gameolife::{World, read_pattern};

use crate::timing::{best_of, measure, on_threads};

const GOLLY: &str = "/usr/share/golly";
const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

pub fn report() {
    println!(
        "{:<32} {:>11} {:>8} {:>8} {:>6} {:>10} {:>9}",
        "pattern", "generations", "Golly s", "ours s", "ratio", "Golly MiB", "ours MiB"
    );
    let jobs = include_str!("../../tests/cases/many-speed.tsv")
        .lines()
        .skip(1);
    let logarithms: Vec<f64> = jobs.map(|job| against_golly(job).ln()).collect();
    let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
    println!("geometric mean: {mean:.2} times Golly's speed\n");

    println!(
        "{:<44} {:>14} {:>8}",
        "a soup on a 4096 x 4096 torus, one thread", "10^9 cells a s", "of Life"
    );
    let life = rate("B3/S23", 1000);
    for (rule, generations) in [
        ("B3/S23", 1000),
        ("/2/3", 1000),
        ("345/2/4", 1000),
        ("2/13/21", 256),
        ("LifeHistory", 256),
        ("WireWorld", 64),
        ("R5,C0,M1,S34..58,B34..45,NM", 32),
        ("R50,C0,M1,S2900..5200,B2900..3900,NM", 8),
        ("R500,C0,M1,S256694..590374,B231893..506545,NM", 8),
    ] {
        let rate = rate(rule, generations);
        println!(
            "{rule:<44} {:>14.2} {:>7.1}%",
            rate / 1e9,
            100.0 * rate / life
        );
    }
}

/// Prints a row, and returns how many times faster we are.
fn against_golly(job: &str) -> f64 {
    let [file, algorithm, generations, by_state] = job.split('\t').collect::<Vec<_>>()[..] else {
        panic!("four columns")
    };
    let path = if file.starts_with("soups/") {
        format!("{CASES}/{file}")
    } else {
        format!("{GOLLY}/Patterns/{file}")
    };
    let rules = format!("{GOLLY}/Rules/");
    let golly = measure(
        "bgolly",
        &[
            "-a",
            algorithm,
            "-s",
            &rules,
            "-m",
            generations,
            "-i",
            generations,
            &path,
        ],
    );
    let ours = measure(
        env!("CARGO_BIN_EXE_gameolife"),
        &["run", &path, "-n", generations, "--threads", "1", "--json"],
    );
    // A two-state rule has only its population.
    let found = ours.2.replace("\"population\"", "\"1\"");
    for count in by_state.split(' ') {
        assert!(
            found.contains(&format!("\"{}", count.replace(':', "\":"))),
            "{file}: {found}"
        );
    }
    let name = file.rsplit('/').next().unwrap_or(file);
    let ratio = golly.0 / ours.0;
    println!(
        "{name:<32} {generations:>11} {:>8.2} {:>8.2} {ratio:>6.1} {:>10.0} {:>9.0}",
        golly.0, ours.0, golly.1, ours.1
    );
    ratio
}

/// Cell updates a second.
fn rate(rule: &str, generations: u64) -> f64 {
    let torus = read_pattern(b"x = 0, y = 0, rule = B3/S23:T4096,4096\n!")
        .expect("a pattern")
        .pattern
        .shape();
    let soup = World::random(
        torus.expect("a board"),
        rule.parse().expect("a rule"),
        1,
        0.5,
    );
    let seconds = on_threads(1, || best_of(3, || soup.clone().advance(generations)));
    4096.0 * 4096.0 * generations as f64 / seconds
}
