//! The kinds of file that a dialog offers, and which of them a name asks for.

use std::path::{Path, PathBuf};

use crate::export::Format;
use crate::files::format_of;

/// One line in a file dialog's list of kinds.
pub(super) struct Filter {
    pub name: &'static str,
    /// The usual extension comes first.
    pub extensions: Vec<&'static str>,
}

impl Filter {
    pub(super) fn new(name: &'static str, extensions: &[&'static str]) -> Self {
        Self {
            name,
            extensions: extensions.to_vec(),
        }
    }

    /// A filter for each format that is `wanted`.
    pub(super) fn of_formats(wanted: fn(Format) -> bool) -> Vec<Self> {
        let groups = Format::BY_EXTENSION.chunk_by(|(_, one), (_, other)| one == other);
        groups
            .filter(|group| wanted(group[0].1))
            .map(|group| Self {
                name: group[0].1.name(),
                extensions: group.iter().map(|(extension, _)| *extension).collect(),
            })
            .collect()
    }

    pub(super) fn fits(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions
            .iter()
            .any(|own| extension.eq_ignore_ascii_case(own))
    }

    /// `name` with this filter's extension, which replaces an extension of any of `filters`.
    pub(super) fn applied_to(&self, name: &Path, filters: &[Self]) -> PathBuf {
        if filters.iter().any(|filter| filter.fits(name)) || !has_extension(name) {
            name.with_extension(self.extensions[0])
        } else {
            name.with_added_extension(self.extensions[0])
        }
    }
}

pub(super) fn has_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| !extension.is_empty())
}

/// Undoes what the dialogs of Windows and macOS may do: add their filter's extension to a typed one.
pub(super) fn as_typed(path: PathBuf) -> PathBuf {
    let typed = path.with_extension("");
    let is_added = Filter::of_formats(|_| true)
        .iter()
        .any(|filter| filter.fits(&path));
    if is_added && format_of(&typed).is_ok() {
        typed
    } else {
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_extension_outweighs_the_one_that_a_dialog_adds() {
        for (answer, meant) in [
            ("a.rle.png", "a.rle"),
            ("a.JPEG.png", "a.JPEG"),
            ("a.mc.gz.png", "a.mc.gz"),
            ("a.rle.gz", "a.rle.gz"),
            ("version 1.2.bmp", "version 1.2.bmp"),
            ("png.gif", "png.gif"),
        ] {
            assert_eq!(as_typed(answer.into()), Path::new(meant));
        }
    }
}
