//! Catagolue's names for objects, such as `xq4_153`, which spell out their cells.

use super::error::{ReadError, ReadFault};
use crate::model::{Cells, Lattice, Pattern, Point, RuleChoice};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// A column of a strip is one digit, with the top row as bit 0.
const STRIP_ROWS: i64 = 5;
const LONGEST_NAMED_SIDE: i64 = 2000;
const LONGEST_CODE: usize = 1 << 20;

/// The canonical code of an object with these phases, chosen among every `stride`th phase. None if
/// the object is too large for a code to be useful.
pub(crate) fn canonical_apgcode(phases: &[Cells], stride: usize, moves: bool) -> Option<String> {
    let codes = phases
        .iter()
        .step_by(stride)
        .flat_map(|phase| phase.orientations(Lattice::Square))
        .map(|cells| spell(&cells));
    let best = codes
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
    Some(match (moves, phases) {
        (true, _) => format!("xq{}_{best}", phases.len()),
        (false, [still]) => format!("xs{}_{best}", still.population()),
        (false, _) => format!("xp{}_{best}", phases.len()),
    })
}

fn spell(cells: &Cells) -> Option<String> {
    let bounds = cells
        .bounds()
        .filter(|bounds| bounds.width().max(bounds.height()) <= LONGEST_NAMED_SIDE)?;
    let mut strips = vec![
        vec![0; bounds.width() as usize];
        (bounds.height() as usize).div_ceil(STRIP_ROWS as usize)
    ];
    for Point { x, y } in cells.points().map(|cell| cell - bounds.corner()) {
        strips[(y / STRIP_ROWS) as usize][x as usize] |= 1 << (y % STRIP_ROWS);
    }
    let spell_strip = |columns: Vec<usize>| {
        let mut code = String::new();
        let mut gap = 0;
        for column in columns {
            if column == 0 {
                gap += 1;
                continue;
            }
            code += &"yz".repeat(gap / 39);
            match std::mem::take(&mut gap) % 39 {
                short @ 0..4 => code += ["", "0", "w", "x"][short],
                long => code.extend(['y', DIGITS[long - 4].into()]),
            }
            code.push(DIGITS[column].into());
        }
        code
    };
    Some(
        strips
            .into_iter()
            .map(spell_strip)
            .collect::<Vec<_>>()
            .join("z"),
    )
}

/// Reads an apgcode. None if `text` does not start like one.
pub(super) fn read(text: &str) -> Option<Result<Pattern, ReadError>> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST_CODE)?;
    // Catagolue writes the rule after a slash. In a MAP rule, the case matters.
    let (code, rule) = text.split_once('/').unwrap_or((text, "life"));
    let code = code.to_ascii_lowercase();
    let (prefix, body) = code.split_once('_')?;
    let (kind, number) = prefix
        .split_at_checked(2)
        .filter(|(kind, _)| ["xs", "xp", "xq"].contains(kind))?;
    let number: u128 = number.parse().ok()?;
    let mut cells = Vec::new();
    let mut at = Point::default();
    let mut digits = body.chars().map(|digit| digit.to_digit(36).map(i64::from));
    while let Some(digit) = digits.next() {
        match (digit, digits.clone().next().flatten()) {
            (Some(column @ 0..32), _) => {
                cells.extend(
                    (0..STRIP_ROWS)
                        .filter(|row| column >> row & 1 == 1)
                        .map(|row| at + Point::new(0, row)),
                );
                at.x += 1;
            }
            (Some(gap @ (32 | 33)), _) => at.x += gap - 30,
            (Some(34), Some(gap)) => {
                digits.next();
                at.x += 4 + gap;
            }
            (Some(35), _) => at = Point::new(0, at.y + STRIP_ROWS),
            _ => {
                return Some(Err(ReadError::new(ReadFault::ApgcodeSpelling)));
            }
        }
    }
    let mut pattern = Pattern {
        cells: cells.into_iter().collect(),
        ..Pattern::default()
    };
    if kind == "xs" && pattern.population() != number || body.is_empty() {
        return Some(Err(ReadError::new(ReadFault::ApgcodeCells)));
    }
    pattern.notes.name = Some(code);
    Some(match rule.parse() {
        Ok(RuleChoice { rule, space }) => Ok(Pattern {
            rule,
            space: space.unwrap_or_default(),
            ..pattern
        }),
        Err(cause) => Err(ReadError::new(ReadFault::Rule(cause))),
    })
}
