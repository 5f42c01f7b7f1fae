//! The two signs in which a picture is drawn, one for live cells and one for dead.

/// The signs for dead cells. Of two in a row, the earlier here is dead: on dots, a zero is alive.
const DEAD: [char; 10] = ['.', '·', '_', '-', '□', '░', '⬜', '○', '0', '\u{2013}'];
/// The signs that are alive even in a row that has no other sign.
const USUAL_LIVE: [char; 6] = ['O', 'X', '1', '#', '@', '+'];

/// The characters that separate the cells of a table.
pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// The characters that a programming language puts around a row or a cell.
pub(super) const WRAPPING: [char; 8] = ['"', '\'', '[', ']', '{', '}', '(', ')'];

/// The sign that `character` is, if it is one. People mix `O`, `o` and `*` freely.
pub(super) fn sign(character: char) -> Option<char> {
    match character {
        'o' | '*' => Some('O'),
        'x' => Some('X'),
        _ if character.is_whitespace() => None,
        _ if DELIMITERS.contains(&character) || WRAPPING.contains(&character) => None,
        _ => Some(character),
    }
}

/// The signs of one row, or of a whole picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSymbols {
    pub dead: Option<char>,
    pub live: Option<char>,
}

impl CellSymbols {
    /// The signs of `row`. None if it cannot be a row of a picture.
    pub(super) fn of(row: &str) -> Option<Self> {
        let signs = row.chars().filter_map(sign);
        if has_counts(row) {
            Self::among(signs.filter(|sign| !sign.is_ascii_digit()))
        } else {
            Self::among(signs)
        }
    }

    fn among(mut signs: impl Iterator<Item = char>) -> Option<Self> {
        let Some(first) = signs.next() else {
            return Some(Self::default());
        };
        let Some(second) = signs.find(|&sign| sign != first) else {
            return Self::alone(first);
        };
        if signs.any(|sign| sign != first && sign != second) {
            return None;
        }
        let rank = |sign| {
            DEAD.iter()
                .position(|&dead| dead == sign)
                .unwrap_or(DEAD.len())
        };
        let (dead, live) = if rank(first) < rank(second) {
            (first, second)
        } else {
            (second, first)
        };
        let can_live = matches!(live, '0' | '1' | '○')
            || !(DEAD.contains(&live) || live.is_lowercase() || live.is_numeric());
        (DEAD.contains(&dead) && can_live).then_some(Self {
            dead: Some(dead),
            live: Some(live),
        })
    }

    fn alone(sign: char) -> Option<Self> {
        let is_symbol =
            !sign.is_ascii() && !sign.is_alphanumeric() && sign != char::REPLACEMENT_CHARACTER;
        if DEAD.contains(&sign) {
            Some(Self {
                dead: Some(sign),
                live: None,
            })
        } else if USUAL_LIVE.contains(&sign) || is_symbol {
            Some(Self {
                dead: None,
                live: Some(sign),
            })
        } else {
            None
        }
    }

    pub(super) fn has_both(self) -> bool {
        self.dead.is_some() && self.live.is_some()
    }

    pub(super) fn has_usual_live(self) -> bool {
        self.live.is_some_and(|live| USUAL_LIVE.contains(&live))
    }

    pub(super) fn has(self, sign: char) -> bool {
        self.dead == Some(sign) || self.live == Some(sign)
    }

    /// Whether `row` is drawn in these signs and no others.
    pub(super) fn draw(self, row: &str) -> bool {
        let is_counted = has_counts(row) && matches!(self.live, Some('O') | None);
        row.chars()
            .filter_map(sign)
            .all(|sign| self.has(sign) || is_counted && sign.is_ascii_digit())
    }
}

/// Whether `row` has run lengths, like `3O12.O` in Golly's and Dean Hickerson's pictures. Ones on
/// dots are cells, and a count that starts with zero is a mistyped O.
pub(super) fn has_counts(row: &str) -> bool {
    let row = row.trim();
    let is_cell = |character: char| ".Oo*".contains(character);
    let has_zero_count = row.split(is_cell).any(|count| count.starts_with('0'));
    row.chars()
        .all(|character| is_cell(character) || character.is_ascii_digit())
        && row.ends_with(is_cell)
        && row.contains(|character: char| character.is_ascii_digit())
        && !has_zero_count
        && !row.chars().all(|character| ".1".contains(character))
}
