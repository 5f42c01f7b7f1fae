//! `cargo bench [-- WORD]`: speeds side by side in one run; WORD picks the tables that it names.

// Drawing and rewinding are private to the library, so the layers up to the game are built in here.
#![allow(dead_code, unused_imports)]

#[path = "../../src/analysis/mod.rs"]
mod analysis;
#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/model/mod.rs"]
mod model;
#[path = "../../src/render/mod.rs"]
mod render;

mod bounded;
mod editor;
mod scaling;
mod timing;
mod unbounded;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let tables: [(&str, fn()); 5] = [
        ("scaling", scaling::report),
        ("hashlife", unbounded::report),
        ("bounded", bounded::report),
        ("frames", editor::frames),
        ("rewinding", editor::rewinding),
    ];
    for (name, report) in tables {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word.as_str())) {
            report();
            println!();
        }
    }
}
