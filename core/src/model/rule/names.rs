//! The names by which rules are known: our presets', and those of the ConwayLife community.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::error::RuleFault;
use super::presets::FAMILIES;
use crate::model::excerpt;

/// The community's names: a heading, and then a name and its rule in each line.
const COMMUNITY: &str = include_str!(concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/assets/rules/names.tsv"
));

/// Further names of presets.
const ALIASES: [(&str, &str); 3] = [
    ("JvN-32", "Nobili32"),
    ("modJvN-32", "Hutton32"),
    ("Game of Life", "B3/S23"),
];

/// No name is longer, blanks apart, so a longer text needs no look-up.
const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct NamedRule {
    name: &'static str,
    pub spelling: &'static str,
    pub is_preset: bool,
}

/// All names, by their `loose_form`.
static NAMES: LazyLock<HashMap<String, Vec<NamedRule>>> = LazyLock::new(|| {
    let presets = FAMILIES.iter().flat_map(|family| family.presets());
    let own = presets
        .map(|preset| (preset.name, preset.rule))
        .chain(ALIASES);
    let community = COMMUNITY
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once('\t'));
    let all = own
        .map(|named| (named, true))
        .chain(community.map(|named| (named, false)));
    let mut names = HashMap::<_, Vec<NamedRule>>::new();
    for ((name, spelling), is_preset) in all {
        let alike = names.entry(loose_form(name)).or_default();
        if alike.iter().all(|known| known.name != name) {
            alike.push(NamedRule {
                name,
                spelling,
                is_preset,
            });
        }
    }
    names
});

/// `name` in lower case and without its word separators. Other signs stay, since `Conway--` is not
/// `Conway`.
fn loose_form(name: &str) -> String {
    let bytes = name.as_bytes();
    let is_in_word = |at: Option<usize>| {
        at.and_then(|at| bytes.get(at))
            .is_some_and(u8::is_ascii_alphanumeric)
    };
    let matters = |&(at, sign): &(usize, char)| match sign {
        ' ' | '&' | '\'' | '\u{2019}' => false,
        '-' | '_' => !(is_in_word(at.checked_sub(1)) && is_in_word(Some(at + 1))),
        _ => true,
    };
    let signs = name.char_indices().filter(matters);
    signs.map(|(_, sign)| sign.to_ascii_lowercase()).collect()
}

/// The rule called `name`. Its letter case and spacing are free, unless they tell two rules apart.
pub(super) fn look_up(name: &str) -> Option<Result<NamedRule, RuleFault>> {
    if name
        .bytes()
        .filter(|&byte| byte != b' ')
        .nth(LONGEST_NAME)
        .is_some()
    {
        return None;
    }
    let alike = NAMES.get(&loose_form(name))?;
    let is_meant: [&dyn Fn(&str) -> bool; 3] = [
        &|known| known == name,
        &|known| known.eq_ignore_ascii_case(name),
        &|_| true,
    ];
    let closest = is_meant
        .into_iter()
        .map(|is_meant| Vec::from_iter(alike.iter().filter(|known| is_meant(known.name))))
        .find(|found| !found.is_empty())?;
    if closest
        .iter()
        .any(|other| other.spelling != closest[0].spelling)
    {
        let names = closest.iter().map(|known| format!("\"{}\"", known.name));
        return Some(Err(RuleFault::Ambiguous(excerpt(name), names.collect())));
    }
    Some(Ok(*closest[0]))
}
