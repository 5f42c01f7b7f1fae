//! Asks where to save something.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use egui::Context;

use super::chooser::{Choice, FilePlaces, FileQuestion, Purpose};
use super::parts::{Dialog, DialogState, buttons, modal};
use crate::controller::{Request, Study};
use crate::files::{Format, check_animation_name};
use crate::game::Status;
use crate::render::Artwork;

pub(super) struct SaveDialog {
    /// What to ask for, given the file.
    request: Box<dyn Fn(PathBuf) -> Request>,
    /// For a name that has none.
    extension: &'static str,
    question: FileQuestion,
    /// The file that is in the way, once it has been named.
    in_the_way: Option<PathBuf>,
}

impl SaveDialog {
    pub(super) fn new(context: &Context, places: &FilePlaces, saving: Artwork) -> Self {
        let extensions = |pictures: bool| {
            Format::BY_EXTENSION
                .into_iter()
                .filter(|(_, format)| format.is_picture() == pictures)
                .map(|(name, _)| name)
                .collect()
        };
        let purpose = Purpose {
            title: "Save as",
            verb: "Save",
            new_name: Some("gameolife.png"),
            filters: vec![
                ("Pictures", extensions(true)),
                ("Patterns", extensions(false)),
            ],
            remark: format!("The ending picks the format: {}.", Format::listed()),
            check: |path| {
                Format::of(&with_extension(path, "png"))?;
                Ok(())
            },
        };
        match saving {
            Artwork::Picture(style) => Self::asking(context, places, purpose, "png", move |path| {
                Request::Export(path, style.clone())
            }),
            Artwork::Animation(options) => {
                let purpose = Purpose {
                    new_name: Some("gameolife.gif"),
                    filters: vec![("GIF", vec!["gif"])],
                    remark: "An animated GIF.".to_owned(),
                    check: |path| Ok(check_animation_name(&with_extension(path, "gif"))?),
                    ..purpose
                };
                Self::asking(context, places, purpose, "gif", move |path| {
                    Request::Record(path, options.clone())
                })
            }
        }
    }

    pub(super) fn for_curve(context: &Context, places: &FilePlaces) -> Self {
        let purpose = Purpose {
            title: "Export the population",
            verb: "Save",
            new_name: Some("population.csv"),
            filters: vec![("CSV", vec!["csv"])],
            remark: "A row for each point of the curve.".to_owned(),
            check: |_| Ok(()),
        };
        Self::asking(context, places, purpose, "csv", |path| {
            Study::ExportCurve(path).into()
        })
    }

    fn asking(
        context: &Context,
        places: &FilePlaces,
        purpose: Purpose,
        extension: &'static str,
        request: impl Fn(PathBuf) -> Request + 'static,
    ) -> Self {
        Self {
            request: Box::new(request),
            extension,
            question: FileQuestion::new(context, places, purpose),
            in_the_way: None,
        }
    }

    fn save(&self, path: PathBuf) -> Option<Vec<Request>> {
        Some(vec![(self.request)(path)])
    }
}

fn with_extension(path: &Path, usual: &str) -> PathBuf {
    if path
        .extension()
        .is_none_or(|extension| extension.is_empty())
    {
        path.with_extension(usual)
    } else {
        path.to_owned()
    }
}

impl Dialog for SaveDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        if let Some(path) = &self.in_the_way {
            return modal(context, "Replace the file?", |ui| {
                ui.label(format!("{} already exists.", path.display()));
                buttons(ui, "Replace", self.save(path.clone()))
            });
        }
        match self.question.show(context) {
            ControlFlow::Break(Some(Choice {
                path: named,
                confirmed,
            })) => {
                let path = with_extension(&named, self.extension);
                if !path.exists() || confirmed && path == named {
                    return DialogState::Break(self.save(path));
                }
                self.in_the_way = Some(path);
                context.request_repaint();
                DialogState::Continue(())
            }
            other => other.map_break(|_| None),
        }
    }
}
