//! A script that is running: its process, and a game that shows its progress while the tab stays as it was.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::background::{Background, WorkQueue};
use super::error::TaskError;
use super::output::ScriptStatus;
use super::tab::Tab;
use super::task::{Task, TaskResult};
use crate::devices::script::{
    FromScript, ScriptLayer, ScriptProcess, ScriptReader, ScriptStart, ToScript, WindowView,
    usual_pythons,
};
use crate::engine::Board;
use crate::files::{RuleFolders, TabId, disk};
use crate::formats::{read_own, write_compactly};
use crate::game::{Game, ScriptedBoard, ViewCommand};
use crate::model::{Pattern, Point, Progress, Rect, Space};
use crate::render::Camera;

/// How long an interrupted script may take to end by itself, so that it can close its files.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

/// A script's layer, with its board built.
#[derive(Clone)]
pub(super) struct OpenedLayer {
    pub scripted: ScriptedBoard,
    /// Whether the script was started on this layer.
    pub is_first: bool,
    view_number: Option<u64>,
}

/// What the controller has to act on.
pub(super) enum ScriptNews {
    Message(FromScript),
    /// The layers at the end, and the index of the one in front.
    Done(Vec<OpenedLayer>, usize),
}

/// How far the user's stopping of a script has got.
#[derive(Clone, Copy, PartialEq)]
enum StopStage {
    /// The script has been interrupted, and its time starts at the next tick.
    Asked,
    /// The process is killed at this time. `Duration::MAX` means that it is overdue, but still sending a board.
    Until(Duration),
    Forced,
}

enum ProcessEvent {
    Started(ScriptProcess),
    Update(Box<OpenedLayer>),
    News(ScriptNews),
}

pub(super) struct ScriptRun {
    pub tab: TabId,
    pub name: String,
    /// The game that the window shows meanwhile.
    pub shown: Game,
    pub is_listening: bool,
    /// The tab's board when the script began.
    first_board: Board,
    last_update: Option<OpenedLayer>,
    /// None until Python is ready.
    process: Option<ScriptProcess>,
    next_event: Task<(ProcessEvent, ScriptReader)>,
    stopping: Option<StopStage>,
    /// Whether a board is on its way from the script.
    is_packing: bool,
    /// The view and the pointer's cell that the script knows of.
    told: (WindowView, Option<Point>),
}

impl ScriptRun {
    pub(super) fn start(
        script: PathBuf,
        tab: &Tab,
        folders: &RuleFolders,
        background: &mut dyn Background,
    ) -> Self {
        let (game, tab_view) = (&tab.game, tab.view());
        let (snapshot, view) = (game.snapshot(), view_of(game.camera()));
        let name = disk::name_of(&script);
        // The script runs in its own folder.
        let absolute = |path: &Path| {
            std::path::absolute(path)
                .unwrap_or_default()
                .display()
                .to_string()
        };
        let mut start = ScriptStart {
            script: absolute(&script),
            pattern: String::new(),
            first: None,
            name: tab_view.name,
            path: tab_view.path.as_deref().map(absolute),
            selection: game.selection().map(Into::into),
            view,
            drawing_state: game.status().pen,
            rule_folders: folders.named().map(absolute).collect(),
        };
        let next_event = Task::start(background, WorkQueue::Unqueued, move |_| {
            let (process, reader) = ScriptProcess::start(&usual_pythons())?;
            start.pattern = text_of(&snapshot.to_pattern()).map_err(TaskError::ScriptBoard)?;
            let first = snapshot.first_pattern().map(|first| text_of(&first));
            start.first = first.transpose().map_err(TaskError::ScriptBoard)?;
            process.send(ToScript::Start(Box::new(start)));
            Ok((ProcessEvent::Started(process), reader))
        });
        Self {
            tab: tab.id,
            name,
            shown: game.copy_for_script(),
            is_listening: false,
            first_board: game.board().clone(),
            last_update: None,
            process: None,
            next_event,
            stopping: None,
            is_packing: false,
            told: (view, None),
        }
    }

