//! A rule as serde writes it: its spelling, and on further lines its rule file if it needs one.

use std::{fmt, io};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::file::{RuleFile, RulePlace};
use super::whole::Rule;

/// The text of the one rule file that a spelling names.
struct AttachedFile<'a>(&'a str);

impl RulePlace for AttachedFile<'_> {
    fn read(&self, file_name: &str) -> io::Result<Option<String>> {
        Ok(file_name.ends_with(".rule").then(|| self.0.to_owned()))
    }
}

impl fmt::Display for AttachedFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the lines after its name")
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.file().as_deref().and_then(RuleFile::text) {
            Some(text) => to.collect_str(&format_args!("{self}\n{text}")),
            None => to.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let whole = String::deserialize(from)?;
        match whole.split_once('\n') {
            Some((spelling, text)) => Self::find(spelling, &[&AttachedFile(text)]),
            None => whole.parse(),
        }
        .map_err(serde::de::Error::custom)
    }
}
