//! Populations as CSV.

use std::io::{self, Write};
use std::path::Path;

use gameolife_files::{ExportError, disk};

use crate::game::Sample;

/// Writes each row as it comes, so that a long run needs no memory.
pub(crate) struct PopulationWriter<'a>(&'a mut dyn Write);

impl<'a> PopulationWriter<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        writeln!(out, "generation,population")?;
        Ok(Self(out))
    }

    pub(crate) fn write(&mut self, (generation, population): Sample) -> io::Result<()> {
        writeln!(self.0, "{generation},{population}")
    }
}

pub(crate) fn export_populations(samples: &[Sample], path: &Path) -> Result<(), ExportError> {
    let write = |out: &mut dyn Write| {
        let mut writer = PopulationWriter::new(out)?;
        samples.iter().try_for_each(|&sample| writer.write(sample))
    };
    disk::replace(path, write).map_err(|error| ExportError::File(path.to_owned(), error))
}
