//! Golly is the oracle: the same input must give the same cells in the same place.

use std::path::Path;
use std::process::Command;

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
