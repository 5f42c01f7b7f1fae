//! Answers the requests that save a worksheet, or the population as a table or a chart.

use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Controller;
use super::jobs::JobKind;
use super::question::Question;
use super::request::CurveExport;
use super::task::TaskResult;
use crate::analysis::{GenerationSpan, Turnover};
use crate::engine::Board;
use crate::files::{ExportError, PopulationWriter, disk, save_sheet};
use crate::game::{Notice, Sample};
use crate::model::Progress;
use crate::render::{Worksheet, population_chart};

impl Controller {
    pub(super) fn export_worksheet(&mut self, path: PathBuf, worksheet: Worksheet) {
        let board = Box::new(self.game().board().clone());
        self.save_teaching_file(path, Contents::Worksheet(worksheet, board));
    }

    pub(super) fn export_curve(&mut self, path: PathBuf, export: CurveExport) {
        let status = self.game().status();
        let samples = status.curve.points_from(*status.span.start());
        let contents = match export {
            CurveExport::Table => Contents::Table(samples.to_vec(), None),
            CurveExport::TableWithTurnover => {
                Contents::Table(samples.to_vec(), Some(self.game().spans_to_the_end()))
            }
            CurveExport::Chart => {
                let stretches = samples.chunk_by(|a, b| !status.curve.is_gap(a.0, b.0));
                let name = status.notes.name.clone();
                Contents::Chart(name, stretches.map(<[Sample]>::to_vec).collect())
            }
        };
        self.save_teaching_file(path, contents);
    }

    fn save_teaching_file(&mut self, path: PathBuf, contents: Contents) {
        let text = disk::saved_sentence(&path);
        self.ask_as_job(
            JobKind::Saving,
            SaveTeachingFile { path, contents },
            |controller, ()| {
                controller.announce(Notice::info(text));
            },
        );
    }
}

/// Asks for a worksheet, a chart or a table to be written.
#[derive(Serialize, Deserialize)]
pub(super) struct SaveTeachingFile {
    path: PathBuf,
    contents: Contents,
}

#[derive(Serialize, Deserialize)]
enum Contents {
    Worksheet(Worksheet, Box<Board>),
    /// The pattern's name, and the stretches of the curve that are known.
    Chart(Option<String>, Vec<Vec<Sample>>),
    /// The curve, and the game that it comes from if births and deaths are wanted.
    Table(Vec<Sample>, Option<Vec<GenerationSpan>>),
}

impl Question for SaveTeachingFile {
    type Answer = ();

    fn answer(self, progress: &dyn Progress) -> TaskResult<()> {
        let Self { path, contents } = self;
        match contents {
            Contents::Worksheet(worksheet, board) => {
                save_sheet(&worksheet.sheet(&board, progress)?, &path)?;
            }
            Contents::Chart(name, stretches) => {
                save_sheet(&population_chart(name.as_deref(), &stretches), &path)?;
            }
            Contents::Table(samples, spans) => {
                let generations = Vec::from_iter(samples.iter().map(|sample| sample.0));
                let turnovers = Turnover::at_each(
                    &generations,
                    spans.as_deref().unwrap_or_default(),
                    progress,
                )?;
                let write = |out: &mut dyn Write| {
                    let mut writer = PopulationWriter::new(out, spans.is_some())?;
                    let mut rows = samples.iter().zip(&turnovers);
                    rows.try_for_each(|(&sample, &turnover)| writer.write(sample, turnover))
                };
                disk::replace(&path, write)
                    .map_err(|error| ExportError::File(path.clone(), error))?;
            }
        }
        Ok(())
    }
}
