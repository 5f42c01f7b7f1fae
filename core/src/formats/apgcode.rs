//! Catagolue's names for objects, such as `xq4_153`, which spell out their cells.

use super::error::{ReadError, ReadFault};
use crate::model::{Cells, Pattern, Point, RuleChoice};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// A column of a strip is one digit, with the top row as bit 0.
const STRIP_ROWS: i64 = 5;
const LONGEST_NAMED_SIDE: i64 = 2000;
const LONGEST_CODE: usize = 1 << 20;

/// The canonical code of an object with these phases, chosen among every `stride`th phase. None if
/// the object is too large for a code to be useful.
pub(crate) fn canonical_apgcode(phases: &[Cells], stride: usize, moves: bool) -> Option<String> {
    let mut best: Option<String> = None;
    for phase in phases.iter().step_by(stride) {
        let bounds = phase
            .bounds()
            .filter(|bounds| bounds.width().max(bounds.height()) <= LONGEST_NAMED_SIDE)?;
        let mut cells = Vec::from_iter(phase.points().map(|cell| cell - bounds.corner()));
        let mut size = Point::new(bounds.width(), bounds.height());
        // Mirroring in turn from left to right and in the diagonal goes through all eight orientations.
        for is_diagonal in [false, true].repeat(4) {
            let code = spell(&cells, size);
            if best
                .as_ref()
                .is_none_or(|best| (code.len(), &code) < (best.len(), best))
            {
                best = Some(code);
            }
            for cell in &mut cells {
                *cell = if is_diagonal {
                    Point::new(cell.y, cell.x)
                } else {
                    Point::new(size.x - 1 - cell.x, cell.y)
                };
            }
            if is_diagonal {
                size = Point::new(size.y, size.x);
            }
        }
    }
    let best = best?;
    Some(match (moves, phases) {
        (true, _) => format!("xq{}_{best}", phases.len()),
        (false, [still]) => format!("xs{}_{best}", still.population()),
        (false, _) => format!("xp{}_{best}", phases.len()),
    })
}

/// Spells `cells`, which fill a rectangle of `size` from (0, 0).
fn spell(cells: &[Point], size: Point) -> String {
    let mut strips =
        vec![0_u8; (size.x * (size.y + STRIP_ROWS - 1).div_euclid(STRIP_ROWS)) as usize];
    for Point { x, y } in cells {
        strips[(y / STRIP_ROWS * size.x + x) as usize] |= 1 << (y % STRIP_ROWS);
    }
    let mut code = String::with_capacity(strips.len());
    for (index, columns) in strips.chunks(size.x as usize).enumerate() {
        code.extend((index > 0).then_some('z'));
        let mut gap = 0;
        for &column in columns {
            if column == 0 {
                gap += 1;
                continue;
            }
            code.extend(std::iter::repeat_n("yz", gap / 39));
            match std::mem::take(&mut gap) % 39 {
                short @ 0..4 => code += ["", "0", "w", "x"][short],
                long => code.extend(['y', DIGITS[long - 4].into()]),
            }
            code.push(DIGITS[usize::from(column)].into());
        }
    }
    code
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
