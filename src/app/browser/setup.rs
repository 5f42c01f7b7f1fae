//! What the app starts with in a browser.

use std::path::PathBuf;

use crate::app::window::{Launch, WindowMode};
use crate::controller::{Setup, Tabs};
use crate::engine::Board;
use crate::files::{RuleFolders, Store};
use crate::game::{Game, Notice, Setting};
use crate::model::{Notes, Rule, Shape};

/// The first board on a phone, whose cells are large enough for a finger.
const PHONE_BOARD: (u64, u64) = (20, 28);

/// The last tabs and the settings. An embedded board has neither, and stores nothing.
pub(super) fn launch(is_embedded: bool, is_narrow: bool, has_link: bool) -> Launch {
    let mut store = (!is_embedded).then(Store::in_usual_folder);
    let resumed = store
        .as_mut()
        .and_then(|store| Tabs::resume(store, rand::random()));
    let mut tabs = resumed.unwrap_or_else(|| {
        let upright = Shape::rectangle(PHONE_BOARD.0, PHONE_BOARD.1)
            .ok()
            .filter(|_| is_narrow);
        let empty = Board::empty(upright.unwrap_or(Shape::MEDIUM), Rule::LIFE);
        Tabs::new(Game::new(empty, Notes::default(), rand::random()), None)
    });
    let mut notice = None;
    match &mut store {
        Some(store) => {
            tabs.restore_settings(store.settings());
            let elsewhere =
                "Another tab of the browser has the last boards; any others are in File > Recent";
            notice = Notice::of_warnings(&store.take_warnings())
                .or(store.are_last_tabs_taken().then(|| Notice::info(elsewhere)));
        }
        // A finale must not play music on another's page.
        None => tabs.change_setting(Setting::Muted(true)),
    }
    Launch {
        // On a phone the welcome would cover the board.
        welcome: !(is_narrow || has_link) && tabs.settings().welcome,
        setup: Setup {
            tabs,
            store,
            folder: PathBuf::new(),
            // The working folder stands for the files that the user has just picked.
            rule_folders: RuleFolders::default().with_working_folder(),
            notice,
            startup: None,
        },
        leds: None,
        mode: if is_embedded {
            WindowMode::Embedded
        } else {
            WindowMode::Usual
        },
        first_requests: Vec::new(),
    }
}
