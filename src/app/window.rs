//! Lays the window out, and passes what the user wants on to the worker.

use std::time::Duration;

use egui::{
    CentralPanel, ColorImage, Context, Event, Margin, Panel, ThemePreference, Ui, ViewportCommand,
};

use super::actions::Menus;
use super::canvas::Canvas;
use super::dialogs::{self, Dialog, FilePlaces};
use super::input::Input;
use super::library::Library;
use super::worker::Worker;
use super::{banners, menus, status_bar, theme, timeline, toolbar};
use crate::controller::{Frame, Output, Request, Setup, WindowRequest};
use crate::devices::LedSetup;
use crate::game::{Command, EditCommand, PlayCommand, Screen, Theme};

/// What the window starts with.
pub(crate) struct Launch {
    pub setup: Setup,
    pub leds: Option<LedSetup>,
    pub ambient: bool,
}

/// The clipboard has been asked for its text, and answers with an event or not at all.
struct AwaitedText {
    request: fn(String) -> Request,
    /// The egui frame by which it should have come.
    deadline: u64,
}

pub(super) struct Window {
    pub worker: Worker,
    pub frame: Frame,
    pub canvas: Canvas,
    input: Input,
    /// None while the panel is closed.
    library: Option<Library>,
    screen: Option<Screen>,
    dialog: Option<Box<dyn Dialog>>,
    awaited_text: Option<AwaitedText>,
    ambient: bool,
    places: FilePlaces,
}

impl Window {
    pub(super) fn new(context: &Context, launch: Launch, places: FilePlaces) -> Self {
        theme::install(context);
        let painted = context.clone();
        // With no delay at all, egui paints twice.
        let repaint = move || painted.request_repaint_after(Duration::from_nanos(1));
        let (worker, frame) = Worker::start(launch.setup, launch.leds, repaint);
        if launch.ambient {
            worker.send(PlayCommand::StartStop.into());
        }
        Self {
            worker,
            frame,
            canvas: Canvas::default(),
            input: Input::default(),
            library: None,
            screen: None,
            dialog: None,
            awaited_text: None,
            ambient: launch.ambient,
            places,
        }
    }

    fn handle(&mut self, context: &Context, request: Request) {
        let leaves_ambient = self.ambient && self.frame.status.progress.is_none();
        match request {
            Request::Window(request) => self.answer(context, request),
            Request::Game(Command::Cancel) if leaves_ambient => self.toggle_ambient(context),
            request => self.worker.send(request),
        }
    }

    fn answer(&mut self, context: &Context, request: WindowRequest) {
        match request {
            WindowRequest::Ask(question) => {
                self.worker.send(EditCommand::Release.into());
                self.worker.send(EditCommand::Leave.into());
                self.input = Input::default();
                self.dialog = Some(dialogs::open(
                    question,
                    context,
                    &self.frame.status,
                    &self.places,
                ));
            }
            WindowRequest::OpenClipboard => self.ask_clipboard(context, Request::OpenText),
            WindowRequest::Paste => self.ask_clipboard(context, Request::PasteText),
            WindowRequest::ToggleLibrary => {
                self.library = self.library.is_none().then(Library::new)
            }
            WindowRequest::ToggleAmbient => self.toggle_ambient(context),
            WindowRequest::Quit => context.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn ask_clipboard(&mut self, context: &Context, request: fn(String) -> Request) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
        self.awaited_text = Some(AwaitedText {
            request,
            deadline: context.cumulative_frame_nr() + 3,
        });
    }

    fn hear_clipboard(&mut self, context: &Context) {
        let Some(awaited) = self.awaited_text.take() else {
            return;
        };
        let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
        let pasted = context.input_mut(|input| input.events.extract_if(.., is_paste).next());
        if let Some(Event::Paste(text)) = pasted {
            self.worker.send((awaited.request)(text));
        } else if context.cumulative_frame_nr() >= awaited.deadline {
            self.worker.send((awaited.request)(String::new()));
        } else {
            self.awaited_text = Some(awaited);
            context.request_repaint();
        }
    }

    fn toggle_ambient(&mut self, context: &Context) {
        self.ambient = !self.ambient;
        context.send_viewport_cmd(ViewportCommand::Fullscreen(self.ambient));
        if self.ambient {
            if !self.frame.status.running {
                self.worker.send(PlayCommand::StartStop.into());
            }
            self.worker.send(EditCommand::Deselect.into());
        }
    }

    fn hear_worker(&mut self, context: &Context) {
        if let Some(frame) = self.worker.take_frame() {
            self.canvas.set_scene(context, &frame.scene);
            self.frame = frame;
        }
        for output in self.worker.take_outputs() {
            match output {
                Output::CopyText(text) => context.copy_text(text),
                Output::CopyPicture(picture) => {
                    let size = [picture.width() as usize, picture.height() as usize];
                    context.copy_image(ColorImage::from_rgba_unmultiplied(size, &picture));
                }
                // The status bar shows it.
                Output::Log(_) => {}
            }
        }
    }

    fn follow_theme(&self, context: &Context) {
        let theme = match self.frame.status.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        };
        if context.options(|options| options.theme_preference) != theme {
            context.set_theme(theme);
            context.request_repaint();
        }
    }

