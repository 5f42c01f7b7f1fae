//! The census and the search beside a game.

use super::Session;
use crate::controller::Study;
use crate::game::{EditCommand, PlayCommand};

const R_PENTOMINO: &str = "b2o$2o$bo!";

fn headline(session: &mut Session) -> String {
    let view = session.controller.frame().census;
    assert!(!view.is_counting);
    view.result.unwrap().unwrap().settled().unwrap().headline()
}

#[test]
fn a_census_is_taken_again_after_an_edit_but_not_after_a_step() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.open_text(R_PENTOMINO);
    session.ask_and_wait(Study::KeepCensus(true));
    assert_eq!(headline(&mut session), "Settles at 1,103");
    session.ask(PlayCommand::Step);
    assert_eq!(headline(&mut session), "Settles at 1,103");

    session.ask_and_wait(EditCommand::SelectAll);
    assert!(session.controller.frame().census.is_of_selection);
    session.ask(EditCommand::Delete);
    assert_eq!(
        session.pattern().population(),
        0,
        "an edit does not wait for the census"
    );
    session.work();
    assert_eq!(headline(&mut session), "There are no live cells");
}

#[test]
fn skip_to_the_end_on_the_plane_goes_to_where_it_settles() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.open_text(R_PENTOMINO);
    session.ask_and_wait(PlayCommand::SkipToEnd);
    for _ in 0..20 {
        session.pass(0.01);
    }
    assert_eq!(session.controller.status().generation, 1103);
    session.ask_and_wait(PlayCommand::SkipToEnd);
    assert!(session.notice().starts_with("This is the end already"));
}