    pub(super) fn status(&self) -> ScriptStatus {
        ScriptStatus {
            name: self.name.clone(),
            is_listening: self.is_listening,
        }
    }

    pub(super) fn send(&self, message: ToScript) {
        if let Some(process) = &self.process {
            process.send(message);
        }
    }

    /// Interrupts the script. It is ended by force if it has not started yet, or if it is stopped again
    /// when its time is up.
    pub(super) fn stop(&mut self) {
        self.stopping = match self.stopping {
            _ if self.process.is_none() => Some(StopStage::Forced),
            None => Some(StopStage::Asked),
            Some(StopStage::Until(Duration::MAX)) => Some(StopStage::Forced),
            stopping => stopping,
        };
        self.send(ToScript::Stop);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopping.is_some()
    }

    /// Whether the script was running, and did not end when it was stopped.
    pub(super) fn is_forced(&self) -> bool {
        self.stopping == Some(StopStage::Forced) && self.process.is_some()
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        match self.stopping {
            Some(StopStage::Until(deadline)) if deadline != Duration::MAX => Some(deadline),
            _ => None,
        }
    }

    fn follow_stopping(&mut self, now: Duration) {
        self.stopping = match self.stopping {
            Some(StopStage::Asked) => Some(StopStage::Until(now + TIME_TO_STOP)),
            Some(StopStage::Until(deadline)) if now >= deadline && self.is_packing => {
                Some(StopStage::Until(Duration::MAX))
            }
            Some(StopStage::Until(deadline)) if now >= deadline => Some(StopStage::Forced),
            stopping => stopping,
        };
    }

    /// Takes in the script's next message, if it has come, and returns any that is for the controller.
    pub(super) fn follow(
        &mut self,
        now: Duration,
        background: &mut dyn Background,
    ) -> TaskResult<Option<ScriptNews>> {
        self.tell_of_view();
        self.follow_stopping(now);
        if self.stopping == Some(StopStage::Forced) {
            // A script that is ended by force leaves what it last showed.
            return Ok(Some(ScriptNews::Done(
                Vec::from_iter(self.last_update.take()),
                0,
            )));
        }
        let Some((event, reader)) = self.next_event.take_result().transpose()? else {
            return Ok(None);
        };
        let memory_mib = self.shown.memory_mib();
        self.next_event = Task::start(background, WorkQueue::Unqueued, move |progress| {
            read_event(reader, memory_mib, progress)
        });
        match event {
            ProcessEvent::Started(process) => self.process = Some(process),
            ProcessEvent::Update(layer) => {
                self.show(*layer);
                // Give a stopped script its time again, since sending this board delayed its last message.
                self.is_packing = false;
                self.stopping = self.stopping.map(|_| StopStage::Until(now + TIME_TO_STOP));
            }
            ProcessEvent::News(ScriptNews::Message(FromScript::Packing)) => self.is_packing = true,
            ProcessEvent::News(
                news @ (ScriptNews::Done(..) | ScriptNews::Message(FromScript::Failed { .. })),
            ) => {
                if let Some(process) = self.process.take() {
                    process.let_end();
                }
                return Ok(Some(news));
            }
            ProcessEvent::News(news) => return Ok(Some(news)),
        }
        Ok(None)
    }

    /// Shows `layer`. The view stays where the user has put it, until the script moves it again.
    pub(super) fn show(&mut self, layer: OpenedLayer) {
        let has_moved = self
            .last_update
            .as_ref()
            .is_none_or(|last| last.view_number != layer.view_number);
        let mut scripted = layer.scripted.clone();
        scripted
            .board
            .get_or_insert_with(|| self.first_board.clone());
        scripted.view = scripted.view.filter(|_| has_moved);
        // Nothing of this game is kept, so its effects are dropped.
        self.shown.take_from_script(scripted);
        self.shown.forget_undo();
        self.told.0 = view_of(self.shown.camera());
        self.last_update = Some(layer);
    }

    fn tell_of_view(&mut self) {
        let (view, pointed) = (view_of(self.shown.camera()), self.shown.status().pointed);
        if self.process.is_some() && (view, pointed) != self.told {
            self.send(ToScript::View {
                view: Some(view).filter(|&view| view != self.told.0),
                pointed: pointed.map(|cell| (cell.x, cell.y)),
            });
            self.told = (view, pointed);
        }
    }
}

