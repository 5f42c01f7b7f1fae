//! The fastest other programs, where they are on the `PATH`: Tomas Rokicki's lifealg on a dense
//! board, and gol_engines on long jobs.

use std::process::Command;

use crate::golly::{DEBIAN_FOLDER, file_name, jobs};
use crate::timing::measure;

/// Each is tried in turn with ours, so that both meet the same noise.
const TRIES: usize = 5;

pub fn report() {
    dense_board();
    long_jobs();
}

fn dense_board() {
    let (mut theirs, mut ours) = (0.0_f64, 0.0_f64);
    for _ in 0..TRIES {
        let Some(rate) = lifealg() else {
            return println!("lifealg's `lifealgo` is not installed");
        };
        theirs = theirs.max(rate);
        let arguments = [
            "run",
            "--size",
            "4096x4096",
            "--random",
            "-n",
            "1000",
            "--threads",
            "1",
        ];
        ours = ours.max(
            4096.0 * 4096.0 * 1000.0 / measure(env!("CARGO_BIN_EXE_gameolife"), &arguments).seconds,
        );
    }
    println!(
        "4096 x 4096, in 10^9 cells a s: lifealg {:.1}, ours {:.1}, which is {:.2} times as fast",
        theirs / 1e9,
        ours / 1e9,
        ours / theirs
    );
}

/// Cell updates a second, which is the last thing that it prints.
fn lifealg() -> Option<f64> {
    let arguments = [
        "-w", "4096", "-h", "4096", "-T", "1", "-i", "10", "-r", "avx22",
    ];
    let output = Command::new("lifealgo").args(arguments).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let rate = text
        .split_whitespace()
        .last()
        .and_then(|word| word.parse().ok());
    Some(rate.expect("a rate from lifealgo"))
}

fn long_jobs() {
    for [file, generations, population] in jobs(include_str!("../../tests/cases/hashlife.tsv")) {
        // These paths are those of Golly 3.3, and Golly 5 has moved the files.
        let path = format!("{DEBIAN_FOLDER}/Patterns/{file}");
        let Some(theirs) = gol_engines(&path, generations, population) else {
            return println!("`gol_engines_cli` is not installed");
        };
        let arguments = ["run", &path, "-n", generations, "--threads", "1"];
        let ours = measure(env!("CARGO_BIN_EXE_gameolife"), &arguments).seconds;
        println!(
            "{:<40} gol_engines {theirs:.1} s, ours {ours:.2} s",
            file_name(file)
        );
    }
}

/// The seconds that it reports for the generations alone, without setting up its table.
fn gol_engines(path: &str, generations: &str, population: &str) -> Option<f64> {
    let power = generations.parse::<u64>().expect("a number").ilog2();
    let folder = tempfile::tempdir().expect("a folder");
    let output = Command::new("gol_engines_cli")
        .args(["update", path, "-e", "hashlife-st", "-m", "2", "-p"])
        .args(["-g", &power.to_string(), "-o"])
        .arg(folder.path().join("end.mc"))
        .output()
        .ok()?;
    let text = String::from_utf8_lossy(&output.stdout).replace('_', "");
    assert!(text.contains(population), "{text}");
    let seconds = text
        .split_once("generations in ")
        .and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    Some(seconds.expect("a time from gol_engines"))
}
