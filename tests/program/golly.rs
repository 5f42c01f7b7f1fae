//! Golly is the oracle: the same input must give the same cells in the same place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use gameolife::read_pattern;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{finish, points, run, run_on};

/// The live cells of `file` after `generations`, as Golly's `bgolly` has them.
fn golly_cells(file: &Path, generations: u32, area: gameolife::Rect) -> Vec<(i64, i64)> {
    // On a bounded grid, bgolly steps one generation whatever it is asked.
    let steps = "step 1\n".repeat(generations as usize);
    let script = format!("{steps}copy {} {} {} {}\nshowcut\nquit\n", area.left, area.top, area.right, area.bottom);
    let output = finish(Command::new("bgolly").args(["--exec", "-"]).arg(file), script.as_bytes()).stdout;
    assert!(output.contains("pixels copied"), "{output}");
    let cell = |line: &str| {
        let (x, y) = line.rsplit('>').next()?.trim().split_once(' ')?;
        Some((area.left + x.parse::<i64>().ok()?, area.top + y.trim().parse::<i64>().ok()?))
    };
    output.lines().filter_map(cell).collect()
}

/// The cells of a LifeHistory `file` whose state is odd, which are the live ones.
fn golly_history_cells(file: &Path, area: gameolife::Rect) -> Vec<(i64, i64)> {
    let cells: Vec<_> = (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (x, y))).collect();
    let script: String = cells.iter().map(|(x, y)| format!("get {x} {y}\n")).chain(["quit\n".to_owned()]).collect();
    let rules = file.ancestors().find(|folder| folder.ends_with("Patterns")).unwrap().with_file_name("Rules").join("");
    let mut golly = Command::new("bgolly");
    let output =
        finish(golly.args(["-a", "RuleLoader", "-s"]).arg(rules).args(["--exec", "-"]).arg(file), script.as_bytes())
            .stdout;
    let states: Vec<u8> = output
        .lines()
        .filter(|line| line.contains("At "))
        .filter_map(|line| line.rsplit(' ').next()?.parse().ok())
        .collect();
    assert_eq!(states.len(), cells.len(), "{output}");
    cells.into_iter().zip(states).filter(|(_, state)| state % 2 == 1).map(|(cell, _)| cell).collect()
}

#[track_caller]
fn assert_runs_as_in_golly(rle: &str, generations: u32) -> usize {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, rle).unwrap();
    let ours = run_on(&format!("- -n {generations} -o -"), rle).pattern();
    let theirs = golly_cells(file.path(), generations, ours.shape().unwrap().bounds());
    assert!(points(&ours) == theirs, "after {generations} generations of\n{rle}");
    theirs.len()
}

#[test]
#[ignore = "needs golly"]
fn soups_of_every_size_run_as_in_golly() {
    for (seed, size) in ["tiny", "small", "medium", "large", "huge"].into_iter().enumerate() {
        let soup = run(&format!("--random --seed {seed} --size {size} -o -")).success();
        let compared: usize = [0, 1, 200].map(|generations| assert_runs_as_in_golly(&soup, generations)).iter().sum();
        assert!(compared > 50);
    }
}

fn random_rule(random: &mut Xoshiro256PlusPlus, family: usize) -> String {
    const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    let (suffix, most) = [("", 8), ("", 8), ("H", 6), ("V", 4)][family % 4];
    let mut half = |from: usize| {
        let mut text = String::new();
        for count in from..=most {
            let letters: String =
                LETTERS[count.min(8 - count)].chars().filter(|_| family % 4 == 1 && random.random()).collect();
            if random.random_ratio(if letters.is_empty() { 2 } else { 4 }, 5) {
                text += &format!("{count}{letters}");
            }
        }
        text
    };
    format!("B{}{}/S{}{suffix}", if family >= 4 { "0" } else { "" }, half(1), half(0))
}

#[test]
#[ignore = "needs golly"]
fn random_rules_of_every_family_on_every_kind_of_edge_run_as_in_golly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(8);
    let mut compared = 0;
    for (family, edge, _) in
        (0..8).flat_map(|family| (0..10).flat_map(move |edge| (0..3).map(move |round| (family, edge, round))))
    {
        let (w, h, shift) = (random.random_range(3..80), random.random_range(3..30), random.random_range(1..9));
        let board = [
            format!("P{w},{h}"),
            format!("T{w},{h}"),
            format!("T{w}-{shift},{h}"),
            format!("T{w},{h}+{shift}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}"),
            format!("K{w}*+1,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{h}"),
        ];
        let rule = format!("{}:{}", random_rule(&mut random, family), board[edge]);
        let soup = run(&format!("--random --seed {w} --rule {rule} -n {} -o -", h % 2)).success();
        // Golly gets the rule as it was typed, so that our spelling of it is checked too.
        let header = soup.lines().find(|line| line.starts_with('x')).unwrap();
        let typed = soup.replace(header.split("rule = ").nth(1).unwrap(), &rule);
        compared += assert_runs_as_in_golly(&typed, 2) + assert_runs_as_in_golly(&soup, 35);
    }
    println!("240 random rules and boards: {compared} live cells agree with Golly's");
    assert!(compared > 50_000);
}

/// Every file under Golly's `Patterns` folder.
fn golly_patterns() -> Vec<PathBuf> {
    let listing = finish(Command::new("dpkg").args(["-L", "golly"]), b"").success();
    listing
        .lines()
        .filter(|line| line.contains("/Patterns/"))
        .map(PathBuf::from)
        .filter(|path| path.is_file())
        .collect()
}

#[test]
#[ignore = "needs golly"]
fn every_file_of_gollys_collection_loads_as_in_golly_or_is_refused_by_name() {
    const REASONS: [&str; 9] = [
        "Generations",
        "Larger than Life",
        "Wolfram",
        "rule tables",
        "MCell",
        "macrocell",
        "endless strip",
        "zip archive",
        "not a pattern",
    ];
    let mut counts = BTreeMap::new();
    for file in golly_patterns() {
        let outcome = match read_pattern(&std::fs::read(&file).unwrap()) {
            Ok(reading) => {
                let ours = reading.pattern;
                let has_history = reading.warnings.iter().any(|warning| warning.contains("LifeHistory"));
                let theirs = if has_history {
                    golly_history_cells(&file, ours.shape().unwrap().bounds())
                } else {
                    golly_cells(&file, 0, ours.bounds().unwrap())
                };
                assert!(points(&ours) == theirs, "{}", file.display());
                "load as in Golly"
            }
            Err(error) => *REASONS
                .iter()
                .find(|reason| error.to_string().contains(*reason))
                .unwrap_or_else(|| panic!("{}: {error}", file.display())),
        };
        *counts.entry(outcome).or_insert(0) += 1;
    }
    println!("Golly's patterns: {counts:?}");
}
