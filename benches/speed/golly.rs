//! Jobs that Golly and we each do as a whole process, on one thread, compared by processor time.

use std::path::Path;

use crate::timing::measure_once;

pub const DEBIAN_FOLDER: &str = "/usr/share/golly";

/// The Golly that `GOLLY_FOLDER` names, or else Debian's.
pub fn folder() -> String {
    std::env::var("GOLLY_FOLDER").unwrap_or_else(|_| DEBIAN_FOLDER.into())
}

/// Prints the head of a table of races.
pub fn print_head(title: &str) {
    println!(
        "{title:<40} {:>11} {:>8} {:>8} {:>6} {:>10} {:>9}",
        "generations", "Golly s", "ours s", "ratio", "Golly MiB", "ours MiB"
    );
}

/// How many times as fast as Golly we were, and the rule as we spell it.
pub struct RaceOutcome {
    pub ratio: f64,
    pub rule: String,
}

/// Runs Golly on the first of `paths` and us on the second, and prints a row. If both are the same file, the
/// numbers of cells must agree.
pub fn race(name: &str, algorithm: &str, paths: [&str; 2], generations: &str) -> RaceOutcome {
    let rules = format!("{}/Rules/", folder());
    let ours = [
        "run",
        paths[1],
        "-n",
        generations,
        "--threads",
        "1",
        "--json",
        "--rules",
        &rules,
    ];
    let ours = measure_once(env!("CARGO_BIN_EXE_gameolife"), &ours);
    let report: serde_json::Value = serde_json::from_str(&ours.output).expect("JSON");
    // Golly counts to a generation, and a file need not start at 0.
    let last = report["generation"].to_string();
    let own_program = format!("{}/bgolly", folder());
    let program = if Path::new(&own_program).exists() {
        &own_program
    } else {
        "bgolly"
    };
    let golly = [
        "-a",
        algorithm,
        "-s",
        &rules,
        "-M",
        "2000",
        "-m",
        &last,
        "-i",
        generations,
        paths[0],
    ];
    let golly = measure_once(program, &golly);
    let ratio = golly.processor_seconds / ours.processor_seconds;
    println!(
        "{name:<40.40} {generations:>11} {:>8.3} {:>8.3} {ratio:>6.1} {:>10.0} {:>9.0}",
        golly.processor_seconds, ours.processor_seconds, golly.mebibytes, ours.mebibytes
    );
    let count = |number: &serde_json::Value| number.as_f64().expect("a count");
    let cells = match report["states"].as_object() {
        Some(states) => states.values().map(count).sum(),
        None => count(&report["population"]),
    };
    let theirs = golly.output.replace(',', "");
    let theirs: f64 = theirs
        .split_whitespace()
        .last()
        .and_then(|word| word.parse().ok())
        .expect("Golly's count");
    // Golly rounds a long number to six digits.
    let error = if cells < 1e9 { 0.0 } else { 1e-5 * cells };
    assert!(
        paths[0] != paths[1] || (cells - theirs).abs() <= error,
        "{name}: {cells} cells, and {theirs} in Golly"
    );
    RaceOutcome {
        ratio,
        rule: report["rule"].as_str().expect("a rule").into(),
    }
}

/// Prints how many `ratios` there are, their geometric mean, how many are below 1, and the least.
pub fn print_summary(name: &str, whose: &str, ratios: impl IntoIterator<Item = f64>) {
    let ratios = Vec::from_iter(ratios);
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let slower = ratios.iter().filter(|&&ratio| ratio < 1.0).count();
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!(
        "{name:<32} {:>4} jobs, {mean:>5.2} times {whose} speed, {slower:>3} slower, the worst at {worst:.2}",
        ratios.len()
    );
}

/// The rows of a file of cases.
pub fn jobs<const COLUMNS: usize>(table: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    let columns = |row| {
        Vec::from_iter(str::split(row, '\t'))
            .try_into()
            .expect("its columns")
    };
    table.lines().skip(1).map(columns)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
