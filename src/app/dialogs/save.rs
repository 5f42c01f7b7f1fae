//! File > Save As.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use egui::Context;

use super::chooser::{Choice, FileQuestion, Purpose};
use super::{Dialog, Outcome, buttons, modal};
use crate::app::Surroundings;
use crate::app::worker::Request;
use crate::game::Status;
use crate::output::{Destination, Format};

pub(in crate::app) enum SaveDialog {
    Naming(Box<FileQuestion>),
    Replacing(PathBuf),
}

impl SaveDialog {
    pub(in crate::app) fn new(context: &Context, surroundings: &Surroundings) -> Self {
        let extensions = |pictures: bool| {
            let formats = Format::BY_EXTENSION.into_iter();
            formats.filter(|(_, format)| format.is_picture() == pictures).map(|(name, _)| name).collect()
        };
        let purpose = Purpose {
            title: "Save as",
            verb: "Save",
            new_name: Some("gameolife.png"),
            filters: vec![("Pictures", extensions(true)), ("Patterns", extensions(false))],
            remark: format!("The ending picks the format: {}.", Format::listed()),
            check: |path| Format::of(&with_extension(path)).map(|_| ()).map_err(|error| error.to_string()),
        };
        Self::Naming(Box::new(FileQuestion::new(context, surroundings, purpose)))
    }
}

fn with_extension(path: &Path) -> PathBuf {
    if path.extension().is_none_or(|extension| extension.is_empty()) {
        path.with_extension("png")
    } else {
        path.to_owned()
    }
}

fn save(path: PathBuf) -> Option<Vec<Request>> {
    Some(vec![Request::Export(Destination::File(path))])
}

impl Dialog for SaveDialog {
    fn show(&mut self, context: &Context, _: &Status) -> Outcome {
        match self {
            Self::Naming(naming) => match naming.show(context) {
                ControlFlow::Break(Some(Choice { path: named, confirmed })) => {
                    let path = with_extension(&named);
                    if !path.exists() || confirmed && path == named {
                        return Outcome::Break(save(path));
                    }
                    *self = Self::Replacing(path);
                    context.request_repaint();
                    Outcome::Continue(())
                }
                other => other.map_break(|_| None),
            },
            Self::Replacing(path) => modal(context, "Replace the file?", |ui| {
                ui.label(format!("{} already exists.", path.display()));
                buttons(ui, "Replace", save(path.clone()))
            }),
        }
    }
}
