//! Connects the open games to files, devices and background work. Requests go in, and frames and outputs
//! come out.
//!
//! The [`Controller`] is told the time, and has slow work done through [`Background`]. So the
//! window, the terminal and the tests all drive the same thing, the tests with no thread or clock.

mod analysis;
#[cfg(any(test, target_arch = "wasm32"))]
mod answering;
mod autosaver;
mod background;
mod browsing;
mod census;
mod classroom;
mod clipboard;
mod closing;
mod collection;
mod copying;
mod curve;
mod drawings;
mod driving;
mod error;
mod escape;
#[cfg(target_arch = "wasm32")]
mod event_loop;
mod find;
mod finding;
mod folders;
mod forecast;
mod forum;
mod jobs;
mod keeping;
mod lamp;
mod links;
mod live;
mod members;
#[cfg(any(test, target_arch = "wasm32"))]
mod message;
mod opening;
mod output;
mod panic;
mod preview;
mod puzzle;
mod puzzling;
mod query;
mod question;
mod reader;
mod request;
mod save_schedule;
mod saving;
mod script_run;
mod scripting;
mod search;
mod searching;
mod showing;
mod startup;
mod switching;
mod tab;
mod tabs;
mod task;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod trail;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::autosaver::Autosaver;
use self::background::Background;
use self::clipboard::LongCopy;
pub(crate) use self::clipboard::{Clipboard, ClipboardContent};
pub(crate) use self::collection::{CollectedFile, Collection};
pub(crate) use self::driving::Driver;
#[cfg(target_arch = "wasm32")]
pub(crate) use self::event_loop::Runner;
use self::find::FindState;
use self::folders::Folders;
use self::jobs::{JobKind, Jobs};
use self::live::LiveAnalyses;
pub(crate) use self::members::{Member, Members};
pub(crate) use self::output::{
    CensusView, FindResult, FindView, Frame, Output, SaveRisk, SearchView, SharedBoard, TabView,
};
use self::preview::Previewer;
use self::puzzle::PuzzleState;
pub(crate) use self::puzzle::PuzzleView;
pub(crate) use self::query::Query;
use self::question::Question;
pub(crate) use self::reader::OpenOptions;
pub(crate) use self::request::{
    AnalysisRequest, Browse, CurveExport, FindCommand, LampCommand, PuzzleCommand, Request,
    ScriptCommand, ShareOptions, TabCommand,
};
use self::script_run::ScriptRun;
pub(crate) use self::startup::Startup;
pub(crate) use self::tabs::{MOST_TABS, Tabs};
use self::task::{Task, TaskResult};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::threads::{BackgroundThreads, Runner};
use crate::devices::Lamp;
use crate::files::{Destination, RuleFolders, Store, TabId};
use crate::game::{BoardCommand, Command, Effect, Game, Notice, PlayCommand, Screen, Setting};
use crate::model::{Progress, Unwatched};
use crate::render::ExportKind;

/// What a controller starts with.
pub(crate) struct Setup {
    pub tabs: Tabs,
    /// Without a store, nothing is autosaved.
    pub store: Option<Store>,
    /// Where Save puts its pictures.
    pub folder: PathBuf,
    pub rule_folders: RuleFolders,
    pub notice: Option<Notice>,
    pub startup: Option<Startup>,
}

/// The devices that the driver has.
#[derive(Default)]
pub(crate) struct Devices {
    pub lamp: Option<Lamp>,
    pub clipboard: Option<Arc<dyn Clipboard>>,
}

/// What a job leaves for the controller to do.
type Callback = Box<dyn FnOnce(&mut Controller) + Send>;

pub(crate) struct Controller {
    tabs: Tabs,
    /// The time of the last tick.
    now: Duration,
    background: Box<dyn Background>,
    jobs: Jobs<Callback>,
    // Each of these keeps something up to date, with tasks of its own.
    autosaver: Option<Autosaver>,
    live: LiveAnalyses,
    find: FindState,
    puzzle: PuzzleState,
    folders: Folders,
    previewer: Previewer,
    script: Option<ScriptRun>,

    devices: Devices,
    startup: Option<Startup>,
    is_ambient: bool,
    opened_links: u32,
    long_copy: Option<LongCopy>,
    picture_folder: PathBuf,
    rule_folders: RuleFolders,
    notice: Option<Notice>,
    outputs: Vec<Output>,
}