    fn show_bars(&mut self, ui: &mut Ui, table: &Menus, requests: &mut Vec<Request>) {
        let status = &self.frame.status;
        let fill = ui.visuals().panel_fill;
        let bar = |top, bottom| {
            egui::Frame::new().fill(fill).inner_margin(Margin {
                left: 10,
                right: 10,
                top,
                bottom,
            })
        };
        Panel::top("controls").frame(bar(3, 8)).show(ui, |ui| {
            menus::show(ui, table, requests);
            toolbar::show(ui, table, status, self.library.is_some(), requests);
        });
        Panel::bottom("status").frame(bar(2, 2)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            timeline::show(ui, status, requests);
            status_bar::show(ui, &self.frame, requests);
        });
        if let Some(library) = &mut self.library {
            let panel = Panel::right("library").resizable(false).exact_size(300.0);
            panel.show(ui, |ui| library.show(ui, status.look, requests));
        }
    }

    fn show_board(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let marks = (!self.ambient).then_some(&self.frame);
        let (rect, viewport) = CentralPanel::no_frame()
            .show(ui, |ui| self.canvas.show(ui, marks))
            .inner;
        // A lamp is dark around its light, whatever the desktop is.
        let screen = Screen {
            viewport,
            is_dark: self.ambient || ui.visuals().dark_mode,
        };
        if self.screen != Some(screen) {
            self.screen = Some(screen);
            self.worker.set_screen(screen);
        }
        if self.ambient {
            banners::show_way_out(ui.ctx(), rect);
        } else {
            banners::show(ui.ctx(), rect, &self.frame, requests);
        }
    }

    fn show_dialog(&mut self, context: &Context, requests: &mut Vec<Request>) {
        if let Some(dialog) = &mut self.dialog
            && let Some(answer) = dialog.show(context, &self.frame.status).break_value()
        {
            self.dialog = None;
            requests.extend(answer.unwrap_or_default());
        }
    }
}

/// eframe limits a new window to the screen's size, but forgets its title bar and the desktop's panels.
fn keep_on_screen(context: &Context) {
    let Some(screen) = context.input(|input| input.viewport().monitor_size) else {
        return;
    };
    let size = context.content_rect().size();
    let fitting = size.min(screen * 0.9);
    if fitting != size {
        context.send_viewport_cmd(ViewportCommand::InnerSize(fitting));
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        if context.cumulative_frame_nr() == 0 && !self.ambient {
            keep_on_screen(context);
        }
        self.hear_worker(context);
        self.follow_theme(context);
        self.hear_clipboard(context);
        let table = Menus::new(&self.frame.status, &self.frame.recent);
        let mut requests = Vec::new();
        if self.dialog.is_none() {
            requests = self.input.read(context, &table, &self.canvas);
        }
        requests.extend(super::input::dropped_file(context));
        if !self.ambient {
            self.show_bars(ui, &table, &mut requests);
        }
        self.show_board(ui, &mut requests);
        self.show_dialog(context, &mut requests);
        for request in requests {
            self.handle(context, request);
        }
    }
}
