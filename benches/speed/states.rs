//! Rules of many states and long ranges beside Life.

use gameolife::{World, read_pattern};

use crate::timing::{best_of, on_threads};

pub fn report() {
    println!(
        "{:<44} {:>14} {:>8}",
        "a soup on a 4096 x 4096 torus, one thread", "10^9 cells a s", "of Life"
    );
    let life = rate("B3/S23", 1000);
    for (rule, generations) in [
        ("B3/S23", 1000),
        ("/2/3", 1000),
        ("345/2/4", 1000),
        ("2/13/21", 256),
        ("LifeHistory", 256),
        ("WireWorld", 64),
        ("R5,C0,M1,S34..58,B34..45,NM", 32),
        ("R50,C0,M1,S2900..5200,B2900..3900,NM", 8),
        ("R500,C0,M1,S256694..590374,B231893..506545,NM", 8),
    ] {
        let rate = rate(rule, generations);
        println!(
            "{rule:<44} {:>14.2} {:>7.1}%",
            rate / 1e9,
            100.0 * rate / life
        );
    }
}

/// Cell updates a second.
fn rate(rule: &str, generations: u64) -> f64 {
    let torus = read_pattern(b"x = 0, y = 0, rule = B3/S23:T4096,4096\n!")
        .expect("a pattern")
        .pattern
        .shape();
    let soup = World::random(
        torus.expect("a board"),
        rule.parse().expect("a rule"),
        1,
        0.5,
    );
    let seconds = on_threads(1, || best_of(3, || soup.clone().advance(generations)));
    4096.0 * 4096.0 * generations as f64 / seconds
}
