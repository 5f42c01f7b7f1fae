//! Timing on a noisy machine.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

/// The seconds of the fastest of `tries` runs, since noise only ever adds time.
pub fn best_of<T>(tries: u32, mut work: impl FnMut() -> T) -> f64 {
    let timed = (0..tries).map(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    });
    timed.fold(f64::INFINITY, f64::min)
}

/// Runs `work` with rayon held to `threads`.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads")
        .install(work)
}

/// A whole process under Debian's `time`: seconds, peak MiB, and the output.
pub fn measure(program: &str, arguments: &[&str]) -> (f64, f64, String) {
    let mut output = None;
    let seconds = best_of(2, || {
        output = Command::new("time")
            .args(["-f", "%M", program])
            .args(arguments)
            .output()
            .ok()
    });
    let output = output
        .filter(|output| output.status.success())
        .unwrap_or_else(|| panic!("cannot run {program} under time"));
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr)
        .lines()
        .last()
        .and_then(|line| line.parse().ok())
        .expect("a size");
    (
        seconds,
        kibibytes / 1024.0,
        String::from_utf8_lossy(&output.stdout).replace(',', ""),
    )
}
