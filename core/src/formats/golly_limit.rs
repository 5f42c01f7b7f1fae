//! Files that are right, but that Golly 5 would refuse or misread.

use crate::model::{Neighbourhood, Rect, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GollyLimit {
    #[error(
        "Golly wraps RLE coordinates past 2^31, and would misplace these cells; macrocell (.mc) keeps them"
    )]
    Coordinates,
    #[error("Golly cannot read macrocell under this rule; it reads RLE (.rle)")]
    Macrocell,
    #[error("Golly cannot read the rule file inside gzipped RLE; it reads plain RLE (.rle)")]
    GzippedRule,
    #[error("Golly cannot read this file, since it does not run {0}")]
    Rule(&'static str),
}

impl GollyLimit {
    /// The limit that Golly would hit in RLE of cells within `bounds`, if any.
    pub fn of_rle(rule: Rule, bounds: Option<Rect>) -> Option<Self> {
        let area = bounds.unwrap_or_default();
        let numbers = [
            area.left,
            area.top,
            area.right,
            area.bottom,
            area.width(),
            area.height(),
        ];
        let is_too_far = numbers
            .into_iter()
            .any(|number| i32::try_from(number).is_err());
        Self::of_rule(rule).or(is_too_far.then_some(Self::Coordinates))
    }

    pub fn of_macrocell(rule: Rule) -> Option<Self> {
        // Only Golly's hashing algorithms read macrocell, and none runs ranged or alternating rules.
        let has_no_hashing = rule.is_ranged() || rule.alternates();
        Self::of_rule(rule).or(has_no_hashing.then_some(Self::Macrocell))
    }

    fn of_rule(rule: Rule) -> Option<Self> {
        let has_hex_letters = rule.nearby().is_some_and(|nearby| {
            nearby.neighbourhood() != Neighbourhood::Moore
                && nearby.is_isotropic()
                && !nearby.is_totalistic()
        });
        Some(Self::Rule(if has_hex_letters {
            "rules with letters on hexagons"
        } else if rule.has_annotations() && rule.is_ranged() {
            "History or Super with a long range"
        } else if rule.has_annotations() && rule.alternates() {
            "History or Super with a flashing background"
        } else if rule.is_ranged() && rule.fills_emptiness() {
            "B0 with more states or with negative weights"
        } else {
            return None;
        }))
    }
}
