//! The real binary in a real window.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::desktop::{Desktop, cells_in_picture};
use crate::support::{Running, as_nobody};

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

    // With no ending typed, the window asks for the format before it writes anything.
    desktop.focus("gameolife$");
    desktop.xdotool("key ctrl+shift+s");
    desktop.focus("^(zenity|Save.as)$");
    desktop.wait_until_still();
    desktop.xdotool("key Return sleep 2");
    assert!(!desktop.file("gameolife.png").exists());
    desktop.xdotool("key Return");
    desktop.wait_for_file("gameolife.png");

    // So it does when what follows a dot is no format.
    desktop.focus("gameolife$");
    desktop.xdotool("key ctrl+shift+s");
    desktop.focus("^(zenity|Save.as)$");
    desktop.wait_until_still();
    desktop.xdotool("key ctrl+a type v1.2");
    desktop.xdotool("key Return sleep 2 key Return");
    desktop.wait_for_file("v1.2.png");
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
    assert!(app.wait_for_exit().success());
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

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn what_one_flag_has_left_in_the_settings_another_takes_back() {
    let desktop = Desktop::new();
    let stored_after = |flags: &str| {
        let mut app = desktop.open(|app| app.args(flags.split(' ')));
        desktop.xdotool("key ctrl+q");
        assert!(app.wait_for_exit().success());
        let file = std::fs::read(desktop.file(".local/share/gameolife/settings.json")).unwrap();
        let stored: Value = serde_json::from_slice(&file).unwrap();
        ["finale_after", "muted"].map(|key| stored["settings"][key].to_string())
    };
    assert_eq!(stored_after("--finale-after 50 --mute"), ["50", "true"]);
    assert_eq!(
        stored_after("--finale-after 0 --volume 1"),
        ["null", "false"]
    );
}

const RECENT_BY_KEYBOARD: [&str; 7] =
    ["Tab", "Return", "Down", "Down", "Return", "Right", "Return"];

/// The population of the board that the next plain start would show.
fn stored_population(desktop: &Desktop) -> u128 {
    let files = std::fs::read_dir(desktop.file(".local/share/gameolife")).unwrap();
    let mut paths = files.map(|entry| entry.unwrap().path());
    let board = paths.find(|path| path.extension().unwrap() == "board");
    let bytes = std::fs::read(board.expect("a stored board")).unwrap();
    let heading = bytes.iter().position(|&byte| byte == b'\n').unwrap();
    let reading = gameolife::read_pattern(&bytes[heading + 1..]).unwrap();
    reading.pattern.population()
}

