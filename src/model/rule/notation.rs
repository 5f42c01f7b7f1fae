//! Reading and writing rules.

use std::fmt;
use std::str::FromStr;

use super::{Counts, Neighbourhood, Rule, hensel, presets};
use crate::model::{Shape, excerpt};

/// Why a text is no rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RuleError(String);

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let spelling = presets::named(text).unwrap_or(text);
        let lower: String = spelling
            .chars()
            .filter(|c| !c.is_whitespace())
            .map(|c| c.to_ascii_lowercase())
            .collect();
        let quoted = format!("\"{}\"", excerpt(text.trim()));
        if lower.is_empty() {
            return Err(RuleError("the rule is empty; Life is B3/S23".to_owned()));
        } else if let Some(family) = foreign_family(&lower) {
            return Err(RuleError(format!(
                "{quoted} is a {family} rule, and those are not supported"
            )));
        }
        let (body, neighbourhood) = match lower.split_at_checked(lower.len() - 1) {
            Some((body, "h")) => (body, Neighbourhood::Hex),
            Some((body, "v")) => (body, Neighbourhood::VonNeumann),
            _ => (lower.as_str(), Neighbourhood::Moore),
        };
        let Some((birth, survival)) = halves(body) else {
            return Err(RuleError(format!(
                "unknown rule {quoted}: write it like B3/S23 (rule tables are not supported)"
            )));
        };
        let counts = |half| {
            counts(half, neighbourhood)
                .map_err(|cause| RuleError(format!("rule {quoted}: {cause}")))
        };
        Ok(Self {
            birth: counts(birth)?,
            survival: counts(survival)?,
            neighbourhood,
        })
    }
}

fn foreign_family(lower: &str) -> Option<&'static str> {
    let digit_after = |prefix| {
        lower
            .strip_prefix(prefix)
            .is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let looks_numeric = lower.starts_with(|c: char| c.is_ascii_digit() || "bs/".contains(c));
    let hex_letters = looks_numeric
        && lower.contains('/')
        && lower.ends_with('h')
        && lower.contains(['o', 'm', 'p']);
    [
        (lower.starts_with("map") && lower.len() >= 9, "MAP"),
        (
            (digit_after("r") || digit_after("")) && lower.matches(',').count() >= 2,
            "Larger than Life",
        ),
        (
            looks_numeric && lower.matches('/').count() == 2
                || digit_after("g") && lower.contains('b'),
            "Generations",
        ),
        (
            digit_after("w") && lower[1..].bytes().all(|byte| byte.is_ascii_digit()),
            "Wolfram",
        ),
        (hex_letters, "non-totalistic hexagonal"),
    ]
    .into_iter()
    .find_map(|(is_it, family)| is_it.then_some(family))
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
    let (birth, survival) = (
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    );
    let is_counts = |half: &str| {
        half.chars()
            .next()
            .is_none_or(|first| first.is_ascii_digit())
    };
    (is_counts(birth) && is_counts(survival)).then_some((birth, survival))
}

/// Reads `2-a34q`.
fn counts(mut half: &str, neighbourhood: Neighbourhood) -> Result<Counts, String> {
    let mut counts = [0; 9];
    while let Some((digit, rest)) = half.split_at_checked(1) {
        let (letters, rest) = rest.split_at(
            rest.find(|c: char| c.is_ascii_digit())
                .unwrap_or(rest.len()),
        );
        half = rest;
        let most = neighbourhood.size();
        let count = digit.parse().ok().filter(|&count| count <= most);
        let count = count
            .ok_or_else(|| format!("a cell has only {most} neighbours, so {digit} cannot occur"))?;
        let all = hensel::letters_of(count);
        let mut named = 0;
        for letter in letters
            .strip_prefix('-')
            .filter(|rest| !rest.is_empty())
            .unwrap_or(letters)
            .chars()
        {
            let shown = excerpt(&letter.to_string());
            named |= match hensel::bit_of(letter) {
                None => return Err(format!("\"{shown}\" does not belong after {digit}")),
                Some(_) if neighbourhood != Neighbourhood::Moore => {
                    return Err("letters do not go with H or V".to_owned());
                }
                Some(_) if count % 8 == 0 => return Err(format!("{digit} takes no letters")),
                Some(bit) if all & bit == 0 => {
                    return Err(format!(
                        "{digit} has no letter {shown}, only {}",
                        hensel::spelt(all)
                    ));
                }
                Some(bit) => bit,
            };
        }
        counts[count] |= if letters.is_empty() || letters.starts_with('-') {
            all & !named
        } else {
            named
        };
    }
    Ok(counts)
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
            .map_err(|cause| RuleError(format!("board \":{}\": {cause}", excerpt(suffix))))?;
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
