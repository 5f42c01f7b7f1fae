//! The Game menu and the toolbar.

use egui::Key;
use egui::accesskit::{Role, Toggled};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{GLIDER, User};
use crate::game::Speed;
use crate::model::Shape;

#[test]
fn the_first_start_is_an_empty_medium_board_with_a_hint() {
    let mut user = User::new();
    for text in [
        "Generation 0",
        "Population 0",
        "60 x 40",
        "10 gen/s",
        "Draw a clump of cells",
    ] {
        assert!(user.sees(text), "{text}");
    }
    user.click_cells(&[(0, 0)]);
    assert!(!user.sees("Draw a clump of cells"));
}

#[test]
fn a_click_toggles_the_cell_under_it_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut user = User::at_scale(scale);
        user.click_cells(&[(-30, -20), (3, 4), (5, 5), (29, 19), (5, 5)]);
        assert_eq!(user.cells(), [(-30, -20), (3, 4), (29, 19)]);
    }
}

#[test]
fn a_click_that_closes_a_menu_toggles_nothing() {
    let mut user = User::new();
    user.click("Game");
    user.click_cells(&[(10, 10)]);
    assert_eq!(user.status().population, 0);
}

#[test]
fn menu_toolbar_and_keys_all_step() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.choose(&["Game", "Step Ctrl+N"]);
    user.click("Step");
    user.ctrl(Key::N);
    user.press(Key::Space);
    assert!(user.sees("Generation 4"));
    assert_eq!(user.cells(), GLIDER.map(|(x, y)| (x + 1, y + 1)));
}

#[test]
fn menu_toolbar_and_keys_all_randomize_and_reset() {
    let ways: [fn(&mut User, &str, Key); 3] = [
        |user, name, _| user.choose(&["Game", name]),
        |user, name, _| user.click(name),
        |user, _, key| user.ctrl(key),
    ];
    let mut user = User::new();
    let mut boards = Vec::new();
    for way in ways {
        way(&mut user, "Randomize", Key::G);
        let cells = user.cells();
        assert!((1000..1400).contains(&cells.len()) && !boards.contains(&cells));
        boards.push(cells);
        user.ctrl(Key::N);
        way(&mut user, "Reset", Key::R);
        assert_eq!((user.status().generation, user.status().population), (0, 0));
    }
}

#[test]
fn menu_toolbar_and_keys_all_start_and_stop() {
    let ways: [fn(&mut User); 4] = [
        |user| user.choose(&["Game", "Start/Stop Ctrl+B"]),
        |user| {
            user.click(if user.status().running {
                "Stop"
            } else {
                "Start"
            })
        },
        |user| user.ctrl(Key::B),
        |user| user.press(Key::Enter),
    ];
    let mut user = User::new();
    user.ctrl(Key::G);
    for way in ways {
        let before = user.status().generation;
        way(&mut user);
        user.wait_until("two generations", |user| {
            user.status().generation >= before + 2
        });
        way(&mut user);
        assert!(!user.status().running);
    }
}

#[test]
fn clicks_and_stop_are_answered_when_running_flat_out() {
    let mut user = User::new();
    user.harness
        .get_by_role_and_label(Role::Slider, "Speed")
        .focus();
    for _ in 0..20 {
        user.press(Key::ArrowRight);
    }
    assert_eq!(user.status().speed, Speed::FlatOut);
    assert!(user.sees("flat out"));
    user.click_cells(&[(9, 9), (9, 10), (10, 9)]);
    user.ctrl(Key::B);
    user.click_cells(&[(0, 0)]);
    assert!(user.sees("Drew 1 cell") && user.status().running);
    user.ctrl(Key::B);
    assert!(!user.status().running);
}

#[test]
fn space_presses_the_focused_button_and_does_not_step() {
    let mut user = User::new();
    user.control("Randomize").focus();
    user.settle();
    user.press(Key::Space);
    assert!(user.status().population > 0 && user.status().generation == 0);
}

#[test]
fn every_size_is_offered_marked_and_keeps_the_cells_that_fit() {
    let mut user = User::new();
    user.click_cells(&[(-7, -5), (0, 0), (20, 0)]);
    for name in [
        "Tiny 15 x 10",
        "Small 30 x 20",
        "Medium 60 x 40",
        "Large 120 x 80",
        "Huge 150 x 100",
    ] {
        user.choose(&["Game", "Size", name]);
        assert!(name.ends_with(&user.status().space.shape().unwrap().to_string()));
        user.choose(&["Game", "Size"]);
        assert_eq!(
            user.control(name).accesskit_node().toggled(),
            Some(Toggled::True)
        );
        assert_eq!(
            user.control("Custom...").accesskit_node().toggled(),
            Some(Toggled::False)
        );
        user.press(Key::Escape);
    }
    assert_eq!(user.cells(), [(-7, -5), (0, 0)]);
}

#[test]
fn a_custom_size_is_checked_as_it_is_typed() {
    let mut user = User::new();
    user.choose(&["Game", "Size", "Custom..."]);
    user.type_text("70000");
    assert!(user.sees("limit of 65,536"));
    user.ctrl(Key::A);
    user.type_text("333");
    user.press(Key::Tab);
    user.type_text("77");
    user.press(Key::Enter);
    assert_eq!(user.status().space.shape(), Shape::rectangle(333, 77).ok());
    assert!(!user.status().running);
}

#[test]
fn go_to_generation_counts_from_here_and_keeps_the_keyboard_after_a_refusal() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    for (typed, generation) in [("2^5", 32), ("+30", 62), ("-10", 52)] {
        user.ctrl(Key::J);
        for text in ["-99", typed] {
            user.ctrl(Key::A);
            user.type_text(text);
            user.press(Key::Enter);
        }
        user.wait_until(typed, |user| user.status().generation == generation);
    }
}

#[test]
fn the_large_curve_names_its_peak_and_is_exported() {
    let mut user = User::new();
    user.click_cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]);
    user.press(Key::J);
    user.choose(&["Explore", "Population Curve..."]);
    user.harness.event(egui::Event::PointerGone);
    user.wait_for("The peak is 20 cells, at generation 5");
    user.click("Export CSV...");
    user.press(Key::Enter);
    let path = user.file("population.csv");
    user.wait_until("the file", |_| path.exists());
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .ends_with("\n100,12\n")
    );
}
