//! The frame round the board: the toolbar, the command palette, colours, and a small screen.

use egui::{Color32, Key, Rect, Theme};
use egui_kittest::kittest::NodeT;

use super::{GLIDER, User};
use crate::app::actions::{MenuItem, Menus};
use crate::controller::Request;
use crate::files::Recent;
use crate::render::Colour;

impl User {
    fn command(&mut self, name: &str) {
        self.ctrl(Key::P);
        self.type_text(name);
        self.press(Key::Enter);
    }

    /// Whatever floats over the window must lie within it.
    #[track_caller]
    fn assert_nothing_is_cut_off(&self, what: &str) {
        let window = self.harness.ctx.content_rect().expand(1.0);
        for area in self.floating_areas() {
            assert!(window.contains_rect(area), "{what}: {area:?}");
        }
        let nodes = self.harness.root().children_recursive();
        for node in nodes.filter(|node| node.accesskit_node().bounding_box().is_some()) {
            assert!(node.rect().right() <= window.right(), "{what}: {node:?}");
        }
    }

    fn floating_areas(&self) -> Vec<Rect> {
        self.harness.ctx.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let floating = layers.filter(|layer| layer.order == egui::Order::Foreground);
            floating
                .filter_map(|layer| memory.area_rect(layer.id))
                .collect()
        })
    }
}

#[test]
fn the_toolbar_rewinds_undoes_and_zooms() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.choose(&["Step", "Step", "Step", "Step Back"]);
    assert!(user.sees("Generation 2"));
    user.click("Back to the Start");
    assert_eq!(user.cells(), GLIDER);
    user.click("Undo");
    assert!(user.sees("Generation 3"));
    user.press(Key::Home);
    assert!(user.sees("Generation 0"));
    let fitted = user.position_of((9, 9));
    user.click("Zoom In");
    assert_ne!(user.position_of((9, 9)), fitted);
    user.click("Fit");
    assert_eq!(user.position_of((9, 9)), fitted);
}

#[test]
fn the_palette_finds_an_action_by_its_name_its_menu_or_its_hint() {
    let mut user = User::new();
    user.command("TORUS");
    user.command("size large");
    assert!(user.sees("120 x 80 torus"));
    user.command("a random board");
    assert!(user.status().population > 0);
    user.ctrl(Key::P);
    user.type_text("step");
    user.press(Key::ArrowDown);
    user.press(Key::Enter);
    assert!(user.sees("This is the first generation"));
    user.command("150");
    assert_eq!(user.harness.ctx.zoom_factor(), 1.5);
    user.command("no such thing");
    assert!(user.sees("No command has such a name"));
}

#[test]
fn the_palette_knows_everyday_words() {
    let mut user = User::new();
    user.command("wrap");
    assert!(user.sees("60 x 40 torus"));
    user.command("shuffle");
    assert!(user.status().population > 0);
    user.command("Clear");
    assert_eq!(user.status().population, 0);
}

#[test]
fn no_menu_has_more_than_twelve_rows() {
    let user = User::new();
    let file = |number| Recent::File(format!("{number}.rle").into());
    let board = |number| Recent::Board {
        path: format!("{number}.board").into(),
        title: format!("Board {number}"),
    };
    let recent = Vec::from_iter((0..8).map(file).chain((0..40).map(board)));
    let table = Menus::new(user.status(), &recent);
    for entry in &recent {
        assert!(table.find(&Request::Open(entry.clone()).into()).is_some());
    }
    let mut waiting = table.0;
    let mut menus = 0;
    while let Some(item) = waiting.pop() {
        if let MenuItem::Menu(name, items) = item {
            let is_row =
                |item: &&MenuItem| matches!(item, MenuItem::Action(_) | MenuItem::Menu(..));
            assert!(items.iter().filter(is_row).count() <= 12, "{name}");
            waiting.extend(items);
            menus += 1;
        }
    }
    assert!(menus > 20);
}

#[test]
fn text_has_a_contrast_of_four_and_a_half_in_both_themes() {
    let user = User::new();
    let colour = |colour: Color32| Colour([colour.r(), colour.g(), colour.b()]);
    for theme in [Theme::Light, Theme::Dark] {
        let visuals = &user.harness.ctx.style_of(theme).visuals;
        let fills = [
            visuals.panel_fill,
            visuals.extreme_bg_color,
            visuals.widgets.inactive.bg_fill,
            visuals.widgets.hovered.bg_fill,
            visuals.selection.bg_fill,
        ];
        let inks = [
            visuals.weak_text_color(),
            visuals.text_color(),
            visuals.strong_text_color(),
        ];
        let usual = fills
            .into_iter()
            .flat_map(|fill| inks.map(|ink| (fill, ink)));
        let errors = fills[..3]
            .iter()
            .map(|&fill| (fill, visuals.error_fg_color));
        for (fill, ink) in usual
            .chain(errors)
            .chain([crate::app::theme::accent(visuals)])
        {
            assert!(
                colour(fill).contrast(colour(ink)) >= 4.5,
                "{ink:?} on {fill:?}"
            );
        }
    }
}

#[test]
fn on_a_small_screen_at_a_large_scale_nothing_is_cut_off() {
    let mut user = User::in_window([800.0 / 1.5, 600.0 / 1.5], 1.0);
    user.click_cells(&GLIDER);
    for menu in ["File", "Edit", "Game", "Explore", "View", "Help"] {
        let title = user.control(menu).rect();
        user.click(menu);
        user.assert_nothing_is_cut_off(menu);
        let areas = user.floating_areas();
        assert!(
            areas.len() == 1 && areas[0].top() >= title.bottom(),
            "{menu}"
        );
        user.press(Key::Escape);
    }
    for submenu in ["Size", "Grid", "Edges"] {
        user.click("Game");
        user.control(submenu).scroll_to_me();
        user.harness.run_steps(30);
        user.click(submenu);
        assert_eq!(user.floating_areas().len(), 2, "{submenu}");
        user.assert_nothing_is_cut_off(submenu);
        user.press(Key::Escape);
    }
    for dialog in [
        "open",
        "save as",
        "export picture",
        "export animation",
        "about this",
        "rule",
        "custom",
        "go to",
        "go to cell",
        "step size",
        "population curve",
        "finale after",
        "rules and",
        "about gameolife",
    ] {
        user.command(dialog);
        assert!(!user.floating_areas().is_empty(), "{dialog}");
        user.assert_nothing_is_cut_off(dialog);
        user.press(Key::Escape);
    }
    for (command, control) in [
        ("welcome", "Glider gun:"),
        ("learn", "Try Again"),
        ("pattern library", "Category"),
        ("hexagonal", "Play the Finale Now"),
        ("finale now", "Skip the Finale"),
    ] {
        user.command(command);
        user.assert_nothing_is_cut_off(command);
        let bottom = user.control(control).rect().bottom();
        assert!(
            bottom <= user.harness.ctx.content_rect().bottom(),
            "{control}"
        );
    }
}
