//! Files, rules and the library.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{GLIDER, User};

const FILE: &str =
    "#N <b>Pair</b>\n#O Nobody\n#C Two *cells*.\nx = 2, y = 1, rule = B2/S:T20,10\n2o!";

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn open(user: &mut User, name: &str) {
    user.ctrl(Key::O);
    user.type_text(name);
    user.press(Key::Enter);
}

#[test]
fn every_way_of_opening_leads_to_the_same_board() {
    let ways: [fn(&mut User); 4] = [
        |user| open(user, "pair.txt"),
        |user| user.choose(&["File", "Recent", "pair.txt"]),
        |user| {
            let file = Arc::new(Dropped(user.file("pair.txt")));
            user.harness.input_mut().dropped_files.push(file);
        },
        |user| {
            user.harness
                .key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::O);
            user.harness.event(Event::Paste(FILE.to_owned()));
        },
    ];
    let mut user = User::new();
    fs::write(user.file("pair.txt"), FILE).unwrap();
    for way in ways {
        way(&mut user);
        user.wait_for("Opened");
        assert!(user.sees("20 x 10 torus") && user.sees("B2/S") && user.sees("Population 2"));
        user.ctrl(Key::Z);
        assert!(user.sees("60 x 40"));
    }
}

#[test]
fn notes_are_shown_as_text_and_saved_with_the_pattern() {
    let mut user = User::new();
    fs::write(user.file("pair.rle"), FILE).unwrap();
    open(&mut user, "pair.rle");
    user.wait_for("Opened");
    user.choose(&["File", "Patterns", "About This Pattern"]);
    assert!(user.sees("<b>Pair</b>") && user.sees("Nobody") && user.sees("Two *cells*."));
    user.click("Close");
    user.save_as("pair.cells");
    user.wait_for("Saved pair.cells");
    assert!(
        fs::read_to_string(user.file("pair.cells"))
            .unwrap()
            .starts_with("!Name: <b>Pair</b>\n!Author: Nobody\n")
    );
}

#[test]
fn a_file_that_fails_leaves_the_board_alone() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    fs::write(
        user.file("bad.rle"),
        include_bytes!("../../../tests/cases/bad-count.rle"),
    )
    .unwrap();
    open(&mut user, "bad.rle");
    user.wait_for("line 3");
    assert_eq!(user.cells(), GLIDER);
}

#[test]
fn the_rule_is_set_by_preset_toggle_or_text_and_mistakes_are_explained() {
    let mut user = User::new();
    user.choose(&["Game", "Rule..."]);
    user.type_text("B39");
    assert!(user.sees("only 8 neighbours"));
    user.click("HighLife");
    user.click("Survives with 8");
    user.click("Born with 3");
    user.click("Use This Rule");
    assert_eq!(user.status().rule.to_string(), "B6/S238");
    user.press(Key::R);
    user.type_text("day & night:K30*,20");
    user.press(Key::Enter);
    assert!(user.sees("B3678/S34678") && user.sees("30 x 20 Klein bottle"));
}

#[test]
fn edges_are_joined_and_stay_so_when_the_size_changes() {
    let mut user = User::new();
    user.click_cells(&[(29, -1), (29, 0), (29, 1)]);
    user.choose(&["Game", "Edges", "Torus"]);
    user.press(Key::Space);
    assert_eq!(user.cells(), [(-30, 0), (28, 0), (29, 0)]);
    user.choose(&["Game", "Size", "Large 120 x 80"]);
    assert!(user.sees("120 x 80 torus"));
    user.choose(&["Game", "Edges", "Sphere"]);
    assert!(user.sees("120 x 120 sphere"));
}

#[test]
fn the_library_is_searched_and_its_patterns_placed_or_opened() {
    let mut user = User::new();
    assert!(!user.sees("Beehive"));
    user.click("Patterns");
    assert!(user.sees("Play Puffer train") && !user.sees("Beehive"));
    user.click("Still lifes");
    assert!(!user.sees("Play Puffer train") && user.sees("Beehive"));
    user.click("All");
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("core/assets/patterns"))
        .unwrap()
        .count();
    assert_eq!(
        user.harness.query_all_by_label_contains("Place ").count(),
        files
    );
    user.click("Search the patterns");
    user.type_text("norton period 2");
    assert!(user.sees("Toad") && !user.sees("Beehive") && !user.sees("Blinker"));
    user.click("Place Toad");
    user.click_cells(&[(0, 0)]);
    assert_eq!(user.status().population, 6);
    user.click("Play Clock");
    assert!(user.sees("Opened Clock") && user.sees("15 x 11") && user.status().running);
}

#[test]
fn what_is_typed_straight_after_ctrl_l_is_a_search() {
    let mut user = User::new();
    let key = |key, modifiers| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let events = &mut user.harness.input_mut().events;
    events.push(key(Key::L, Modifiers::COMMAND));
    for letter in "gosper".chars().map(String::from) {
        events.extend([
            key(Key::from_name(&letter).unwrap(), Modifiers::NONE),
            Event::Text(letter),
        ]);
    }
    user.settle();
    user.press(Key::Enter);
    assert_eq!(
        user.harness.state().frame.front.name.as_deref(),
        Some("Gosper glider gun")
    );
    assert!(user.status().running && user.status().settings.grid);
}

#[test]
fn what_ctrl_s_saved_opens_again_and_is_named_by_its_file() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.ctrl(Key::S);
    user.wait_for("Saved gameolife_.bmp");
    user.ctrl(Key::R);
    open(&mut user, "gameolife_.bmp");
    user.wait_for("Opened");
    assert_eq!(
        user.harness.state().frame.front.name.as_deref(),
        Some("gameolife_.bmp")
    );
    assert_eq!(user.cells(), GLIDER);
    user.ctrl(Key::R);
    assert_eq!(user.harness.state().frame.front.name, None);
}

#[test]
fn any_other_picture_becomes_a_board_by_a_threshold() {
    let mut user = User::new();
    let greys = [[250, 10, 250], [250, 250, 10], [250, 250, 180]].concat();
    image::GrayImage::from_raw(3, 3, greys)
        .unwrap()
        .save(user.file("drawing.png"))
        .unwrap();
    open(&mut user, "drawing.png");
    user.wait_for("2 live cells on a board of 3 x 3");
    user.control("Between Dark and Light")
        .set_value_accesskit(0.8);
    user.wait_for("3 live cells");
    user.click("The Light Parts");
    assert!(user.sees("6 live cells") && user.sees("Population 0"));
    user.choose(&["The Dark Parts", "Open"]);
    assert_eq!(user.cells(), [(0, -1), (1, 0), (1, 1)]);
}

#[test]
fn the_key_that_opens_a_dialog_is_not_typed_into_it() {
    let mut user = User::new();
    let key = Event::Key {
        key: Key::R,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    user.harness
        .input_mut()
        .events
        .extend([key, Event::Text("r".to_owned())]);
    user.settle();
    assert!(user.sees("Type a rule in any spelling"));
}
