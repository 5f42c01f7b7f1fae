//! `B3/S23`, with letters, `H` or `V`, and a number of states.

use std::fmt;

use super::error::SpellingFault;
use super::letters::{letter_of, letters_of};
use super::nearby::{NearbyRule, Neighbourhood};
use super::states::States;

/// Reads a text in lower case, without blanks. None if it is not in this notation at all.
pub(super) fn read(lower: &str) -> Option<Result<(NearbyRule, States), SpellingFault>> {
    let (rest, mut neighbourhood) = without_neighbourhood(lower);
    let (mut body, state_count) = without_state_count(rest);
    if state_count.is_some() && neighbourhood == Neighbourhood::Moore {
        (body, neighbourhood) = without_neighbourhood(body);
    }
    let (birth, survival) = halves(body)?;
    Some(rule_of([birth, survival], neighbourhood, state_count))
}

fn rule_of(
    [birth, survival]: [&str; 2],
    neighbourhood: Neighbourhood,
    state_count: Option<&str>,
) -> Result<(NearbyRule, States), SpellingFault> {
    let living = [
        arrangements(birth, neighbourhood)?,
        arrangements(survival, neighbourhood)?,
    ];
    let nearby = NearbyRule::new(neighbourhood, |alive, around| {
        living[usize::from(alive)][usize::from(around)]
    });
    Ok((nearby, ageing(nearby, state_count)?))
}

/// The `States` for a rule's written state `count`, which is 2 if there is none.
pub(super) fn ageing(nearby: NearbyRule, count: Option<&str>) -> Result<States, SpellingFault> {
    let count = count.map_or(Some(2), |digits| digits.parse().ok());
    match count.and_then(States::ageing) {
        None => Err(SpellingFault::StateCount),
        Some(States::Ageing { .. }) if nearby.lives(false, 0) => Err(SpellingFault::AgeingWithB0),
        Some(states) => Ok(states),
    }
}

fn without_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hex),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    }
}

/// Takes the 4 off `345/2/4`, `b2/s345/c4`, `b2/s345/g4`, `b2s345g4` or `g4b2s345`.
fn without_state_count(text: &str) -> (&str, Option<&str>) {
    let is_digit = |character: char| character.is_ascii_digit();
    if let Some(after_g) = text.strip_prefix('g')
        && after_g.starts_with(is_digit)
    {
        let rest = after_g.trim_start_matches(is_digit);
        let digits = &after_g[..after_g.len() - rest.len()];
        return (rest.trim_start_matches(['/', '_']), Some(digits));
    }
    let before = text.trim_end_matches(is_digit);
    let digits = &text[before.len()..];
    let unlabelled = before.strip_suffix(['c', 'g']).unwrap_or(before);
    match unlabelled.strip_suffix(['/', '_']) {
        _ if digits.is_empty() => (text, None),
        Some(rest) if unlabelled != before || rest.contains(['/', '_']) => (rest, Some(digits)),
        Some(rest) if rest.contains('b') && rest.contains('s') => (rest, Some(digits)),
        None if before.ends_with('g') => (unlabelled, Some(digits)),
        _ => (text, None),
    }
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

/// The arrangements that a half such as `2-a34q` names. `half` is empty or starts with a digit.
fn arrangements(
    mut half: &str,
    neighbourhood: Neighbourhood,
) -> Result<[bool; 256], SpellingFault> {
    let mut named = [false; 256];
    while let Some(digit) = half.bytes().next() {
        let count = usize::from(digit - b'0');
        if count > neighbourhood.size() {
            return Err(SpellingFault::TooMany {
                count: count as u64,
                most: neighbourhood.size() as u64,
            });
        }
        let rest = &half[1..];
        let (letters, rest) = rest.split_at(
            rest.find(|c: char| c.is_ascii_digit())
                .unwrap_or(rest.len()),
        );
        let (letters, are_left_out) = match letters.strip_prefix('-') {
            Some(left_out) if !left_out.is_empty() => (left_out, true),
            _ => (letters, letters.is_empty()),
        };
        for letter in letters.chars() {
            check_letter(letter, count, neighbourhood)?;
        }
        for around in neighbourhood.arrangements(count) {
            let is_listed =
                letter_of(neighbourhood, around).is_some_and(|letter| letters.contains(letter));
            named[usize::from(around)] |= is_listed != are_left_out;
        }
        half = rest;
    }
    Ok(named)
}

fn check_letter(
    letter: char,
    count: usize,
    neighbourhood: Neighbourhood,
) -> Result<(), SpellingFault> {
    let only = letters_of(neighbourhood, count);
    let is_hensel = letters_of(Neighbourhood::Moore, 4).contains(letter);
    let is_hexagonal = neighbourhood == Neighbourhood::Hex && "omp".contains(letter);
    if only.contains(letter) {
        Ok(())
    } else if !is_hensel && !is_hexagonal {
        Err(SpellingFault::Stray {
            count,
            stray: letter,
        })
    } else if is_hensel && neighbourhood != Neighbourhood::Moore {
        Err(SpellingFault::LettersOutsideMoore)
    } else if only.is_empty() {
        Err(SpellingFault::NoLetters { count })
    } else {
        Err(SpellingFault::NoSuchLetter {
            count,
            letter,
            only,
        })
    }
}

/// Whether `lower` is a triangular rule such as `B456/S34L`, where X, Y and Z are the counts 10 to 12,
/// and a letter may follow the L.
pub(super) fn is_triangular(lower: &str) -> bool {
    let counts = lower
        .trim_end_matches(['e', 'v', 'i', 'o'])
        .strip_suffix('l')
        .unwrap_or_default();
    counts.contains(|c: char| c.is_ascii_digit())
        && counts.chars().all(|c| "0123456789xyzbs/".contains(c))
}

/// Writes an isotropic rule in Golly's spelling.
pub(super) fn write(nearby: NearbyRule, states: States, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [birth, survival] = [false, true].map(|alive| half(nearby, alive));
    match states {
        States::Ageing { .. } => write!(f, "{survival}/{birth}/{}", states.count())?,
        _ => write!(f, "B{birth}/S{survival}")?,
    }
    f.write_str(match nearby.neighbourhood() {
        Neighbourhood::Moore => "",
        Neighbourhood::Hex => "H",
        Neighbourhood::VonNeumann => "V",
    })
}

fn half(nearby: NearbyRule, alive: bool) -> String {
    let neighbourhood = nearby.neighbourhood();
    let counts = (0..=neighbourhood.size()).filter(|&count| nearby.lives_with(alive, count));
    counts
        .map(|count| {
            let letters = nearby.letters_with(alive, count);
            let missing = letters_of(neighbourhood, count).replace(|c| letters.contains(c), "");
            if missing.is_empty() {
                count.to_string()
            } else if missing.len() + 1 < letters.len() {
                format!("{count}-{missing}")
            } else {
                format!("{count}{letters}")
            }
        })
        .collect()
}
