//! Save and Save As.

use std::fs;
use std::path::Path;

use egui::Key;

use super::{GLIDER, User};
use crate::formats::read_pattern;
use crate::game::{BoardCommand, PlayCommand};

/// The cells of a Medium board whose middles do not have the colour of the first one.
fn cells_in_picture(path: &Path) -> Vec<(i64, i64)> {
    let picture = image::open(path).unwrap().into_luma8();
    let cell = picture.width() / 60;
    assert_eq!(picture.dimensions(), (60 * cell, 40 * cell));
    assert!(picture.width() >= 1200);
    let brightness = |x, y| picture.get_pixel(x * cell + cell / 2, y * cell + cell / 2)[0];
    let cells = (0..40).flat_map(|y| (0..60).map(move |x| (x, y)));
    let live = cells.filter(|&(x, y)| brightness(x, y).abs_diff(brightness(0, 0)) > 64);
    live.map(|(x, y)| (i64::from(x) - 30, i64::from(y) - 20))
        .collect()
}

#[test]
fn save_numbers_its_pictures_and_never_overwrites() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    fs::write(user.file("gameolife_1.bmp"), "mine").unwrap();
    user.ctrl(Key::S);
    user.wait_for("Saved gameolife_.bmp");
    user.harness.hover_at(user.position_of((9, 9)));
    user.choose(&["File", "Save Ctrl+S"]);
    user.wait_for("Saved gameolife_2.bmp");
    assert_eq!(cells_in_picture(&user.file("gameolife_.bmp")), GLIDER);
    assert!(
        fs::read(user.file("gameolife_.bmp")).unwrap()
            == fs::read(user.file("gameolife_2.bmp")).unwrap()
    );
    assert_eq!(
        fs::read_to_string(user.file("gameolife_1.bmp")).unwrap(),
        "mine"
    );
}

#[test]
fn save_as_writes_the_format_of_the_extension() {
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png};
    let mut user = User::new();
    user.click_cells(&GLIDER);
    for (name, format) in [
        ("a.bmp", Bmp),
        ("b.png", Png),
        ("c.jpg", Jpeg),
        ("d.JPEG", Jpeg),
        ("e.gif", Gif),
    ] {
        user.save_as(name);
        user.wait_for(&format!("Saved {name}"));
        assert_eq!(
            image::guess_format(&fs::read(user.file(name)).unwrap()).unwrap(),
            format
        );
        assert_eq!(cells_in_picture(&user.file(name)), GLIDER, "{name}");
    }
    assert!(!user.file("gameolife_.bmp").exists());
}

#[test]
fn a_name_without_extension_gets_png_and_asks_before_replacing() {
    let mut user = User::new();
    fs::write(user.file("board.png"), "mine").unwrap();
    user.choose(&["File", "Save As... Ctrl+Shift+S"]);
    user.type_text("board");
    user.click("Save");
    assert!(user.sees("board.png already exists"));
    user.click("Cancel");
    assert_eq!(fs::read_to_string(user.file("board.png")).unwrap(), "mine");
    // The question for a name is back, with the name in it.
    user.click("Save");
    user.click("Replace");
    user.wait_for("Saved board.png");
    assert_eq!(cells_in_picture(&user.file("board.png")), []);
}

#[test]
fn choosing_a_format_gives_the_name_its_extension() {
    let mut user = User::new();
    user.choose(&["File", "Save As... Ctrl+Shift+S"]);
    user.type_text("take 1.2");
    user.click(".rle");
    user.click(".jpg");
    user.click("Save");
    user.wait_for("Saved take 1.2.jpg");
    let bytes = fs::read(user.file("take 1.2.jpg")).unwrap();
    assert_eq!(
        image::guess_format(&bytes).unwrap(),
        image::ImageFormat::Jpeg
    );
}

#[test]
fn a_chosen_format_outlasts_typing_over_the_name() {
    let mut user = User::new();
    user.choose(&["File", "Save As... Ctrl+Shift+S"]);
    user.click(".jpg");
    user.type_text("chosen");
    user.click("Save");
    user.wait_for("Saved chosen.jpg");
}

#[test]
fn a_held_enter_key_does_not_agree_to_replace_a_file() {
    let mut user = User::new();
    fs::write(user.file("board.png"), "mine").unwrap();
    user.choose(&["File", "Save As... Ctrl+Shift+S"]);
    user.type_text("board");
    for _ in 0..4 {
        user.harness.key_down(egui::Key::Enter);
        user.settle();
    }
    assert!(user.sees("board.png already exists"));
    assert_eq!(fs::read_to_string(user.file("board.png")).unwrap(), "mine");
}

#[test]
fn an_unknown_extension_is_answered_with_the_known_ones() {
    let mut user = User::new();
    user.save_as("board.tiff");
    assert!(user.sees("must end in .png, .bmp, .jpg, .jpeg, .gif"));
    assert!(!user.file("board.tiff").exists());
}

#[test]
fn a_failure_to_write_names_its_cause() {
    let mut user = User::new();
    user.save_as("missing/board.png");
    user.wait_for("Cannot save");
    assert!(
        user.harness
            .state()
            .frame
            .notice
            .as_ref()
            .unwrap()
            .is_problem
    );
}

#[test]
fn save_as_stops_the_game_and_suggests_the_name_of_its_pattern() {
    let mut user = User::new();
    let glider = read_pattern(b"#N Little Glider\nbo$2bo$3o!")
        .unwrap()
        .pattern;
    let worker = &user.harness.state().worker;
    worker.send(BoardCommand::Open(Box::new(glider), String::new()).into());
    worker.send(PlayCommand::Start.into());
    user.wait_until("the start", |user| user.status().running);
    user.choose(&["File", "Save As... Ctrl+Shift+S"]);
    user.wait_until("the stop", |user| !user.status().running);
    user.click("Save");
    user.wait_for("Saved little-glider.png");
}
