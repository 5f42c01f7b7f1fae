use std::fs;
use std::path::Path;

use super::{MOST_BOARDS, Recent, Store};
use crate::engine::Board;
use crate::game::{Game, SavedView, Settings};
use crate::model::{Notes, Pattern, Rule, Shape};
use crate::render::Palette;

fn soup(seed: u64) -> Pattern {
    crate::World::random(Shape::MEDIUM, Rule::LIFE, seed, 0.5).to_pattern()
}

fn viewpoint() -> SavedView {
    Game::new(Board::empty(Shape::MEDIUM, Rule::LIFE), Notes::default(), 0).viewpoint()
}

fn open(folder: &Path) -> Store {
    Store::in_folder(Some(folder.to_owned()))
}

#[test]
fn a_second_window_neither_takes_nor_destroys_the_first_ones_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = open(folder.path());
    first.save_board(&soup(1), viewpoint()).unwrap();
    let mut second = open(folder.path());
    assert!(second.resume().is_none());
    second.save_board(&soup(2), viewpoint()).unwrap();
    let [Recent::Board { path, title }] = &second.recent()[..] else {
        panic!("one board is offered")
    };
    assert!(title.starts_with("60 x 40, 1,"));
    assert_eq!(Store::read_board(path).unwrap(), soup(1));
}

#[test]
fn only_the_newest_boards_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    (0..20).for_each(|seed| {
        open(folder.path())
            .save_board(&soup(seed), viewpoint())
            .unwrap()
    });
    assert!((MOST_BOARDS..20).contains(&open(folder.path()).recent().len()));
}

#[test]
fn damaged_and_newer_files_are_set_aside_and_never_overwritten() {
    type Spoiler = fn(&mut Vec<u8>);
    let spoil: [(&str, Spoiler); 3] = [
        ("is damaged", |bytes| bytes.truncate(bytes.len() - 5)),
        ("is damaged", |bytes| {
            *bytes.iter_mut().nth_back(1).unwrap() ^= 0x55
        }),
        ("from a newer", |bytes| {
            *bytes.iter_mut().find(|byte| **byte == b'1').unwrap() = b'2'
        }),
    ];
    for (cause, spoil) in spoil {
        let folder = tempfile::tempdir().unwrap();
        let save = |mut store: Store| {
            store.save_board(&soup(1), viewpoint()).unwrap();
            store
                .save_settings(&Settings {
                    grid: false,
                    ..Settings::default()
                })
                .unwrap();
            store.own.take().unwrap().0
        };
        let files = [
            save(open(folder.path())),
            folder.path().join("settings.json"),
        ];
        let spoilt = files.clone().map(|path| {
            let mut bytes = fs::read(&path).unwrap();
            spoil(&mut bytes);
            fs::write(&path, &bytes).unwrap();
            bytes
        });
        let mut store = open(folder.path());
        assert!(store.resume().is_none() && store.settings() == Settings::default());
        let warnings = store.take_warnings();
        assert!(
            warnings.len() == 2 && warnings.iter().all(|warning| warning.contains(cause)),
            "{warnings:?}"
        );
        save(store);
        assert_eq!(
            files.map(|path| fs::read(path.with_added_extension("set-aside-1")).unwrap()),
            spoilt
        );
    }
}

#[test]
fn version_1_opens_for_ever() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["settings.json", "hexagon.board"] {
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/stored/version-1")
                .join(name),
            folder.path().join(name),
        )
        .unwrap();
    }
    let mut store = open(folder.path());
    let (pattern, _) = store.resume().unwrap();
    assert_eq!(
        (
            Board::open(&pattern).unwrap().hex_state(),
            pattern.generation
        ),
        (Some(0x1cdd35b492f3dd22), 1)
    );
    let settings = store.settings();
    assert_eq!(
        (settings.palette, settings.grid, settings.finale_after),
        (Palette::ColourBlind, false, Some(500))
    );
    assert_eq!(store.recent(), [Recent::File("patterns/gun.rle".into())]);
}
