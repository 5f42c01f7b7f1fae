//! All that a file says besides its cells, gathered in the same way whatever its format.

use super::error::{ReadError, ReadFault};
use super::leftovers::Leftovers;
use super::placing::{self, Placing};
use super::reading::Reading;
use super::text::{Line, after};
use crate::model::{Cells, Notes, Pattern, Rule, RuleAndShape, Shape, excerpt};

/// Rules whose further states only mark cells, by their ending, with the highest of those states.
/// The odd states are the live ones.
const MARKING_RULES: [(&str, u64); 2] = [("history", 6), ("super", 25)];
/// This one is no mere mark: it kills its neighbours.
const BOUNDARY_STATE: u64 = 6;

/// The cells of any bounded board fit in this, and the memory limit is not for those.
const BOUNDED_MIB: u32 = 256;

#[derive(Default)]
pub(super) struct Details {
    memory_mib: u32,
    pub notes: Notes,
    pub placing: Placing,
    pub warnings: Vec<String>,
    pub leftovers: Leftovers,
    rule: Option<RuleAndShape>,
    /// The name of a marking rule, and its highest state.
    marks: Option<(String, u64)>,
}

impl Details {
    pub(super) fn new(memory_mib: u32) -> Self {
        Self {
            memory_mib,
            ..Self::default()
        }
    }

    /// Refuses a file whose cells take `bytes` by now, if that is past the limit.
    #[inline]
    pub(super) fn check_memory(&self, bytes: usize) -> Result<(), ReadFault> {
        let fits = |mebibytes: u32| bytes >> 20 < mebibytes as usize;
        if fits(self.memory_mib) || self.shape().is_some() && fits(BOUNDED_MIB) {
            Ok(())
        } else {
            Err(ReadFault::Memory(self.memory_mib))
        }
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        self.rule?.shape
    }

    pub(super) fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    pub(super) fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let text = text.trim();
        let (name, board) = text.split_at(text.find(':').unwrap_or(text.len()));
        let lower = name.trim_end().to_ascii_lowercase();
        let marking = MARKING_RULES.into_iter().find_map(|(ending, highest)| {
            let base = lower.strip_suffix(ending)?;
            base.parse::<Rule>().is_ok().then_some((base, highest))
        });
        let parsed = match marking {
            Some((base, _)) => format!("{base}{board}").parse::<RuleAndShape>(),
            None => text.parse(),
        };
        self.rule = Some(parsed.map_err(|cause| ReadError::at(line, cause))?);
        self.marks = marking.map(|(_, highest)| (excerpt(name), highest));
        Ok(())
    }

    /// Whether a cell in `state` lives. `spelling` is how the file wrote it.
    pub(super) fn is_live(&self, state: u64, spelling: impl ToString) -> Result<bool, ReadFault> {
        let highest = self.marks.as_ref().map_or(1, |(_, highest)| *highest);
        match state {
            _ if state > highest => Err(ReadFault::ExtraState(spelling.to_string())),
            BOUNDARY_STATE => Err(ReadFault::BoundaryCells),
            _ => Ok(state % 2 == 1),
        }
    }

    /// Takes in a `#` line that is no more than a note, or names a hexagon.
    pub(super) fn read_note(&mut self, line: Line) -> Result<(), ReadError> {
        let comment = &line.text[1..];
        let after_tag = after(comment, "C ").or_else(|| after(comment, "C\t"));
        if !self
            .placing
            .read_hexagon(after_tag.unwrap_or_default(), line.number)?
        {
            self.leftovers.look_for_rule(line, true);
            placing::read_note(comment, &mut self.notes);
        }
        Ok(())
    }

    pub(super) fn finish(mut self, cells: Cells) -> Result<Reading, ReadError> {
        let RuleAndShape { rule, shape } = self.rule.unwrap_or_default();
        if let Some((name, _)) = self.marks {
            self.warnings.push(format!(
                "this {name} pattern opens as its live cells under {rule}, without its marks"
            ));
        }
        self.warnings
            .extend(self.leftovers.warnings(rule, self.rule.is_some()));
        let pattern = Pattern {
            cells,
            rule,
            shape,
            generation: 0,
            notes: self.notes,
        };
        Ok(Reading {
            pattern: self.placing.finish(pattern)?,
            warnings: self.warnings,
        })
    }
}

/// The rule in a line such as `#R B36/S23`, `#RB36/S23` or `#Rule: B36/S23`.
pub(super) fn rule_in_comment(line: &str) -> Option<&str> {
    let rest = after(line, "#Rule").or_else(|| after(line, "#R"))?;
    let value = rest.trim_start_matches([' ', '\t', ':', '=']);
    let is_set_apart = value.len() < rest.len();
    // `#Remark` is none.
    let looks_like_one =
        value.contains('/') && !value.contains(' ') || value.parse::<RuleAndShape>().is_ok();
    (is_set_apart || looks_like_one).then_some(value)
}
