//! Runs the core's requests. Options and reports pass as JSON, with the keys that serde gives them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use gameolife_core::formats::write_compactly;
use gameolife_core::model::excerpt;
use gameolife_core::{
    CensusRequest, CollisionsRequest, Error, FindRequest, Format, IdentifyRequest, PictureRequest,
    PlacementsRequest, RecordRequest, SearchRequest, Universe,
};
use gameolife_files::{Interruptible, export_as, format_of, record};
use pyo3::prelude::*;
use serde_json::{from_str, to_string};

use crate::calls::{call, on_other_thread};
use crate::failure::Failure;
use crate::value::Value;

fn universe_of(value: &Value) -> Result<Universe, Error> {
    Universe::from_pattern(&value.pattern)
}

#[pyfunction]
pub(crate) fn census(python: Python, value: &Value, request: &str) -> PyResult<String> {
    call(python, |progress| {
        let report = from_str::<CensusRequest>(request)?.run(&universe_of(value)?, progress)?;
        Ok(to_string(&report)?)
    })
}

#[pyfunction]
pub(crate) fn identify(python: Python, value: &Value) -> PyResult<String> {
    call(python, |progress| {
        Ok(to_string(
            &IdentifyRequest::default().run(&universe_of(value)?, progress)?,
        )?)
    })
}

/// Searches under the rule of `value`.
#[pyfunction]
pub(crate) fn search(python: Python, value: &Value, request: &str) -> PyResult<String> {
    call(python, |progress| {
        let request = SearchRequest {
            rule: value.pattern.rule,
            ..from_str(request)?
        };
        Ok(to_string(&on_other_thread(progress, || {
            request.run(progress)
        })?)?)
    })
}

/// The report, and the find.
#[pyfunction]
pub(crate) fn find(
    python: Python,
    value: &Value,
    request: &str,
    seconds: Option<f64>,
) -> PyResult<(String, Option<Value>)> {
    call(python, |progress| {
        let began = Instant::now();
        let is_over = || {
            progress.is_cancelled()
                || seconds.is_some_and(|seconds| began.elapsed().as_secs_f64() >= seconds)
        };
        let report = from_str::<FindRequest>(request)?.run(&universe_of(value)?, &is_over)?;
        Ok((
            to_string(&report)?,
            report.universe.map(|found| found.to_pattern().into()),
        ))
    })
}

/// The collisions under the rule of `value`.
#[pyfunction]
pub(crate) fn collisions(python: Python, value: &Value) -> PyResult<String> {
    call(python, |progress| {
        Ok(to_string(
            &CollisionsRequest {
                rule: value.pattern.rule,
            }
            .run(progress)?,
        )?)
    })
}

#[pyfunction]
pub(crate) fn placements(
    python: Python,
    value: &Value,
    paste: &Value,
    request: &str,
) -> PyResult<String> {
    call(python, |progress| {
        let (request, universe) = (from_str::<PlacementsRequest>(request)?, universe_of(value)?);
        Ok(to_string(&on_other_thread(progress, || {
            request.run(&universe, &paste.pattern, progress)
        })?)?)
    })
}

fn write_as(
    value: &Value,
    format: Format,
    picture: &PictureRequest,
    out: impl Write,
) -> Result<(), Error> {
    let universe = universe_of(value)?;
    if format.is_picture() {
        picture.run(&universe, format, out).map(drop)
    } else {
        universe.write(format, out)
    }
}

/// The contents of a file with this extension.
#[pyfunction]
pub(crate) fn write(
    python: Python,
    value: &Value,
    extension: &str,
    picture: &str,
) -> PyResult<Vec<u8>> {
    call(python, |progress| {
        let format =
            Format::from_extension(extension.trim_start_matches('.')).ok_or_else(|| {
                Failure::of_value(format!(
                    "the format must be {}, not \"{}\"",
                    Format::listed(),
                    excerpt(extension)
                ))
            })?;
        let mut bytes = Vec::new();
        write_as(
            value,
            format,
            &from_str(picture)?,
            Interruptible::new(&mut bytes, progress),
        )?;
        Ok(bytes)
    })
}

#[pyfunction]
pub(crate) fn save(python: Python, value: &Value, path: PathBuf, picture: &str) -> PyResult<()> {
    call(python, |progress| {
        let picture = from_str(picture)?;
        export_as(&path, &path, progress, |format, out| {
            Ok(write_as(value, format, &picture, out)?)
        })?;
        Ok(())
    })
}

/// Saves in the format of `extension`, such as `mc.gz`, whatever the file is called.
#[pyfunction]
pub(crate) fn save_as(
    python: Python,
    value: &Value,
    path: PathBuf,
    extension: &str,
) -> PyResult<()> {
    call(python, |progress| {
        export_as(
            &path,
            &Path::new("pattern").with_extension(extension),
            progress,
            |format, out| Ok(write_as(value, format, &PictureRequest::default(), out)?),
        )?;
        Ok(())
    })
}

/// Fails unless the name of `path` says which format to write.
#[pyfunction]
pub(crate) fn check_file_name(python: Python, path: PathBuf) -> PyResult<()> {
    call(python, |_| Ok(format_of(&path).map(drop)?))
}

/// The GIF, and the report on it.
#[pyfunction]
pub(crate) fn animate(python: Python, value: &Value, request: &str) -> PyResult<(Vec<u8>, String)> {
    call(python, |progress| {
        let mut gif = Vec::new();
        let report =
            from_str::<RecordRequest>(request)?.run(&universe_of(value)?, &mut gif, progress)?;
        Ok((gif, to_string(&report)?))
    })
}

/// Writes what `animate` has given, so that a failure harms no existing file.
#[pyfunction]
pub(crate) fn save_animation(python: Python, gif: &[u8], path: PathBuf) -> PyResult<()> {
    call(python, |_| Ok(record(&path, |out| out.write_all(gif))?))
}

/// The whole pattern as the text of a file, which is RLE unless that would be vast.
#[pyfunction]
pub(crate) fn pack(python: Python, value: &Value) -> PyResult<String> {
    call(python, |progress| {
        let mut text = Vec::new();
        write_compactly(&value.pattern, Interruptible::new(&mut text, progress))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    })
}
