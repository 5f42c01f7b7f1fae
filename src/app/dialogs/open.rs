//! Asks for a file that exists.

use std::path::{Path, PathBuf};

use egui::Context;

use super::chooser::{FilePlaces, FileQuestion, Purpose};
use super::parts::{Dialog, DialogState, TypingError};
use crate::controller::Request;
use crate::devices::MUSIC_EXTENSIONS;
use crate::files::Recent;
use crate::game::{Setting, Status};

pub(super) struct OpenDialog {
    question: FileQuestion,
    request: fn(PathBuf) -> Request,
}

fn must_exist(path: &Path) -> Result<(), TypingError> {
    if path.is_file() {
        Ok(())
    } else {
        Err(TypingError::NoSuchFile(path.to_owned()))
    }
}

impl OpenDialog {
    pub(super) fn pattern(context: &Context, places: &FilePlaces) -> Self {
        let purpose = Purpose {
            title: "Open a pattern",
            verb: "Open",
            new_name: None,
            // Formats are told by their content, so no name is ruled out.
            filters: Vec::new(),
            remark: "A pattern file such as .rle, .cells or .mc, or any picture.".to_owned(),
            check: must_exist,
        };
        Self {
            question: FileQuestion::new(context, places, purpose),
            request: |path| Request::Open(Recent::File(path)),
        }
    }
    pub(super) fn music(context: &Context, places: &FilePlaces) -> Self {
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
            question: FileQuestion::new(context, places, purpose),
            request: |path| Setting::Music(Some(path)).into(),
        }
    }
}

impl Dialog for OpenDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        self.question
            .show(context)
            .map_break(|choice| choice.map(|choice| vec![(self.request)(choice.path)]))
    }
}