impl Controller {
    pub(crate) fn new(
        setup: Setup,
        mut background: impl Background + 'static,
        devices: Devices,
    ) -> Self {
        Self {
            folders: Folders::new(setup.store.as_ref()),
            autosaver: setup
                .store
                .map(|store| Autosaver::new(store, &setup.tabs, &mut background)),
            tabs: setup.tabs,
            now: Duration::ZERO,
            background: Box::new(background),
            jobs: Jobs::new(),
            live: LiveAnalyses::default(),
            find: FindState::default(),
            puzzle: PuzzleState::default(),
            previewer: Previewer::default(),
            script: None,
            devices,
            startup: setup.startup,
            is_ambient: false,
            opened_links: 0,
            long_copy: None,
            picture_folder: setup.folder,
            rule_folders: setup.rule_folders,
            notice: setup.notice,
            outputs: Vec::new(),
        }
    }

    /// Carries out `request`. A long change leaves the old board if `progress` cancels it.
    /// A `tick` must follow, to start the work that keeps up with the game.
    pub(crate) fn handle(&mut self, request: Request, progress: &dyn Progress) -> Vec<Output> {
        if let Some(request) = self.offer_to_script(request) {
            self.answer(request, progress);
        }
        std::mem::take(&mut self.outputs)
    }

    fn answer(&mut self, request: Request, progress: &dyn Progress) {
        match request {
            _ if self.puzzle.forbids(&request) => {
                self.announce(Notice::info("That waits until you have checked an answer"))
            }
            // In a puzzle, clearing the board is meant as another try.
            Request::Game(Command::Board(BoardCommand::Reset)) if self.puzzle.puzzle.is_some() => {
                self.answer_puzzle(PuzzleCommand::StartOver)
            }
            Request::Puzzle(command) => self.answer_puzzle(command),
            Request::Script(ScriptCommand::Run(path)) => self.run_script(path),
            // The script that this was meant for has ended.
            Request::Script(_) => {}
            Request::Lamp(command) => self.answer_lamp(command),
            Request::Escape => self.escape(),
            Request::Set(setting) => self.set(setting),
            Request::Game(Command::Play(PlayCommand::SkipToEnd))
                if self.game().board().shape().is_none() =>
            {
                self.look_for_the_end()
            }
            Request::Game(Command::Play(PlayCommand::StepBack)) => self.step_back(progress),
            Request::Game(command) => self.apply_unless(command, progress),
            Request::Open(recent) => self.open(recent, OpenOptions::default()),
            Request::TakeMember(container, member) => self.take_member(container, member),
            Request::OpenClipboard(content) => self.open_clipboard(content, progress),
            Request::OpenLink(link) => self.open_link(link),
            Request::Share(options) => self.share(options),
            Request::Paste(content) => self.paste_clipboard(content),
            Request::CheckClipboard => self.check_clipboard(),
            Request::FindRule(text) => self.find_rule(text),
            Request::PasteFile(path) => self.paste_file(path),
            Request::SavePattern => self.save_pattern(),
            Request::SavePicture => self.save_picture(),
            Request::Export(path, style) => self.export(Destination::File(path), style),
            Request::ExportWorksheet(path, worksheet) => self.export_worksheet(path, worksheet),
            Request::Record(path, options) => self.record(path, options),
            Request::Preview(Some((export_kind, room))) => {
                let game = self.tabs.game();
                let board = match export_kind {
                    ExportKind::Animation(_) | ExportKind::Worksheet(_) => game.board(),
                    ExportKind::Picture(_) => game.shown_board(),
                };
                self.previewer =
                    Previewer::start(export_kind, room, board.clone(), &mut *self.background);
            }
            Request::Preview(None) => self.previewer = Previewer::default(),
            Request::CopyPicture => self.copy_picture(),
            Request::CopyHistory => self.copy_history(),
            Request::CopyForAForum => self.copy_for_a_forum(),
            Request::Analysis(analysis) => self.analysis(analysis),
            Request::Find(command) => self.find(command),
            Request::Tabs(command) => self.change_tabs(command),
            Request::Browse(request) => self.browse(request),
            Request::Announce(notice) => self.announce(notice),
            Request::Quit => self.quit(),
        }
    }

