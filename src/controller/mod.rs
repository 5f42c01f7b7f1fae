//! Connects the open games to files, devices and background work. Requests go in, and frames and outputs
//! come out.
//!
//! The [`Controller`] is told the time, and has slow work done through [`Background`]. So the
//! window, the terminal and the tests all drive the same thing, the tests with no thread or clock.

mod autosaver;
mod background;
mod browsing;
mod census;
mod clipboard;
mod collection;
mod curve;
mod forecast;
mod output;
mod panic;
mod query;
mod request;
mod results;
mod save_schedule;
mod search;
mod slow_work;
mod study;
mod switching;
mod tab;
mod tabs;
mod task;
#[cfg(test)]
mod tests;
mod threads;
mod trail;
mod transfers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::autosaver::Autosaver;
use self::background::Background;
use self::census::CensusKeeper;
use self::clipboard::LongCopy;
pub(crate) use self::clipboard::{ClipboardContent, PictureClipboard};
pub(crate) use self::collection::{CollectedFile, Collection};
use self::curve::CurveFiller;
use self::forecast::Forecaster;
pub(crate) use self::output::{CensusView, FoldersView, Frame, Output, SearchView, TabView};
use self::panic::catch_panic;
pub(crate) use self::query::Query;
pub(crate) use self::request::{
    Browse, Panel, Question, Request, Study, TabCommand, WindowRequest,
};
use self::search::Searching;
use self::slow_work::TaskResult;
use self::tab::Tab;
pub(crate) use self::tabs::{MOST_TABS, Tabs};
use self::task::{TaskKind, Tasks};
pub(crate) use self::threads::BackgroundThreads;
use self::trail::TrailKeeper;
use crate::devices::{Lamp, LampEvent};
use crate::engine::Interrupt;
use crate::files::{Destination, Recent, RuleFolders, Store, TabId, gollys_patterns};
use crate::game::{Command, Effect, Game, Notice, PlayCommand, Progress, Screen, Setting, Status};
use crate::render::Artwork;

/// What a controller starts with.
pub(crate) struct Setup {
    pub tabs: Tabs,
    /// Without one, nothing is autosaved.
    pub store: Option<Store>,
    /// Where Save puts its pictures.
    pub folder: PathBuf,
    pub rule_folders: RuleFolders,
    pub notice: Option<Notice>,
}

/// The devices that the driver has.
#[derive(Default)]
pub(crate) struct Devices {
    pub lamp: Option<Lamp>,
    pub clipboard: Option<Arc<dyn PictureClipboard>>,
}

pub(crate) struct Controller {
    tabs: Tabs,
    tasks: Tasks<TaskResult>,
    autosaver: Option<Autosaver>,
    devices: Devices,
    long_copy: Option<LongCopy>,
    census: Option<CensusKeeper>,
    curve: Option<CurveFiller>,
    forecaster: Forecaster,
    trail: TrailKeeper,
    search: Option<Searching>,
    folders: FoldersView,
    is_browsing: bool,
    folder: PathBuf,
    rule_folders: RuleFolders,
    recent: Arc<[Recent]>,
    notice: Option<Notice>,
    outputs: Vec<Output>,
}

impl Controller {
    pub(crate) fn new(
        setup: Setup,
        background: impl Background + 'static,
        devices: Devices,
    ) -> Self {
        let mut tasks = Tasks::new(Box::new(background));
        Self {
            folders: FoldersView {
                own: setup.store.as_ref().and_then(Store::patterns_folder),
                gollys: gollys_patterns(),
                ..FoldersView::default()
            },
            is_browsing: false,
            autosaver: setup
                .store
                .map(|store| Autosaver::new(store, &setup.tabs, &mut tasks)),
            tabs: setup.tabs,
            tasks,
            devices,
            long_copy: None,
            census: None,
            curve: None,
            forecaster: Forecaster::default(),
            trail: TrailKeeper::default(),
            search: None,
            folder: setup.folder,
            rule_folders: setup.rule_folders,
            recent: Arc::default(),
            notice: setup.notice,
            outputs: Vec::new(),
        }
    }

