//! Several games in one window, and saving a pattern where it came from.

use std::fs;

use super::{Session, glider_in};
use crate::controller::{AnalysisRequest, ClipboardContent, Output, Request, SaveRisk, TabCommand};
use crate::files::Recent;
use crate::game::{BoardCommand, EditCommand, PlayCommand, Setting, Speed, Tool, ViewCommand};
use crate::model::Shape;
use crate::read_pattern;

impl Session {
    fn titles(&mut self) -> Vec<String> {
        let tabs = self.controller.frame().tabs;
        tabs.iter()
            .map(|tab| tab.title().unwrap_or_default())
            .collect()
    }

    fn boards_in_recent(&mut self) -> Vec<Recent> {
        let recent = self.controller.frame().recent;
        recent
            .iter()
            .filter(|entry| matches!(entry, Recent::Board { .. }))
            .cloned()
            .collect()
    }
}

#[test]
fn each_tab_has_its_own_board_history_and_view_and_all_share_the_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(PlayCommand::SetSpeed(Speed::Leap(30)));
    session.go_to(8);
    let (glider, text) = (session.pattern(), session.copy_all());

    session.ask(TabCommand::New(None));
    session.ask(Setting::Grid(false));
    let status = session.controller.status();
    assert_eq!(
        (status.population, status.undo, status.speed),
        (0, None, Speed::PerSecond(10.0))
    );
    session.ask(Request::Paste(ClipboardContent::Text(text)));
    session.ask(EditCommand::ClickAtCursor);
    assert_eq!(session.controller.status().population, 5);

    session.ask(TabCommand::Turn(1));
    let status = session.controller.status();
    assert_eq!(
        (session.pattern(), status.speed, status.settings.grid),
        (glider, Speed::Leap(30), false)
    );
    session.ask(BoardCommand::Undo);
    assert_eq!(session.pattern().generation(), 0);
}

#[test]
fn a_tab_in_the_background_does_no_work() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(AnalysisRequest::KeepCensus(true));
    session.ask(EditCommand::Randomize);
    session.ask(PlayCommand::Start);
    let soup = session.pattern();
    session.ask_and_wait(TabCommand::New(None));
    session.pass(60.0);
    session.work();
    assert_eq!(session.controller.next_tick(), None);
    let census = session
        .controller
        .frame()
        .live
        .census
        .result
        .unwrap()
        .unwrap();
    assert!(census.settled().unwrap().tally.0.is_empty());
    session.ask(TabCommand::Turn(-1));
    assert_eq!(session.pattern(), soup);
}

#[test]
fn all_tabs_are_back_after_a_restart_with_their_files_marks_and_past() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    let first = session.pattern();
    session.go_to(6);
    session.ask(EditCommand::SetTool(Tool::Mark));
    session.ask(EditCommand::ClickAtCursor);
    // More than File > Recent would keep.
    for count in 1..=14 {
        session.ask(TabCommand::New(None));
        session.open_text(&format!("#N Row {count}\nx = {count}, y = 1\n{count}o!"));
    }
    session.ask(TabCommand::Turn(-3));
    session.ask(ViewCommand::Zoom(0.5, None));
    session.ask(ViewCommand::ShowTrail(true));
    let (titles, front) = (session.titles(), session.pattern());
    let view = session.controller.game().saved_view();
    session.controller.close();

    let mut session = Session::start(home.path());
    assert_eq!((session.titles(), session.pattern()), (titles, front));
    assert_eq!(session.controller.game().saved_view(), view);
    session.ask(TabCommand::Turn(4));
    assert_eq!(session.titles()[0], "*Glider");
    assert!(session.controller.status().has_marks);
    session.go_to(0);
    assert_eq!(session.pattern(), first);
}

