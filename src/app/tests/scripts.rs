//! Explore > Run Script, with a real Python. `.ci/python` installs the package, and runs these.

use egui::{Event, Key, OutputCommand};

use super::{GLIDER, User};
use crate::model::{Point, Rect};

impl User {
    fn run_script(&mut self, source: &str) {
        std::fs::write(
            self.file("test.py"),
            format!("import golly as g, time\n{source}\n"),
        )
        .unwrap();
        self.choose(&["Explore", "Run Script..."]);
        self.type_text("test.py");
        self.press(Key::Enter);
    }

    fn wait_for_end_of_script(&mut self) {
        self.wait_until("the script's end", |user| {
            user.harness.state().frame.script.is_none()
        });
        self.settle();
    }

    fn tab_names(&self) -> Vec<&str> {
        let tabs = &self.harness.state().frame.tabs;
        tabs.iter()
            .map(|tab| tab.name.as_deref().unwrap_or_default())
            .collect()
    }
}

fn with_glider() -> User {
    let mut user = User::new();
    user.click_cells(&GLIDER);
    user
}

#[test]
#[ignore = "needs the Python package"]
fn a_script_gets_the_board_and_the_selection_and_is_one_step_to_undo() {
    let mut user = with_glider();
    user.ctrl(Key::A);
    user.run_script(
        "print('not for the window')
seen = f'{g.getrule()} {g.getselrect()} {g.getpop()}'
for _ in range(4):
    g.run(1)
    g.update()
g.setcell(-9, -9, 1)
g.select([1, 1, 3, 3])
g.show(seen)",
    );
    user.wait_for_end_of_script();
    assert!(user.sees("B3/S23:P60,40 [-30, -20, 60, 40] 5"));
    assert_eq!(
        (user.status().generation, user.status().selection),
        (4, Some(Rect::at(Point::new(1, 1), 3, 3)))
    );
    assert_eq!(
        user.cells(),
        [(-9, -9), (2, 1), (3, 2), (1, 3), (2, 3), (3, 3)]
    );
    user.ctrl(Key::Z);
    assert!(user.sees("Undid Script"));
    assert_eq!(
        (user.status().generation, user.cells()),
        (0, GLIDER.to_vec())
    );
}

#[test]
#[ignore = "needs the Python package"]
fn questions_are_dialogs_and_layers_become_tabs() {
    let mut user = with_glider();
    user.run_script(
        "name = g.getstring('What is it called?', 'nothing')
g.duplicate(); g.setname(name); g.run(4)
g.addlayer(); g.setname(g.query('Which?', 'Pick one.', 'This', 'That')); g.clone()
g.setlayer(1)
g.note('Finished')
g.setclipstr(g.savedialog('Where?', '', '', 'notes')[-5:])",
    );
    user.wait_for("What is it called?");
    user.type_text("Copy");
    user.press(Key::Enter);
    user.wait_for("Pick one.");
    user.click("That");
    user.wait_for("Finished");
    user.press(Key::Enter);
    user.wait_for("The script asks for this.");
    user.harness.key_press(Key::Enter);
    user.wait_until("the clipboard", |user| {
        user.harness
            .output()
            .platform_output
            .commands
            .contains(&OutputCommand::CopyText("notes".into()))
    });
    user.wait_for_end_of_script();
    assert_eq!(
        (user.tab_names(), user.status().generation),
        (vec!["", "Copy", "That"], 4)
    );
}

#[test]
#[ignore = "needs the Python package"]
fn a_failure_shows_the_traceback_and_leaves_the_board() {
    for (failure, cause) in [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(3)", "Python ended"),
    ] {
        let mut user = with_glider();
        user.run_script(&format!(
            "g.new('gone'); g.setcell(500, 0, 1); g.addlayer(); g.update(); g.note('Shown')\n{failure}"
        ));
        user.wait_for("Shown");
        assert_eq!(user.status().population, 0);
        user.click("OK");
        user.wait_for(cause);
        user.click("Close");
        assert_eq!((user.tab_names().len(), user.cells()), (1, GLIDER.to_vec()));
    }
}

