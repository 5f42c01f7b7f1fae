//! Reading and writing rules.

use std::fmt;
use std::str::FromStr;

use super::{Counts, Neighbourhood, Rule, hensel, presets};
use crate::model::{Shape, ShapeError, excerpt};

/// Why a text is no rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RuleError(RuleFault);

/// Each has the text that it is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum RuleFault {
    #[error("the rule is empty; Life is B3/S23")]
    Empty,
    #[error("\"{0}\" is a {1} rule, and those are not supported")]
    OtherFamily(String, &'static str),
    #[error("unknown rule \"{0}\": write it like B3/S23 (rule tables are not supported)")]
    Unknown(String),
    #[error("rule \"{0}\": {1}")]
    Counts(String, CountsFault),
    #[error("board \":{0}\": {1}")]
    Board(String, ShapeError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum CountsFault {
    #[error("a cell has only {most} neighbours, so {count} cannot occur")]
    TooMany { count: usize, most: usize },
    #[error("\"{}\" does not belong after {count}", excerpt(&stray.to_string()))]
    Stray { count: usize, stray: char },
    #[error("letters do not go with H or V")]
    LettersOutsideMoore,
    #[error("{count} takes no letters")]
    NoLetters { count: usize },
    #[error("{count} has no letter {letter}, only {}", hensel::spelt(hensel::letters_of(*count)))]
    NoSuchLetter { count: usize, letter: char },
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text).map_err(RuleError)
    }
}

fn parse(text: &str) -> Result<Rule, RuleFault> {
    let spelling = presets::named(text).unwrap_or(text);
    let lower = spelling
        .replace(char::is_whitespace, "")
        .to_ascii_lowercase();
    let shown = || excerpt(text.trim());
    if lower.is_empty() {
        return Err(RuleFault::Empty);
    }
    if let Some(family) = foreign_family(&lower) {
        return Err(RuleFault::OtherFamily(shown(), family));
    }
    let (body, neighbourhood) = match lower.split_at_checked(lower.len() - 1) {
        Some((body, "h")) => (body, Neighbourhood::Hex),
        Some((body, "v")) => (body, Neighbourhood::VonNeumann),
        _ => (lower.as_str(), Neighbourhood::Moore),
    };
    let (birth, survival) = halves(body).ok_or_else(|| RuleFault::Unknown(shown()))?;
    let counts =
        |half| counts(half, neighbourhood).map_err(|cause| RuleFault::Counts(shown(), cause));
    Ok(Rule {
        birth: counts(birth)?,
        survival: counts(survival)?,
        neighbourhood,
    })
}

fn foreign_family(lower: &str) -> Option<&'static str> {
    let has_digit_after = |prefix| {
        let rest = lower.strip_prefix(prefix).unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit())
    };
    let starts_with_counts = has_digit_after("") || lower.starts_with(['b', 's', '/']);
    let slashes = lower.matches('/').count();
    if lower.starts_with("map") && lower.len() >= 9 {
        Some("MAP")
    } else if (has_digit_after("r") || has_digit_after("")) && lower.matches(',').count() >= 2 {
        Some("Larger than Life")
    } else if starts_with_counts && slashes == 2 || has_digit_after("g") && lower.contains('b') {
        Some("Generations")
    } else if has_digit_after("w") && lower[1..].bytes().all(|byte| byte.is_ascii_digit()) {
        Some("Wolfram")
    } else if starts_with_counts
        && slashes > 0
        && lower.ends_with('h')
        && lower.contains(['o', 'm', 'p'])
    {
        Some("non-totalistic hexagonal")
    } else if starts_with_counts && is_triangular(lower) {
        Some("triangular")
    } else {
        None
    }
}

/// `B456/S34L`, where X, Y and Z are the counts 10 to 12, and a letter may follow the L.
fn is_triangular(lower: &str) -> bool {
    let counts = lower
        .trim_end_matches(['e', 'v', 'i', 'o'])
        .strip_suffix('l')
        .unwrap_or_default();
    counts.contains(|c: char| c.is_ascii_digit())
        && counts.chars().all(|c| "0123456789xyzbs/".contains(c))
}

