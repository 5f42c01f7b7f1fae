//! Links: what they hold, and how they open.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use proptest::prelude::*;

use super::Session;
use crate::controller::{ClipboardContent, MOST_TABS, Output, Request, TabCommand};
use crate::engine::reference::{any_rule, seeded};
use crate::files::read_link;
use crate::game::{BoardCommand, EditCommand, PlayCommand, Speed, ViewCommand};
use crate::model::{Pattern, Space};
use crate::render::Viewport;

const SITE: &str = "https://example.org/life/#";

impl Session {
    fn link(&mut self) -> String {
        self.ask_and_wait(Request::Share(Default::default()));
        let Some(Output::Shared(Ok(shared))) = self.outputs.pop() else {
            panic!("{}", self.notice());
        };
        format!("{SITE}{}{}", shared.packed.unwrap(), shared.presentation)
    }

    fn paste_link(&mut self, link: &str) {
        self.ask_and_wait(Request::Paste(ClipboardContent::Text(link.to_owned())));
    }
}

fn packed(text: &[u8]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text).unwrap();
    URL_SAFE_NO_PAD.encode(packer.finish().unwrap())
}

#[test]
fn a_link_brings_the_board_back_under_any_rule() {
    let spaces = prop::sample::select(&["T20,14", "K12*,12", "P70,9"]);
    proptest!(seeded(25), |((rule, space) in (any_rule(), spaces))| {
        let home = tempfile::tempdir().unwrap();
        let mut session = Session::start(home.path());
        let empty = Pattern { rule, space: Space::from_suffix(space).unwrap(), ..Pattern::default() };
        session.ask(BoardCommand::Open(Box::new(empty), String::new()));
        session.ask(EditCommand::Randomize);
        session.go_to(2);
        let (sent, link) = (session.pattern(), session.link());
        session.paste_link(&link);
        prop_assert_eq!(session.notice(), "Opened the link");
        prop_assert_eq!(session.pattern(), Pattern { rule: sent.rule.without_comments(), ..sent });
    });
}

#[test]
fn a_link_shows_the_same_part_at_the_same_speed_on_another_screen() {
    for rule in ["B3/S23", "B2/S34H"] {
        let home = tempfile::tempdir().unwrap();
        let mut session = Session::start(home.path());
        session.open_text(&format!("x = 3, y = 1, rule = {rule}\n3o!"));
        session.ask(ViewCommand::Zoom(2.0, None));
        session.ask(ViewCommand::Pan(-3000.0, 900.0));
        session.ask(PlayCommand::SetSpeed(Speed::Leap(30)));
        let (sent, link) = (
            session.controller.status().in_view.upright(),
            session.link(),
        );
        session.paste_link(&link);
        session.set_view(Viewport {
            width: 450,
            height: 900,
        });
        let status = session.controller.status();
        let seen = status.in_view.upright();
        let off = seen.centre() - sent.centre();
        assert!(
            off.x.abs().max(off.y.abs()) <= 2 && (seen.width() - sent.width()).abs() <= 4,
            "{seen:?} {sent:?}"
        );
        assert_eq!((status.speed, status.running), (Speed::Leap(30), false));
    }
}

#[test]
fn the_link_of_the_first_release_that_made_them_opens() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.paste_link(include_str!("../../../tests/stored/version-3/link.txt"));
    let status = session.controller.status();
    assert_eq!((status.generation, status.population), (4, 5));
    assert_eq!(status.space.to_string(), "30 x 20 torus");
    assert_eq!(status.notes.name.as_deref(), Some("Glider"));
}

#[test]
fn a_link_holds_the_name_but_no_other_notes() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.open_text(
        "#N Dot\n#O Secret\n#C secret\nx = 1, y = 1, rule = Still\no!\n@RULE Still\nsecret\n@TABLE\n# secret\n\
         n_states:2\nneighborhood:Moore\nsymmetries:none\n",
    );
    let (text, _) = read_link(&session.link()).unwrap();
    assert!(
        text.contains("#N Dot") && text.contains("@RULE Still") && !text.contains("ecret"),
        "{text}"
    );
}

