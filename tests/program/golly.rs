//! Golly is the oracle: the same input must give the same cells in the same place.

use std::path::{Path, PathBuf};
use std::process::Command;

use gameolife::{Pattern, Rect, read_pattern};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{finish, points, program, run, run_on};

/// What Golly's `bgolly` prints for `commands`, `generations` after loading `file`.
fn ask_golly(file: &Path, generations: u32, is_bounded: bool, commands: &str) -> String {
    // On a bounded grid, bgolly steps one generation whatever it is asked.
    let steps = if is_bounded || generations == 0 {
        "step 1\n".repeat(generations as usize)
    } else {
        format!("step {generations}\n")
    };
    let algorithm = if file.to_string_lossy().contains(".mc") {
        "HashLife"
    } else {
        "QuickLife"
    };
    let mut golly = Command::new("bgolly");
    let output = finish(
        golly.args(["-a", algorithm, "--exec", "-"]).arg(file),
        format!("{steps}{commands}quit\n").as_bytes(),
    )
    .stdout;
    assert!(output.contains("Buh-bye"), "{output}");
    output
}

/// Checks that `ours` is what Golly makes of `file`: cell for cell, or if it is vast, by its
/// population and box. Returns whether it was cell for cell.
#[track_caller]
fn assert_is_as_in_golly(ours: &Pattern, file: &Path, generations: u32) -> bool {
    let Rect {
        left,
        top,
        right,
        bottom,
    } = ours.bounds().unwrap_or_default();
    let is_small = ours.population() <= 50_000 && (right - left).max(bottom - top) <= 20_000;
    let listing = if is_small {
        format!("copy {left} {top} {right} {bottom}\nshowcut\n")
    } else {
        String::new()
    };
    let output = ask_golly(
        file,
        generations,
        ours.shape().is_some(),
        &format!("show\nedges\n{listing}"),
    )
    .replace(',', "");
    let what = format!(
        "{} after {generations} under {}",
        file.display(),
        ours.rule()
    );
    assert!(
        output.contains(&format!(
            "> {}: {}\nbgolly> Bounding box",
            ours.generation(),
            ours.population()
        )),
        "{what}"
    );
    assert!(
        ours.population() == 0
            || output.contains(&format!(
                "box {left} {top} .. {} {}\n",
                right - 1,
                bottom - 1
            )),
        "{what}"
    );
    let cell = |line: &str| {
        let (x, y) = line.rsplit('>').next()?.trim().split_once(' ')?;
        Some((
            left + x.parse::<i64>().ok()?,
            top + y.trim().parse::<i64>().ok()?,
        ))
    };
    assert!(
        !is_small || output.lines().filter_map(cell).eq(points(ours)),
        "{what}"
    );
    is_small
}

#[track_caller]
fn assert_runs_as_in_golly(rle: &str, generations: u32) -> usize {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, rle).unwrap();
    let ours = run_on(&format!("- -n {generations} -o -"), rle).pattern();
    assert!(assert_is_as_in_golly(&ours, file.path(), generations));
    ours.population() as usize
}

#[test]
#[ignore = "needs golly"]
fn soups_of_every_size_run_as_in_golly() {
    for (seed, size) in ["tiny", "small", "medium", "large", "huge"]
        .into_iter()
        .enumerate()
    {
        let soup = run(&format!("--random --seed {seed} --size {size} -o -")).success();
        let compared: usize = [0, 1, 200]
            .map(|generations| assert_runs_as_in_golly(&soup, generations))
            .iter()
            .sum();
        assert!(compared > 50);
    }
}

fn random_rule(random: &mut Xoshiro256PlusPlus, family: usize) -> String {
    const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    let (suffix, most) = [("", 8), ("", 8), ("H", 6), ("V", 4)][family % 4];
    let mut half = |from: usize| {
        let mut text = String::new();
        for count in from..=most {
            let letters: String = LETTERS[count.min(8 - count)]
                .chars()
                .filter(|_| family % 4 == 1 && random.random())
                .collect();
            if random.random_ratio(if letters.is_empty() { 2 } else { 4 }, 5) {
                text += &format!("{count}{letters}");
            }
        }
        text
    };
    format!(
        "B{}{}/S{}{suffix}",
        if family >= 4 { "0" } else { "" },
        half(1),
        half(0)
    )
}

#[test]
#[ignore = "needs golly"]
fn random_rules_of_every_family_on_every_kind_of_edge_run_as_in_golly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(8);
    let mut compared = 0;
    for (family, edge, _) in (0..8).flat_map(|family| {
        (0..10).flat_map(move |edge| (0..3).map(move |round| (family, edge, round)))
    }) {
        let w = random.random_range(3..80);
        let h = random.random_range(3..30);
        let shift = random.random_range(1..9);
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
        let soup = run(&format!(
            "--random --seed {w} --rule {rule} -n {} -o -",
            h % 2
        ))
        .success();
        // Golly gets the rule as it was typed, so that our spelling of it is checked too.
        let header = soup.lines().find(|line| line.starts_with('x')).unwrap();
        let typed = soup.replace(header.split("rule = ").nth(1).unwrap(), &rule);
        compared += assert_runs_as_in_golly(&typed, 2) + assert_runs_as_in_golly(&soup, 35);
    }
    println!("240 random rules and boards: {compared} live cells agree with Golly's");
    assert!(compared > 50_000);
}

/// Every file under Golly's `Patterns` folder.
pub fn golly_patterns() -> Vec<PathBuf> {
    let listing = finish(Command::new("dpkg").args(["-L", "golly"]), b"").success();
    listing
        .lines()
        .filter(|line| line.contains("/Patterns/"))
        .map(PathBuf::from)
        .filter(|path| path.is_file())
        .collect()
}

fn golly_pattern(name: &str) -> PathBuf {
    golly_patterns()
        .into_iter()
        .find(|path| path.ends_with(name))
        .unwrap()
}

/// Runs `file` and saves it as `output`.
fn run_into(file: &Path, generations: u32, output: &Path) -> Pattern {
    finish(
        program()
            .arg("run")
            .arg(file)
            .args(["-n", &generations.to_string(), "-o"])
            .arg(output),
        b"",
    )
    .success();
    read_pattern(&std::fs::read(output).unwrap())
        .unwrap()
        .pattern
}

#[test]
#[ignore = "needs golly"]
fn golly_reads_back_every_format_that_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let gun =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("core/assets/patterns/gosper-glider-gun.rle");
    for (name, generations) in [
        ("a.rle", 500),
        ("b.rle.gz", 500),
        ("c.mc", 500),
        ("d.mc.gz", 1 << 30),
        ("e.cells", 0),
    ] {
        let written = folder.path().join(name);
        assert_is_as_in_golly(&run_into(&gun, generations, &written), &written, 0);
    }
}

#[test]
#[ignore = "needs golly"]
fn populations_are_exact_past_64_bits() {
    let report = finish(
        program()
            .arg("run")
            .arg(golly_pattern("Breeders/breeder.lif"))
            .args(["-n", "1099511627776", "--json"]),
        b"",
    );
    assert!(
        report
            .success()
            .contains("\"population\":1574122161887697318401,")
    );
}
