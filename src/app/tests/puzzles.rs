//! Puzzles, and a teacher's exercises.

use egui::Key;
use egui_kittest::kittest::NodeT;

use super::User;

#[test]
fn a_puzzle_says_why_an_answer_fails_and_remembers_that_it_was_solved() {
    let mut user = User::new();
    user.choose(&["Help", "Welcome"]);
    user.click("Or solve a puzzle");
    user.click("1. Keep still");
    user.wait_for("Draw four cells");
    user.click_cells(&[(5, 5)]);
    user.ctrl(Key::R);
    user.click_cells(&[(0, 0), (1, 0), (0, 1)]);
    user.click("Check");
    user.wait_for("Not yet. It changes for 1 generation");
    user.click_cells(&[(1, 1)]);
    user.click("Check");
    user.wait_for("Next Puzzle");
    user.click("All Puzzles");
    assert!(
        user.sees("1. Keep still, solved")
            && user.status().settings.solved_puzzles == ["Keep still"]
    );
}

/// A user whose exercise asks for the next generation of a blinker, with no running.
fn with_an_exercise() -> User {
    let mut user = User::new();
    user.click_cells(&[(-1, 0), (0, 0), (1, 0)]);
    user.choose(&["File", "Export", "Make an Exercise..."]);
    user.type_text("What comes next?");
    user.click("No Running");
    user.click("Make It");
    user.wait_for("Start Over");
    user
}

#[test]
fn an_exercise_hides_running_until_an_answer_is_checked() {
    let mut user = with_an_exercise();
    user.press(Key::Space);
    assert_eq!(user.status().generation, 0);
    assert!(user.control("Start").accesskit_node().is_disabled());
    user.choose(&["File", "Export"]);
    assert!(
        user.control("Export a Worksheet...")
            .accesskit_node()
            .is_disabled()
    );
    user.press(Key::Escape);
    user.click_cells(&[(-1, 0), (1, 0), (0, -1), (0, 1)]);
    user.click("Check");
    user.wait_for("Right. That is generation 1");
    user.ctrl(Key::T);
    user.ctrl(Key::W);
    user.click("Step");
    assert_eq!(user.status().generation, 1);
    user.click("Share It...");
    user.wait_for("3 cells at generation 0");
}

#[test]
fn an_exercise_that_was_left_can_be_taken_up_again() {
    let mut user = with_an_exercise();
    user.click("Leave the Puzzle");
    assert!(!user.sees("What comes next?"));
    user.choose(&["Help", "Puzzles"]);
    user.click("Back to This Board's Task");
    user.wait_for("What comes next?");
}

#[test]
fn a_link_holds_the_answer_to_an_exercise_only_if_asked() {
    let mut teacher = with_an_exercise();
    teacher.click_cells(&[(0, -1), (0, 1)]);
    assert!(teacher.sees("Save It with My Answer..."));
    teacher.share_on("https://example.org/");
    for (cells, said) in [(3, "3 cells"), (5, "5 cells")] {
        teacher.wait_for(said);
        teacher.wait_for("Copy Link");
        let mut pupil = User::new();
        pupil.paste_text(&teacher.text_copied_by("Copy Link"));
        pupil.wait_for("What comes next?");
        assert_eq!(pupil.cells().len(), cells);
        teacher.click("Include my answer");
    }
}

#[test]
fn after_a_puzzle_the_usual_board_is_back() {
    let mut user = User::new();
    let usual = user.status().space;
    user.choose(&["Help", "Puzzles"]);
    user.click("1. Keep still");
    user.wait_for("Draw four cells");
    assert_ne!(user.status().space, usual);
    user.ctrl(Key::T);
    assert_eq!(user.status().space, usual);
    user.ctrl(Key::W);
    user.click("Leave the Puzzle");
    assert_eq!(user.status().space, usual);
    user.ctrl(Key::Z);
    user.wait_for("Draw four cells");
    user.click_cells(&[(0, 0)]);
    for is_under_way in [true, false] {
        user.click("All Puzzles");
        user.click("Close This Panel");
        assert_eq!(user.status().space != usual, is_under_way);
        user.ctrl(Key::Z);
    }
}

#[test]
fn neither_running_nor_correcting_an_exercise_puts_its_answer_in_the_link() {
    let mut teacher = with_an_exercise();
    teacher.click_cells(&[(-1, 0), (1, 0), (0, -1), (0, 1)]);
    teacher.click("Check");
    teacher.wait_for("Right. That is generation 1");
    teacher.choose(&["File", "Export", "Make an Exercise..."]);
    teacher.type_text("And now?");
    teacher.click("Make It");
    teacher.click("Leave the Puzzle");
    teacher.press(Key::Space);
    teacher.choose(&["Help", "Puzzles"]);
    teacher.click("Back to This Board's Task");
    teacher.wait_for("Start Over");
    teacher.share_on("https://example.org/");
    teacher.wait_for("Copy Link");
    let mut pupil = User::new();
    pupil.paste_text(&teacher.text_copied_by("Copy Link"));
    pupil.wait_for("And now?");
    assert_eq!(pupil.cells(), [(-1, 0), (0, 0), (1, 0)]);
}
