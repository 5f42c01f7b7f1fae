//! What looking for a loop adds to a GIF.

use crate::timing::measure;

pub fn report() {
    let folder = tempfile::tempdir().expect("a folder");
    let gif = folder.path().join("gun.gif").display().to_string();
    let gun = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/core/assets/patterns/gosper-glider-gun.rle"
    );
    let seconds = |flags: &[&str]| {
        measure(
            env!("CARGO_BIN_EXE_gameolife"),
            &[&["record", gun, "-o", &gif], flags].concat(),
        )
        .seconds
    };
    let looped = seconds(&[]);
    // With a board and a length there is nothing to look for. The frames are of the same size.
    let plain = seconds(&["--size", "62x35", "--frames", "30"]);
    println!(
        "the Gosper gun's GIF: {:.0} ms, which is {:.1} times the {:.0} ms of 30 frames",
        looped * 1e3,
        looped / plain,
        plain * 1e3
    );
}
