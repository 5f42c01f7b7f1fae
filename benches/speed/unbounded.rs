//! The unbounded plane against Golly's HashLife, each as a whole process. Needs Debian's `golly`
//! and `time`.

use crate::timing::measure;

const PATTERNS: &str = "/usr/share/golly/Patterns";

pub fn report() {
    println!(
        "{:<40} {:>13} {:>8} {:>8} {:>6} {:>10} {:>9}",
        "pattern", "generations", "Golly s", "ours s", "ratio", "Golly MiB", "ours MiB"
    );
    let jobs = include_str!("../../tests/cases/hashlife.tsv")
        .lines()
        .skip(1)
        .map(|job| {
            let [file, generations, population] = job.split('\t').collect::<Vec<_>>()[..] else {
                panic!("three columns")
            };
            let path = format!("{PATTERNS}/{file}");
            let golly = measure(
                "bgolly",
                &[
                    "-a",
                    "HashLife",
                    "-M",
                    "2000",
                    "-m",
                    generations,
                    "-i",
                    generations,
                    &path,
                ],
            );
            let ours = measure(
                env!("CARGO_BIN_EXE_gameolife"),
                &["run", &path, "-n", generations],
            );
            assert!(
                golly.2.contains(population) && ours.2.contains(population),
                "{file}"
            );
            let name = file.rsplit('/').next().unwrap_or(file);
            let ratio = golly.0 / ours.0;
            println!(
                "{name:<40} {generations:>13} {:>8.2} {:>8.2} {ratio:>6.1} {:>10.0} {:>9.0}",
                golly.0, ours.0, golly.1, ours.1
            );
            ratio.ln()
        });
    let logarithms: Vec<f64> = jobs.collect();
    println!(
        "geometric mean: {:.2} times Golly's speed",
        (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
    );
}
