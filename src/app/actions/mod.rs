//! The one table of actions. It feeds the menus, the keyboard, the tooltips, the command palette
//! and the help.

mod action;
mod browser;
mod edit;
mod explore;
mod file;
mod game;
mod help;
mod view;

pub(super) use self::action::{Action, MenuItem, Shortcut};
pub(super) use self::view::ZOOM_STEP;
use crate::app::platform::IN_BROWSER;
use crate::app::request::UiRequest;
use crate::files::Recent;
use crate::game::Status;

/// The menu bar for a game in some state.
pub(super) struct Menus(pub Vec<MenuItem>);

impl Menus {
    pub(super) fn new(status: &Status, recent: &[Recent]) -> Self {
        let mut menus = vec![
            MenuItem::Menu("File", file::menu(recent)),
            MenuItem::Menu("Edit", edit::menu(status)),
            MenuItem::Menu("Game", game::menu(status)),
            MenuItem::Menu("Explore", explore::menu(status)),
            MenuItem::Menu("View", view::menu(status)),
            MenuItem::Menu("Help", help::menu()),
        ];
        if IN_BROWSER {
            browser::adapt(&mut menus);
        }
        Self(menus)
    }

    pub(super) fn actions(&self) -> Vec<&Action> {
        self.0.iter().flat_map(MenuItem::actions).collect()
    }

    pub(super) fn find(&self, request: &UiRequest) -> Option<&Action> {
        self.actions()
            .into_iter()
            .find(|action| action.request == *request)
    }
}