/// Its board is so large that autosave would wait for a minute.
fn draw_a_cell_on_a_large_board(desktop: &Desktop) -> Running {
    let app = desktop.open(|app| app.args(["--size", "5000x5000"]));
    desktop.click(530, 430);
    desktop.wait_until_still();
    app
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn signals_and_the_loss_of_the_display_save_first() {
    for signals in [&["TERM", "HUP"][..], &["HUP"], &["INT"], &[]] {
        let mut desktop = Desktop::new();
        let mut app = draw_a_cell_on_a_large_board(&desktop);
        for signal in signals {
            app.signal(signal);
        }
        if signals.is_empty() {
            desktop.lose_display();
        }
        app.wait_for_exit();
        assert_eq!(stored_population(&desktop), 1, "{signals:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn a_refused_file_still_opens_the_window() {
    let desktop = Desktop::new();
    std::fs::write(desktop.file("bad.rle"), "x = 1, y = 1, rule = B9/S\no!").unwrap();
    let mut app = desktop.open(|app| app.arg("bad.rle").stderr(Stdio::piped()));
    desktop.xdotool("key ctrl+q");
    assert_eq!(app.wait_for_exit().code(), Some(1));
    assert!(app.messages().contains("cannot open bad.rle"));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn a_dialog_that_fails_or_never_answers_gives_way_to_the_prompt() {
    for (script, way_on) in [
        ("exit 1", None),
        ("exec /bin/sleep 20", Some("key Return sleep 0.5")),
    ] {
        let desktop = Desktop::new();
        let zenity = desktop.file("zenity");
        std::fs::write(&zenity, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&zenity, Permissions::from_mode(0o755)).unwrap();
        let _app = desktop.open(|app| app.env("PATH", desktop.file("")));
        desktop.xdotool("key ctrl+shift+s sleep 1");
        if let Some(keys) = way_on {
            desktop.xdotool(keys);
        }
        desktop.xdotool("type typed");
        desktop.xdotool("key Return");
        desktop.wait_for_file("typed.png");
    }
}

#[test]
#[ignore = "needs root, Xvfb, openbox, xdotool and xwd"]
fn as_another_user_a_board_in_a_read_only_store_opens() {
    let desktop = Desktop::new();
    let mut app = desktop.open(|app| app.args(["--size", "tiny"]));
    desktop.click(530, 430);
    desktop.xdotool("key ctrl+q");
    app.wait_for_exit();
    std::fs::set_permissions(desktop.file(""), Permissions::from_mode(0o777)).unwrap();
    let _app = desktop.open_program(as_nobody(&desktop.file("")), |app| app);
    desktop.xdotool("key ctrl+s");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("gameolife_.bmp")),
        [(7, 5)]
    );
}

#[test]
#[ignore = "needs root, Xvfb, openbox, xdotool and xwd"]
fn as_another_user_save_in_a_folder_that_is_not_ours_goes_to_pictures_or_home() {
    let desktop = Desktop::new();
    for folder in ["", "Pictures", ".config"] {
        std::fs::create_dir_all(desktop.file(folder)).unwrap();
        std::fs::set_permissions(desktop.file(folder), Permissions::from_mode(0o777)).unwrap();
    }
    let folders = "XDG_PICTURES_DIR=\"$HOME/Pictures\"\n";
    std::fs::write(desktop.file(".config/user-dirs.dirs"), folders).unwrap();
    let _app = desktop.open_program(as_nobody(&desktop.file("")), |app| {
        app.args(["--size", "tiny"]).current_dir("/")
    });
    desktop.click(530, 430);
    desktop.xdotool("key ctrl+s");
    let picture = desktop.wait_for_file("Pictures/gameolife_.bmp");
    assert_eq!(cells_in_picture(&picture), [(7, 5)]);

    std::fs::set_permissions(desktop.file("Pictures"), Permissions::from_mode(0o555)).unwrap();
    desktop.xdotool("key ctrl+s");
    desktop.wait_for_file("gameolife_.bmp");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xwd and xclip"]
fn another_program_gets_the_copied_picture() {
    let desktop = Desktop::new();
    let _app = desktop.open(|app| app.args(["--size", "tiny"]));
    desktop.click(530, 430);
    desktop.xdotool("key ctrl+p");
    desktop.wait_until_still();
    desktop.xdotool("type copy");
    desktop.xdotool("key space type picture");
    desktop.xdotool("key Return");
    let png = crate::support::wait_for("the picture", || {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard", "-out", "-target", "image/png"]);
        let output = desktop.inside(&mut xclip).output().expect("xclip");
        output.status.success().then_some(output.stdout)
    });
    std::fs::write(desktop.file("pasted.png"), png).unwrap();
    assert_eq!(cells_in_picture(&desktop.file("pasted.png")), [(7, 5)]);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xwd"]
fn the_title_names_the_pattern_and_the_window_comes_back_where_it_was() {
    let desktop = Desktop::new();
    std::fs::write(desktop.file("a.rle"), "#N Blinker\n3o!").unwrap();
    let mut app = desktop.open(|app| app.arg("a.rle"));
    desktop.focus("^Blinker.-.gameolife$");
    desktop.xdotool("getactivewindow windowsize 700 500 windowmove 40 30");
    desktop.xdotool("key ctrl+equal");
    desktop.wait_until_still();
    let place = desktop.place_of_window();
    assert!(place.contains("700x500"));
    for _ in 0..2 {
        desktop.xdotool("key ctrl+q");
        app.wait_for_exit();
        app = desktop.open(|app| app);
        assert_eq!(desktop.place_of_window(), place);
    }
}
