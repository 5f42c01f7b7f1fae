//! The Find panel.

use egui::{Event, Key, PointerButton};

use super::User;

#[test]
fn stepping_back_from_a_drawing_leads_to_its_parent_and_a_gif() {
    let mut user = User::new();
    user.click_cells(&[(0, 0), (1, 0), (2, 0), (1, 1), (1, 2)]);
    let drawn = user.cells();
    user.press(Key::Backspace);
    user.click("Find a Parent");
    user.wait_for("1 generation back");
    assert_ne!(user.cells(), drawn);
    user.press(Key::Space);
    assert_eq!(user.cells(), drawn);
    user.click("Make a GIF...");
    assert!(user.status().generation == 0 && user.sees("Frames a Second"));
}

#[test]
fn an_oscillator_is_found_in_the_selection_and_then_no_other() {
    let mut user = User::new();
    user.choose(&["Explore", "Find"]);
    user.click("Oscillator");
    user.click("Select a Box to Search In");
    user.drag(PointerButton::Primary, (0, 0), (2, 2));
    user.click("Search");
    user.wait_for("An oscillator of 3 cells, with period 2");
    assert!(user.cells().contains(&(1, 1)));
    user.click("Next");
    user.wait_for("No other in this box");
}

#[test]
fn a_click_on_an_outcome_puts_the_paste_there() {
    let mut user = User::new();
    user.click_cells(&[(0, 0), (1, 0), (0, 1), (1, 1)]);
    user.harness.event(Event::Paste("2o$2o!".to_owned()));
    user.wait_until("the paste", |user| user.status().floating.is_some());
    user.ctrl(Key::F);
    user.wait_for("289 placements");
    user.click("2 blocks, and the block survives");
    assert!(user.status().floating.is_none() && user.status().population == 8);
}
