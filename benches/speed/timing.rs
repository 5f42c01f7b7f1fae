//! Timing on a noisy machine.

use std::hint::black_box;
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
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads").install(work)
}
