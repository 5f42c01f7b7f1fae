//! Asks for a file name: with the system's dialog, or with a prompt where there is none.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Button, Context, Ui};
use rfd::AsyncFileDialog;

use super::extensions::{Filter, has_extension};
use super::parts::{Field, TypingError, buttons, modal, verdict};
use crate::controller::{Request, TabCommand};
use crate::files::{Recent, RuleFolders, disk};

/// rfd reports a missing system dialog as Cancel. A Cancel within this time is taken to mean that
/// there is no dialog, and the prompt takes over.
const TOO_SOON_TO_CANCEL: Duration = Duration::from_millis(600);

/// Where files are looked for, and how they are asked for.
#[derive(Clone)]
pub(in crate::app) struct FilePlaces {
    /// The folder that was last used.
    pub folder: PathBuf,
    pub rules: RuleFolders,
    /// The system's dialog, with the window as its parent. Without it there is only the prompt.
    pub native: Option<AsyncFileDialog>,
    /// Whether the system's dialog ended with no file the last time.
    pub gave_no_file: Rc<Cell<bool>>,
}

impl FilePlaces {
    pub(in crate::app) fn follow(&mut self, request: &Request) {
        if let Request::Open(Recent::File(path))
        | Request::Tabs(TabCommand::New(Some(path)))
        | Request::Export(path, _)
        | Request::Record(path, _) = request
            && let Some(folder) = path.parent().filter(|folder| folder.is_dir())
        {
            self.folder = folder.to_owned();
        }
    }
}

enum NativeAnswer {
    Chosen(PathBuf),
    Cancelled,
    Failed,
}

pub(super) enum Wanted {
    File,
    Folder,
    /// A file to create, with the name to suggest.
    NewFile(String),
}

/// What a file is wanted for.
pub(super) struct Purpose {
    pub title: &'static str,
    pub verb: &'static str,
    pub wanted: Wanted,
    pub filters: Vec<Filter>,
    /// Shown under the prompt.
    pub remark: String,
    /// Checks a name before the prompt accepts it.
    pub check: fn(&Path) -> Result<(), TypingError>,
}

impl Purpose {
    /// Whether there is a format to choose, as well as a name.
    fn has_formats(&self) -> bool {
        matches!(self.wanted, Wanted::NewFile(_)) && self.filters.len() > 1
    }
}

pub(super) struct Choice {
    pub path: PathBuf,
    /// Whether the user has already agreed to replace a file of exactly this name.
    pub confirmed: bool,
}

pub(super) struct FileChooser {
    purpose: Purpose,
    folder: PathBuf,
    /// Receives the answer of the system's dialog, while it is open.
    native: Option<Receiver<NativeAnswer>>,
    gave_no_file: Rc<Cell<bool>>,
    name: Field,
    /// The index of the filter last chosen, which supplies the extension for a name without one.
    kind: usize,
}

impl FileChooser {
    pub(super) fn new(context: &Context, places: &FilePlaces, purpose: Purpose) -> Self {
        let folder = &places.folder;
        Self {
            native: places
                .native
                .clone()
                .map(|dialog| open_native(context, dialog.set_directory(folder), &purpose)),
            name: Field::focused(match &purpose.wanted {
                Wanted::NewFile(name) => name.as_str(),
                Wanted::File | Wanted::Folder => "",
            }),
            gave_no_file: Rc::clone(&places.gave_no_file),
            kind: 0,
            folder: folder.to_owned(),
            purpose,
        }
    }

