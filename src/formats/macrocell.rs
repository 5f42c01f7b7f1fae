//! Golly's macrocell format: a quadtree, a node a line. It is never expanded into cells.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::details::{Details, rule_in_comment};
use super::error::{Expectation, ReadError, ReadFault};
use super::placing;
use super::reading::Reading;
use super::text::{self, Line, after};
use crate::model::{
    Cells, Forest, HIGHEST_LEVEL, Id, LEAF_LEVEL, Pattern, Planter, RuleAndShape, Square, UNCHECKED,
};

/// The format's own leaves are 8 x 8.
const SMALL_LEVEL: u32 = 3;

#[derive(Clone, Copy)]
enum Contents {
    /// Up to 8 x 8 cells, with a byte for each row.
    Small(u64),
    Large(Id),
}

#[derive(Clone, Copy)]
struct FileNode {
    level: u32,
    contents: Contents,
    line: usize,
    is_used: bool,
}

#[derive(Default)]
struct Reader {
    forest: Forest,
    nodes: Vec<FileNode>,
    details: Details,
    /// A timeline has several roots, of which the last is the pattern.
    has_frames: bool,
}

/// Reads what follows line `signature`.
pub(super) fn read(text: &str, signature: usize, memory_mib: u32) -> Result<Reading, ReadError> {
    let mut reader = Reader {
        details: Details::new(memory_mib),
        ..Reader::default()
    };
    let mut has_ended = false;
    for line in text::lines(text).filter(|line| !line.text.is_empty() && line.number != signature) {
        has_ended |= line.number > signature && text::closes_code(line.text);
        if line.number < signature || has_ended {
            reader.details.leftovers.skip(line);
            continue;
        }
        if line.text.starts_with('#') {
            reader.read_comment(line)?;
            continue;
        }
        let data = text::without_tags(line.text);
        has_ended = data != line.text;
        let node = if data.starts_with(['.', '*', '$']) {
            read_leaf(data)
        } else {
            reader.read_inner(data)
        };
        let (level, contents) = node.map_err(|cause| ReadError::at(line.number, cause))?;
        reader.nodes.push(FileNode {
            level,
            contents,
            line: line.number,
            is_used: false,
        });
        let bytes = size_of_val(&reader.nodes[..]) + reader.forest.bytes();
        reader.details.check_memory(bytes).map_err(ReadError::new)?;
    }
    reader.finish()
}

fn read_leaf(text: &str) -> Result<(u32, Contents), ReadFault> {
    let mut cells = 0;
    for (y, row) in text
        .strip_suffix('$')
        .unwrap_or(text)
        .split('$')
        .enumerate()
    {
        for (x, cell) in row.chars().enumerate() {
            match cell {
                _ if x >= 8 || y >= 8 => return Err(ReadFault::LeafTooLarge),
                '*' => cells |= 1 << (8 * y + x),
                '.' => {}
                _ => {
                    return Err(ReadFault::Stray {
                        stray: cell,
                        place: "in a leaf",
                    });
                }
            }
        }
    }
    Ok((SMALL_LEVEL, Contents::Small(cells)))
}

impl Reader {
    fn read_comment(&mut self, line: Line) -> Result<(), ReadError> {
        let generation =
            after(line.text, "#G").filter(|rest| !rest.starts_with(char::is_alphabetic));
        if let Some(rule) = rule_in_comment(line.text) {
            self.details.set_rule(rule, line.number)
        } else if let Some(generation) = generation {
            self.details
                .placing
                .read_fields(&format!("Gen={}", generation.trim()), line.number)
        } else if after(line.text, "#FRAME").is_some() {
            self.has_frames = true;
            Ok(())
        } else {
            self.details.read_note(line)
        }
    }

