//! Time and memory must grow in step with the job: the same work at one size and ten times that.

use gameolife::bench::BenchGame;
use gameolife::{Rule, World, read_pattern};

use crate::timing::{ProcessCost, best_of, measure};

pub fn report() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (side, frames) in [("2024x2024", "200"), ("6400x6400", "2000")] {
        let soup = ["run", "--random", "--seed", "1", "--size", side, "-o"];
        for (job, arguments) in [
            (
                format!("save {side} as RLE"),
                [&soup[..], &[&path("soup.rle")]].concat(),
            ),
            (format!("load {side}"), vec!["run", &path("soup.rle")]),
            (
                format!("export {side} as PNG"),
                [&soup[..], &[&path("soup.png")]].concat(),
            ),
            (
                format!("record {frames} frames of Huge"),
                vec![
                    "record",
                    "--size",
                    "huge",
                    "--frames",
                    frames,
                    "-o",
                    &path("soup.gif"),
                ],
            ),
        ] {
            let ProcessCost {
                seconds, mebibytes, ..
            } = measure(env!("CARGO_BIN_EXE_gameolife"), &arguments);
            println!("{job:<32} {seconds:>6.2} s {mebibytes:>6.0} MiB");
        }
        let text = std::fs::read(path("soup.rle")).expect("just written");
        let read = || read_pattern(&text).expect("a pattern").pattern;
        let empty = World::new(read().shape().expect("a board"), Rule::LIFE);
        let seconds = best_of(2, || {
            assert!(BenchGame::new(empty.clone(), 900, 900).paste(read()) > 0)
        });
        println!(
            "{:<32} {seconds:>6.2} s",
            format!("paste {side} ({} MB)", text.len() / 1_000_000)
        );
    }
}