#[test]
#[ignore = "needs the Python package"]
fn esc_ends_any_script_and_keeps_what_it_has_done() {
    let deaf = "while True:\n    try: time.sleep(99)\n    except BaseException: pass";
    for endless in [
        "while True: pass",
        "time.sleep(99)",
        "while True: g.opendialog()",
        deaf,
    ] {
        let mut user = with_glider();
        user.run_script(&format!(
            "g.run(8); g.update(); g.setcell(9, 9, 1); g.show('Waiting')\n{endless}"
        ));
        user.wait_until("the update", |user| {
            user.status().generation == 8 && user.sees("Waiting")
        });
        if endless.contains("dialog") {
            user.wait_for("The script asks for this.");
        } else {
            // The board is the script's alone.
            user.click_cells(&[(-9, -9)]);
            user.ctrl(Key::R);
            assert!(user.sees("A script is running"));
        }
        user.press(Key::Escape);
        let (notice, population) = if endless == deaf {
            ("would not stop", 5)
        } else {
            ("Stopped test.py", 6)
        };
        user.wait_for(notice);
        assert_eq!(
            (user.status().generation, user.status().population),
            (8, population)
        );
        user.ctrl(Key::Z);
        assert_eq!(user.cells(), GLIDER);
    }
}

#[test]
#[ignore = "needs the Python package"]
fn a_script_that_has_been_quiet_for_long_still_gets_to_clean_up_after_esc() {
    let mut user = with_glider();
    user.run_script(
        "g.show('Waiting')\ntry: time.sleep(99)\nfinally: time.sleep(0.2); g.setcell(9, 9, 1)",
    );
    user.wait_for("Waiting");
    std::thread::sleep(std::time::Duration::from_secs(3));
    user.press(Key::Escape);
    user.wait_for("Stopped test.py");
    assert_eq!(user.status().population, 6);
}

#[test]
#[ignore = "needs the Python package"]
fn reset_goes_to_the_start_of_the_game_and_a_new_pattern_has_its_name() {
    let mut user = with_glider();
    for _ in 0..3 {
        user.ctrl(Key::N);
    }
    user.run_script("seen = g.getgen(); g.reset(); g.show(f'From {seen}')");
    user.wait_for_end_of_script();
    assert!(user.sees("From 3"));
    assert_eq!(
        (user.status().generation, user.cells()),
        (0, GLIDER.to_vec())
    );
    for _ in 0..2 {
        user.run_script("g.new('Same'); g.setcell(0, 0, 1)");
        user.wait_for_end_of_script();
        assert_eq!(user.tab_names(), ["Same"]);
    }
}

#[test]
#[ignore = "needs the Python package"]
fn keys_and_clicks_go_to_a_script_that_asks_for_them() {
    let mut user = User::new();
    user.run_script(
        "events = [g.getevent()]
while 'mup left' not in events:
    events += filter(None, [g.getevent()])
while g.getxy() != '3 -2':
    pass
g.show(';'.join(events))",
    );
    user.wait_until("the script to listen", |user| {
        user.harness
            .state()
            .frame
            .script
            .as_ref()
            .is_some_and(|script| script.is_listening)
    });
    user.harness.event(Event::Text("Q".into()));
    user.press(Key::ArrowLeft);
    user.click_cells(&[(3, -2)]);
    user.wait_for(";key q shift;key left none;kup left;click 3 -2 left none;mup left");
    user.wait_for_end_of_script();
    assert_eq!(user.status().undo, None);
}

#[test]
fn a_script_that_is_opened_or_dropped_is_not_run() {
    let mut user = User::new();
    std::fs::write(user.file("test.py"), "open('ran', 'w').close()\n").unwrap();
    for request in crate::app::input::requests_for_files(vec![user.file("test.py")]) {
        user.harness.state().worker.send(request);
    }
    user.wait_for("Cannot open");
    assert!(user.harness.state().frame.script.is_none() && !user.file("ran").exists());
}