    /// A long change to the board asks `interrupt`, and leaves the old board if that says stop.
    pub(crate) fn handle(&mut self, request: Request, interrupt: Interrupt) -> Vec<Output> {
        match request {
            Request::Game(Command::Cancel) if self.cancel_own_work() => {
                self.announce(Notice::info("Cancelled"));
            }
            Request::Game(Command::Play(PlayCommand::SkipToEnd))
                if self.tabs.game().shape().is_none() =>
            {
                self.look_for_the_end()
            }
            Request::Game(command) => self.apply(command, interrupt),
            Request::Open(recent) => self.open(recent, None),
            Request::OpenMember(zip, member) => self.open(Recent::File(zip), Some(member)),
            Request::OpenClipboard(ClipboardContent::Text(text)) => self.open_text(text, interrupt),
            Request::Paste(ClipboardContent::Text(text)) => self.paste_text(text),
            Request::OpenClipboard(ClipboardContent::Picture)
            | Request::Paste(ClipboardContent::Picture) => {
                self.announce(Notice::problem(
                    "The clipboard holds a picture, not the text of a pattern",
                ));
            }
            Request::OpenClipboard(ClipboardContent::Nothing)
            | Request::Paste(ClipboardContent::Nothing) => {
                self.announce(Notice::problem("The clipboard holds no text"));
            }
            Request::PasteFile(path) => self.paste_file(path),
            Request::SavePattern => self.save_pattern(),
            Request::SavePicture => {
                let destination = Destination::NextPictureIn(self.folder.clone());
                self.export(destination, self.style_on_screen());
            }
            Request::Export(path, style) => self.export(Destination::File(path), style),
            Request::Record(path, options) => {
                let snapshot = self.tabs.game().snapshot();
                self.tasks.start(TaskKind::Recording, move |on_progress| {
                    slow_work::record(snapshot, options, path, on_progress)
                });
            }
            Request::Preview(Some((artwork, room))) => {
                let board = match artwork {
                    Artwork::Picture(_) => self.tabs.game().shown_snapshot().board,
                    Artwork::Animation(_) => self.tabs.game().snapshot().board,
                };
                self.tasks.start(TaskKind::Previewing, move |on_progress| {
                    slow_work::preview(&board, artwork, room, on_progress)
                });
            }
            Request::Preview(None) => self.tasks.cancel(TaskKind::Previewing),
            Request::CopyPicture => self.copy_picture(),
            Request::CopyHistory => self.copy_history(),
            Request::Study(study) => self.study(study),
            Request::Tabs(command) => self.change_tabs(command),
            Request::Browse(request) => self.browse(request),
            Request::Quit => self.quit(),
            Request::Window(_) => self.announce(Notice::problem("Only a window can do that")),
        }
        self.keep_studying();
        std::mem::take(&mut self.outputs)
    }

    /// Takes in what has finished in the background, and lets the game do what is due by `now`, or
    /// as much of it as `interrupt` allows.
    pub(crate) fn tick(&mut self, now: Duration, interrupt: Interrupt) -> Vec<Output> {
        for result in self.tasks.take_results(now) {
            self.take_in(result);
        }
        self.hear_lamp();
        let effects = self.tabs.game_mut().tick(now, interrupt);
        self.carry_out(effects, self.tabs.front().id);
        self.keep_studying();
        if let Some(autosaver) = &mut self.autosaver {
            self.outputs
                .extend(autosaver.follow(&self.tabs, now, &mut self.tasks));
        }
        if let Some(lamp) = &mut self.devices.lamp {
            lamp.follow(self.tabs.game());
        }
        std::mem::take(&mut self.outputs)
    }

