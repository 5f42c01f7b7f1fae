//! Reads a `@TABLE` section, and spells out its variables and symmetries.

use std::collections::{BTreeMap, HashMap};

use super::compile::{Cases, SetOfStates};
use super::error::{FileError, FileFault};
use super::sections::{state_count, value_of};
use super::tree::{CENTRE, E, N, NE, NW, RuleTree, S, SE, SW, W};
use crate::model::{Point, excerpt};

const MOST_TRANSITIONS: usize = 2_000_000;

struct Neighbourhood {
    name: &'static str,
    /// The cells in the order in which a transition lists them.
    cells: &'static [Point],
    /// The symmetries besides `none` and `permute`: name, number of turns, and whether it mirrors.
    symmetries: &'static [(&'static str, usize, bool)],
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        cells: &[CENTRE, N, E, S, W],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate4reflect", 4, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Neighbourhood {
        name: "Moore",
        cells: &[CENTRE, N, NE, E, SE, S, SW, W, NW],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate8", 8, false),
            ("rotate4reflect", 4, true),
            ("rotate8reflect", 8, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        cells: &[CENTRE, N, E, SE, S, W, NW],
        symmetries: &[
            ("rotate2", 2, false),
            ("rotate3", 3, false),
            ("rotate6", 6, false),
            ("rotate6reflect", 6, true),
        ],
    },
    Neighbourhood {
        name: "oneDimensional",
        cells: &[CENTRE, W, E],
        symmetries: &[("reflect", 1, true)],
    },
];

enum Symmetry {
    /// For each form of a transition, which of its neighbours stands in each place.
    Forms(Vec<Vec<usize>>),
    Permute,
}

impl Neighbourhood {
    fn symmetry(&self, name: &str) -> Result<Symmetry, FileFault> {
        if name.eq_ignore_ascii_case("permute") {
            return Ok(Symmetry::Permute);
        }
        let mut all = [("none", 1, false)].iter().chain(self.symmetries);
        let names: Vec<&str> = all.clone().map(|(name, ..)| *name).collect();
        let &(_, turns, mirrors) = all
            .find(|(known, ..)| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| FileFault::Symmetry(excerpt(name), names.join(", ") + " and permute"))?;
        let count = self.cells.len() - 1;
        // A ring of neighbours starts in the north, on the mirror's axis. The two neighbours of a
        // one-dimensional rule lie on either side of the axis.
        let axis = if count == 2 { 1 } else { count };
        let mut forms = Vec::new();
        for shift in (0..count).step_by(count / turns) {
            forms.push((0..count).map(|place| (shift + place) % count).collect());
        }
        for shift in (0..count).step_by(count / turns).filter(|_| mirrors) {
            forms.push(
                (0..count)
                    .map(|place| (shift + axis - place) % count)
                    .collect(),
            );
        }
        Ok(Symmetry::Forms(forms))
    }
}

/// Reads the lines of the section, with their numbers.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Result<RuleTree, FileError> {
    let symmetries = lines
        .clone()
        .filter_map(|(_, line)| value_of(line, "symmetries"));
    let mut reader = Reader {
        last_symmetry: symmetries.last().unwrap_or_default(),
        ..Reader::default()
    };
    let mut last = 1;
    for (number, line) in lines {
        reader.read_line(line).map_err(|fault| fault.at(number))?;
        last = number;
    }
    let (state_count, cells, _) = reader.heading().map_err(|fault| fault.at(last))?;
    Ok(reader.cases.into_tree(state_count, cells)?)
}

#[derive(Default)]
struct Reader<'a> {
    state_count: Option<usize>,
    neighbourhood: Option<&'static Neighbourhood>,
    /// The name in the last `symmetries:` line. As in Golly, it governs the whole table.
    last_symmetry: &'a str,
    symmetry: Option<Symmetry>,
    variables: HashMap<&'a str, Vec<u8>>,
    transitions: usize,
    cases: Cases,
}

impl<'a> Reader<'a> {
    fn heading(&self) -> Result<(usize, &'static [Point], &Symmetry), FileFault> {
        Ok((
            self.state_count.ok_or(FileFault::Missing("n_states"))?,
            self.neighbourhood
                .ok_or(FileFault::Missing("neighborhood"))?
                .cells,
            self.symmetry
                .as_ref()
                .ok_or(FileFault::Missing("symmetries"))?,
        ))
    }

    fn read_line(&mut self, line: &'a str) -> Result<(), FileFault> {
        let (first_word, rest) = line.split_once([' ', '\t']).unwrap_or_default();
        if let Some(value) = value_of(line, "n_states") {
            let count = state_count(value)?;
            if *self.state_count.get_or_insert(count) != count {
                return Err(FileFault::Changed("n_states"));
            }
        } else if let Some(value) = value_of(line, "neighborhood") {
            let named = NEIGHBOURHOODS
                .iter()
                .find(|known| known.name.eq_ignore_ascii_case(value))
                .ok_or_else(|| FileFault::Neighbourhood(excerpt(value)))?;
            if self.neighbourhood.get_or_insert(named).name != named.name {
                return Err(FileFault::Changed("neighborhood"));
            }
        } else if let Some(value) = value_of(line, "symmetries") {
            let neighbourhood = self
                .neighbourhood
                .ok_or(FileFault::Missing("neighborhood"))?;
            // A mistake in the last `symmetries:` line is reported when that line is reached.
            let own = neighbourhood.symmetry(value)?;
            self.symmetry = Some(neighbourhood.symmetry(self.last_symmetry).unwrap_or(own));
        } else if first_word.eq_ignore_ascii_case("var") {
            self.read_variable(rest)?;
        } else {
            self.read_transition(line)?;
        }
        Ok(())
    }

