//! Zooming, panning, the clipboard and travelling in time.

use egui::accesskit::Role;
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, OutputCommand, PointerButton,
    TouchPhase, vec2,
};
use egui_kittest::kittest::Queryable;

use super::{GLIDER, User};
use crate::render::Palette;

impl User {
    pub(super) fn drag(&mut self, button: PointerButton, from: (i64, i64), to: (i64, i64)) {
        let from = self.position_of(from);
        let to = self.position_of(to);
        self.pointer(from, button, true);
        self.pointer(to, button, false);
        self.settle();
    }

    fn scroll(&mut self, unit: MouseWheelUnit, y: f32) {
        let phase = TouchPhase::Move;
        let source = MouseWheelSource::Unknown;
        let modifiers = Modifiers::NONE;
        self.harness.event(Event::MouseWheel {
            unit,
            delta: vec2(0.0, y),
            phase,
            source,
            modifiers,
        });
        self.settle();
    }

    fn copied_text(&mut self) -> String {
        self.harness.event(Event::Copy);
        let text = |user: &User| {
            let mut commands = user.harness.output().platform_output.commands.iter();
            commands.find_map(|command| {
                if let OutputCommand::CopyText(text) = command {
                    Some(text.clone())
                } else {
                    None
                }
            })
        };
        self.wait_until("the clipboard", |user| text(user).is_some());
        text(self).unwrap()
    }
}

#[test]
fn three_notches_of_the_wheel_keep_the_cell_under_the_pointer_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut user = User::at_scale(scale);
        let at = user.position_of((17, -9));
        let neighbour = user.position_of((18, -9));
        user.harness.hover_at(at);
        for _ in 0..3 {
            user.scroll(MouseWheelUnit::Line, 1.0);
        }
        assert!(user.sees("x 17  y -9"));
        assert!(
            user.position_of((18, -9)).x - user.position_of((17, -9)).x
                > 1.7 * (neighbour.x - at.x)
        );
        for pressed in [true, false] {
            user.pointer(at, PointerButton::Primary, pressed);
        }
        user.settle();
        assert_eq!(user.cells(), [(17, -9)]);
    }
}

#[test]
fn every_way_of_panning_moves_the_view_and_f_fits_it_again() {
    let ways: [fn(&mut User); 5] = [
        |user| user.drag(PointerButton::Secondary, (0, 0), (0, 5)),
        |user| user.drag(PointerButton::Middle, (0, 0), (0, 5)),
        |user| user.scroll(MouseWheelUnit::Point, 30.0),
        |user| user.press(Key::ArrowUp),
        |user| {
            user.click("Pan");
            user.drag(PointerButton::Primary, (0, 0), (0, 5));
        },
    ];
    let mut user = User::new();
    let home = user.position_of((0, 0));
    for way in ways {
        way(&mut user);
        let moved = user.position_of((0, 0)) - home;
        assert!(moved.x == 0.0 && moved.y > 20.0 && user.status().population == 0);
        user.press(Key::F);
        assert_eq!(user.position_of((0, 0)), home);
    }
}

#[test]
fn a_glider_is_copied_as_rle_pasted_turned_and_placed() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.press(Key::S);
    user.drag(PointerButton::Primary, (-1, -1), (4, 4));
    let text = user.copied_text();
    assert!(text.ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
    user.press(Key::Delete);
    user.harness.event(Event::Paste(text));
    user.type_text(">");
    user.press(Key::X);
    user.click_cells(&[(10, 10)]);
    assert_eq!(
        user.cells(),
        [(11, 9), (9, 10), (11, 10), (10, 11), (11, 11)]
    );
    user.choose(&["Edit", "Undo Paste"]);
    assert_eq!(user.status().population, 0);
    user.ctrl(Key::Y);
    user.ctrl(Key::Z);
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.status().population, 5);
}

#[test]
fn what_cannot_be_pasted_is_explained() {
    let mut user = User::new();
    user.set_clipboard_empty(true);
    user.choose(&["Edit", "Paste"]);
    user.wait_for("The clipboard holds no text");
    user.harness
        .event(Event::Paste("Dear Sir,\nthank you (and all).".to_owned()));
    user.wait_for("Cannot read the clipboard");
    user.harness.event(Event::Paste("100o!".to_owned()));
    user.wait_for("does not fit");
    user.settle();
    user.click("Open It as It Is");
    assert_eq!(user.status().population, 100);
}

#[test]
fn go_to_backspace_and_the_timeline_travel_in_time() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.choose(&["Game", "Go To", "Go to Generation..."]);
    user.type_text("41");
    user.press(Key::Enter);
    user.wait_for("At generation 41");
    user.press(Key::Backspace);
    assert_eq!(user.cells(), GLIDER.map(|(x, y)| (x + 10, y + 10)));
    let timeline = user
        .harness
        .get_by_role_and_label(Role::Slider, "Timeline")
        .rect();
    user.pointer(
        timeline.right_center() - vec2(20.0, 0.0),
        PointerButton::Primary,
        true,
    );
    user.harness.hover_at(timeline.center() - vec2(10.0, 0.0));
    user.wait_for("At generation 20");
}

#[test]
fn looks_and_speed_have_their_keys_and_menus() {
    let mut user = User::new();
    user.press(Key::L);
    user.type_text("+");
    user.choose(&["View", "Look", "Palette", "Colour-blind Safe"]);
    user.choose(&["View", "Look", "Theme", "Light"]);
    user.wait_until("a light board", |user| !user.status().look.dark);
    assert!(
        !user.status().look.grid
            && user.status().look.palette == Palette::ColourBlind
            && user.sees("15 gen/s")
    );
}

#[test]
fn a_pattern_that_is_out_of_view_is_pointed_out() {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user.choose(&["Game", "Size", "Unbounded"]);
    for _ in 0..20 {
        user.press(Key::ArrowLeft);
    }
    assert!(user.sees("unbounded") && user.sees("Press F"));
    user.press(Key::F);
    assert!(!user.sees("Press F"));
}

#[test]
fn the_help_lists_every_shortcut() {
    let mut user = User::new();
    user.press(Key::F1);
    assert!(user.sees("Exactly 3: a cell is born"));
    for action in crate::app::actions::Menus::new(user.status(), &[]).actions() {
        let keys = action.keys(&user.harness.ctx);
        let keys = ["+Left", "+Right", "+Up", "+Down"]
            .iter()
            .fold(format!("+{keys}"), |keys, arrow| {
                keys.replace(arrow, "+Arrows")
            })
            .split_off(1);
        assert!(
            action.shortcuts.is_empty() || user.harness.query_all_by_label(&keys).count() > 0,
            "{keys}"
        );
    }
}

#[test]
fn typed_and_pasted_words_are_written_with_cells() {
    let mut user = User::new();
    user.choose(&["Edit", "Write with Cells..."]);
    user.type_text("hï");
    user.press(Key::Enter);
    user.click_cells(&[(0, -10)]);
    assert_eq!(user.status().population, 12 + 9);

    user.harness
        .event(Event::Paste("Happy birthday, Sam!\r\n".to_owned()));
    user.wait_for("Click to write this text");
    let letters = user.status().floating.unwrap();
    assert!(letters.width() <= 60 && letters.height() > 5);
}
