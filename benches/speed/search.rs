//! The soup search, as a whole process: its rate, its threads and its memory.

use crate::timing::{ProcessCost, measure};

pub fn report() {
    println!("{:<40}{:>12}{:>8}", "search", "soups a s", "MiB");
    for (rule, soups, threads) in [
        ("B3/S23", 20_000, 1),
        ("B3/S23", 20_000, 2),
        ("B3/S23", 200_000, 2),
        ("B36/S125", 20_000, 1),
        ("B3/S2-i34q", 5_000, 1),
    ] {
        let command = format!("search --seed 1 --rule {rule} --soups {soups} --threads {threads}");
        let ProcessCost {
            seconds,
            mebibytes: memory,
            ..
        } = measure(
            env!("CARGO_BIN_EXE_gameolife"),
            &Vec::from_iter(command.split(' ')),
        );
        let job = format!("{rule}, {soups} soups, threads: {threads}");
        println!("{job:<40}{:>12.0}{memory:>8.0}", f64::from(soups) / seconds);
    }
}
