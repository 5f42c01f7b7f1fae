//! A pattern as an immutable Python object.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use gameolife_core::model::{Lattice, REACH, RuleChoice, RuleOwner, Space, grouped};
use gameolife_core::{BoardError, Error, Notes, Pattern, Point, Progress};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::calls::call;
use crate::conversions::{Area, area_of, combine_of, rect_of, turn_of};
use crate::failure::Failure;

/// The most cells in a list. As tuples, so many take over a gigabyte.
const MOST_LISTED: u128 = 10_000_000;
/// The most cells in an array, at a byte each.
const MOST_IN_ARRAY: u128 = 1 << 30;

#[pyclass(frozen, module = "gameolife._native")]
pub(crate) struct Value {
    pub pattern: Pattern,
    _rule: RuleOwner,
}

impl From<Pattern> for Value {
    fn from(pattern: Pattern) -> Self {
        Self {
            _rule: pattern.rule.owner(),
            pattern,
        }
    }
}

impl Value {
    fn changed(
        &self,
        python: Python,
        change: impl FnOnce(&Pattern, &dyn Progress) -> Result<Pattern, Failure> + Send,
    ) -> PyResult<Self> {
        call(python, |progress| {
            Ok(change(&self.pattern, progress)?.into())
        })
    }
}

#[pymethods]
impl Value {
    /// The rule, with the board after a colon unless that is the plane.
    #[getter]
    fn rule(&self) -> String {
        self.pattern.rule_with_board().to_string()
    }

    #[getter]
    fn state_count(&self) -> usize {
        self.pattern.rule.state_count()
    }

    #[getter]
    fn is_hexagonal(&self) -> bool {
        self.pattern.rule.lattice() == Lattice::Hex
    }

