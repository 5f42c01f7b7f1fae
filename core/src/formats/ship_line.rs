//! A line of a database of spaceships, which has a rule and RLE among other fields.

use super::error::ReadError;
use super::metadata::Metadata;
use super::omission::Omission;
use super::reading::{ReadOptions, Reading};
use super::rle;
use super::text::{self, Line, one_line};

struct Ship<'a> {
    name: &'a str,
    discoverer: &'a str,
    rule: &'a str,
    cells: &'a str,
}

impl<'a> Ship<'a> {
    fn in_line(line: &'a str) -> Option<Self> {
        let line = text::without_tags(line);
        let is_candidate = line.ends_with('!') && !line.starts_with('#');
        is_candidate.then(|| Self::in_5s(line).or_else(|| Self::in_eppsteins(line)))?
    }

    /// `population, rule, dx, dy, period, cells`, as in the 5S project's `.sss` files.
    fn in_5s(line: &'a str) -> Option<Self> {
        let (population, rest) = line.split_once(',')?;
        // A rule may have commas of its own.
        let mut fields = rest.rsplitn(5, ',').map(str::trim);
        let [cells, period, dy, dx, rule] = [(); 5].map(|()| fields.next());
        are_numbers(&[population, period?, dy?, dx?]).then_some(Self {
            name: "",
            discoverer: "",
            rule: rule?,
            cells: cells?,
        })
    }

    /// `name:discoverer:least rule:greatest rule:period:dx:dy:width:height:cells`, as in David
    /// Eppstein's database of gliders.
    fn in_eppsteins(line: &'a str) -> Option<Self> {
        let fields = Vec::from_iter(line.splitn(11, ':').map(str::trim));
        let [name, discoverer, rule, _, _, dx, dy, width, height, cells] = fields[..] else {
            return None;
        };
        are_numbers(&[dx, dy, width, height]).then_some(Self {
            name,
            discoverer,
            rule,
            cells,
        })
    }
}

fn are_numbers(fields: &[&str]) -> bool {
    fields
        .iter()
        .all(|field| field.trim().parse::<i64>().is_ok())
}

/// Reads the first ship. None if `text` has no such line.
pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Reading, ReadError>> {
    let mut ships = text::lines(text).filter_map(|line| Some((line, Ship::in_line(line.text)?)));
    let (line, ship) = ships.next()?;
    let mut metadata = Metadata::new(options);
    let next = ships.next().map(|(line, _)| line.number);
    metadata.next_pattern = next;
    let before_next = text::lines(text).take(next.map_or(usize::MAX, |next| next - 1));
    for other in before_next.filter(|other| other.number != line.number) {
        metadata.unread_lines.skip(other);
    }
    Some(read_ship(ship, line, metadata))
}

fn read_ship(ship: Ship, line: Line, mut metadata: Metadata) -> Result<Reading, ReadError> {
    let note = |text: &str| (!text.is_empty()).then(|| one_line(text));
    (metadata.notes.name, metadata.notes.author) = (note(ship.name), note(ship.discoverer));
    metadata.set_rule(ship.rule, line.number)?;
    // The pattern has no place for the other fields.
    metadata.unread_lines.leave_out(Omission::Line(line.number));
    let cells = rle::read_cells(
        Line {
            text: ship.cells,
            ..line
        },
        &mut metadata,
    )?;
    metadata.finish(cells)
}