#[test]
fn a_link_opens_as_mail_and_sentences_leave_it() {
    let glider = packed(b"bo$2bo$3o!");
    let (start, end) = glider.split_at(7);
    for link in [
        format!("{SITE}pattern=bo%242bo%243o%21"),
        format!("{SITE}pattern=xq4_153"),
        format!("{SITE}pattern=%23N%20A%26B%0Ax=3,y=3%0Abo$2bo$3o!&later-key=1"),
        format!("\u{feff} <{SITE}board={glider}&speed=5>\r\n"),
        format!("HTTPS://example.org#board={start}\r\n{end}."),
        format!("(file:///C:/life.html#speed=max&board={glider}&play)"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut session = Session::start(home.path());
        session.paste_link(&link);
        assert_eq!(session.notice(), "Opened the link", "{link}");
        let status = session.controller.status();
        assert_eq!(
            (status.population, status.running),
            (5, link.contains("&play")),
            "{link}"
        );
        assert_eq!(
            session.controller.frame().tabs.len(),
            1,
            "the blank tab is used"
        );
    }
}

#[test]
fn a_bad_link_names_its_fault_and_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.ask(EditCommand::Randomize);
    let (own, link) = (session.pattern(), session.link());
    let (whole, _) = link.split_once('&').unwrap();
    let mut cases = vec![
        (format!("{SITE}pattern="), "holds no pattern"),
        (format!("{SITE}pattern=%FF%FE"), "damaged"),
        (format!("{SITE}pattern=x=1,y=1,rule=B9%0Ao!"), "B9"),
        (
            format!("{SITE}board={}", packed(&vec![b'$'; 5 << 20])),
            "limit of 4 MiB",
        ),
        (format!("{whole}&view=0,0,0,5"), "its view cannot be"),
        (
            format!("{whole}&view=9223372036854775807,0,9,9"),
            "its view cannot be",
        ),
        (format!("{whole}&speed=NaN"), "its speed cannot be"),
        (format!("{whole}&step=0"), "its step cannot be"),
    ];
    cases.extend((1..40).map(|cut| (whole[..whole.len() - cut].to_owned(), "cut short")));
    for (link, fault) in cases {
        session.paste_link(&link);
        let notice = session.notice();
        assert!(
            notice.starts_with("Cannot open the link: ") && notice.contains(fault),
            "{notice}"
        );
        assert_eq!(session.controller.frame().tabs.len(), 1);
    }
    assert_eq!(session.pattern(), own);
}

#[test]
fn the_farthest_views_that_a_link_can_ask_for_are_shown() {
    let (far, wide) = (1_i64 << 61, 1_i64 << 62);
    for rule in ["B3/S23", "B2/S34H", "B3/S23:T8,8"] {
        for view in [
            [far, far, wide, wide],
            [-far, -far, wide, 1],
            [-far, far, 1, wide],
            [0, 0, 1, 1],
        ] {
            let home = tempfile::tempdir().unwrap();
            let mut session = Session::start(home.path());
            let view = view.map(|number| number.to_string()).join(",");
            session.paste_link(&format!(
                "{SITE}pattern=x=1,y=1,rule={rule}%0Ao!&view={view}"
            ));
            assert_eq!(session.controller.frame().scene.to_image().width(), 900);
            let link = session.link();
            session.paste_link(&link);
            assert_eq!(session.notice(), "Opened the link", "{link}");
        }
    }
}

#[test]
fn a_link_replaces_nothing_even_when_the_tabs_are_full() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    for _ in 1..MOST_TABS {
        session.ask(TabCommand::New(None));
    }
    session.ask(EditCommand::Randomize);
    let own = session.pattern();
    session.paste_link(&format!("{SITE}pattern=3o!"));
    assert!(session.notice().contains("room for 32 tabs"));
    assert_eq!(session.pattern(), own);
}

#[test]
fn a_link_carries_an_exercise_and_no_other_comment() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    session.open_text("#C A secret\n#C puzzle task: Make it last\n#C puzzle goal: still life\nx = 2, y = 2\n2o$o!");
    let link = session.link();
    let puzzle = session.controller.frame().puzzle.unwrap().puzzle;
    session.paste_link(&link);
    assert_eq!(session.controller.frame().tabs.len(), 2);
    assert_eq!(session.controller.frame().puzzle.unwrap().puzzle, puzzle);
    assert!(
        !session
            .pattern()
            .notes
            .comments
            .contains(&"A secret".to_owned())
    );
}
