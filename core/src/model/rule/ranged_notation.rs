//! `R5,C0,M1,S34..58,B34..45,NM`, Evans's `5,34,45,34,58`, and HROT's `R5,C2,S33-57,B34-45`.

use std::ops::RangeInclusive;

use super::error::SpellingFault;
use super::interned::{Interned, Interner};
use super::ranged::{Notation, Ranged, Reach};
use super::states::States;
use crate::model::excerpt;

/// The limit on the spans of S or B, since the engine tests every cell against each span.
const MOST_SPANS: usize = 1000;

static KNOWN: Interner<Ranged> = Interner::new();

/// Whether a text in lower case, without blanks, is meant to be in one of these notations.
pub(super) fn is_ranged(lower: &str) -> bool {
    let rest = lower.strip_prefix('r').unwrap_or(lower);
    rest.starts_with(|c: char| c.is_ascii_digit()) && lower.matches(',').count() >= 2
}

/// The fields as they were written.
#[derive(Default)]
struct Fields<'a> {
    range: Option<&'a str>,
    states: Option<&'a str>,
    centre: Option<&'a str>,
    reach: Option<&'a str>,
    birth: Option<Vec<&'a str>>,
    survival: Option<Vec<&'a str>>,
}

impl<'a> Fields<'a> {
    fn of(upper: &'a str) -> Result<Self, SpellingFault> {
        let mut fields = Self::default();
        let mut last_label = "";
        for field in upper.split(',') {
            let is_labelled = field.starts_with(|c: char| c.is_ascii_alphabetic());
            let (label, value) = field.split_at(is_labelled.into());
            match (label, last_label) {
                ("R", _) if fields.range.is_none() => fields.range = Some(value),
                ("C", _) if fields.states.is_none() => fields.states = Some(value),
                ("M", _) if fields.centre.is_none() => fields.centre = Some(value),
                ("N", _) if fields.reach.is_none() => fields.reach = Some(value),
                ("B", _) if fields.birth.is_none() => fields.birth = Some(vec![value]),
                ("S", _) if fields.survival.is_none() => fields.survival = Some(vec![value]),
                ("", "B") => fields.birth.get_or_insert_default().push(value),
                ("", "S") => fields.survival.get_or_insert_default().push(value),
                ("", "N") => return Err(SpellingFault::Unsupported("weights for states are")),
                _ => return Err(SpellingFault::Field(excerpt(field))),
            }
            if is_labelled {
                last_label = label;
            }
        }
        Ok(fields)
    }
}

pub(super) fn read(lower: &str) -> Result<(Interned<Ranged>, States), SpellingFault> {
    let mut upper = lower.to_ascii_uppercase();
    if let [range, b, c, s, t] = upper.split(',').collect::<Vec<_>>()[..]
        && !range.starts_with('R')
    {
        upper = format!("R{range},C0,M1,S{s}..{t},B{b}..{c},NM");
    }
    let fields = Fields::of(&upper)?;
    let (Some(range), Some(birth), Some(survival)) = (fields.range, fields.birth, fields.survival)
    else {
        return Err(SpellingFault::MissingField);
    };
    let range = number(range)?;
    if !(1..=Ranged::LONGEST_RANGE).contains(&range) {
        return Err(SpellingFault::Range(Ranged::LONGEST_RANGE));
    }
    let state_count = fields.states.map_or(Ok(2), number)?.max(2);
    let states = States::ageing(state_count as u64).ok_or(SpellingFault::StateCount)?;
    let ranged = Ranged {
        range,
        reach: reach(fields.reach.unwrap_or("M"), range)?,
        totals: [totals(&birth)?, totals(&survival)?],
        notation: match fields.centre {
            None => Notation::Hrot,
            Some(centre @ ("0" | "1")) => Notation::LargerThanLife {
                counts_centre: centre == "1",
            },
            Some(other) => return Err(SpellingFault::Field(excerpt(&format!("M{other}")))),
        },
        full_total: 0,
    };
    let mut ranged = KNOWN.get(spelt(&ranged, States::Two), || checked(ranged))?;
    if let Some(same) = in_hrot_if_needed(&ranged.get()) {
        ranged = KNOWN.get(spelt(&same, States::Two), || checked(same))?;
    }
    Ok((ranged, states))
}

fn checked(ranged: Ranged) -> Result<Ranged, SpellingFault> {
    // Golly allows a limit of one more under M1, even where the centre's weight stays.
    let most = ranged.most_under_m0() + i64::from(ranged.notation.counts_centre());
    let ends = ranged.totals.iter().flatten().map(RangeInclusive::end);
    match ends.max() {
        _ if most > i32::MAX.into() => Err(SpellingFault::TooHeavy),
        Some(&count) if count > most => Err(SpellingFault::TooMany {
            count: count as u64,
            most: most as u64,
        }),
        _ => Ok(Ranged {
            full_total: ranged.weights().map(|(_, weight)| weight).sum(),
            ..ranged
        }),
    }
}

