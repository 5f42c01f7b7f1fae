//! The kinds of file that a dialog offers, and which of them a name asks for.

use std::path::{Path, PathBuf};

use crate::files::Format;

/// One line in a file dialog's list of kinds.
pub(super) struct Filter {
    pub name: &'static str,
    /// The usual one comes first.
    pub endings: Vec<&'static str>,
}

impl Filter {
    pub(super) fn new(name: &'static str, endings: &[&'static str]) -> Self {
        Self {
            name,
            endings: endings.to_vec(),
        }
    }

    /// One for each format that is `wanted`.
    pub(super) fn of_formats(wanted: fn(Format) -> bool) -> Vec<Self> {
        let groups = Format::BY_EXTENSION.chunk_by(|(_, one), (_, other)| one == other);
        groups
            .filter(|group| wanted(group[0].1))
            .map(|group| Self {
                name: group[0].1.name(),
                endings: group.iter().map(|(ending, _)| *ending).collect(),
            })
            .collect()
    }

    pub(super) fn fits(&self, path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        self.endings
            .iter()
            .any(|own| ending.eq_ignore_ascii_case(own))
    }

    /// `name` with this kind's ending, in place of that of any of `filters`.
    pub(super) fn applied_to(&self, name: &Path, filters: &[Self]) -> PathBuf {
        if filters.iter().any(|filter| filter.fits(name)) || !has_ending(name) {
            name.with_extension(self.endings[0])
        } else {
            name.with_added_extension(self.endings[0])
        }
    }
}

pub(super) fn has_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| !ending.is_empty())
}

/// Undoes what the dialogs of Windows and macOS may do: add their filter's ending to a typed one.
pub(super) fn as_typed(path: PathBuf) -> PathBuf {
    let typed = path.with_extension("");
    let is_added = Filter::of_formats(|_| true)
        .iter()
        .any(|filter| filter.fits(&path));
    if is_added && Format::of(&typed).is_ok() {
        typed
    } else {
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_ending_outweighs_the_one_that_a_dialog_adds() {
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
