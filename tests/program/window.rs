//! The real binary in a real window.

use std::path::Path;
use std::time::Duration;

use crate::desktop::Desktop;

/// The columns and rows of the live cells in a picture of the Tiny board.
fn cells_in_picture(path: &Path) -> Vec<(u32, u32)> {
    let picture = image::open(path).unwrap().into_luma8();
    let cell = picture.width() / 15;
    let brightness = |x, y| picture.get_pixel(x * cell + cell / 2, y * cell + cell / 2)[0];
    let cells = (0..10).flat_map(|y| (0..15).map(move |x| (x, y)));
    cells
        .filter(|&(x, y)| brightness(x, y).abs_diff(brightness(0, 0)) > 64)
        .collect()
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xwd and zenity"]
fn draw_step_save_and_save_as_through_the_real_dialog() {
    let desktop = Desktop::new();
    let _app = desktop.open(|app| app.args(["--size", "tiny"]));
    for x in [470, 530, 590] {
        desktop.click(x, 430);
    }
    desktop.xdotool("key ctrl+s ctrl+n ctrl+s");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("gameolife_.bmp")),
        [(6, 5), (7, 5), (8, 5)]
    );
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("gameolife_1.bmp")),
        [(7, 4), (7, 5), (7, 6)]
    );

    desktop.xdotool("key ctrl+shift+s");
    desktop.focus("^(zenity|Save.as)$");
    desktop.wait_until_still();
    desktop.xdotool("key ctrl+a type blinker.gif");
    desktop.xdotool("key Return");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("blinker.gif")),
        [(7, 4), (7, 5), (7, 6)]
    );
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn save_as_works_with_no_portal_and_no_zenity() {
    let desktop = Desktop::new();
    let _app = desktop.open(|app| app.args(["--size", "tiny"]).env("PATH", ""));
    desktop.click(530, 430);
    desktop.xdotool("key ctrl+shift+s sleep 1");
    desktop.xdotool("type dot");
    desktop.xdotool("key Return");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("dot.png")),
        [(7, 5)]
    );
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn a_paused_window_uses_no_processor_time() {
    let desktop = Desktop::new();
    let app = desktop.open(|app| app.arg("--random"));
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", app.0.id())).unwrap();
        stat.split(' ')
            .skip(13)
            .take(2)
            .map(|field| field.parse::<u64>().unwrap())
            .sum::<u64>()
    };
    crate::support::wait_for("two idle seconds", || {
        let before = ticks();
        std::thread::sleep(Duration::from_secs(2));
        (ticks() == before).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn the_board_survives_kill_9_quitting_and_a_start_with_flags() {
    let desktop = Desktop::new();
    let store = desktop.file(".local/share/gameolife");
    let app = desktop.open(|app| app.args(["--size", "tiny"]));
    desktop.click(530, 430);
    crate::support::wait_for("the autosave", || {
        std::fs::read_dir(&store)
            .ok()?
            .flatten()
            .find(|entry| entry.path().extension().is_some_and(|end| end == "board"))
    });
    drop(app);

    let mut app = desktop.open(|app| app);
    desktop.click(590, 430);
    desktop.xdotool("key ctrl+s ctrl+q");
    assert!(crate::support::wait_for("the exit", || app.0.try_wait().unwrap()).success());
    assert_eq!(
        cells_in_picture(&desktop.file("gameolife_.bmp")),
        [(7, 5), (8, 5)]
    );

    let _app = desktop.open(|app| app.arg("--random"));
    // Through File > Recent by keyboard alone.
    for keys in RECENT_BY_KEYBOARD {
        desktop.xdotool(&format!("key {keys} sleep 0.3"));
    }
    desktop.wait_until_still();
    desktop.xdotool("key ctrl+s");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("gameolife_1.bmp")),
        [(7, 5), (8, 5)]
    );
}

const RECENT_BY_KEYBOARD: [&str; 8] = [
    "Tab", "Return", "Down", "Down", "Down", "Return", "Right", "Return",
];
