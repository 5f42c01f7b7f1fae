//! Asks for a file that exists.

use std::path::{Path, PathBuf};

use egui::Context;

use super::chooser::{FileQuestion, Purpose};
use super::{Dialog, Outcome};
use crate::app::Surroundings;
use crate::app::worker::Request;
use crate::devices::MUSIC_EXTENSIONS;
use crate::files::Recent;
use crate::game::{Command, Setting, Status};

pub(in crate::app) struct OpenDialog {
    question: FileQuestion,
    request: fn(PathBuf) -> Request,
}

fn must_exist(path: &Path) -> Result<(), String> {
    if path.is_file() {
        Ok(())
    } else {
        Err(format!("there is no file {}", path.display()))
    }
}

impl OpenDialog {
    pub(in crate::app) fn pattern(context: &Context, surroundings: &Surroundings) -> Self {
        let purpose = Purpose {
            title: "Open a pattern",
            verb: "Open",
            new_name: None,
            // Formats are told by their content, so no name is ruled out.
            filters: Vec::new(),
            remark: "RLE, macrocell, plaintext, Life 1.05 or Life 1.06, gzipped or not.".to_owned(),
            check: must_exist,
        };
        Self {
            question: FileQuestion::new(context, surroundings, purpose),
            request: |path| Request::Open(Recent::File(path)),
        }
    }
    pub(in crate::app) fn music(context: &Context, surroundings: &Surroundings) -> Self {
        let purpose = Purpose {
            title: "Choose the music",
            verb: "Choose",
            new_name: None,
            filters: vec![("Music", MUSIC_EXTENSIONS.to_vec())],
            remark: "An mp3, ogg, flac or wav file. The finale lasts as long as it does."
                .to_owned(),
            check: must_exist,
        };
        Self {
            question: FileQuestion::new(context, surroundings, purpose),
            request: |path| Request::Game(Command::Set(Setting::Music(Some(path)))),
        }
    }
}

impl Dialog for OpenDialog {
    fn show(&mut self, context: &Context, _: &Status) -> Outcome {
        self.question
            .show(context)
            .map_break(|choice| choice.map(|choice| vec![(self.request)(choice.path)]))
    }
}
