//! Without threads, questions travel as messages and get the same answers.

use std::fs;
use std::path::Path;

use super::{Session, Waiting};
use crate::analysis::{Goal, Search, Symmetry};
use crate::controller::answering::answer_message;
use crate::controller::background::{Background, Work, WorkQueue};
use crate::controller::message::Message;
use crate::controller::{
    AnalysisRequest, Browse, ClipboardContent, FindCommand, Output, Request, Tabs,
};
use crate::engine::Board;
use crate::files::Store;
use crate::game::{EditCommand, Game, PlayCommand};
use crate::model::{Notes, Point, Rect, Rule, Shape, Space, Unwatched};
use crate::render::{ExportKind, Pixel, Viewport};

/// A browser's background: it shares nothing with a question but its bytes.
struct BrowserBackground<const WORKERS_START: bool>(Waiting);

impl<const WORKERS_START: bool> Background for BrowserBackground<WORKERS_START> {
    fn start(&mut self, work_queue: WorkQueue, work: Work) {
        self.0.start(work_queue, work);
    }

    fn finish(&mut self) {
        self.0.finish();
    }

    fn has_threads(&self) -> bool {
        false
    }

    fn send(&mut self, message: Message) {
        if !WORKERS_START {
            return (message.take_reply)(Err("it did not start".to_owned()));
        }
        let answer = move || {
            (message.take_reply)(answer_message(
                message.kind,
                &message.bytes,
                &*message.progress,
            ));
        };
        self.start(WorkQueue::Unqueued, Box::new(answer));
    }
}

fn without_threads(home: &Path) -> Session {
    let game = Game::new(Board::empty(Shape::MEDIUM, Rule::LIFE), Notes::default(), 1);
    let store = Store::in_folder(Some(home.join("store")));
    Session::with(home, Tabs::new(game), store, BrowserBackground::<true>)
}

/// All that the questions about `pattern` tell the user, and the files that they write.
fn answers(start: fn(&Path) -> Session, pattern: &str) -> (Vec<String>, Vec<Vec<u8>>) {
    let home = tempfile::tempdir().unwrap();
    let mut session = start(home.path());
    session.open_text(pattern);
    assert_eq!(session.notice(), "Opened the clipboard");
    session.go_to(300);
    session.ask_and_wait(AnalysisRequest::KeepCurve(true));
    session.ask_and_wait(AnalysisRequest::KeepCensus(true));
    session.ask_and_wait(AnalysisRequest::Identify);
    let (census, board) = (
        session.controller.frame().live.census,
        session.controller.game().board(),
    );
    let census = census.result.unwrap().unwrap();
    let ash = census
        .settled()
        .map(|settled| settled.cells_of(None, board, Space::Plane.bounds()));
    let status = session.controller.status();
    let mut told = vec![
        format!(
            "{census} {:?}",
            ash.map(|cells| Vec::from_iter(cells.states()))
        ),
        format!("{:?} {:?}", status.identity.unwrap(), status.curve.points()),
    ];
    let record = session.recording(home.path());
    let Request::Record(_, options) = record.clone() else {
        unreachable!()
    };
    let room = Viewport {
        width: 40,
        height: 30,
    };
    session.outputs.clear();
    session.ask_and_wait(Request::Preview(Some((
        ExportKind::Animation(options),
        room,
    ))));
    assert!(matches!(session.outputs[..], [Output::Preview(Ok(_))]));
    session.ask_and_wait(Request::Share(Default::default()));
    session.ask_and_wait(Request::CopyHistory);
    told.push(format!("{:?}", session.outputs));
    session.ask_and_wait(record);
    session.ask_and_wait(Request::SavePicture);
    session.ask(Request::Paste(ClipboardContent::Text("2o$2o!".to_owned())));
    session.ask_and_wait(EditCommand::PointAt(Pixel { x: 400.0, y: 300.0 }));
    told.extend(
        session
            .controller
            .frame()
            .live
            .forecast
            .map(|forecast| forecast.text),
    );
    session.ask_and_wait(FindCommand::TryPlacements { reach: 0 });
    told.push(format!("{:?}", session.controller.frame().find.result));
    session.ask_and_wait(FindCommand::Start(Goal::Oscillator {
        period: 2,
        area: Rect::centred(4, 4).moved(Point::new(-6, -5)),
        symmetry: Symmetry::C1,
    }));
    told.push(format!(
        "{:?} {}",
        session.controller.frame().find.result,
        session.pattern().population()
    ));
    let read = |name| fs::read(home.path().join(name)).unwrap();
    (told, ["life.gif", "gameolife_.bmp"].map(read).into())
}

