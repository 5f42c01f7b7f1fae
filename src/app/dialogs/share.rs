//! File > Share: the board as a link, a QR code, a line of HTML or a whole page.

use std::ops::ControlFlow;

use egui::{Context, Label, RichText, Sense, TextEdit, TextureHandle, Ui, Vec2};

use super::field::{TextField, verdict};
use super::parts::{
    Dialog, DialogState, closing_button, main_button, scrolling, title_and_buttons, wide_modal,
};
use super::qr_code::{show_code, texture_of_code};
use crate::analysis::puzzle_lines;
use crate::app::pictures::{show_fitted, texture_of, viewport_of};
use crate::app::platform;
use crate::app::request::{DialogKind, UiRequest};
use crate::controller::{Request, ShareOptions, SharedBoard};
use crate::files::{LONGEST_LINK, Site, file_stem};
use crate::game::{BoardVersion, Notice, Setting, Status};
use crate::model::{Notes, counted, excerpt, grouped};
use crate::render::{Crop, PictureStyle, Preview};

const PICTURE: Vec2 = Vec2::new(150.0, 120.0);
const CODE: f32 = 200.0;

pub(super) struct ShareDialog {
    /// The board that the link and the picture were asked for, and `with_answer` at that time.
    asked_for: Option<(BoardVersion, bool)>,
    shared: Option<SharedBoard>,
    /// Why the link could not be made.
    failure: Option<Notice>,
    picture: Option<TextureHandle>,
    plays: bool,
    /// Whether the link is to hold the answer to a puzzle. None unless there is one.
    with_answer: Option<bool>,
    address: TextField,
    /// The last link, and its QR code unless it is too long for one.
    code: Option<(String, Option<TextureHandle>)>,
    is_code_large: bool,
    /// What the last button did.
    outcome: &'static str,
    requests: Vec<UiRequest>,
}

impl ShareDialog {
    pub(super) fn new(status: &Status) -> Self {
        let of_release = option_env!("GAMEOLIFE_SITE").filter(|site| !site.is_empty());
        Self {
            asked_for: None,
            shared: None,
            failure: None,
            picture: None,
            with_answer: None,
            // An exercise opens stopped, so that it can be answered first.
            plays: puzzle_lines(&status.notes).is_empty(),
            address: status
                .settings
                .site
                .clone()
                .or(of_release.map(str::to_owned))
                .map_or_else(|| TextField::focused(""), TextField::new),
            code: None,
            is_code_large: false,
            outcome: "",
            requests: Vec::new(),
        }
    }

    fn ask(&mut self, context: &Context, status: &Status) {
        let with_answer = self.with_answer == Some(true);
        let wanted = Some((status.version.clone(), with_answer));
        if self.asked_for != wanted {
            self.asked_for = wanted;
            self.shared = None;
            self.failure = None;
            self.picture = None;
            self.code = None;
            let style = PictureStyle {
                crop: Crop::Pattern,
                ..PictureStyle::plain(status.look)
            };
            let preview = Some((style, viewport_of(context, PICTURE)));
            self.requests.push(
                Request::Share(ShareOptions {
                    with_answer,
                    preview,
                })
                .into(),
            );
        }
    }

