//! The fastest other dense Life, Tomas Rokicki's lifealg, if its `lifealgo` is on the `PATH`.

use std::process::Command;

use crate::timing::measure;

/// Each is tried in turn with ours, so that both meet the same noise.
const TRIES: usize = 5;

pub fn report() {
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
        ours = ours
            .max(4096.0 * 4096.0 * 1000.0 / measure(env!("CARGO_BIN_EXE_gameolife"), &arguments).0);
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
