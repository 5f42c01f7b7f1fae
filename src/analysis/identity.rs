//! Says what a pattern is, in words and by its names.

use std::fmt;

use crate::analysis::{Cycle, Fate};
use crate::engine::{Board, BoardError, OnProgress};
use crate::formats::{canonical_apgcode, library};
use crate::model::{Cells, Lattice, Nearby, Point, Rule, counted, grouped};

/// How far Identify looks.
const GENERATIONS_TO_TRY: u64 = 20_000;
/// Codes and names are sought for objects of at most this many cells, over all their phases.
const MOST_NAMED_CELLS: u128 = 500_000;

pub(crate) struct Identity {
    pub fate: Fate,
    pub apgcode: Option<String>,
    /// The generation that was asked about.
    asked_at: u64,
    /// What the library calls the pattern as it is, and what it becomes.
    name: Option<String>,
    final_name: Option<String>,
}

impl Identity {
    /// It fails if `on_progress` calls it off.
    pub(crate) fn of(board: &Board, on_progress: OnProgress) -> Result<Self, BoardError> {
        let board = &board.without_marks(&|| !on_progress(0.0))?;
        let fate = Fate::of(board, GENERATIONS_TO_TRY, on_progress)?;
        let rule = board.rule();
        let mut code = None;
        let mut final_name = None;
        if let Fate::Repeats(cycle) = &fate
            && cycle.first.population() * u128::from(cycle.period) <= MOST_NAMED_CELLS
        {
            let phases = cycle.phases(&|| !on_progress(1.0))?;
            final_name = library_name(&phases, rule);
            if cycle.is_free() && has_apgcodes(rule) {
                code = canonical_apgcode(&phases, cycle.shift != Point::default());
            }
        }
        let name = (board.population() <= MOST_NAMED_CELLS)
            .then(|| library_name(&[board.cells()], rule))
            .flatten();
        Ok(Self {
            fate,
            apgcode: code,
            asked_at: board.generation(),
            name,
            final_name,
        })
    }
}

/// A code tells no states apart, and stands for every way of turning its object.
fn has_apgcodes(rule: Rule) -> bool {
    let is_symmetric = rule.nearby().map_or(rule.is_ranged(), Nearby::is_isotropic);
    is_symmetric && rule.state_count() == 2 && rule.lattice() == Lattice::Square
}

fn library_name(phases: &[Cells], rule: Rule) -> Option<String> {
    let is_it = |cells: Cells| {
        phases
            .iter()
            .any(|phase| phase.centred() == cells.centred())
    };
    let mut entries = library()
        .into_iter()
        .filter(|entry| entry.pattern.rule == rule);
    entries
        .find(|entry| entry.pattern.cells.orientations(rule.lattice()).any(is_it))?
        .pattern
        .notes
        .name
}

/// `c/4 diagonal, heading south-east`
fn speed(cycle: &Cycle) -> String {
    let Point { x, y } = cycle.shift;
    let period = cycle.period as i64;
    if cycle.first.lattice() == Lattice::Hex {
        return format!("({x},{y})c/{period}");
    }
    let far = x.abs().max(y.abs());
    let near = x.abs().min(y.abs());
    let common = (1..=far)
        .rev()
        .find(|divisor| far % divisor == 0 && period % divisor == 0)
        .unwrap_or(1);
    let unless_one = |before: &str, number: i64| {
        if number == 1 {
            String::new()
        } else {
            format!("{before}{number}")
        }
    };
    let fraction = format!(
        "{}c{}",
        unless_one("", far / common),
        unless_one("/", period / common)
    );
    let speed = match near {
        0 => format!("{fraction} orthogonal"),
        _ if near == far => format!("{fraction} diagonal"),
        _ => format!("({far},{near})c/{period}"),
    };
    let compass = [
        ["north", "", "south"][(y.signum() + 1) as usize],
        ["west", "", "east"][(x.signum() + 1) as usize],
    ];
    format!("{speed}, heading {}", compass.join("-").trim_matches('-'))
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_already =
            matches!(&self.fate, Fate::Repeats(cycle) if cycle.first.generation() == self.asked_at);
        if let Some(name) = self
            .name
            .as_ref()
            .or(self.final_name.as_ref().filter(|_| is_already))
        {
            write!(f, "{name}. ")?;
        }
        let cycle = match &self.fate {
            Fate::Dies { at } if *at == self.asked_at => {
                return f.write_str("There are no live cells");
            }
            Fate::Dies { at } => return write!(f, "Dies at generation {}", grouped(*at)),
            Fate::Unknown {
                tried,
                obstacle: Some(obstacle),
            } => {
                return write!(
                    f,
                    "Unknown: after {}, {obstacle}",
                    counted(*tried, "generation")
                );
            }
            Fate::Unknown {
                tried,
                obstacle: None,
            } => {
                return write!(
                    f,
                    "Unknown: as a whole, it does not repeat within {}",
                    counted(*tried, "generation")
                );
            }
            Fate::Repeats(cycle) => cycle,
        };
        let (article, what) = match grouped(cycle.period) {
            period if cycle.shift != Point::default() => (
                "A",
                format!("spaceship of period {period} ({})", speed(cycle)),
            ),
            _ if cycle.period == 1 => ("A", "still life".to_owned()),
            period => ("An", format!("oscillator of period {period}")),
        };
        if is_already {
            return write!(f, "{article} {what}");
        }
        let name = self
            .final_name
            .as_ref()
            .map(|name| format!(": {name}"))
            .unwrap_or_default();
        write!(
            f,
            "Becomes {} {what} at generation {}{name}",
            article.to_lowercase(),
            grouped(cycle.first.generation())
        )
    }
}
