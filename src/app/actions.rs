//! The one table of actions. It feeds the menus, the keyboard and the tooltips.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::game::{Command, Status};
use crate::model::Shape;

/// What the user asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Game(Command),
    Save,
    SaveAs,
    CustomSize,
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Action {
    pub name: String,
    pub hint: &'static str,
    pub intent: Intent,
    /// Menus show the first.
    pub shortcuts: Vec<KeyboardShortcut>,
    /// Whether holding the key repeats it.
    pub repeats: bool,
    /// For a choice or a switch, whether it is on.
    pub marked: Option<bool>,
}

pub(super) enum Entry {
    Action(Action),
    Menu(&'static str, Vec<Entry>),
    Separator,
}

fn action(name: impl ToString, intent: impl Into<Intent>) -> Action {
    Action {
        name: name.to_string(),
        hint: "",
        intent: intent.into(),
        shortcuts: Vec::new(),
        repeats: false,
        marked: None,
    }
}

impl Action {
    fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    fn with(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    fn key(self, key: Key) -> Self {
        self.with(Modifiers::NONE, key)
    }

    fn ctrl(self, key: Key) -> Self {
        self.with(Modifiers::COMMAND, key)
    }

    fn ctrl_shift(self, key: Key) -> Self {
        self.with(Modifiers::COMMAND | Modifiers::SHIFT, key)
    }

    fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn marked(self, marked: bool) -> Self {
        Self { marked: Some(marked), ..self }
    }

    /// `Ctrl+B or Enter`
    pub(super) fn keys(&self, context: &egui::Context) -> String {
        self.shortcuts.iter().map(|shortcut| context.format_shortcut(shortcut)).collect::<Vec<_>>().join(" or ")
    }
}

impl From<Action> for Entry {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

/// The menu bar for a game in this state.
pub(super) struct Table(pub Vec<Entry>);

impl Table {
    pub(super) fn new(status: &Status) -> Self {
        Self(vec![Entry::Menu("File", file_menu()), Entry::Menu("Game", game_menu(status))])
    }

    pub(super) fn actions(&self) -> Vec<&Action> {
        self.0.iter().flat_map(Entry::actions).collect()
    }

    pub(super) fn find(&self, intent: &Intent) -> Option<&Action> {
        self.actions().into_iter().find(|action| action.intent == *intent)
    }
}

impl Entry {
    pub(super) fn actions(&self) -> Vec<&Action> {
        match self {
            Self::Action(action) => vec![action],
            Self::Menu(_, entries) => entries.iter().flat_map(Self::actions).collect(),
            Self::Separator => Vec::new(),
        }
    }
}

fn file_menu() -> Vec<Entry> {
    vec![
        action("Save", Intent::Save).ctrl(Key::S).hint("A picture in the working folder; never overwrites").into(),
        action("Save As...", Intent::SaveAs).ctrl_shift(Key::S).hint("A picture or a pattern file").into(),
    ]
}

fn game_menu(status: &Status) -> Vec<Entry> {
    vec![
        action("Reset", Command::Reset).ctrl(Key::R).hint("All cells die").into(),
        action("Randomize", Command::Randomize).ctrl(Key::G).hint("A random board").into(),
        action("Start/Stop", Command::StartStop).ctrl(Key::B).key(Key::Enter).hint("Run or stop the game").into(),
        action("Step", Command::Step).ctrl(Key::N).key(Key::Space).repeating().hint("One generation").into(),
        Entry::Separator,
        Entry::Menu("Size", size_menu(status)),
    ]
}

fn size_menu(status: &Status) -> Vec<Entry> {
    let presets = Shape::PRESETS;
    let is_custom = presets.iter().all(|(_, shape)| *shape != status.shape);
    let choices = presets.into_iter().map(|(name, shape)| {
        action(format!("{name} {shape}"), Command::Resize(shape)).marked(shape == status.shape).into()
    });
    choices.chain([Entry::Separator, action("Custom...", Intent::CustomSize).marked(is_custom).into()]).collect()
}
