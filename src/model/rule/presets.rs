//! Rules that have a name.

pub(crate) struct Preset {
    pub name: &'static str,
    pub rule: &'static str,
    pub line: &'static str,
}

const fn preset(name: &'static str, rule: &'static str, line: &'static str) -> Preset {
    Preset { name, rule, line }
}

pub(crate) const PRESETS: [Preset; 18] = [
    preset("Life", "B3/S23", "Conway's original"),
    preset(
        "HighLife",
        "B36/S23",
        "Like Life, with a small pattern that copies itself",
    ),
    preset(
        "Day & Night",
        "B3678/S34678",
        "Live and dead cells behave alike",
    ),
    preset(
        "Seeds",
        "B2/S",
        "Nothing survives, yet almost everything explodes",
    ),
    preset(
        "Life without Death",
        "B3/S012345678",
        "Ink blots that send out ladders",
    ),
    preset("Maze", "B3/S12345", "Grows winding corridors"),
    preset(
        "Mazectric",
        "B3/S1234",
        "Mazes with longer, straighter halls",
    ),
    preset("Coral", "B3/S45678", "Slow growth with a porous texture"),
    preset(
        "Diamoeba",
        "B35678/S5678",
        "Solid diamonds with restless edges",
    ),
    preset("Anneal", "B4678/S35678", "Noise melts into smooth blobs"),
    preset("2x2", "B36/S125", "Rich in small oscillators"),
    preset(
        "34 Life",
        "B34/S34",
        "An early rival of Life that tends to explode",
    ),
    preset(
        "Morley",
        "B368/S245",
        "Calms down quickly, and has slow spaceships",
    ),
    preset(
        "Replicator",
        "B1357/S1357",
        "Every pattern makes copies of itself",
    ),
    preset(
        "Just Friends",
        "B2-a/S12",
        "Two neighbours give birth, unless they touch",
    ),
    preset(
        "tlife",
        "B3/S2-i34q",
        "Life, changed so that the T shape glides",
    ),
    preset("Hex Life", "B23/S23H", "The lamp's rule, on hexagons"),
    preset("Gnarl", "B1/S1", "A single cell grows into lace"),
];

/// Other names, as `plain` spells them.
const ALIASES: [(&str, &str); 7] = [
    ("conwayslife", "life"),
    ("conway", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("dayandnight", "daynight"),
    ("move", "morley"),
    ("flakes", "lifewithoutdeath"),
];

fn plain(name: &str) -> String {
    name.chars()
        .filter(|c| !" _-&'\u{2019}".contains(*c))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// The rule called `name`, whatever its letter case and spacing.
pub(super) fn named(name: &str) -> Option<&'static str> {
    let name = plain(name);
    let name = ALIASES
        .iter()
        .find(|(alias, _)| *alias == name)
        .map_or(name.as_str(), |(_, proper)| proper);
    PRESETS
        .iter()
        .find(|preset| plain(preset.name) == name)
        .map(|preset| preset.rule)
}