#[test]
fn every_question_has_the_answer_that_a_thread_gives() {
    let table = "x = 3, y = 1, rule = Drift\nABA!\n@RULE Drift\n@TABLE\nn_states:3\n\
        neighborhood:vonNeumann\nsymmetries:none\n1,0,2,0,0,2\n2,0,1,0,2,1\n";
    for pattern in [
        "b2o$2o$bo!",
        "x = 3, y = 3, rule = B3/S23:T20,16\nb2o$2o$bo!",
        "x = 4, y = 3, rule = LifeHistory\n.C$B.AD$3A!",
        table,
    ] {
        let (by_message, on_threads) = (
            answers(without_threads, pattern),
            answers(Session::start, pattern),
        );
        assert_eq!(by_message.0, on_threads.0, "{pattern}");
        assert!(by_message.1 == on_threads.1, "{pattern}");
    }
}

#[test]
fn a_search_that_travels_with_each_batch_finds_what_one_run_finds() {
    let home = tempfile::tempdir().unwrap();
    let mut session = without_threads(home.path());
    session.ask(AnalysisRequest::Search(Symmetry::C2));
    for _ in 0..4 {
        session.waiting.finish();
        session.tick();
    }
    let findings = session
        .controller
        .frame()
        .live
        .search
        .unwrap()
        .findings
        .unwrap();
    let mut search = Search::new(Rule::LIFE, Symmetry::C2, findings.seeds[0], None).unwrap();
    search.run_batch(findings.soups, &Unwatched).unwrap();
    assert!(findings.soups >= 30);
    assert_eq!(*findings, search.findings());
}

#[test]
fn an_error_comes_back_in_its_own_words() {
    let home = tempfile::tempdir().unwrap();
    let mut session = without_threads(home.path());
    session.ask(PlayCommand::Step);
    session.ask_and_wait(session.recording(&home.path().join("missing")));
    assert!(
        session.notice().starts_with("Cannot save"),
        "{}",
        session.notice()
    );
}

#[test]
fn a_folder_is_analysed_a_step_at_a_time() {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("a.rle"), "3o!").unwrap();
    fs::write(folder.path().join("b.rle"), "b2o$2o$bo!").unwrap();
    let mut session = without_threads(home.path());
    session.ask(Browse::Keep(true));
    session.ask_and_wait(Browse::Add(folder.path().to_owned()));
    let collection = session
        .controller
        .frame()
        .folders
        .collection
        .unwrap()
        .unwrap();
    assert_eq!(collection.progress(), (2, 2));
    assert_eq!(collection.files[0].motion().unwrap().period, 2);
}

#[test]
fn a_link_that_cannot_be_made_is_answered_with_the_cause() {
    let home = tempfile::tempdir().unwrap();
    let game = Game::new(Board::empty(Shape::MEDIUM, Rule::LIFE), Notes::default(), 1);
    let store = Store::in_folder(Some(home.path().join("store")));
    let mut session = Session::with(
        home.path(),
        Tabs::new(game),
        store,
        BrowserBackground::<false>,
    );
    session.ask_and_wait(Request::Share(Default::default()));
    let Some(Output::Shared(Err(failure))) = session.outputs.pop() else {
        panic!("the dialog would wait for ever");
    };
    assert!(failure.text.contains("did not start"), "{failure:?}");
}