/// The same rule without its `M`, if Golly would refuse or misread it with one. Golly wants one
/// span each for S and B there, and under M1 no survival on 0 and no B0.
fn in_hrot_if_needed(ranged: &Ranged) -> Option<Ranged> {
    let has_zero = ranged.lives(false, 0) || ranged.lives(true, 0);
    let is_fit = ranged.totals.iter().all(|spans| spans.len() == 1)
        && !(ranged.notation.counts_centre() && has_zero);
    if is_fit || ranged.notation == Notation::Hrot {
        return None;
    }
    let most = ranged.most_under_m0();
    let lowered = |spans: &[RangeInclusive<i64>], by: i64| {
        let spans = spans.iter();
        let lowered = spans.map(|span| (span.start() - by).max(0)..=(span.end() - by).min(most));
        lowered.filter(|span| !span.is_empty()).collect()
    };
    let [birth, survival] = &ranged.totals;
    Some(Ranged {
        reach: ranged.reach.clone(),
        totals: [lowered(birth, 0), lowered(survival, ranged.centre_bonus())],
        notation: Notation::Hrot,
        ..*ranged
    })
}

fn number(text: &str) -> Result<i64, SpellingFault> {
    let number = text.parse::<u32>().map(i64::from);
    number.map_err(|_| SpellingFault::Number(excerpt(text)))
}

/// Reads numbers, `3..5` and `3-5`, and joins those that meet.
fn totals(items: &[&str]) -> Result<Vec<RangeInclusive<i64>>, SpellingFault> {
    let mut spans = Vec::new();
    for item in items.iter().filter(|item| !item.is_empty()) {
        let ends = item.split_once("..").or_else(|| item.split_once('-'));
        let (first, last) = ends.unwrap_or((item, item));
        let span = number(first)?..=number(last)?;
        if span.is_empty() {
            return Err(SpellingFault::Backwards(excerpt(item)));
        }
        spans.push(span);
    }
    spans.sort_by_key(|span| *span.start());
    spans.dedup_by(|next, span| {
        let meets = *next.start() <= span.end() + 1;
        if meets {
            *span = *span.start()..=*span.end().max(next.end());
        }
        meets
    });
    if spans.len() > MOST_SPANS {
        return Err(SpellingFault::TooManySpans(MOST_SPANS));
    }
    Ok(spans)
}

/// Reads what follows `N`.
fn reach(text: &str, range: i64) -> Result<Reach, SpellingFault> {
    let cells = ((2 * range + 1) * (2 * range + 1)) as usize;
    let mut characters = text.chars();
    let code = characters.next().unwrap_or_default();
    let digits: Option<Vec<i8>> = characters
        .map(|digit| Some(digit.to_digit(16)? as i8))
        .collect();
    let weights = match (code, digits) {
        _ if text.len() == 1 && Reach::CODES.contains(code) => return Ok(Reach::Code(code)),
        ('@', Some(digits)) if 4 * digits.len() == cells - 1 => {
            let bits = |digit: i8| (0..4).rev().map(move |bit| digit >> bit & 1);
            let mut weights: Vec<i8> = digits.into_iter().flat_map(bits).collect();
            weights.insert(cells / 2, 0);
            weights
        }
        ('W', Some(digits)) if digits.len() == cells => {
            let signed = |digit| if digit < 8 { digit } else { 8 - digit };
            digits.into_iter().map(signed).collect()
        }
        _ if text.ends_with('L') => {
            return Err(SpellingFault::Unsupported("triangles (L) are"));
        }
        ('@' | 'W', _) if text.ends_with('H') => {
            return Err(SpellingFault::Unsupported("weights on hexagons (H) are"));
        }
        ('W', Some(digits)) if digits.len() == 2 * cells => {
            return Err(SpellingFault::Unsupported("weights of two digits are"));
        }
        ('@', _) => return Err(SpellingFault::Digits(cells / 4)),
        ('W', _) => return Err(SpellingFault::Digits(cells)),
        _ => return Err(SpellingFault::Reach(excerpt(text), Reach::CODES)),
    };
    Ok(Reach::Weights(weights, text.to_owned()))
}

/// The spelling of `ranged`, in the notation in which it was written.
pub(super) fn spelt(ranged: &Ranged, states: States) -> String {
    let is_hrot = ranged.notation == Notation::Hrot;
    let [birth, survival] = ranged.totals.each_ref().map(|spans| {
        let spelt = spans.iter().map(|span| match (span.start(), span.end()) {
            (first, last) if !is_hrot => format!("{first}..{last}"),
            (first, last) if first < last => format!("{first}-{last}"),
            (only, _) => only.to_string(),
        });
        spelt.collect::<Vec<_>>().join(",")
    });
    let reach = match &ranged.reach {
        Reach::Code('M') if is_hrot => String::new(),
        Reach::Code(code) => format!(",N{code}"),
        Reach::Weights(_, text) => format!(",N{text}"),
    };
    let count = match states {
        States::Ageing { .. } => states.count(),
        _ if is_hrot => 2,
        _ => 0,
    };
    let centre = match ranged.notation {
        Notation::LargerThanLife { counts_centre } => format!(",M{}", u8::from(counts_centre)),
        Notation::Hrot => String::new(),
    };
    format!(
        "R{},C{count}{centre},S{survival},B{birth}{reach}",
        ranged.range
    )
}
