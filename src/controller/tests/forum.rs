//! Reading a forum's post, and replying to it.

use super::Session;
use crate::analysis::Symmetry;
use crate::controller::{
    AnalysisRequest, ClipboardContent, Output, PuzzleCommand, Request, TabCommand,
};
use crate::engine::Board;
use crate::files::Recent;
use crate::formats::read_pattern;
use crate::game::{BoardCommand, EditCommand, PlayCommand, Setting, Speed, ViewCommand};
use crate::model::{Notes, Point, Unwatched};

const POST: &str = include_str!("../../../tests/cases/faults/post-lifeviewer.txt");
const SEVERAL: &str = include_str!("../../../tests/cases/faults/post-several.txt");

fn opened(text: &str) -> (Session, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.controller.tabs.game_mut().expect_a_user();
    session.open_text(text);
    (session, home)
}

impl Session {
    fn run_for(&mut self, seconds: u32) {
        for _ in 0..seconds * 50 {
            self.pass(0.02);
        }
    }

    fn middle(&self) -> Point {
        let camera = self.controller.game().camera();
        camera.cell_at(camera.middle())
    }

    fn labels(&mut self) -> Vec<String> {
        let labels = self.controller.frame().scene.labels;
        labels.into_iter().map(|label| label.text).collect()
    }

    fn population_at(&mut self, generation: u64) -> u128 {
        self.go_to(generation);
        self.controller.status().population
    }
}

/// The live cells of `text` after `generations`, from the first of them.
fn shape_after(text: &str, generations: u64) -> Vec<Point> {
    let board = Board::of(&read_pattern(text.as_bytes()).unwrap().pattern);
    let later = board.later(generations, &Unwatched).unwrap();
    let cells = Vec::from_iter(later.to_pattern().live_cells());
    cells.iter().map(|&cell| cell - cells[0]).collect()
}

#[test]
fn a_post_opens_with_its_view_speed_and_labels_and_stops_where_it_says() {
    let (mut session, _home) = opened(POST);
    let status = session.controller.status();
    assert_eq!(
        (status.zoom, status.speed, status.running),
        (8.0, Speed::PerSecond(20.0), true)
    );
    assert_eq!(session.middle(), Point::new(18, 4));
    assert_eq!(session.labels(), ["queen bee", "output"]);
    assert_eq!(session.controller.style_on_screen().labels.len(), 2);
    session.run_for(9);
    let status = session.controller.status();
    assert_eq!((status.generation, status.running), (120, false));
    assert_eq!(
        session.notice(),
        "Paused at generation 120, as its script asks"
    );
    session.ask(PlayCommand::Start);
    session.run_for(1);
    assert!(session.controller.status().generation > 130);

    session.ask(Setting::Labels(false));
    assert!(session.labels().is_empty() && session.controller.style_on_screen().labels.is_empty());
}

#[test]
fn a_script_loops_and_tracks_at_any_speed_until_the_user_draws() {
    for speed in ["GPS 30", "STEP 7"] {
        let (mut session, _home) = opened(&format!(
            "x = 3, y = 3\nbo$2bo$3o! [[ TITLE \"On #R\" Z 10 {speed} AUTOSTART LOOP 40 TRACK 1/4 1/4 ]]"
        ));
        assert_eq!(session.controller.frame().front.name.unwrap(), "On B3/S23");
        session.run_for(5);
        assert_eq!(session.controller.status().span, 0..=40);
        session.go_to(32);
        assert_eq!(session.middle(), Point::new(9, 9));
        session.go_to(0);
        assert_eq!(session.middle(), Point::new(1, 1));
        session.ask(EditCommand::ClickAtCursor);
        session.ask(EditCommand::ClickAtCursor);
        session.ask(PlayCommand::Start);
        session.run_for(5);
        assert!(session.controller.status().generation > 40);
    }
}

#[test]
fn a_timed_paste_comes_again_after_rewinding_undo_a_restart_and_in_a_link() {
    let (mut session, home) =
        opened("x = 2, y = 2\n2o$2o! [[ LABEL 0 0 8 \"secret\" PASTET 10 PASTE 3o! 20 0 ]]");
    assert_eq!(
        [20, 9, 10, 0].map(|at| session.population_at(at)),
        [7, 4, 7, 4]
    );
    session.ask(BoardCommand::Reset);
    assert_eq!(session.population_at(20), 0);
    session.ask(BoardCommand::Undo);
    session.ask(BoardCommand::Undo);
    assert_eq!([10, 15].map(|at| session.population_at(at)), [7, 7]);
    session.controller.close();

    let mut session = Session::start(home.path());
    assert_eq!(
        [15, 5, 12, 2].map(|at| session.population_at(at)),
        [7, 4, 7, 4]
    );
    session.ask_and_wait(Request::Share(Default::default()));
    let packed = session.outputs.drain(..).find_map(|output| match output {
        Output::Shared(Ok(shared)) => shared.packed,
        _ => None,
    });
    session.ask_and_wait(Request::OpenLink(format!(
        "https://example.org/#{}",
        packed.unwrap()
    )));
    assert!(!format!("{:?}", session.pattern().notes).contains("secret"));
    assert_eq!([9, 10].map(|at| session.population_at(at)), [4, 7]);
}