    /// The states that a number or a variable stands for, in their order.
    fn states_of(&self, name: &str) -> Result<Vec<u8>, FileFault> {
        let state_count = self.state_count.ok_or(FileFault::Missing("n_states"))?;
        match (self.variables.get(name), name.parse::<usize>()) {
            (Some(states), _) => Ok(states.clone()),
            (_, Ok(state)) if state < state_count => Ok(vec![state as u8]),
            (_, Ok(_)) => Err(FileFault::NoSuchState(excerpt(name), state_count - 1)),
            _ => Err(FileFault::UnknownName(excerpt(name))),
        }
    }

    fn read_variable(&mut self, definition: &'a str) -> Result<(), FileFault> {
        let mut words = definition
            .split([' ', '\t', '=', '{', '}', ','])
            .filter(|word| !word.is_empty());
        let name = words.next().ok_or(FileFault::Variable)?;
        let mut states = Vec::new();
        let mut listed = SetOfStates::default();
        for word in words {
            // Golly takes a set that is closed with the wrong bracket, so there are such files.
            let member = if self.variables.contains_key(word) {
                word
            } else {
                word.trim_matches(['[', ']', '(', ')'])
            };
            if member.is_empty() {
                continue;
            }
            let members = self.states_of(member)?.into_iter();
            states.extend(members.filter(|&state| listed.insert(state)));
        }
        if states.is_empty() {
            return Err(FileFault::Variable);
        }
        self.variables.insert(name, states);
        Ok(())
    }

    fn read_transition(&mut self, line: &str) -> Result<(), FileFault> {
        let (state_count, cells, _) = self.heading()?;
        let needed = cells.len() + 1;
        let words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        let mut entries: Vec<&str> = words.take(needed).collect();
        if let [digits, ..] = entries[..]
            && entries.len() < needed
            && state_count <= 10
            && !line.contains(',')
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            let places = 0..digits.len().min(needed);
            entries = places.map(|place| &digits[place..=place]).collect();
        }
        let lists: Result<Vec<_>, _> = entries.iter().map(|name| self.states_of(name)).collect();
        let lists = lists?;
        if entries.len() < needed {
            let found = entries.len();
            return Err(FileFault::TooFewEntries { needed, found });
        }
        // A name that stands in several places has the same state in all.
        let mut places_of = BTreeMap::<&str, Vec<usize>>::new();
        for (place, name) in entries.iter().enumerate() {
            places_of.entry(name).or_default().push(place);
        }
        let output = entries[needed - 1];
        if places_of[output].len() == 1 && lists[needed - 1].len() > 1 {
            return Err(FileFault::FreeOutput(excerpt(output)));
        }
        let bound: Vec<_> = places_of
            .into_values()
            .filter(|places| places.len() > 1)
            .collect();
        self.spell_out(&lists, &bound)
    }

    /// `lists` are the states of each entry, and `bound` the groups of entries that go together.
    /// As in Golly, the first group changes fastest.
    fn spell_out(&mut self, lists: &[Vec<u8>], bound: &[Vec<usize>]) -> Result<(), FileFault> {
        let symmetry = self
            .symmetry
            .as_ref()
            .ok_or(FileFault::Missing("symmetries"))?;
        let forms = match symmetry {
            Symmetry::Forms(forms) => forms.len(),
            Symmetry::Permute => 1,
        };
        let choices = bound.iter().map(|places| lists[places[0]].len());
        let assignments = choices.fold(1, usize::saturating_mul);
        self.transitions = assignments
            .saturating_mul(forms)
            .saturating_add(self.transitions);
        if self.transitions > MOST_TRANSITIONS {
            return Err(FileFault::TooManyTransitions(MOST_TRANSITIONS));
        }
        let last = lists.len() - 1;
        let mut sets: Vec<_> = lists
            .iter()
            .map(|states| self.cases.set_of(states))
            .collect();
        let mut output = lists[last][0];
        for mut assignment in 0..assignments {
            for places in bound {
                let states = &lists[places[0]];
                let state = states[assignment % states.len()];
                assignment /= states.len();
                let only = self.cases.set_of(&[state]);
                for &place in places {
                    sets[place] = only;
                }
                if places.contains(&last) {
                    output = state;
                }
            }
            let neighbours = &sets[1..last];
            match symmetry {
                Symmetry::Permute => self.cases.add_in_any_order(sets[0], neighbours, output)?,
                Symmetry::Forms(forms) => {
                    for form in forms {
                        let moved = form.iter().map(|&place| neighbours[place]);
                        self.cases.add(sets[0], moved, output)?;
                    }
                }
            }
        }
        Ok(())
    }
}