/// The birth and the survival part, without their labels. With no labels, survival comes first.
fn halves(body: &str) -> Option<(&str, &str)> {
    let (first, second) = match body.split_once(['/', '_']) {
        Some(parts) => parts,
        None if body.starts_with(['b', 's']) => body.split_at(
            body[1..]
                .find(['b', 's'])
                .map_or(body.len(), |index| index + 1),
        ),
        None => return None,
    };
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    let birth = birth.strip_prefix('b').unwrap_or(birth);
    let survival = survival.strip_prefix('s').unwrap_or(survival);
    let is_counts = |half: &str| {
        half.chars()
            .next()
            .is_none_or(|first| first.is_ascii_digit())
    };
    (is_counts(birth) && is_counts(survival)).then_some((birth, survival))
}

/// Reads `2-a34q`, which starts with a digit unless it is empty.
fn counts(mut half: &str, neighbourhood: Neighbourhood) -> Result<Counts, CountsFault> {
    let mut counts = [0; 9];
    while let Some(digit) = half.bytes().next() {
        let count = usize::from(digit - b'0');
        if count > neighbourhood.size() {
            return Err(CountsFault::TooMany {
                count,
                most: neighbourhood.size(),
            });
        }
        let rest = &half[1..];
        let (letters, rest) = rest.split_at(
            rest.find(|c: char| c.is_ascii_digit())
                .unwrap_or(rest.len()),
        );
        let all = hensel::letters_of(count);
        counts[count] |= match letters.strip_prefix('-') {
            Some(left_out) if !left_out.is_empty() => {
                all & !letter_set(left_out, count, neighbourhood)?
            }
            _ if letters.is_empty() => all,
            _ => letter_set(letters, count, neighbourhood)?,
        };
        half = rest;
    }
    Ok(counts)
}

fn letter_set(
    letters: &str,
    count: usize,
    neighbourhood: Neighbourhood,
) -> Result<u16, CountsFault> {
    let mut set = 0;
    for letter in letters.chars() {
        let bit = hensel::bit_of(letter).ok_or(CountsFault::Stray {
            count,
            stray: letter,
        })?;
        if neighbourhood != Neighbourhood::Moore {
            return Err(CountsFault::LettersOutsideMoore);
        } else if matches!(count, 0 | 8) {
            return Err(CountsFault::NoLetters { count });
        } else if hensel::letters_of(count) & bit == 0 {
            return Err(CountsFault::NoSuchLetter { count, letter });
        }
        set |= bit;
    }
    Ok(set)
}

/// Golly's spelling.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, counts) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(label)?;
            for (count, letters) in counts
                .into_iter()
                .enumerate()
                .filter(|&(_, letters)| letters != 0)
            {
                match hensel::letters_of(count) & !letters {
                    0 => write!(f, "{count}")?,
                    missing if missing.count_ones() + 1 < letters.count_ones() => {
                        write!(f, "{count}-{}", hensel::spelt(missing))?
                    }
                    _ => write!(f, "{count}{}", hensel::spelt(letters))?,
                }
            }
        }
        f.write_str(match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hex => "H",
            Neighbourhood::VonNeumann => "V",
        })
    }
}

/// A rule as files write it, with its board after a colon: `B3/S23:P60,40`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleAndShape {
    pub rule: Rule,
    pub shape: Option<Shape>,
}

impl FromStr for RuleAndShape {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let Some((rule, suffix)) = text.split_once(':') else {
            return Ok(Self {
                rule: text.parse()?,
                shape: None,
            });
        };
        let rule = rule.parse()?;
        let shape = Shape::from_suffix(suffix)
            .map_err(|cause| RuleError(RuleFault::Board(excerpt(suffix), cause)))?;
        Ok(Self { rule, shape })
    }
}

impl fmt::Display for RuleAndShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)?;
        self.shape
            .map_or(Ok(()), |shape| write!(f, ":{}", shape.suffix()))
    }
}

/// A rule that is asked for on a board that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleChoice {
    pub rule: Rule,
    /// None if it names no board. It may name the plane, which has no shape, as `:T0,0`.
    pub board: Option<Option<Shape>>,
}

impl FromStr for RuleChoice {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let RuleAndShape { rule, shape } = text.parse()?;
        Ok(Self {
            rule,
            board: text.contains(':').then_some(shape),
        })
    }
}

impl fmt::Display for RuleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self.rule;
        match self.board {
            Some(None) => write!(f, "{rule}:T0,0"),
            board => RuleAndShape {
                rule,
                shape: board.flatten(),
            }
            .fmt(f),
        }
    }
}
