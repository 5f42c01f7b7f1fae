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

/// What a whole process took.
pub struct ProcessCost {
    pub seconds: f64,
    pub processor_seconds: f64,
    /// The peak of its memory.
    pub mebibytes: f64,
    pub output: String,
}

/// The quicker of two runs of a program.
pub fn measure(program: &str, arguments: &[&str]) -> ProcessCost {
    let [first, second] = [(); 2].map(|()| measure_once(program, arguments));
    if first.seconds < second.seconds {
        first
    } else {
        second
    }
}

/// Debian's `time` gives the memory, and bash's gives the times to a thousandth of a second.
pub fn measure_once(program: &str, arguments: &[&str]) -> ProcessCost {
    let script = "TIMEFORMAT='%3R %3U %3S'; time command time -f %M \"$@\"";
    let output = Command::new("bash")
        .args(["-c", script, "bash", program])
        .args(arguments)
        .env("LC_ALL", "C")
        .output();
    let output = output.expect("bash");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{program} {arguments:?}: {errors}");
    let mut numbers = errors
        .split_whitespace()
        .rev()
        .map(|word| word.parse::<f64>().expect("a number"));
    let [system, user, seconds, kibibytes] =
        [(); 4].map(|()| numbers.next().expect("four numbers"));
    ProcessCost {
        seconds,
        processor_seconds: (system + user).max(0.001),
        mebibytes: kibibytes / 1024.0,
        output: String::from_utf8_lossy(&output.stdout).into_owned(),
    }
}