#[test]
fn a_closed_tab_stays_closed_and_only_unsaved_work_goes_to_recent() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.open_text("#N Kept\nx = 2, y = 1\n2o!");
    let Recent::File(glider) = glider_in(home.path()) else {
        unreachable!()
    };
    session.ask_and_wait(TabCommand::New(Some(glider)));
    session.ask(TabCommand::New(None));
    session.ask(EditCommand::ClickAtCursor);
    let drawn = session.pattern();
    session.pass(3.0);
    session.work();
    for _ in 0..3 {
        session.ask_and_wait(TabCommand::Close(None));
    }
    assert_eq!(session.notice(), "This is the only tab");
    // As if killed.
    drop(session);

    let mut session = Session::start(home.path());
    assert_eq!(session.titles(), ["Kept"]);
    let [closed] = &session.boards_in_recent()[..] else {
        panic!("one board is offered")
    };
    session.ask_and_wait(Request::Open(closed.clone()));
    assert_eq!(session.pattern(), drawn);
}

#[test]
fn work_that_autosave_cannot_keep_is_neither_closed_nor_quit_unasked() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("store"), "").unwrap();
    let mut session = Session::start(home.path());
    session.ask(EditCommand::ClickAtCursor);
    let drawn = session.controller.frame().front.id;
    session.ask(TabCommand::New(None));
    session.ask_and_wait(Request::Quit);
    assert!(matches!(
        session.outputs.pop(),
        Some(Output::AskBeforeQuitting(..))
    ));
    session.ask_and_wait(TabCommand::Close(Some(drawn)));
    assert_eq!(session.titles().len(), 2);
}

#[test]
fn a_file_opens_in_the_tab_that_asked_for_it() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(Request::Open(glider_in(home.path())));
    session.ask_and_wait(TabCommand::New(None));
    assert_eq!(session.titles(), ["Glider", ""]);
    assert_eq!(session.pattern().population(), 0);
}

#[test]
fn tabs_share_the_memory_limit() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(Setting::Memory(64));
    session.ask(BoardCommand::Resize(Shape::rectangle(4096, 4096).ok()));
    session.ask(EditCommand::Randomize);
    session.ask(BoardCommand::Resize(None));
    session.ask(TabCommand::New(None));
    assert!(
        session.controller.game().memory_mib() <= 62,
        "the soup has 2 MiB of cells"
    );
    session.ask(TabCommand::Turn(1));
    assert_eq!(session.controller.game().memory_mib(), 64);
    session.ask(TabCommand::Close(None));
    assert_eq!(session.controller.game().memory_mib(), 64);
}

#[test]
fn save_pattern_writes_to_the_tabs_own_file_which_is_marked_until_then() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(PlayCommand::Step);
    assert_eq!(session.titles(), ["*Glider"]);
    session.ask(BoardCommand::Undo);
    assert_eq!(session.titles(), ["Glider"]);
    session.ask(EditCommand::ClickAtCursor);
    session.ask_and_wait(Request::SavePicture);
    assert_eq!(session.titles(), ["*Glider"]);

    let edited = session.pattern();
    session.ask(Request::SavePattern);
    session.ask_and_wait(TabCommand::New(None));
    assert_eq!(session.titles(), ["Glider", ""]);
    let file = fs::read(home.path().join("glider.rle")).unwrap();
    assert_eq!(read_pattern(&file).unwrap().pattern, edited);
}

#[test]
fn save_pattern_asks_for_a_name_when_the_board_is_no_pattern_files() {
    let home = tempfile::tempdir().unwrap();
    let old_format = home.path().join("row.lif");
    fs::write(&old_format, "#Life 1.06\n0 0\n1 0\n").unwrap();
    let mut session = Session::start(home.path());
    let asks = |session: &mut Session| {
        session.ask_and_wait(Request::SavePattern);
        session
            .outputs
            .drain(..)
            .any(|output| output == Output::AskForFile)
    };
    session.ask_and_wait(Request::Open(Recent::File(old_format)));
    assert!(asks(&mut session));
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(EditCommand::Randomize);
    assert!(asks(&mut session));
    let style = session.controller.style_on_screen();
    session.ask_and_wait(Request::Export(home.path().join("soup.mc"), style));
    assert!(!asks(&mut session));
    assert!(session.notice().starts_with("Saved soup.mc"));
}