    /// The kind of rule: `nearby`, `ageing`, `annotated`, `ranged` or `file`.
    #[getter]
    fn family(&self) -> &'static str {
        match self.pattern.rule {
            rule if rule.file().is_some() => "file",
            rule if rule.is_ranged() => "ranged",
            rule if rule.has_annotations() => "annotated",
            rule if rule.state_count() > 2 => "ageing",
            _ => "nearby",
        }
    }

    /// The colour that the rule's file gives to `state`, if it gives one.
    fn colour(&self, state: u8) -> Option<(u8, u8, u8)> {
        self.pattern.rule.file()?.colour(state).map(Into::into)
    }

    /// The rectangle around the board. A side without an end reaches the limit for coordinates.
    #[getter]
    fn board(&self) -> Area {
        area_of(self.pattern.space.bounds())
    }

    #[getter]
    fn is_bounded(&self) -> bool {
        self.pattern.shape().is_some()
    }

    #[getter]
    fn generation(&self) -> u64 {
        self.pattern.generation
    }

    #[getter]
    fn population(&self) -> u128 {
        self.pattern.population()
    }

    #[getter]
    fn bounds(&self) -> Option<Area> {
        self.pattern.bounds().map(area_of)
    }

    #[getter]
    fn notes(&self) -> (Option<&str>, Option<&str>, Vec<String>) {
        let notes = &self.pattern.notes;
        (
            notes.name.as_deref(),
            notes.author.as_deref(),
            notes.comments.clone(),
        )
    }

    fn state_counts(&self) -> BTreeMap<u8, u128> {
        let counts = (0..=u8::MAX).zip(self.pattern.cells.state_counts());
        counts.filter(|&(_, count)| count > 0).collect()
    }

    fn has_cell(&self, x: i64, y: i64) -> bool {
        self.pattern.space.contains(Point::new(x, y))
    }

    fn state(&self, x: i64, y: i64) -> u8 {
        self.pattern.state(Point::new(x, y))
    }

    /// The x and y of each cell that is not in state 0, and its state too if `with_states`, in one list.
    fn numbers(&self, python: Python, with_states: bool) -> PyResult<Vec<i64>> {
        call(python, |_| {
            check_count("a list", self.pattern.cells.population(), MOST_LISTED)?;
            let numbers = |(Point { x, y }, state): (Point, u8)| {
                [x, y, state.into()]
                    .into_iter()
                    .take(2 + usize::from(with_states))
            };
            Ok(self.pattern.states().flat_map(numbers).collect())
        })
    }

    /// The same board with the cells of `numbers`, which has the x, y and state of each.
    fn with_numbers(&self, python: Python, numbers: Vec<i64>) -> PyResult<Self> {
        self.changed(python, |pattern, _| {
            let cell = |&[x, y, state]: &[i64; 3]| match u8::try_from(state) {
                Ok(state) => Ok((Point::new(x, y), state)),
                Err(_) => Err(Error::OutOfRange("a state", "from 0 to 255")),
            };
            let cells: Result<Vec<_>, _> = numbers.as_chunks().0.iter().map(cell).collect();
            Ok(pattern.with_states(cells?)?)
        })
    }

    /// The states of `area`, row by row.
    fn array<'py>(&self, python: Python<'py>, area: Area) -> PyResult<Bound<'py, PyByteArray>> {
        let (left, top, width, height) = area;
        let part = self.changed(python, |pattern, progress| {
            let area = rect_of(area)?;
            check_count("an array", width as u128 * height as u128, MOST_IN_ARRAY)?;
            Ok(pattern.cropped(area, progress)?)
        })?;
        PyByteArray::new_with(python, (width * height) as usize, |states| {
            call(python, |progress| {
                for (count, (cell, state)) in part.pattern.states().enumerate() {
                    if count % 4096 == 0 && progress.is_cancelled() {
                        break;
                    }
                    states[((cell.y - top) * width + cell.x - left) as usize] = state;
                }
                Ok(())
            })
        })
    }

    /// The same board with `states` as the rows of `area`, and no other cells.
    fn with_array(&self, python: Python, states: &[u8], area: Area) -> PyResult<Self> {
        self.changed(python, |pattern, progress| {
            let rect = rect_of(area)?;
            if area_of(rect) != area {
                return Err(BoardError::OutOfReach.into());
            }
            Ok(pattern.with_rows(rect, states, progress)?)
        })
    }

    fn shifted(&self, python: Python, x: i64, y: i64) -> PyResult<Self> {
        self.changed(python, |pattern, _| Ok(pattern.shifted(x, y)?))
    }

    /// The result of all `turns`. Only that has to fit the board.
    fn turned(&self, python: Python, turns: Vec<String>) -> PyResult<Self> {
        self.changed(python, |pattern, progress| {
            let mut free = Pattern {
                space: Space::Plane,
                ..pattern.clone()
            };
            for turn in turns {
                free = free.turned(turn_of(&turn)?, progress)?;
            }
            Ok(free.with_rule(RuleChoice {
                rule: pattern.rule,
                space: Some(pattern.space),
            })?)
        })
    }

    fn cropped(&self, python: Python, area: Area) -> PyResult<Self> {
        self.changed(python, |pattern, progress| {
            Ok(pattern.cropped(rect_of(area)?, progress)?)
        })
    }

    fn combined(&self, python: Python, other: &Self, operator: char) -> PyResult<Self> {
        self.changed(python, |pattern, progress| {
            Ok(pattern.combined(&other.pattern, combine_of(operator)?, progress)?)
        })
    }

    fn find(&self, python: Python, wanted: &Self, margin: u64) -> PyResult<Self> {
        self.changed(python, |pattern, progress| {
            Ok(pattern.find(&wanted.pattern, margin, progress)?)
        })
    }

    fn objects(&self, python: Python) -> PyResult<Vec<Self>> {
        call(python, |progress| {
            Ok(self
                .pattern
                .objects(progress)?
                .into_iter()
                .map(Self::from)
                .collect())
        })
    }

    /// The same cells under the rule of `other`, and also on its board if `takes_board`.
    fn with_rule_of(&self, python: Python, other: &Self, takes_board: bool) -> PyResult<Self> {
        let choice = RuleChoice {
            rule: other.pattern.rule,
            space: takes_board.then_some(other.pattern.space),
        };
        self.changed(python, |pattern, _| Ok(pattern.with_rule(choice)?))
    }

    /// The same cells under the rule and on the board of `other`. As in Golly, a state that the rule
    /// lacks becomes its last.
    fn with_nearest_states(&self, python: Python, other: &Self) -> PyResult<Self> {
        let Pattern { rule, space, .. } = other.pattern;
        let last = (rule.state_count() - 1) as u8;
        self.changed(python, |pattern, _| {
            let cells = pattern
                .cells
                .with_states(pattern.rule, |state| state.min(last));
            let pattern = Pattern {
                cells,
                rule,
                ..pattern.clone()
            };
            Ok(pattern.with_rule(RuleChoice {
                rule,
                space: Some(space),
            })?)
        })
    }

    fn live_only(&self, python: Python) -> PyResult<Self> {
        self.changed(python, |pattern, _| {
            Ok(pattern.clone().under(pattern.rule.without_annotations()))
        })
    }

    fn with_generation(&self, python: Python, generation: u64) -> PyResult<Self> {
        self.changed(python, |pattern, _| {
            if generation > REACH as u64 {
                return Err(BoardError::LastGeneration.into());
            }
            Ok(Pattern {
                generation,
                ..pattern.clone()
            })
        })
    }

    fn with_notes(
        &self,
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    ) -> Self {
        let mut notes = Notes::default();
        (notes.name, notes.author, notes.comments) = (name, author, comments);
        Self::from(Pattern {
            notes,
            ..self.pattern.clone()
        })
    }

    /// Whether rule, board, cells and background are the same.
    fn equals(&self, python: Python, other: &Self) -> bool {
        let (own, other) = (&self.pattern, &other.pattern);
        (own.rule, own.space) == (other.rule, other.space)
            && (!own.rule.alternates() || own.generation % 2 == other.generation % 2)
            && python.detach(|| own.cells == other.cells)
    }

    fn hash(&self, python: Python) -> u64 {
        let mut hasher = DefaultHasher::new();
        python.detach(|| self.pattern.cells.hash(&mut hasher));
        hasher.finish()
    }
}

fn check_count(what: &str, count: u128, limit: u128) -> Result<(), Failure> {
    if count <= limit {
        return Ok(());
    }
    let (count, limit) = (grouped(count), grouped(limit));
    Err(Failure::of_value(format!(
        "{what} is limited to {limit} cells, and this would have {count}; crop the pattern first"
    )))
}