    /// When `tick` next has something to do, unless background work ends sooner.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let autosave = self.autosaver.as_ref().and_then(Autosaver::due);
        let curve = self.curve.as_ref().and_then(CurveFiller::next_tick);
        [
            self.tabs.game().next_tick(),
            self.tasks.next_look(),
            autosave,
            curve,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Lets `work` use the controller. After a panic the game stands still on its last good board,
    /// and the error is what the user is told.
    pub(crate) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Notice> {
        catch_panic(|| work(self)).map_err(|panic| {
            // If even this fails, the board is still there to be saved.
            let _ = catch_panic(|| self.tabs.game_mut().halt());
            let notice = Notice::problem(panic);
            self.announce(notice.clone());
            notice
        })
    }

    pub(crate) fn set_screen(&mut self, screen: Screen) {
        self.tabs.game_mut().set_screen(screen);
    }

    pub(crate) fn frame(&mut self) -> Frame {
        let (mut scene, why) = self.tabs.game_mut().scene();
        if why.is_none() {
            self.trail.mark(&mut scene);
        }
        if let Some(census) = &self.census {
            census.mark(&mut scene, self.tabs.game());
        }
        self.forecaster.mark(&mut scene, self.tabs.game());
        Frame {
            overview: self.tabs.game_mut().overview(),
            forecast: self.forecaster.view(),
            scene,
            why,
            tabs: self.tabs.all().iter().map(Tab::view).collect(),
            front: self.tabs.front().view(),
            folders: self.folders.clone(),
            trail_lags_at: self.trail.lags_at(),
            status: self.status(),
            notice: self.notice.clone(),
            warning: self.autosaver.as_ref().and_then(Autosaver::warning),
            recent: Arc::clone(&self.recent),
            census: self
                .census
                .as_ref()
                .map(CensusKeeper::view)
                .unwrap_or_default(),
            search: self.search.as_ref().map(Searching::view),
        }
    }

    pub(crate) fn status(&self) -> Status {
        let mut status = self.tabs.game().status();
        if self.autosaver.as_ref().is_some_and(Autosaver::is_quitting) {
            status.progress = Some(Progress::unmeasured("Saving the board to quit"));
        }
        status.progress = status.progress.or_else(|| self.tasks.progress());
        status
    }

    pub(crate) fn game(&self) -> &Game {
        self.tabs.game()
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Saves the game, and waits for all files. Returns what went wrong with them.
    pub(crate) fn close(mut self) -> Vec<Notice> {
        // How that ends decides what is left to write.
        if self.autosaver.as_ref().is_some_and(Autosaver::is_writing) {
            self.finish_tasks();
        }
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.save(&self.tabs, &mut self.tasks);
        }
        self.finish_tasks();
        // A file that was saved just now is on its way into File > Recent.
        self.finish_tasks();
        let logged = self.outputs.into_iter().filter_map(|output| match output {
            Output::Log(notice) => Some(notice),
            _ => None,
        });
        logged
            .chain(self.autosaver.as_ref().and_then(Autosaver::warning))
            .collect()
    }

    fn finish_tasks(&mut self) {
        for result in self.tasks.finish() {
            self.take_in(result);
        }
    }

    /// A recording goes on until `close`, since the user may yet decide to stay.
    fn quit(&mut self) {
        self.tabs.game_mut().halt();
        for tab in self.tabs.all() {
            self.tasks.cancel(TaskKind::Opening(tab.id));
        }
        match &mut self.autosaver {
            Some(autosaver) => autosaver.begin_quitting(),
            None => self.outputs.push(Output::Quit),
        }
    }

    /// Calls off what the status shows, unless that is the game's. Returns whether it did.
    fn cancel_own_work(&mut self) -> bool {
        let was_quitting = self
            .autosaver
            .as_mut()
            .is_some_and(Autosaver::cancel_quitting);
        was_quitting || !self.tabs.game().is_on_journey() && self.tasks.cancel_newest()
    }

    fn apply(&mut self, command: impl Into<Command>, interrupt: Interrupt) {
        let effects = self.tabs.game_mut().apply_unless(command.into(), interrupt);
        self.carry_out(effects, self.tabs.front().id);
    }

    fn carry_out(&mut self, effects: Vec<Effect>, tab: TabId) {
        for effect in effects {
            match effect {
                Effect::Notice(notice) => self.announce(notice),
                Effect::Copy(pattern) => self.copy(*pattern),
                Effect::Keep(snapshot) => {
                    if let Some(autosaver) = &self.autosaver {
                        autosaver.retire(tab, *snapshot, &mut self.tasks);
                    }
                }
            }
        }
    }

    fn announce(&mut self, notice: Notice) {
        if notice.is_problem {
            self.outputs.push(Output::Log(notice.clone()));
        }
        self.notice = Some(notice);
    }

    fn hear_lamp(&mut self) {
        let events = self.devices.lamp.as_ref().map(Lamp::take_events);
        for event in events.unwrap_or_default() {
            match event {
                LampEvent::MusicLength(length) => self.tabs.game_mut().set_music_length(length),
                LampEvent::MusicRefused => self.apply(Setting::Music(None), &|| false),
                LampEvent::Notice(notice) => {
                    self.outputs.push(Output::Log(notice.clone()));
                    self.notice = Some(notice);
                }
            }
        }
    }
}
