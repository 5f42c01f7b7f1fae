//! Tabs, a pattern's own file, and folders of patterns.

use std::fs;

use egui::{Key, Modifiers};

use super::{GLIDER, User};

#[test]
fn tabs_appear_with_the_second_and_go_with_it() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.press_with(Modifiers::COMMAND | Modifiers::ALT, Key::S);
    user.type_text("mine");
    user.press(Key::Enter);
    user.wait_for("Saved mine.rle");
    assert!(!user.sees("Close mine.rle"));

    user.ctrl(Key::T);
    assert_eq!(user.status().population, 0);
    user.click("mine.rle");
    user.press(Key::Space);
    assert!(user.sees("*mine.rle") && user.status().population == 5);
    user.press_with(Modifiers::CTRL, Key::Tab);
    assert_eq!(user.status().population, 0);
    user.click("Close Untitled");
    assert!(!user.sees("*mine.rle") && user.status().population == 5);
}

#[test]
fn a_folder_is_searched_and_gone_through_with_one_key() {
    let mut user = User::new();
    fs::create_dir(user.file("finds")).unwrap();
    for (name, cells) in [("a", "3o!"), ("b", "2o$2o!"), ("c", "b3o$3o!")] {
        fs::write(user.file(&format!("finds/{name}.rle")), cells).unwrap();
    }
    user.choose(&["File", "Patterns", "Add a Folder..."]);
    user.type_text("finds");
    user.press(Key::Enter);
    user.wait_for("still life");
    user.type_text("p2");
    user.wait_for("2 of 3 patterns");
    for (key, population) in [(Key::PageDown, 3), (Key::PageDown, 6), (Key::PageUp, 3)] {
        user.press(key);
        user.wait_until("the next file", |user| {
            user.status().population == population
        });
    }
    user.press(Key::Space);
    assert_eq!(user.status().generation, 1);
}

#[test]
fn a_displaced_drawing_is_opened_renamed_and_deleted_in_my_boards() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.ctrl(Key::R);
    user.wait_for("kept in My Boards");
    user.choose(&["File", "Recent", "My Boards"]);
    user.wait_for(&jiff::ZonedDateTime::now().strftime(" %b %Y, ").to_string());
    user.click("Open Untitled board");
    user.wait_until("the drawing", |user| user.status().population == 5);

    user.control("Open Untitled board").hover();
    user.wait_for("Rename Untitled board");
    user.click("Rename Untitled board");
    user.type_text("Mine");
    user.press(Key::Enter);
    user.wait_for("Open Mine");
    user.control("Open Mine").hover();
    user.wait_for("Delete Mine");
    user.click("Delete Mine");
    user.click("Delete");
    user.wait_for("it is kept here");
}

#[test]
fn save_pattern_asks_before_it_replaces_the_generation_in_the_file() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.save_as("mine.rle");
    user.wait_for("Saved mine.rle");
    user.press(Key::Space);
    user.press_with(Modifiers::COMMAND | Modifiers::ALT, Key::S);
    user.wait_for("holds generation 0, and the board is at generation 1");
    let holds = |user: &User, text| {
        fs::read_to_string(user.file("mine.rle"))
            .unwrap()
            .contains(text)
    };
    assert!(holds(&user, "Gen=0"));
    user.click("Replace");
    user.wait_until("the new file", |user| holds(user, "Gen=1"));
}

#[test]
fn a_name_cannot_turn_the_title_round() {
    let mut user = User::new();
    fs::write(
        user.file("a.rle"),
        "#N safe\u{202e}exe.elr\u{2066}\x1b[2J\no!",
    )
    .unwrap();
    user.ctrl(Key::O);
    user.type_text("a.rle");
    user.press(Key::Enter);
    user.wait_for("Opened a.rle");
    let title = user.harness.state().frame.front.title().unwrap();
    assert!(title.starts_with("safe") && title.chars().all(|sign| (' '..='~').contains(&sign)));
}