fn text_of(pattern: &Pattern) -> io::Result<String> {
    let mut text = Vec::new();
    write_compactly(pattern, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn view_of(camera: &Camera) -> WindowView {
    let middle = camera.cell_at(camera.middle());
    WindowView {
        x: middle.x,
        y: middle.y,
        // Rounding up means that what the script takes to be in view really is.
        magnification: camera.zoom().log2().ceil() as i32,
        width: camera.viewport.width,
        height: camera.viewport.height,
    }
}

/// Waits for the next message, and builds the boards in it.
fn read_event(
    mut reader: ScriptReader,
    memory_mib: u32,
    progress: &dyn Progress,
) -> TaskResult<(ProcessEvent, ScriptReader)> {
    let open = |layer| open_layer(layer, memory_mib, progress);
    let event = match reader.next_message()? {
        FromScript::Update { layer } => ProcessEvent::Update(Box::new(open(layer)?)),
        FromScript::Done { layers, current } => {
            let layers: TaskResult<_> = layers.into_iter().map(open).collect();
            ProcessEvent::News(ScriptNews::Done(layers?, current))
        }
        message => ProcessEvent::News(ScriptNews::Message(message)),
    };
    Ok((event, reader))
}

fn open_layer(
    layer: ScriptLayer,
    memory_mib: u32,
    progress: &dyn Progress,
) -> TaskResult<OpenedLayer> {
    let reading = layer
        .pattern
        .map(|text| read_own(text.as_bytes()))
        .transpose();
    let reading = reading.map_err(|cause| TaskError::ScriptBoard(io::Error::other(cause)))?;
    let pattern = reading.map(|reading| reading.pattern);
    let open = |pattern: &Pattern| Board::open(pattern, pattern.space, memory_mib, progress);
    let scripted = ScriptedBoard {
        board: pattern.as_ref().map(open).transpose()?,
        new_notes: pattern.filter(|_| layer.is_new).map(|pattern| {
            let mut notes = pattern.notes;
            notes.name = layer.name.or(notes.name);
            notes
        }),
        selection: layer.selection.map(Rect::from),
        view: layer.view.map(|view| match view.fitted {
            Some(area) => ViewCommand::Fit(area.into()),
            None => ViewCommand::LookAt(
                Space::Plane.bounds().nearest(Point::new(view.x, view.y)),
                f64::from(view.magnification)
                    .exp2()
                    .max(Camera::WIDEST_ZOOM),
            ),
        }),
    };
    Ok(OpenedLayer {
        scripted,
        is_first: layer.is_first,
        view_number: layer.view.map(|view| view.number),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzz::{TINY_SCREEN, fuzz, texts};
    use crate::model::{Notes, Rule, Shape, Unwatched};

    #[test]
    fn a_fuzzed_update_is_refused_or_can_be_drawn() {
        let samples = [
            r#"{"type":"update","layer":{"pattern":"x = 3, y = 1\n3o!","is_first":true,"is_new":true,"name":"Row",
                "selection":[-1,2,3,4],"view":{"x":5,"y":-6,"magnification":3,"number":1}}}"#,
            r#"{"type":"update","layer":{"is_first":false,"is_new":false,"selection":[0,0,9,9],
                "view":{"x":0,"y":0,"magnification":-2,"fitted":[-7,8,90,10],"number":2}}}"#,
        ];
        fuzz(&texts(&samples), |bytes| {
            let Ok(FromScript::Update { layer }) = serde_json::from_slice(bytes) else {
                return false;
            };
            let Ok(opened) = open_layer(layer, 16, &Unwatched) else {
                return false;
            };
            let mut game = Game::new(Board::empty(Shape::MEDIUM, Rule::LIFE), Notes::default(), 1);
            game.set_screen(TINY_SCREEN);
            game.take_from_script(opened.scripted);
            game.scene().0.paint(&mut [[0; 4]; 81]);
            true
        });
    }
}