    /// Takes in what has finished in the background, and lets the game do what is due by `now`, or
    /// as much of it as `progress` allows.
    pub(crate) fn tick(&mut self, now: Duration, progress: &dyn Progress) -> Vec<Output> {
        self.now = now;
        self.take_results();
        self.follow_startup();
        self.hear_lamp();
        self.follow_script();
        self.follow_puzzle();
        let effects = self.tabs.game_mut().tick(now, progress);
        self.carry_out(effects, self.tabs.front().id);
        for notice in self
            .live
            .follow(self.tabs.game_mut(), now, &mut *self.background)
        {
            self.announce(notice);
        }
        self.find
            .follow(self.tabs.game(), now, self.jobs.has(JobKind::Finding));
        self.outputs.extend(self.previewer.take_output());
        self.folders
            .follow(&self.rule_folders, &mut *self.background);
        self.keep_findings(false);
        if let Some(autosaver) = &mut self.autosaver {
            self.outputs
                .extend(autosaver.follow(&self.tabs, now, &mut *self.background));
        }
        if let Some(lamp) = &mut self.devices.lamp {
            lamp.follow(self.tabs.game());
        }
        std::mem::take(&mut self.outputs)
    }

    /// When `tick` next has something to do, unless background work ends sooner.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let autosave = self.autosaver.as_ref().and_then(Autosaver::due);
        let jobs = self.jobs.next_progress_update(self.now);
        [
            self.game().next_tick(),
            jobs,
            autosave,
            self.live.next_tick(),
            self.devices
                .lamp
                .as_ref()
                .and_then(Lamp::time_to_next_tick)
                .map(|time| self.now + time),
            self.script.as_ref().and_then(ScriptRun::next_tick),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub(crate) fn set_screen(&mut self, screen: Screen) {
        self.is_ambient = screen.is_ambient;
        self.tabs.game_mut().set_screen(screen);
        if let Some(script) = &mut self.script {
            script.shown.set_screen(screen);
        }
    }

    pub(crate) fn game(&self) -> &Game {
        self.tabs.game()
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Runs `work` in the background, and then passes its result to the callback `then`.
    fn start_job<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&dyn Progress) -> TaskResult<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let task = Task::start(&mut *self.background, kind.work_queue(), |progress| {
            let made = work(progress)?;
            let callback: Callback = Box::new(|controller| then(controller, made));
            Ok(callback)
        });
        self.jobs.add(kind, task);
    }

    /// Like `start_job`, for work that is too slow to be done on a browser's page.
    fn ask_as_job<Q: Question>(
        &mut self,
        kind: JobKind,
        question: Q,
        then: impl FnOnce(&mut Self, Q::Answer) + Send + 'static,
    ) {
        let callback = |answer| -> Callback { Box::new(|controller| then(controller, answer)) };
        let task = Task::ask_and(&mut *self.background, kind.work_queue(), question, callback);
        self.jobs.add(kind, task);
    }

    /// Passes what some work has made on to `then`, or tells the user why it failed.
    fn go_on_with<T>(&mut self, result: TaskResult<T>, then: impl FnOnce(&mut Self, T)) {
        match result {
            Ok(made) => then(self, made),
            Err(cause) => self.announce(Notice::problem(cause)),
        }
    }

    fn take_results(&mut self) {
        for (kind, result) in self.jobs.take_results(self.now) {
            match result {
                Err(cause) if kind == JobKind::Sharing => self.refuse_sharing(cause),
                result => self.go_on_with(result, |controller, callback| callback(controller)),
            }
        }
        self.take_store_results();
    }

    fn set(&mut self, setting: Setting) {
        if let Some(notice) = setting.notice() {
            self.announce(notice);
        }
        self.tabs.change_setting(setting);
        if let Some(script) = &mut self.script {
            script.shown.follow_settings(self.tabs.settings());
        }
    }

    fn apply(&mut self, command: impl Into<Command>) {
        self.apply_unless(command, &Unwatched);
    }

    fn apply_unless(&mut self, command: impl Into<Command>, progress: &dyn Progress) {
        let effects = self.tabs.game_mut().apply_unless(command.into(), progress);
        self.carry_out(effects, self.tabs.front().id);
    }

    fn carry_out(&mut self, effects: Vec<Effect>, tab: TabId) {
        let mut told = None;
        for effect in effects {
            match effect {
                Effect::Notice(notice) => self.announce(told.insert(notice).clone()),
                Effect::StopFollowing => self.set(Setting::Follow(false)),
                Effect::Copy(pattern) => self.copy(*pattern),
                Effect::Keep(snapshot) => self.keep_displaced(*snapshot, tab, told.clone()),
            }
        }
    }

    fn announce(&mut self, notice: Notice) {
        if notice.is_problem {
            self.outputs.push(Output::Log(notice.clone()));
        }
        self.notice = Some(notice);
    }

    fn warn(&mut self, warnings: &[impl ToString]) {
        if let Some(notice) = Notice::of_warnings(warnings) {
            self.announce(notice);
        }
    }
}