    /// Shows all that the link holds.
    fn show_contents(&mut self, ui: &mut Ui, status: &Status) {
        ui.horizontal_top(|ui| {
            let size = PICTURE.min(Vec2::splat(ui.available_width() * 0.36));
            let (room, _) = ui.allocate_exact_size(size, Sense::hover());
            if let Some(picture) = &self.picture {
                show_fitted(ui, picture, room);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let name = self.shared.as_ref().and_then(|shared| shared.name.as_ref());
                if let Some(name) = name {
                    ui.add(Label::new(RichText::new(name).strong()).wrap());
                }
                ui.add(Label::new(contents_of(self.shared.as_ref(), status)).wrap());
                ui.checkbox(&mut self.plays, "Start at once");
                if let Some(with_answer) = &mut self.with_answer {
                    ui.checkbox(with_answer, "Include my answer");
                }
            });
        });
    }

    /// Asks for the site's address, unless this is a page of that site.
    fn show_site(&mut self, ui: &mut Ui) -> Option<Site> {
        if let Some(own) = platform::page_site() {
            return Some(own);
        }
        let label = "The site that has gameolife for browsers";
        let is_changed = self.address.show(ui, label, f32::INFINITY).changed();
        let is_empty = self.address.text.trim().is_empty();
        let site = if is_empty {
            ui.weak("A link needs a site to lead to. Give its address once, such as https://example.org/life/");
            None
        } else {
            verdict(
                ui,
                self.address.text.parse::<Site>(),
                "The board stays in the link; the site never sees it.",
            )
        };
        if is_changed && (is_empty || site.is_some()) {
            let address = site.as_ref().map(|site| site.address().to_owned());
            self.requests.push(Setting::Site(address).into());
        }
        site
    }

    fn show_body(&mut self, ui: &mut Ui, status: &Status) -> DialogState {
        // Without the scope, an answer's arrival would change the ids below and lose a click.
        ui.scope(|ui| self.show_contents(ui, status));
        ui.separator();
        let site = self.show_site(ui);
        if let Some(failure) = &self.failure {
            return offer_a_file(ui, &failure.text);
        }
        let Some(shared) = &mut self.shared else {
            ui.weak("Making the link...");
            return ControlFlow::Continue(());
        };
        shared.presentation.plays = self.plays;
        let packed = shared.packed.as_ref();
        let fragment = packed.map(|packed| format!("{packed}{}", shared.presentation));
        let notes = shared.name.clone().map(Notes::named).unwrap_or_default();
        match (
            fragment.as_ref().filter(|text| text.len() <= LONGEST_LINK),
            site,
        ) {
            (Some(fragment), Some(site)) => self.show_link(ui, &site, fragment),
            (Some(_), None) => {}
            (None, _) => {
                let refusal = "This pattern is too large for a link. Send it as a file instead.";
                offer_a_file(ui, refusal)?;
            }
        }
        if let (Some(save_page), Some(fragment)) = (platform::SAVE_PAGE, &fragment)
            && ui.button("Download as a Page").clicked()
        {
            let stem = file_stem(&notes).unwrap_or_else(|| "gameolife".to_owned());
            save_page(&format!("{stem}.html"), fragment);
            self.outcome = "The page is one HTML file with the whole app, and opens from a disk.";
        }
        ui.weak(self.outcome);
        ControlFlow::Continue(())
    }

    fn show_link(&mut self, ui: &mut Ui, site: &Site, fragment: &str) {
        let link = site.link(fragment);
        let field = TextEdit::singleline(&mut link.as_str())
            .align(egui::Align2::LEFT_CENTER)
            .desired_width(f32::INFINITY)
            .margin(egui::vec2(6.0, 4.0))
            .show(ui);
        egui::Response::clone(&field.response).accessible_name("Link");
        self.code.take_if(|(coded, _)| *coded != link);
        let (_, code) = self
            .code
            .get_or_insert_with(|| (link.clone(), texture_of_code(ui.ctx(), &link)));
        ui.horizontal_wrapped(|ui| {
            if ui.add(main_button(ui, "Copy Link")).clicked() {
                ui.ctx().copy_text(link);
                self.outcome = "Copied the link.";
            }
            if ui.button("Copy <iframe> Line").clicked() {
                ui.ctx().copy_text(site.iframe(fragment));
                self.outcome = "Copied a line of HTML that puts this board on any page.";
            }
            self.is_code_large = code.is_some() && ui.button("Enlarge the Code").clicked();
        });
        match code {
            Some(code) => show_code(ui, code, CODE),
            None => drop(ui.weak("The link is too long for a QR code.")),
        }
    }

    /// Shows only the QR code, as large as it fits, for a class to scan.
    fn show_large_code(&mut self, context: &Context, code: &TextureHandle) {
        let side = (context.content_rect().size()
            - Vec2::new(60.0, title_and_buttons(context) + 20.0))
        .min_elem();
        let state = wide_modal(context, "Scan to open this board", side.max(240.0), |ui| {
            ui.vertical_centered(|ui| show_code(ui, code, side));
            closing_button(ui)
        });
        self.is_code_large = state.is_continue();
    }
}

/// Says why there is no link, and offers to save a file instead.
fn offer_a_file(ui: &mut Ui, reason: &str) -> DialogState {
    ui.colored_label(ui.visuals().error_fg_color, reason);
    if ui.add(main_button(ui, "Save It as a File...")).clicked() {
        return ControlFlow::Break(Some(vec![DialogKind::SavePatternAs.into()]));
    }
    ControlFlow::Continue(())
}

/// What a link holds besides the name, in words.
fn contents_of(shared: Option<&SharedBoard>, status: &Status) -> String {
    let (population, generation) = shared
        .map_or((status.population, status.generation), |shared| {
            (shared.population, shared.generation)
        });
    let table = status.rule.file().filter(|file| file.text().is_some());
    format!(
        "The link holds {} at generation {}, the rule {}{}, the board ({}), this view and the speed ({}). It holds no comments, apart from the lines of an exercise.",
        counted(population, "cell"),
        grouped(generation),
        excerpt(&status.rule.label()),
        if table.is_some() {
            " with its table"
        } else {
            ""
        },
        status.space,
        status.speed,
    )
}

impl Dialog for ShareDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        self.ask(context, status);
        if let Some((_, Some(code))) = self.code.clone().filter(|_| self.is_code_large) {
            self.show_large_code(context, &code);
            return ControlFlow::Continue(());
        }
        wide_modal(context, "Share this board", 480.0, |ui| {
            scrolling(ui, "ways", title_and_buttons(context), |ui| {
                self.show_body(ui, status)
            })?;
            closing_button(ui)
        })
    }

    fn take_requests(&mut self) -> Vec<UiRequest> {
        std::mem::take(&mut self.requests)
    }

    fn take_preview(&mut self, context: &Context, preview: Result<Preview, Notice>) {
        let frames = preview.map(|preview| preview.frames).unwrap_or_default();
        self.picture = frames.first().map(|frame| texture_of(context, frame));
    }

    fn take_shared(&mut self, shared: Result<SharedBoard, Notice>) {
        self.failure = shared.as_ref().err().cloned();
        if let Ok(shared) = shared
            && self.asked_for == Some((shared.version.clone(), shared.with_answer))
        {
            self.with_answer = shared.has_answer.then_some(shared.with_answer);
            self.shared = Some(shared);
        }
    }
}
