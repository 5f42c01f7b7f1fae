//! The one table of actions. It feeds the menus, the keyboard and the tooltips.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::game::{Command, Setting, Status, WhenLifeEnds};
use crate::model::{Lattice, Shape, grouped};

/// What the user asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Game(Command),
    Save,
    SaveAs,
    CustomSize,
    FinaleAfter,
    ChooseMusic,
    Ambient,
    Escape,
}

impl From<Setting> for Intent {
    fn from(setting: Setting) -> Self {
        Self::Game(Command::Set(setting))
    }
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
    pub enabled: bool,
}

pub(super) enum Entry {
    Action(Action),
    Menu(&'static str, Vec<Entry>),
    /// An action for the keyboard alone.
    Unlisted(Action),
    Volume(f32),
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
        enabled: true,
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

    fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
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
        Self(vec![
            Entry::Menu("File", file_menu()),
            Entry::Menu("Game", game_menu(status)),
            Entry::Menu("View", view_menu(status)),
        ])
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
            Self::Action(action) | Self::Unlisted(action) => vec![action],
            Self::Menu(_, entries) => entries.iter().flat_map(Self::actions).collect(),
            Self::Volume(_) | Self::Separator => Vec::new(),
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
        action("Skip to the End", Command::SkipToEnd)
            .ctrl(Key::E)
            .hint("Run until life loops, for at most 10,000,000 generations")
            .into(),
        Entry::Separator,
        Entry::Menu("Grid", grid_menu(status)),
        Entry::Menu("Size", size_menu(status)),
        Entry::Separator,
        Entry::Menu("When Life Ends", ending_menu(status)),
        Entry::Menu("Music", music_menu(status)),
        Entry::Unlisted(action("Cancel", Intent::Escape).key(Key::Escape)),
    ]
}

fn grid_menu(status: &Status) -> Vec<Entry> {
    let choice =
        |name, lattice| action(name, Command::SetGrid(lattice)).marked(status.rule.lattice() == lattice).into();
    vec![choice("Square", Lattice::Square), choice("Hexagonal", Lattice::Hex)]
}

fn size_menu(status: &Status) -> Vec<Entry> {
    let presets: Vec<(String, Shape)> = match status.rule.lattice() {
        Lattice::Square => Shape::PRESETS.map(|(name, shape)| (format!("{name} {shape}"), shape)).into(),
        Lattice::Hex => Shape::HEXAGONS
            .map(|shape| (format!("Side {} ({} cells)", shape.width().div_ceil(2), grouped(shape.cell_count())), shape))
            .into(),
    };
    let is_custom = presets.iter().all(|(_, shape)| *shape != status.shape);
    let choices = presets
        .into_iter()
        .map(|(name, shape)| action(name, Command::Resize(shape)).marked(shape == status.shape).into());
    choices.chain([Entry::Separator, action("Custom...", Intent::CustomSize).marked(is_custom).into()]).collect()
}

fn ending_menu(status: &Status) -> Vec<Entry> {
    let (settings, lattice) = (&status.settings, status.rule.lattice());
    let choice = |name, choice| {
        action(name, Setting::WhenLifeEnds(lattice, choice)).marked(settings.when_life_ends(lattice) == choice)
    };
    let after = settings.finale_after.map_or("a While".to_owned(), |after| format!("{} Generations", grouped(after)));
    vec![
        choice("Keep Going", WhenLifeEnds::KeepGoing).into(),
        choice("Pause", WhenLifeEnds::Pause).into(),
        choice("Finale and Restart", WhenLifeEnds::Finale).into(),
        Entry::Separator,
        action(format!("Finale After {after}..."), Intent::FinaleAfter).marked(settings.finale_after.is_some()).into(),
        action("Skip the Finale", Command::SkipFinale)
            .ctrl_shift(Key::E)
            .hint("Start the new game now")
            .enabled(status.in_finale)
            .into(),
    ]
}

fn music_menu(status: &Status) -> Vec<Entry> {
    let settings = &status.settings;
    vec![
        action("Built-in", Setting::Music(None)).marked(settings.music.is_none()).into(),
        action("From a File...", Intent::ChooseMusic).marked(settings.music.is_some()).into(),
        Entry::Separator,
        action("Mute", Setting::Muted(!settings.muted)).key(Key::M).marked(settings.muted).into(),
        Entry::Volume(settings.volume),
    ]
}

fn view_menu(status: &Status) -> Vec<Entry> {
    let settings = &status.settings;
    vec![
        action("Fades", Setting::Fades(!settings.fades))
            .marked(settings.fades)
            .hint("At slow speeds, births fade in and deaths fade out")
            .into(),
        action("Ambient Mode", Intent::Ambient).key(Key::F11).hint("Full screen, with only the board").into(),
    ]
}
