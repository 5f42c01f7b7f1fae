//! Folders of patterns.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::{Session, glider_in};
use crate::controller::{Browse, Collection, Query, Request};
use crate::game::EditCommand;

impl Session {
    fn browsing(home: &Path, folder: &Path) -> Self {
        let mut session = Self::start(home);
        session.ask(Browse::Keep(true));
        session.ask(Browse::Add(folder.to_owned()));
        session
    }

    fn collection(&mut self) -> Arc<Collection> {
        self.controller.frame().folders.collection.unwrap().unwrap()
    }

    fn found(&mut self, search: &str) -> Vec<String> {
        let (collection, query) = (self.collection(), Query::new(search));
        let found = collection.files.iter().filter(|file| query.matches(file));
        found.map(|file| file.found.name.clone()).collect()
    }
}

/// Files that say nothing of what they are.
fn nameless_patterns() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("core/assets/patterns");
    let names = [
        "queen-bee-shuttle",
        "gosper-glider-gun",
        "glider",
        "pulsar",
        "r-pentomino",
        "lightweight-ship",
    ];
    for (letter, name) in ('a'..).zip(names) {
        let text = fs::read_to_string(library.join(name).with_extension("rle")).unwrap();
        let cells = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')));
        fs::write(
            folder.path().join(format!("{letter}.rle")),
            cells.join("\n"),
        )
        .unwrap();
    }
    folder
}

#[test]
fn a_folder_is_listed_first_and_then_searched_by_what_is_worked_out() {
    let (home, folder) = (tempfile::tempdir().unwrap(), nameless_patterns());
    let told =
        "#N Pair p0047\n#O Conway\n#C Unlike a p30 shuttle\nx = 2, y = 2, rule = B36/S23\n2o$2o!";
    fs::write(folder.path().join("G.RLE"), told).unwrap();
    let mut session = Session::browsing(home.path(), folder.path());
    let listing = session.waiting.0.lock().pop_back().unwrap();
    listing();
    session.tick();
    assert_eq!(
        (session.found("").len(), session.found("p30").len()),
        (7, 0)
    );

    session.work();
    for (search, names) in [
        ("p30", &["a.rle", "b.rle"][..]),
        ("Period 30 oscillator", &["a.rle"]),
        ("period-30 gun", &["b.rle"]),
        ("p3", &["d.rle"]),
        ("c/4", &["c.rle"]),
        ("spaceship orthogonal c/2", &["f.rle"]),
        ("2c/4", &["f.rle"]),
        ("23/36", &["G.RLE"]),
        ("pair", &["G.RLE"]),
        ("p0047", &["G.RLE"]),
        ("conway shuttle", &["G.RLE"]),
        ("B36/S23", &["G.RLE"]),
        ("highlife still", &["G.RLE"]),
    ] {
        assert_eq!(session.found(search), names, "{search}");
    }
}

#[test]
fn a_bad_or_vast_file_spoils_only_its_own_row() {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("inside")).unwrap();
    glider_in(&folder.path().join("inside"));
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1, rule = B9\no!").unwrap();
    fs::write(folder.path().join("notes.txt"), "3o!").unwrap();
    fs::File::create(folder.path().join("vast.mc"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let mut session = Session::browsing(home.path(), folder.path());
    session.work();
    let collection = session.collection();
    let rows = collection
        .files
        .iter()
        .map(|file| match file.contents().unwrap() {
            Ok(_) => file.motion().unwrap().to_string(),
            Err(cause) => cause.to_string(),
        });
    let [bad, glider, vast] = &Vec::from_iter(rows)[..] else {
        panic!("three files are patterns")
    };
    assert!(bad.contains("B9"), "{bad}");
    assert_eq!(
        [glider, vast],
        ["p4 spaceship, c/4 diagonal", "too large for a preview"]
    );
}

#[test]
fn a_folder_is_offered_after_a_restart_until_it_is_removed() {
    let (home, folder) = (tempfile::tempdir().unwrap(), nameless_patterns());
    Session::browsing(home.path(), folder.path())
        .controller
        .close();
    let mut session = Session::start(home.path());
    assert_eq!(
        session.controller.status().settings.folders,
        [folder.path()]
    );
    session.ask(Browse::Forget(folder.path().to_owned()));
    assert!(
        session.controller.status().settings.folders.is_empty()
            && folder.path().join("a.rle").exists()
    );
}

#[test]
fn a_selection_is_added_to_my_patterns_and_never_over_another() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path());
    let own = session.controller.frame().folders.own.unwrap();
    session.ask(Browse::Keep(true));
    session.ask_and_wait(Browse::Show(Some(own.clone())));
    session.ask_and_wait(Browse::AddToOwn("Nothing".to_owned()));
    assert_eq!(session.notice(), "There are no cells to keep");

    session.ask_and_wait(Request::Open(glider_in(home.path())));
    session.ask(EditCommand::SelectAll);
    for _ in 0..2 {
        session.ask_and_wait(Browse::AddToOwn("../My Ship".to_owned()));
    }
    assert_eq!(
        session.found("my ship c/4"),
        ["my-ship-2.rle", "my-ship.rle"]
    );
    session.ask_and_wait(Request::PasteFile(own.join("my-ship.rle")));
    assert!(session.controller.status().floating.is_some());
}