    pub(super) fn show(&mut self, context: &Context) -> ControlFlow<Option<Choice>> {
        let answer = self.native.as_ref().map(Receiver::try_recv);
        if let Some(Ok(NativeAnswer::Chosen(_))) = answer {
            self.gave_no_file.set(false);
        }
        match answer {
            // The dialogs of Linux add no extension, and rfd does not say which filter was chosen.
            Some(Ok(NativeAnswer::Chosen(path)))
                if self.purpose.has_formats()
                    && (!has_extension(&path) || (self.purpose.check)(&path).is_err()) =>
            {
                self.purpose.remark =
                    "The name does not say which kind you want. Choose it here.".to_owned();
                let path = self.purpose.filters[0].applied_to(&path, &self.purpose.filters);
                self.ask_again(&path);
            }
            Some(Ok(NativeAnswer::Chosen(path))) => {
                return ControlFlow::Break(Some(Choice {
                    confirmed: has_extension(&path),
                    path: self.with_extension(path),
                }));
            }
            // A dialog that fails slowly looks like Cancel, so the second in a row leads to the prompt.
            Some(Ok(NativeAnswer::Cancelled)) if !self.gave_no_file.replace(true) => {
                return ControlFlow::Break(None);
            }
            Some(Err(TryRecvError::Empty)) => return self.show_waiting(context),
            _ => self.native = None,
        }
        modal(context, self.purpose.title, |ui| {
            let label = match self.purpose.wanted {
                Wanted::Folder => "Folder",
                Wanted::File | Wanted::NewFile(_) => "File name",
            };
            self.name.show(ui, label, f32::INFINITY);
            if self.purpose.has_formats() {
                self.show_formats(ui);
            }
            let name = self.name.text.trim();
            let path = match (name.strip_prefix("~/"), std::env::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest),
                _ => self.folder.join(name),
            };
            let path = self.with_extension(path);
            let remark = format!(
                "{}\nIn {}",
                self.purpose.remark,
                path.parent()
                    .filter(|_| !name.is_empty())
                    .unwrap_or(&self.folder)
                    .display()
            );
            let checked = if name.is_empty() {
                Ok(())
            } else {
                (self.purpose.check)(&path)
            };
            let answer = verdict(ui, checked, &remark).filter(|()| !name.is_empty());
            buttons(
                ui,
                self.purpose.verb,
                answer.map(|()| Choice {
                    path,
                    confirmed: false,
                }),
            )
        })
    }

    /// Asks in the window once more, starting from `path`.
    pub(super) fn ask_again(&mut self, path: &Path) {
        self.name = Field::focused(disk::name_of(path));
        self.folder = path.parent().unwrap_or(&self.folder).to_owned();
        self.native = None;
    }

    /// Adds the chosen filter's extension to a new file's name that has none.
    fn with_extension(&self, path: PathBuf) -> PathBuf {
        match self.purpose.wanted {
            Wanted::NewFile(_) if !has_extension(&path) => {
                path.with_extension(self.purpose.filters[self.kind].extensions[0])
            }
            _ => path,
        }
    }

    /// Shows a button for each format, which gives the name that format's extension.
    fn show_formats(&mut self, ui: &mut Ui) {
        let name = self.with_extension(self.name.text.trim().into());
        let filters = &self.purpose.filters;
        ui.horizontal_wrapped(|ui| {
            for (kind, filter) in filters.iter().enumerate() {
                let button = Button::new(format!(".{}", filter.extensions[0]));
                let button = ui.add(button.selected(filter.fits(&name)));
                if button.on_hover_text(filter.name).clicked() {
                    self.kind = kind;
                    self.name = Field::focused(filter.applied_to(&name, filters).display());
                }
            }
        });
    }

    /// Offers the prompt while waiting, since the system's dialog may never appear.
    fn show_waiting(&mut self, context: &Context) -> ControlFlow<Option<Choice>> {
        let answer = modal(context, "Choose a file", |ui| {
            ui.label(
                "Choose it in the other window. If none has opened, you can type its name here.",
            );
            buttons(ui, "Type a Name", Some(()))
        });
        if answer == ControlFlow::Break(Some(())) {
            self.native = None;
            context.request_repaint();
            return ControlFlow::Continue(());
        }
        answer.map_break(|_| None)
    }
}

/// Opens the system's dialog on the main thread, as some platforms require, and waits for its answer
/// on another thread so that the window does not freeze.
fn open_native(
    context: &Context,
    dialog: AsyncFileDialog,
    purpose: &Purpose,
) -> Receiver<NativeAnswer> {
    let mut dialog = dialog.set_title(purpose.title);
    for filter in &purpose.filters {
        dialog = dialog.add_filter(filter.name, &filter.extensions);
    }
    let opened = Instant::now();
    let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match &purpose.wanted {
        // Suggest no extension, since it would override the filter that the user goes on to choose.
        Wanted::NewFile(name) if purpose.has_formats() => {
            let stem = name.split('.').next().unwrap_or(name);
            Box::pin(dialog.set_file_name(stem).save_file())
        }
        Wanted::NewFile(name) => Box::pin(dialog.set_file_name(name).save_file()),
        Wanted::File => Box::pin(dialog.pick_file()),
        Wanted::Folder => Box::pin(dialog.pick_folder()),
    };
    let (sender, receiver) = mpsc::channel();
    let context = context.clone();
    std::thread::spawn(move || {
        let file = pollster::block_on(answer);
        let has_failed = opened.elapsed() < TOO_SOON_TO_CANCEL;
        // The user may have stopped waiting.
        let _ = sender.send(match file {
            Some(file) => NativeAnswer::Chosen(file.path().to_owned()),
            None if has_failed => NativeAnswer::Failed,
            None => NativeAnswer::Cancelled,
        });
        context.request_repaint();
    });
    receiver
}
