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
    user.choose(&["File", "Pattern Folders", "Add a Folder..."]);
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