    fn read_inner(&mut self, text: &str) -> Result<(u32, Contents), ReadFault> {
        let mut numbers = text
            .split_whitespace()
            .map(|number| number.parse::<u64>().ok());
        let [
            Some(Some(level)),
            Some(Some(a)),
            Some(Some(b)),
            Some(Some(c)),
            Some(Some(d)),
            None,
        ] = std::array::from_fn(|_| numbers.next())
        else {
            return Err(ReadFault::not(text, Expectation::Node));
        };
        let level = u32::try_from(level)
            .ok()
            .filter(|level| (1..=HIGHEST_LEVEL).contains(level));
        let level = level.ok_or(ReadFault::Level)?;
        let mut quarters = [Contents::Small(0); 4];
        for (quarter, number) in quarters.iter_mut().zip([a, b, c, d]) {
            *quarter = match number {
                0 => continue,
                _ if level == 1 => Contents::Small(self.details.is_live(number, number)?.into()),
                _ => {
                    let node = self
                        .nodes
                        .get_mut(number as usize - 1)
                        .ok_or(ReadFault::UndefinedNode(number))?;
                    if node.level != level - 1 {
                        return Err(ReadFault::WrongLevel {
                            node: number,
                            level: node.level,
                            needed: level - 1,
                        });
                    }
                    node.is_used = true;
                    node.contents
                }
            };
        }
        Ok((level, self.join(level, quarters)))
    }

    fn join(&mut self, level: u32, quarters: [Contents; 4]) -> Contents {
        let small = quarters.map(|quarter| {
            if let Contents::Small(cells) = quarter {
                cells
            } else {
                0
            }
        });
        if level <= SMALL_LEVEL {
            let half = 1 << (level - 1);
            Contents::Small(
                small[0] | small[1] << half | small[2] << (8 * half) | small[3] << (9 * half),
            )
        } else if level == LEAF_LEVEL {
            let rows = small.map(u64::to_le_bytes);
            Contents::Large(self.forest.add_leaf(std::array::from_fn(|y| {
                u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]])
            })))
        } else {
            Contents::Large(self.forest.join(quarters.map(|quarter| {
                if let Contents::Large(id) = quarter {
                    id
                } else {
                    Id::EMPTY
                }
            })))
        }
    }

    fn finish(mut self) -> Result<Reading, ReadError> {
        let mut cells = Cells::default();
        if let Some(last) = self.nodes.pop() {
            if !self.has_frames && self.nodes.iter().any(|node| !node.is_used) {
                return Err(ReadError::at(last.line, ReadFault::NoRoot));
            }
            let mut level = last.level;
            let mut contents = last.contents;
            let empty = Contents::Small(0);
            let id = loop {
                match contents {
                    Contents::Large(id) => break id,
                    Contents::Small(_) => {
                        level += 1;
                        contents = self.join(level, [contents, empty, empty, empty]);
                    }
                }
            };
            cells = Cells::from_tree(
                self.forest,
                Square {
                    level,
                    ..Square::root(id, last.level)
                },
            );
        }
        self.details.finish(cells)
    }
}

/// Writes `pattern` as macrocell, with its position, generation, board and notes.
///
/// # Errors
/// Only those of `out`.
pub fn write_macrocell(pattern: &Pattern, out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    writeln!(
        out,
        "[M2] (gameolife)\n#R {}",
        RuleAndShape {
            rule: pattern.rule,
            shape: pattern.shape
        }
    )?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    placing::write_notes(pattern, &mut out)?;
    let mut forest = Forest::default();
    let level = Square::root_level(pattern.bounds().unwrap_or_default());
    let Ok(root) = pattern
        .cells
        .plant(&mut Planter::new(&mut forest, UNCHECKED), level);
    let mut writer = Writer {
        out,
        forest: &forest,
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
    small: FxHashMap<[u8; 8], usize>,
    large: FxHashMap<Id, usize>,
}

impl<W: Write> Writer<'_, W> {
    fn next_number(&self) -> usize {
        self.small.len() + self.large.len() + 1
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
        let mut numbers = [0; 4];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = match level {
                LEAF_LEVEL => self.write_small(std::array::from_fn(|y| {
                    self.forest.leaf(id)[index / 2 * 8 + y].to_le_bytes()[index % 2]
                }))?,
                _ => self.write_large(self.forest.quarters(id)[index], level - 1)?,
            };
        }
        let [a, b, c, d] = numbers;
        let number = self.next_number();
        writeln!(self.out, "{level} {a} {b} {c} {d}")?;
        self.large.insert(id, number);
        Ok(number)
    }
}
