//! Jobs that Golly and we each do as a whole process, on one thread. Needs Debian's `golly` and `time`.

use crate::timing::measure;

pub const FOLDER: &str = "/usr/share/golly";

/// A table that is printed as it grows.
pub struct Race {
    logarithms: Vec<f64>,
}

impl Race {
    pub fn new(title: &str) -> Self {
        println!(
            "{title:<40} {:>11} {:>8} {:>8} {:>6} {:>10} {:>9}",
            "generations", "Golly s", "ours s", "ratio", "Golly MiB", "ours MiB"
        );
        Self {
            logarithms: Vec::new(),
        }
    }

    /// Prints a row, and returns what Golly said and our JSON, both without commas.
    pub fn run(
        &mut self,
        name: &str,
        algorithm: &str,
        path: &str,
        generations: &str,
    ) -> (String, String) {
        self.run_on(name, algorithm, [path, path], generations)
    }

    /// With a file for Golly and one for us.
    pub fn run_on(
        &mut self,
        name: &str,
        algorithm: &str,
        paths: [&str; 2],
        generations: &str,
    ) -> (String, String) {
        let rules = format!("{FOLDER}/Rules/");
        let golly = [
            "-a",
            algorithm,
            "-s",
            &rules,
            "-M",
            "2000",
            "-m",
            generations,
            "-i",
            generations,
            paths[0],
        ];
        let golly = measure("bgolly", &golly);
        let ours = [
            "run",
            paths[1],
            "-n",
            generations,
            "--threads",
            "1",
            "--json",
        ];
        let ours = measure(env!("CARGO_BIN_EXE_gameolife"), &ours);
        let ratio = golly.0 / ours.0;
        println!(
            "{name:<40} {generations:>11} {:>8.2} {:>8.2} {ratio:>6.1} {:>10.0} {:>9.0}",
            golly.0, ours.0, golly.1, ours.1
        );
        self.logarithms.push(ratio.ln());
        (golly.2, ours.2)
    }

    pub fn finish(self) {
        let mean = self.logarithms.iter().sum::<f64>() / self.logarithms.len() as f64;
        println!("geometric mean: {:.2} times Golly's speed\n", mean.exp());
    }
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
