//! Makes a game from a file or from text, on any thread.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::error::TaskError;
use super::task::TaskResult;
use crate::files::{ImportError, Recent, RuleFolders, Source, Store, disk, is_in_my_boards};
use crate::formats::{Imported, Overrides, Photo, ReadError, ReadOptions, Reading, read_with};
use crate::game::{OpenedGame, SavedGame};
use crate::model::{Progress, Rule, excerpt};

pub(super) const CLIPBOARD: &str = "the clipboard";

/// How the user wants a file to be opened.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenOptions {
    pub overrides: Overrides,
    /// The pattern to take from a zip that holds several.
    pub member: Option<String>,
    /// The brightness at which a photo is parted into live and dead cells.
    pub threshold: Option<f64>,
}

/// What a file turns out to hold.
pub(super) enum Found {
    Game(Box<Opened>),
    /// A picture with no board inside, and its name.
    Photo(Box<Photo>, String),
    /// A zip, and the patterns in it.
    Zip(PathBuf, Vec<String>),
}

pub(super) struct Opened {
    pub game: OpenedGame,
    /// The name to show the user.
    pub name: String,
    pub warnings: Vec<String>,
    /// See [`Reading::differing_rule`].
    pub differing_rule: Option<Rule>,
    /// The file to list in File > Recent.
    pub file: Option<PathBuf>,
    /// Whether the game has the board and the rule that its file names.
    pub is_as_in_file: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reader {
    pub memory_mib: u32,
    pub folders: RuleFolders,
    /// The board's rule, since text from the clipboard may name its rule file.
    pub board_rule: Rule,
}

impl Reader {
    fn options(&self) -> ReadOptions<'static> {
        ReadOptions {
            memory_mib: self.memory_mib,
            ..ReadOptions::default()
        }
    }

    pub(super) fn read_text(&self, text: &str) -> Result<Reading, ReadError> {
        self.folders.with_file_of(self.board_rule, |rule_places| {
            let options = ReadOptions {
                rule_places,
                ..self.options()
            };
            read_with(text.as_bytes(), options)
        })
    }

    pub(super) fn read_file(&self, path: PathBuf) -> Result<Reading, ImportError> {
        Source::File(path).read(self.options(), &self.folders)
    }

    pub(super) fn open_text(&self, text: &str, progress: &dyn Progress) -> TaskResult<Found> {
        let reading = self.read_text(text)?;
        let opened = Opened {
            warnings: reading.warnings,
            differing_rule: reading.differing_rule,
            ..self.make_game(reading.pattern.into(), CLIPBOARD, progress)?
        };
        Ok(Found::Game(Box::new(opened)))
    }

    pub(super) fn open(
        &self,
        recent: Recent,
        wanted: &OpenOptions,
        progress: &dyn Progress,
    ) -> TaskResult<Found> {
        let path = match recent {
            Recent::File(path) => path,
            Recent::Board { path, .. } => {
                let saved = Store::read_board(&path)?;
                let drawn_at = is_in_my_boards(&path).then(|| saved.drawing().generation);
                let name = saved.pattern.notes.name.as_deref().map(excerpt);
                let name = name.as_deref().unwrap_or("an earlier board");
                let mut opened = self.make_game(saved, name, progress)?;
                opened.game.opens_at = drawn_at;
                return Ok(Found::Game(Box::new(opened)));
            }
        };
        let source = Source::named(&path);
        let name = match &source {
            Source::File(path) => disk::name_of(path),
            Source::StandardInput => source.to_string(),
        };
        let (member, Overrides { space, rule, .. }) = (wanted.member.as_deref(), wanted.overrides);
        let options = ReadOptions {
            member,
            threshold: wanted.threshold,
            ..self.options()
        };
        let reading = match source.import(options, &self.folders)? {
            Imported::Pattern(reading) => *reading,
            Imported::Photo(photo) => return Ok(Found::Photo(photo, name)),
            Imported::Zip(members) => return Ok(Found::Zip(path, members)),
        };
        let reading = wanted
            .overrides
            .apply(reading)
            .map_err(|cause| TaskError::Open(name.clone(), cause.into()))?;
        let opened = Opened {
            warnings: reading.warnings,
            differing_rule: reading.differing_rule.filter(|_| rule.is_none()),
            file: Some(path).filter(|path| disk::size_of_file(path).is_some()),
            is_as_in_file: space.is_none() && rule.is_none(),
            ..self.make_game(reading.pattern.into(), member.unwrap_or(&name), progress)?
        };
        Ok(Found::Game(Box::new(opened)))
    }

    fn make_game(
        &self,
        saved: SavedGame,
        name: &str,
        progress: &dyn Progress,
    ) -> TaskResult<Opened> {
        let game = saved
            .open(self.memory_mib, progress)
            .map_err(|cause| TaskError::Open(name.to_owned(), cause))?;
        Ok(Opened {
            game,
            name: name.to_owned(),
            warnings: Vec::new(),
            differing_rule: None,
            file: None,
            is_as_in_file: true,
        })
    }
}
