//! What the controller hands to whoever drives it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::collection::Collection;
use super::members::Members;
use super::puzzle::PuzzleView;
use crate::analysis::{Census, Findings, Goal, Placements, Symmetry};
use crate::devices::script::ScriptQuestion;
use crate::files::{Recent, TabId, ViewAndSpeed};
use crate::formats::{Omission, Photo};
use crate::game::{BoardVersion, Notice, Status, WhyOverlay};
use crate::model::{Rule, RuleChoice, RuleError, grouped};
use crate::render::{Preview, Scene};

/// Something for the driver to do, once.
#[derive(Debug, PartialEq)]
pub(crate) enum Output {
    CopyText(String),
    /// A notice that is worth a line in a log, where no status is shown.
    Log(Notice),
    Preview(Result<Preview, Notice>),
    /// A picture of this name was opened in that tab, and has no board inside.
    AskAboutPhoto(TabId, Box<Photo>, String),
    /// What was opened or pasted in that tab holds these patterns.
    AskWhichPattern(TabId, Members),
    /// The pattern has no file to be saved in.
    AskForFile,
    /// Save Pattern would destroy something in this file.
    AskBeforeReplacing(TabId, PathBuf, SaveRisk),
    /// A pattern was opened in that tab, and a file has this other rule under its rule's name.
    OfferRule(TabId, Rule),
    /// The answer to `Request::FindRule` for this text.
    RuleFound(String, Result<RuleChoice, RuleError>),
    /// The answer to `Request::Share`.
    Shared(Result<SharedBoard, Notice>),
    /// The running script waits for an answer.
    AskForScript(ScriptQuestion),
    /// The script of this name has failed, with this traceback or other cause.
    ScriptFailed(String, String),
    ShowPatterns,
    /// The game in front has become a puzzle, whose task should be in view.
    ShowPuzzle,
    LeaveAmbientMode,
    /// Esc has stopped the save that was to end the program.
    QuitCancelled,
    /// Everything is saved, and the program may end.
    Quit,
    /// Quitting would lose the work in this tab, for this reason.
    AskBeforeQuitting(TabId, Notice),
    /// Closing this tab would lose work, for this reason.
    AskBeforeClosing(TabId, Notice),
    /// My Boards has grown to this many bytes.
    AskAboutMyBoards(u64),
}

/// What a link to the board holds.
#[derive(Debug, PartialEq)]
pub(crate) struct SharedBoard {
    pub version: BoardVersion,
    /// The pattern as the start of a fragment. None if it is too large even for a saved page.
    pub packed: Option<String>,
    pub name: Option<String>,
    pub population: u128,
    pub generation: u64,
    /// Whether the board in front has an answer to a puzzle, and whether the link was asked to hold it.
    pub has_answer: bool,
    pub with_answer: bool,
    pub presentation: ViewAndSpeed,
}

/// Why writing a board over its file needs the user's consent. The message is worded to follow the
/// file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveRisk {
    #[error("has changed since this tab opened or saved it")]
    Changed,
    #[error("would lose {0}")]
    Loses(Omission),
    #[error("holds generation {}, and the board is at generation {}", grouped(*file), grouped(*board))]
    OtherGeneration { file: u64, board: u64 },
    #[error("cannot be read again, so what it would lose is not known")]
    Unreadable,
}

/// All that there is to show.
pub(crate) struct Frame {
    pub scene: Scene,
    pub why: Option<WhyOverlay>,
    pub status: Status,
    pub tabs: Vec<TabView>,
    pub front: TabView,
    /// The outcome of the last action.
    pub notice: Option<Notice>,
    /// A lasting problem, such as a failing autosave.
    pub warning: Option<Notice>,
    pub recent: Arc<[Recent]>,
    /// How many links have been opened, by which a page knows that its own has been.
    #[allow(dead_code, reason = "only a browser reads this")]
    pub opened_links: u32,
    pub overview: Option<Arc<Scene>>,
    pub live: LiveViews,
    pub find: FindView,
    pub puzzle: Option<PuzzleView>,
    pub folders: FoldersView,
    /// The running script, whose board the scene and the status then show.
    pub script: Option<ScriptStatus>,
}

pub(crate) struct ScriptStatus {
    pub name: String,
    /// Whether keys and clicks go to the script.
    pub is_listening: bool,
}

/// What the analyses that keep up with the game have to show.
pub(crate) struct LiveViews {
    pub forecast: Option<ForecastView>,
    pub census: CensusView,
    pub search: Option<SearchView>,
    /// The generation that the trail has reached, while it is behind the board.
    pub trail_lags_at: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TabView {
    pub id: TabId,
    /// The pattern's name, or else the file's.
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    /// Whether Save Pattern would change its file.
    pub is_changed: bool,
}

impl TabView {
    pub(crate) fn title(&self) -> Option<String> {
        let star = if self.is_changed { "*" } else { "" };
        self.name.as_ref().map(|name| format!("{star}{name}"))
    }
}

/// The built-in folders and the one that is shown. The user's other folders are in the settings.
#[derive(Clone, Default)]
pub(crate) struct FoldersView {
    pub my_boards: Option<PathBuf>,
    /// My Patterns.
    pub own: Option<PathBuf>,
    pub gollys: Option<PathBuf>,
    /// The folder that is shown, or None for the built-in library.
    pub shown: Option<PathBuf>,
    /// The files of `shown`, or with the library those of all the user's folders. None until they are listed.
    pub collection: Option<Result<Arc<Collection>, Notice>>,
}

impl FoldersView {
    pub(crate) fn shows_my_boards(&self) -> bool {
        self.shown.is_some() && self.shown == self.my_boards
    }
}

#[derive(Clone, Default)]
pub(crate) struct CensusView {
    /// The last census, which stays in view while the next is counted.
    pub result: Option<Result<Arc<Census>, Notice>>,
    pub is_counting: bool,
    pub is_of_selection: bool,
}

#[derive(Clone)]
pub(crate) struct SearchView {
    pub rule: Rule,
    pub symmetry: Symmetry,
    pub is_running: bool,
    pub findings: Option<Arc<Findings>>,
}

/// What would come of what the user is about to place.
pub(crate) struct ForecastView {
    pub text: String,
    pub is_outdated: bool,
}

pub(crate) struct FindView {
    pub is_searching: bool,
    /// How long the search has taken, so far or in all.
    pub elapsed: Duration,
    pub result: Option<FindResult>,
    /// Whether the user has just stepped back from the start of the game.
    pub offers_parent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FindResult {
    /// `generations` is how long the find takes to become the pattern, or to repeat.
    Found {
        text: String,
        goal: Goal,
        generations: u64,
    },
    None(String),
    Refused(String),
    Placements(Arc<Placements>),
}
