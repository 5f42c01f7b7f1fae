//! The one table of actions. It feeds the menus, the keyboard, the tooltips and the help.

mod edit;
mod file;
mod game;
mod view;

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::worker::Request;
use crate::files::Recent;
use crate::game::{Command, Setting, Status};

/// What the user asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Worker(Request),
    Open,
    OpenClipboard,
    About,
    Library,
    Rule,
    Save,
    SaveAs,
    ExportPicture,
    ExportAnimation,
    Quit,
    Paste,
    CustomSize,
    GoTo,
    FinaleAfter,
    ChooseMusic,
    Ambient,
    Help,
    Escape,
}

impl From<Request> for Intent {
    fn from(request: Request) -> Self {
        Self::Worker(request)
    }
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Request::Game(command).into()
    }
}

impl From<Setting> for Intent {
    fn from(setting: Setting) -> Self {
        Command::Set(setting).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    Keys(KeyboardShortcut),
    /// Whatever keys type this character, which differs from one keyboard to the next.
    Symbol(char),
}

impl Shortcut {
    pub(super) fn text(self, context: &Context) -> String {
        match self {
            Self::Keys(keys) => context.format_shortcut(&keys).replace("Escape", "Esc"),
            Self::Symbol(symbol) => symbol.to_string(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Action {
    pub name: String,
    pub hint: &'static str,
    pub intent: Intent,
    /// Menus show the first.
    pub shortcuts: Vec<Shortcut>,
    /// Whether holding the key repeats it.
    pub repeats: bool,
    /// For a choice or a switch, whether it is on.
    pub marked: Option<bool>,
    pub enabled: bool,
}

pub(super) enum Entry {
    Action(Action),
    Menu(&'static str, Vec<Entry>),
    /// An action for the keyboard alone.
    Unlisted(Action),
    /// Says more about the item above.
    Caption(&'static str),
    Volume(f32),
    Separator,
}

fn action(name: impl ToString, intent: impl Into<Intent>) -> Action {
    let (name, intent) = (name.to_string(), intent.into());
    Action {
        name,
        hint: "",
        intent,
        shortcuts: Vec::new(),
        repeats: false,
        marked: None,
        enabled: true,
    }
}

/// A switch for a setting that is now `on`.
fn switch(name: &str, on: bool, setting: fn(bool) -> Setting) -> Action {
    action(name, setting(!on)).marked(on)
}

/// An unlisted action for each arrow key; `command` gets the step.
fn arrows(
    name: &str,
    modifiers: Modifiers,
    command: fn(crate::model::Point) -> Command,
) -> [Entry; 4] {
    [
        (Key::ArrowLeft, -1, 0),
        (Key::ArrowRight, 1, 0),
        (Key::ArrowUp, 0, -1),
        (Key::ArrowDown, 0, 1),
    ]
    .map(|(key, x, y)| {
        Entry::Unlisted(
            action(name, command(crate::model::Point::new(x, y)))
                .with(modifiers, key)
                .repeating(),
        )
    })
}

impl Action {
    fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    fn with(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.shortcuts
            .push(Shortcut::Keys(KeyboardShortcut::new(modifiers, key)));
        self
    }

    fn symbol(mut self, symbol: char) -> Self {
        self.shortcuts.push(Shortcut::Symbol(symbol));
        self
    }

    fn key(self, key: Key) -> Self {
        self.with(Modifiers::NONE, key)
    }

    fn shift(self, key: Key) -> Self {
        self.with(Modifiers::SHIFT, key)
    }

    fn ctrl(self, key: Key) -> Self {
        self.with(Modifiers::COMMAND, key)
    }

    fn ctrl_shift(self, key: Key) -> Self {
        self.with(Modifiers::COMMAND | Modifiers::SHIFT, key)
    }

    fn repeating(self) -> Self {
        Self {
            repeats: true,
            ..self
        }
    }

    fn marked(self, marked: bool) -> Self {
        Self {
            marked: Some(marked),
            ..self
        }
    }

    fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// `Ctrl+B or Enter`
    pub(super) fn keys(&self, context: &Context) -> String {
        self.shortcuts
            .iter()
            .map(|shortcut| shortcut.text(context))
            .collect::<Vec<_>>()
            .join(" or ")
    }
}

impl From<Action> for Entry {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl Entry {
    pub(super) fn actions(&self) -> Vec<&Action> {
        match self {
            Self::Action(action) | Self::Unlisted(action) => vec![action],
            Self::Menu(_, entries) => entries.iter().flat_map(Self::actions).collect(),
            Self::Caption(_) | Self::Volume(_) | Self::Separator => Vec::new(),
        }
    }
}

/// The menu bar for a game in some state.
pub(super) struct Table(pub Vec<Entry>);

impl Table {
    pub(super) fn new(status: &Status, recent: &[Recent]) -> Self {
        Self(vec![
            Entry::Menu("File", file::menu(recent)),
            Entry::Menu("Edit", edit::menu(status)),
            Entry::Menu("Game", game::menu(status)),
            Entry::Menu("View", view::menu(status)),
            Entry::Menu(
                "Help",
                vec![
                    action("Rules and Shortcuts", Intent::Help)
                        .key(Key::F1)
                        .symbol('?')
                        .into(),
                ],
            ),
        ])
    }

    pub(super) fn actions(&self) -> Vec<&Action> {
        self.0.iter().flat_map(Entry::actions).collect()
    }

    pub(super) fn find(&self, intent: &Intent) -> Option<&Action> {
        self.actions()
            .into_iter()
            .find(|action| action.intent == *intent)
    }
}
