//! The Memory Limit holds for all that a window does, and the past gives way to the present.

use super::Session;
use crate::controller::{AnalysisRequest, Request, TabCommand};
use crate::game::{BoardCommand, Command, EditCommand, PlayCommand, Setting, ViewCommand};
use crate::model::Turn;

impl Session {
    /// On the plane, and zoomed out so far that Randomize fills all that it may.
    fn on_plane(home: &std::path::Path, memory_mib: u32) -> Self {
        let mut session = Self::start(home);
        session.ask(BoardCommand::Resize(None));
        session.ask(Setting::Memory(memory_mib));
        session.ask(ViewCommand::Zoom(1e-4, None));
        session
    }
}

#[test]
fn many_soups_in_the_history_do_not_stop_a_blinker() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::on_plane(home.path(), 32);
    for _ in 0..45 {
        session.ask(EditCommand::Randomize);
        assert!(
            session.notice().starts_with("Random board"),
            "{}",
            session.notice()
        );
    }
    session.ask(BoardCommand::Reset);
    let blinker = crate::read_pattern(b"3o!").unwrap().pattern;
    session.ask(EditCommand::Paste(Box::new(blinker)));
    session.ask(EditCommand::ClickAtCursor);
    session.go_to(1000);
    assert_eq!(session.controller.status().population, 3);
}

#[test]
fn a_large_soup_goes_on_as_far_as_without_a_history() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::on_plane(home.path(), 64);
    session.ask(EditCommand::Randomize);
    assert_eq!(session.pattern().bounds().unwrap().width(), 2048);
    for generation in (4..=100).step_by(4) {
        session.go_to(generation);
    }
}

#[test]
fn a_tab_that_runs_out_of_memory_points_to_the_others() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    let large = crate::Shape::rectangle(4096, 4096).ok();
    for _ in 0..2 {
        session.ask(TabCommand::New(None));
        session.ask(BoardCommand::Resize(large));
        session.ask(EditCommand::Randomize);
        session.ask(BoardCommand::Resize(None));
    }
    session.ask(Setting::Memory(1));
    session.ask(PlayCommand::Step);
    session.tick();
    let notice = session.notice();
    assert!(notice.contains("Other tabs hold the rest"), "{notice}");
}

#[test]
fn opening_identifying_and_recording_keep_to_the_limit() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::on_plane(home.path(), 64);
    session.ask(BoardCommand::Resize(
        crate::Shape::rectangle(4096, 4096).ok(),
    ));
    session.ask(EditCommand::Randomize);
    session.ask(BoardCommand::Resize(None));
    let soup = session.copy_all();
    session.ask(Setting::Memory(1));
    for request in [
        Request::Analysis(AnalysisRequest::Identify),
        session.recording(home.path()),
    ] {
        session.ask(EditCommand::Deselect);
        session.controller.notice = None;
        session.ask_and_wait(request);
        assert!(
            session.notice().contains("limit of 1 MiB"),
            "{}",
            session.notice()
        );
    }
    session.open_text(&soup);
    assert!(session.notice().contains("the pattern needs more memory"));
}

#[test]
fn an_interrupted_edit_leaves_the_old_board() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::on_plane(home.path(), 256);
    session.ask(EditCommand::Randomize);
    session.ask(EditCommand::SelectAll);
    let before = (session.pattern(), session.controller.status().undo);
    let edits: [Command; 5] = [
        EditCommand::Cut.into(),
        EditCommand::Turn(Turn::Clockwise).into(),
        EditCommand::Nudge(crate::Point::new(1, 0)).into(),
        EditCommand::FillSelection.into(),
        BoardCommand::SetRule("B36/S23".parse().unwrap()).into(),
    ];
    for edit in edits {
        session.controller.handle(edit.into(), &|| true);
        assert_eq!(session.notice(), "Cancelled");
        assert!((session.pattern(), session.controller.status().undo) == before);
    }
}

#[test]
fn an_edit_that_can_never_fit_costs_no_undo_step() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::on_plane(home.path(), 8);
    for _ in 0..3 {
        session.ask(EditCommand::Randomize);
    }
    session.ask(BoardCommand::Reset);
    let corners = crate::read_pattern(b"o12000$12000bo!").unwrap().pattern;
    session.ask(EditCommand::Paste(Box::new(corners)));
    session.ask(EditCommand::ClickAtCursor);
    session.ask(EditCommand::SelectAll);
    session.ask(EditCommand::FillSelection);
    assert!(session.notice().contains("limit of 8 MiB"));
    for step in ["Paste", "Reset", "Randomize", "Randomize", "Randomize"] {
        session.ask(BoardCommand::Undo);
        assert_eq!(session.notice(), format!("Undid {step}"));
    }
}

#[test]
fn the_limit_is_not_for_bounded_boards() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(Setting::Memory(1));
    session.ask(BoardCommand::Resize(
        crate::Shape::rectangle(2500, 2500).ok(),
    ));
    session.ask(EditCommand::Randomize);
    session.ask(EditCommand::SelectAll);
    session.ask(EditCommand::Turn(Turn::FlipLeftRight));
    assert_eq!(session.notice(), "Flipped the selection");
}
