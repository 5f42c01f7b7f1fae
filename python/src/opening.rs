//! Makes patterns from files, texts and rules, as the program does.

use std::path::PathBuf;

use gameolife_core::engine::USUAL_MEMORY_MIB;
use gameolife_core::formats::{Overrides, ReadOptions, import, read_own};
use gameolife_core::model::RuleChoice;
use gameolife_core::{Pattern, Reading};
use gameolife_files::{RuleFolders, Source, disk};
use pyo3::prelude::*;

use crate::calls::call;
use crate::failure::Failure;
use crate::value::Value;

/// A pattern, and the reader's warnings.
type Opened = (Value, Vec<String>);

fn usual_options() -> ReadOptions<'static> {
    ReadOptions {
        memory_mib: USUAL_MEMORY_MIB,
        ..ReadOptions::default()
    }
}

/// `reading` under `rule`, and on the board that the rule names, as with the flag `--rule`.
fn overridden(
    reading: Reading,
    rule: Option<&str>,
    folders: &RuleFolders,
) -> Result<Opened, Failure> {
    let find = |rule| {
        folders.with_file_of(reading.pattern.rule, |places| {
            RuleChoice::find(rule, places)
        })
    };
    let choice = rule.map(find).transpose()?;
    let overrides = Overrides {
        space: choice.and_then(|choice| choice.space),
        rule: choice.map(|choice| choice.rule),
        live_only: false,
    };
    let reading = overrides.apply(reading)?;
    Ok((reading.pattern.into(), reading.warnings))
}

#[pyfunction]
pub(crate) fn read(
    python: Python,
    bytes: &[u8],
    rule: Option<&str>,
    rules: Vec<PathBuf>,
) -> PyResult<Opened> {
    call(python, |_| {
        let folders = RuleFolders::usual_after(&rules).with_working_folder();
        let options = ReadOptions {
            rule_places: &folders.places(),
            ..usual_options()
        };
        overridden(import(bytes, options)?.into_pattern()?, rule, &folders)
    })
}

#[pyfunction]
pub(crate) fn load(
    python: Python,
    path: PathBuf,
    rule: Option<&str>,
    rules: Vec<PathBuf>,
    member: Option<&str>,
    threshold: Option<f64>,
) -> PyResult<Opened> {
    call(python, |_| {
        let folders = RuleFolders::usual_after(&rules);
        let options = ReadOptions {
            member,
            threshold,
            ..usual_options()
        };
        let reading = Source::File(path.clone()).read(options, &folders)?;
        overridden(reading, rule, &folders.beside(&path))
    })
}

/// A pattern with no cells under `rule`, and whether that names a board. The rule file of `known` is
/// found too, though it may be in no folder.
#[pyfunction]
pub(crate) fn empty(
    python: Python,
    rule: &str,
    rules: Vec<PathBuf>,
    known: Option<&Value>,
) -> PyResult<(Value, bool)> {
    call(python, |_| {
        let folders = RuleFolders::usual_after(&rules).with_working_folder();
        let known = known.map(|value| value.pattern.rule).unwrap_or_default();
        let choice = folders.with_file_of(known, |places| RuleChoice::find(rule, places))?;
        let pattern = Pattern {
            rule: choice.rule,
            space: choice.space.unwrap_or_default(),
            ..Pattern::default()
        };
        Ok((pattern.into(), choice.space.is_some()))
    })
}

/// Reads what `pack` has written.
#[pyfunction]
pub(crate) fn unpack(python: Python, text: &str) -> PyResult<Value> {
    call(python, |_| Ok(read_own(text.as_bytes())?.pattern.into()))
}

/// The folder in which the program keeps its boards and rules.
#[pyfunction]
pub(crate) fn own_folder() -> Option<PathBuf> {
    disk::own_folder()
}
