//! Writes a macrocell file.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::formats::{embedded, position_line};
use crate::model::{Forest, Id, LEAF_LEVEL, LeafStates, Pattern, Square, TreeBuilder};

/// Writes `pattern` as macrocell, with its position, generation, board and notes, and its rule
/// file if it has one.
///
/// # Errors
/// Fails only if writing to `out` fails.
pub fn write_macrocell(pattern: &Pattern, out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    writeln!(out, "[M2] (gameolife)\n#R {}", pattern.rule_with_board())?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    position_line::write_notes(pattern, &mut out)?;
    embedded::write(pattern.rule, embedded::AS_COMMENT, &mut out)?;
    let mut forest = Forest::default();
    let level = Square::root_level(pattern.bounds().unwrap_or_default());
    let root = TreeBuilder::unlimited(&mut forest, |builder| {
        pattern.cells.build_in(builder, level)
    });
    let mut writer = Writer {
        out,
        forest: &forest,
        // Golly's engines for rule files and for more than two states do not read 8 x 8 leaves.
        lists_states: pattern.rule.state_count() > 2 || pattern.rule.file().is_some(),
        written: 0,
        listed: FxHashMap::default(),
        small: FxHashMap::default(),
        large: FxHashMap::default(),
    };
    writer.write_large(root, level)?;
    writer.out.flush()
}

/// Writes each square once, after its quarters, and remembers the number of its line.
struct Writer<'a, W> {
    out: W,
    forest: &'a Forest,
    lists_states: bool,
    written: usize,
    /// The numbers of the squares written by `write_listed`, keyed by level and quarters.
    listed: FxHashMap<(u32, [usize; 4]), usize>,
    small: FxHashMap<[u8; 8], usize>,
    large: FxHashMap<Id, usize>,
}

impl<W: Write> Writer<'_, W> {
    fn next_number(&mut self) -> usize {
        self.written += 1;
        self.written
    }

    fn write_node(&mut self, level: u32, [a, b, c, d]: [usize; 4]) -> io::Result<usize> {
        writeln!(self.out, "{level} {a} {b} {c} {d}")?;
        Ok(self.next_number())
    }

    /// Writes the square of `level` whose first cell is at `place` in a leaf, and returns its number.
    fn write_listed(&mut self, states: &LeafStates, place: usize, level: u32) -> io::Result<usize> {
        if level == 0 {
            return Ok(states[place].into());
        }
        let half = 1 << (level - 1);
        let mut numbers = [0, half, 16 * half, 17 * half];
        for number in &mut numbers {
            *number = self.write_listed(states, place + *number, level - 1)?;
        }
        if numbers == [0; 4] {
            return Ok(0);
        } else if let Some(&number) = self.listed.get(&(level, numbers)) {
            return Ok(number);
        }
        let number = self.write_node(level, numbers)?;
        self.listed.insert((level, numbers), number);
        Ok(number)
    }

    fn write_small(&mut self, rows: [u8; 8]) -> io::Result<usize> {
        if rows == [0; 8] {
            return Ok(0);
        } else if let Some(&number) = self.small.get(&rows) {
            return Ok(number);
        }
        let used = rows
            .iter()
            .rposition(|&row| row != 0)
            .map_or(0, |last| last + 1);
        let row = |&row: &u8| {
            (0..8 - row.leading_zeros())
                .map(move |x| if row >> x & 1 == 1 { b'*' } else { b'.' })
                .chain([b'$'])
        };
        self.out.write_all(
            &rows[..used]
                .iter()
                .flat_map(row)
                .chain([b'\n'])
                .collect::<Vec<u8>>(),
        )?;
        let number = self.next_number();
        self.small.insert(rows, number);
        Ok(number)
    }

    fn write_large(&mut self, id: Id, level: u32) -> io::Result<usize> {
        if id.is_empty() {
            return Ok(0);
        } else if let Some(&number) = self.large.get(&id) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL && self.lists_states {
            self.write_listed(&self.forest.states_of(id), 0, level)?
        } else {
            let mut numbers = [0; 4];
            for (index, number) in numbers.iter_mut().enumerate() {
                *number = match level {
                    LEAF_LEVEL => self.write_small(std::array::from_fn(|y| {
                        self.forest.leaf(id)[index / 2 * 8 + y].to_le_bytes()[index % 2]
                    }))?,
                    _ => self.write_large(self.forest.quarters(id)[index], level - 1)?,
                };
            }
            self.write_node(level, numbers)?
        };
        self.large.insert(id, number);
        Ok(number)
    }
}
