//! The rules that the Rule dialog offers.

use super::states::States;
use super::whole::{Base, Rule};

pub struct Preset {
    pub name: &'static str,
    pub rule: &'static str,
    pub line: &'static str,
}

const fn preset(name: &'static str, rule: &'static str, line: &'static str) -> Preset {
    Preset { name, rule, line }
}

/// A group of presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    LifeLike,
    Generations,
    Ranged,
    Tables,
    More,
}

pub const FAMILIES: [Family; 5] = [
    Family::LifeLike,
    Family::Generations,
    Family::Ranged,
    Family::Tables,
    Family::More,
];

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::LifeLike => "Life-like",
            Self::Generations => "Generations",
            Self::Ranged => "Larger than Life",
            Self::Tables => "Machines",
            Self::More => "More",
        }
    }

    pub fn line(self) -> &'static str {
        match self {
            Self::LifeLike => "A cell is dead or alive, and counts its neighbours.",
            Self::Generations => {
                "A dying cell grows old first, and is in the way until it is gone."
            }
            Self::Ranged => "A cell counts the live cells in a wide range around it.",
            Self::Tables => "A table says what each state becomes. Any .rule file is one.",
            Self::More => "Trails and marks, letters on hexagons, and rules of one dimension.",
        }
    }

    pub fn presets(self) -> &'static [Preset] {
        match self {
            Self::LifeLike => &LIFE_LIKE,
            Self::Generations => &GENERATIONS,
            Self::Ranged => &RANGED,
            Self::Tables => &TABLES,
            Self::More => &MORE,
        }
    }

    pub fn of(rule: Rule) -> Self {
        match (rule.base, rule.states) {
            (Base::File(_), _) => Self::Tables,
            (Base::Ranged(_), _) => Self::Ranged,
            (_, States::Ageing { .. }) => Self::Generations,
            (Base::Nearby(nearby), States::Two) if nearby.is_isotropic() => Self::LifeLike,
            _ => Self::More,
        }
    }
}

impl Rule {
    #[doc(hidden)]
    pub fn preset(self) -> Option<&'static Preset> {
        let spelling = self.to_string();
        let mut presets = Family::of(self).presets().iter();
        presets.find(|preset| preset.rule == spelling)
    }

    /// The text that shows this rule: its spelling, or for a preset that is not Life-like its
    /// better-known name.
    #[doc(hidden)]
    pub fn label(self) -> String {
        match self.preset() {
            Some(preset) if Family::of(self) != Family::LifeLike => preset.name.to_owned(),
            _ => self.to_string(),
        }
    }
}

const GENERATIONS: [Preset; 6] = [
    preset("Brian's Brain", "/2/3", "Nearly everything is a spaceship"),
    preset(
        "Star Wars",
        "345/2/4",
        "Fleets, and the forts that launch them",
    ),
    preset("Frogs", "12/34/3", "Small things that hop"),
    preset("Fireworks", "2/13/21", "Bursts that fade slowly"),
    preset("Lava", "12345/45678/8", "A molten front that cools to rock"),
    preset("Spirals", "2/234/5", "Waves that curl round their ends"),
];

const RANGED: [Preset; 5] = [
    preset(
        "Bosco",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Soft round bugs that crawl",
    ),
    preset(
        "Wide Vote",
        "R4,C0,M1,S41..81,B41..81,NM",
        "Each cell sides with most of those around",
    ),
    preset(
        "Waffle",
        "R7,C0,M1,S100..200,B75..170,NM",
        "A growing lattice",
    ),
    preset(
        "Globe",
        "R8,C0,M0,S163..223,B74..252,NM",
        "Planets that throb",
    ),
    preset(
        "Modern Art",
        "R10,C255,M1,S2..3,B3..3,NM",
        "Rectangles in 255 shades",
    ),
];

const TABLES: [Preset; 5] = [
    preset(
        "WireWorld",
        "WireWorld",
        "Wire beside one or two heads becomes a head",
    ),
    preset(
        "Langton's Ant",
        "Langtons-Ant",
        "An ant wanders, then builds a highway",
    ),
    preset("JvN29", "JvN29", "Von Neumann's universe of builders"),
    preset("Nobili32", "Nobili32", "The same, with wires that cross"),
    preset("Hutton32", "Hutton32", "The same, and easier to build in"),
];

const MORE: [Preset; 5] = [
    preset(
        "LifeHistory",
        "LifeHistory",
        "Life with trails, marks and boundaries",
    ),
    preset(
        "LifeSuper",
        "LifeSuper",
        "The same, with more kinds of mark",
    ),
    preset(
        "Callahan's Hexagons",
        "B2o/S2m34H",
        "It matters where the neighbours are",
    ),
    preset(
        "Rule 30",
        "W30",
        "Each row follows from the one above, in chaos",
    ),
    preset(
        "Rule 90",
        "W90",
        "One cell grows into Sierpinski's triangle",
    ),
];

const LIFE_LIKE: [Preset; 18] = [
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
    preset("Hex Lamp", "B23/S23H", "The lamp's rule, on hexagons"),
    preset("Gnarl", "B1/S1", "A single cell grows into lace"),
];