#[test]
fn a_file_that_something_else_has_changed_is_not_replaced_unasked_nor_trusted_to_keep_a_board() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(TabCommand::New(None));
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    let path = home.path().canonicalize().unwrap().join("glider.rle");
    fs::write(&path, "3o!").unwrap();
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(session.risk_of_saving(), Some(SaveRisk::Changed));
    assert_eq!(fs::read_to_string(path).unwrap(), "3o!");
    session.ask_and_wait(TabCommand::Close(None));
    assert_eq!(session.boards_in_recent().len(), 1);
}

#[test]
fn undoing_an_opening_brings_back_the_file_before_it() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    for name in ["a.rle", "b.rle"] {
        fs::write(home.path().join(name), "3o!").unwrap();
        session.ask_and_wait(Request::Open(Recent::File(home.path().join(name))));
    }
    session.ask(BoardCommand::Undo);
    assert_eq!(session.titles(), ["a.rle"]);
}

#[test]
fn a_closed_tab_comes_back_from_recent_with_its_marks() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(TabCommand::New(None));
    session.ask(EditCommand::SetTool(Tool::Mark));
    session.ask(EditCommand::ClickAtCursor);
    session.ask_and_wait(TabCommand::Close(None));
    let closed = session.boards_in_recent().remove(0);
    session.ask_and_wait(Request::Open(closed));
    assert!(session.controller.status().has_marks);
}

#[test]
fn a_followed_pattern_keeps_its_zoom_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(Setting::Follow(true));
    session.go_to(24);
    let view = session.controller.game().saved_view();
    session.controller.close();
    assert_eq!(
        Session::start(home.path()).controller.game().saved_view(),
        view
    );
}

#[test]
fn a_tab_that_is_closed_before_its_first_autosave_leaves_the_others_to_the_next_start() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.open_text("#N Kept\nx = 2, y = 1\n2o!");
    session.pass(3.0);
    session.work();
    session.ask(TabCommand::New(None));
    session.ask(EditCommand::ClickAtCursor);
    session.ask_and_wait(TabCommand::Close(None));
    session.controller.close();
    assert_eq!(Session::start(home.path()).titles(), ["Kept"]);
}

#[test]
fn a_drawing_that_has_died_out_comes_back_after_its_tab_was_closed_or_opened_over() {
    for is_closed in [true, false] {
        let home = tempfile::tempdir().unwrap();
        let mut session = Session::start(home.path());
        session.ask(TabCommand::New(None));
        session.ask(EditCommand::ClickAtCursor);
        let drawn = session.pattern();
        session.go_to(5);
        if is_closed {
            session.ask_and_wait(TabCommand::Close(None));
        } else {
            session.ask_and_wait(Request::Open(glider_in(home.path())));
        }
        let earlier = session.boards_in_recent().remove(0);
        session.ask_and_wait(Request::Open(earlier));
        assert_eq!(session.controller.status().span, 0..=5);
        assert_eq!(session.pattern(), drawn);
    }
}

#[test]
fn during_a_finale_save_pattern_writes_the_game_and_not_the_show() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(BoardCommand::Resize(Some(Shape::MEDIUM)));
    session.ask(PlayCommand::PlayFinale);
    // Life goes on until the music is over, and only then does the board begin to fill.
    while session.controller.game().shown_board() == session.controller.game().board() {
        assert!(session.controller.status().in_finale);
        session.pass(1.0);
    }
    let game = session.pattern();
    let path = home.path().join("glider.rle");
    fs::remove_file(&path).unwrap();
    session.ask_and_wait(Request::SavePattern);
    assert_eq!(
        read_pattern(&fs::read(path).unwrap()).unwrap().pattern,
        game
    );
}
