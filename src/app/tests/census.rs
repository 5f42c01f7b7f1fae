//! The census and the search, in their panels.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use super::User;

#[test]
fn the_census_follows_edits_and_leads_to_where_the_board_settles() {
    let mut user = User::new();
    user.click_cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]);
    user.press(Key::N);
    user.wait_for("Settles at 6");
    assert!(user.sees("4 x Blinker"));
    user.click("Go There");
    user.wait_until("the end", |user| user.status().generation == 6);
    assert!(user.sees("Settles at 6") && !user.sees("Go There"));
    user.ctrl(Key::R);
    user.wait_for("There are no live cells");
    user.press(Key::N);
    assert!(!user.sees("What the board becomes"));
}

#[test]
fn a_click_on_a_find_opens_a_soup_that_makes_it() {
    let mut user = User::new();
    user.choose(&["Explore", "Search Soups"]);
    user.wait_for("Longest life");
    user.click("Pause");
    user.harness
        .query_all_by_label_contains(" x ")
        .find(|row| row.accesskit_node().role() == egui::accesskit::Role::Button)
        .unwrap()
        .click();
    user.wait_until("the soup", |user| user.status().population > 0);
    assert!(user.sees("Soup that leaves a"));
}