#[test]
fn pasting_a_post_with_timed_pastes_offers_to_open_it() {
    let (mut session, _home) = opened("o!");
    session.ask(Request::Paste(ClipboardContent::Text(POST.to_owned())));
    assert!(session.controller.status().unsuited_paste.is_some());
    session.ask(EditCommand::OpenPasted);
    assert_eq!(
        (session.labels().len(), session.population_at(30)),
        (2, 36 + 5 + 5)
    );
}

#[test]
fn a_text_with_several_patterns_offers_them_all() {
    let (mut session, home) = opened(SEVERAL);
    let offered = session.take_member(2);
    assert_eq!(offered.len(), 3);
    assert_eq!(
        offered[2],
        ("Pattern 3".to_owned(), "12 cells, B36/S23".to_owned())
    );
    assert_eq!(session.pattern().rule.to_string(), "B36/S23");

    let path = home.path().join("post.txt");
    std::fs::write(&path, SEVERAL).unwrap();
    session.ask_and_wait(Request::Open(Recent::File(path)));
    session.take_member(1);
    assert_eq!(
        (session.notice(), session.pattern().population()),
        ("Opened pattern 2 of post.txt", 9)
    );

    session.ask_and_wait(Request::Paste(ClipboardContent::Text(SEVERAL.to_owned())));
    session.take_member(0);
    session.ask(EditCommand::ClickAtCursor);
    assert_eq!(session.notice(), "Placed 10 cells");
}

#[test]
fn a_reply_is_the_start_of_the_game_with_its_trail_marks_and_comments() {
    let (mut session, home) = opened(
        "#CXRLE Pos=-40,7\n#N Glider\n#O Richard Guy\n#C It flies.\nx = 3, y = 3\nbo$2bo$3o!",
    );
    let notes = "#N Glider\n#O Richard Guy\n#C It flies.\n";
    assert_eq!(
        session.copied(Request::CopyForAForum),
        format!("{notes}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    );
    session.go_to(4);
    session.ask(ViewCommand::CentreOn(Point::new(-40, 7)));
    session.ask(EditCommand::SetTool(crate::game::Tool::Mark));
    session.ask(EditCommand::ClickAtCursor);
    let post = format!("{notes}x = 4, y = 4, rule = LifeHistory\nDA$2BA$3AB$.3B!\n");
    assert_eq!(session.copied(Request::CopyForAForum), post);
    session.go_to(0);
    assert_eq!(session.copied(Request::CopyForAForum), post);
    session.controller.close();
    assert_eq!(
        Session::start(home.path()).copied(Request::CopyForAForum),
        post
    );
}

#[test]
fn a_reply_from_a_later_edit_stops_in_the_same_generation() {
    let (mut session, _home) = opened("x = 3, y = 1\n3o!\n#C [[ STOP 30 LABELT 5 40 ]]");
    session.go_to(10);
    session.ask(EditCommand::ClickAtCursor);
    let reply = session.copied(Request::CopyForAForum);
    assert!(reply.contains("[[ STOP 20 LABELT 0 30 ]]"), "{reply}");
}

#[test]
fn a_reply_from_a_later_edit_has_only_the_pastes_that_are_to_come() {
    let post = "x = 3, y = 1\n3o!\n#C [[ RLE b 2o$2o! PASTET 4 PASTE b 9 0 ]]\n#C [[ GPS 5 PASTET 30 PASTE b 20 0 ]]";
    let (mut session, _home) = opened(post);
    session.go_to(10);
    session.ask(EditCommand::ClickAtCursor);
    let reply = session.copied(Request::CopyForAForum);
    assert!(
        reply.starts_with("#C [[ GPS 5 ]]\n#C [[ PASTEMODE OR PASTET 20 PASTE "),
        "{reply}"
    );
    assert_eq!(reply.matches("#C").count(), 2);
}

#[test]
fn a_reply_runs_as_the_post_did_wherever_its_cells_were() {
    for (position, rule) in [
        ("", "B3/S23"),
        ("#CXRLE Pos=-7,30 Gen=50\n", "B3/S23"),
        ("", "B3/S23:T50,40"),
    ] {
        for script in [
            "PASTE 2o$2o! -9 -3 PASTET 6 PASTE 3o! -3 -9",
            "PASTEMODE XOR PASTET EVERY 6 PASTEDELTA 0 -4 PASTE 2o$2o! -9 -3",
            "PASTEMODE COPY PASTET 6 PASTE 9b9$! 0 0 PASTE 3o! -9 0",
        ] {
            let post =
                format!("{position}x = 3, y = 3, rule = {rule}\nbo$2bo$3o!\n#C [[ {script} ]]");
            let (mut session, _home) = opened(&post);
            session.go_to(session.pattern().generation + 12);
            let reply = session.copied(Request::CopyForAForum);
            assert!(
                !reply.contains("CXRLE") && !reply.contains("gameolife"),
                "{reply}"
            );
            for generations in [0, 5, 6, 21] {
                assert_eq!(
                    shape_after(&reply, generations),
                    shape_after(&post, generations),
                    "{reply}"
                );
            }
        }
    }
}

#[test]
fn edited_notes_are_one_undo_step_and_are_kept_like_a_drawing() {
    let (mut session, home) = opened("#N Old\nx = 3, y = 1\n3o!");
    session.go_to(5);
    let notes = Notes::of(
        Some("New".to_owned()),
        vec!["[[ LABEL 0 0 12 \"here\" ]]".to_owned()],
    );
    session.ask(BoardCommand::SetNotes(notes.clone()));
    assert_eq!(
        (session.labels(), session.controller.status().span),
        (vec!["here".to_owned()], 0..=5)
    );
    session.ask(BoardCommand::Undo);
    assert_eq!(session.pattern().notes, Notes::named("Old"));
    session.ask(BoardCommand::Redo);
    session.ask_and_wait(BoardCommand::Reset);
    session.controller.close();

    let mut session = Session::start(home.path());
    let kept = session.controller.frame().recent[0].clone();
    session.ask_and_wait(Request::Open(kept));
    assert_eq!(session.pattern().notes, notes);
    session.ask(BoardCommand::SetNotes(Notes::of(
        None,
        vec!["[[ PASTET 2 PASTE 2o$2o! 9 9 ]]".to_owned()],
    )));
    assert_eq!([1, 2].map(|at| session.population_at(at)), [3, 7]);
    let mut notes = session.pattern().notes;
    notes
        .comments
        .push("[[ PASTET 0 PASTE 2o$2o! -9 -9 ]]".to_owned());
    session.ask(BoardCommand::SetNotes(notes));
    assert_eq!([0, 2].map(|at| session.population_at(at)), [7, 11]);
}

#[test]
fn a_closed_exercise_is_kept_beside_the_drawing_with_the_same_cells() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(TabCommand::New(None));
    session.ask(EditCommand::ClickAtCursor);
    let lines = ["puzzle task: Go", "puzzle goal: predicts 1"].map(str::to_owned);
    session.ask_and_wait(PuzzleCommand::Make(Notes::of(
        Some("Class 7b".to_owned()),
        lines.into(),
    )));
    session.ask_and_wait(TabCommand::Close(None));
    let recent = session.controller.frame().recent;
    let is_it = |entry: &&Recent| matches!(entry, Recent::Board { title, .. } if title.starts_with("Class 7b"));
    session.ask_and_wait(Request::Open(recent.iter().find(is_it).unwrap().clone()));
    assert_eq!(
        session.controller.frame().puzzle.unwrap().puzzle.task.text,
        "Go"
    );
}

#[test]
fn findings_survive_a_restart_and_the_search_goes_on_with_them() {
    let search_a_little = |session: &mut Session, request: AnalysisRequest| {
        session.ask(request);
        for _ in 0..3 {
            crate::controller::background::Background::finish(&mut session.waiting);
            session.tick();
        }
        session.ask_and_wait(AnalysisRequest::PauseSearch);
        session
            .controller
            .frame()
            .live
            .search
            .unwrap()
            .findings
            .unwrap()
    };
    let (mut session, home) = opened("x = 1, y = 1, rule = B36/S23\no!");
    let first = search_a_little(&mut session, AnalysisRequest::Search(Symmetry::C2));
    session.ask(BoardCommand::SetRule("B3/S23".parse().unwrap()));
    session.controller.close();
    let second = search_a_little(
        &mut Session::start(home.path()),
        AnalysisRequest::ResumeSearch,
    );
    assert_eq!(
        (&*second.rule, second.symmetry, second.seeds.len()),
        ("B36/S23", Symmetry::C2, 2)
    );
    assert!(second.soups > first.soups && second.seeds[0] == first.seeds[0]);
}
