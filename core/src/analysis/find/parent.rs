//! Looks for cells that become a given pattern.

use batsat::Lit;

use super::encoding::{CellSet, Encoder, Encoding, Layer, in_reading_order};
use super::error::FindError;
use crate::model::{Point, Rect, Space};

/// The conflicts that each way of searching is allowed in the first round.
const FIRST_CONFLICTS: u64 = 2000;
/// The sides of the windows in which a parent is thinned out, each with the conflicts that one try may take.
const WINDOWS: [(i64, u64); 4] = [(6, 200), (9, 500), (14, 1000), (40, 4000)];

pub(super) struct ParentSearch<'a> {
    pub encoder: &'a Encoder<'a>,
    pub target: CellSet,
    /// The rectangle around the target, and how far beyond that the earliest generation may reach.
    pub bounds: Rect,
    pub margin: u64,
    pub generations: usize,
    /// The number of the earliest generation.
    pub first: u64,
}

pub(super) enum Ancestry {
    /// The generations before the target, the earliest first.
    Found(Vec<CellSet>),
    GardenOfEden,
    NoneInBox,
}

impl ParentSearch<'_> {
    pub(super) fn run(&self) -> Result<Ancestry, FindError> {
        let last = self.first + self.generations as u64 - 1;
        let target = Layer::of(&self.target);
        // First only the target's rectangle has to come out right, from any surroundings at all.
        let mut encoding = self.encoder.begin(0);
        encoding.space = Space::Plane;
        let free = encoding.layer(&Vec::from_iter(self.bounds.grown(1).cells()), None);
        encoding.require_steps(
            [&free, &target],
            last,
            self.encoder.cells_around(self.bounds, 0),
        )?;
        if !encoding.formula.solve()? {
            return Ok(Ancestry::GardenOfEden);
        } else if self.generations > 1 {
            drop(encoding);
            let ancestry = self.several_back();
            self.encoder.held_bytes.set(0);
            return ancestry;
        }
        // The rest of the box joins the same formula, so the solver starts from what it has found.
        encoding.space = self.encoder.space;
        let area = self.encoder.cells_around(self.bounds, self.margin);
        let mut parent = Layer::default();
        for &cell in &area {
            let known = free.variables.get(&cell).copied();
            parent
                .variables
                .insert(cell, known.unwrap_or_else(|| encoding.formula.variable()));
        }
        for cell in self.bounds.grown(1).cells() {
            let formula = &mut encoding.formula;
            let seen = self.encoder.space.seen_at(cell);
            let seen = seen.map_or(formula.constant(false), |seen| parent.at(seen, formula));
            formula.require([seen, !free.variables[&cell]]);
            formula.require([!seen, free.variables[&cell]]);
        }
        let rim = self
            .encoder
            .grown(&area)
            .into_iter()
            .filter(|&cell| !self.bounds.contains(cell));
        encoding.require_steps([&parent, &target], last, rim)?;
        Ok(if encoding.formula.solve()? {
            Ancestry::Found(vec![parent.solution(&encoding.formula)])
        } else {
            Ancestry::NoneInBox
        })
    }

    /// Tries two ways in turn, for longer in each round. Going back one generation at a time is often quick,
    /// but may end in a Garden of Eden. Only a formula for all generations can tell that there is none.
    fn several_back(&self) -> Result<Ancestry, FindError> {
        let area = self.encoder.cells_around(self.bounds, self.margin);
        let mut whole = None;
        for round in 0.. {
            let conflicts = FIRST_CONFLICTS << round.min(20);
            if let Some(found) = self.one_at_a_time(round, conflicts)? {
                return Ok(Ancestry::Found(found));
            }
            let (encoding, layers, narrowing) = match &mut whole {
                Some(whole) => whole,
                None => whole.insert(self.all_at_once(&area)?),
            };
            match encoding.formula.solve_within(narrowing, 2 * conflicts)? {
                Some(true) => return Ok(Ancestry::Found(solution(layers, encoding))),
                Some(false) if narrowing.is_empty() => break,
                Some(false) => narrowing.clear(),
                None => {}
            }
            self.encoder.held_bytes.set(encoding.formula.bytes());
        }
        Ok(Ancestry::NoneInBox)
    }

    /// A formula for all generations, with an assumption that keeps the later ones in `area` too.
    fn all_at_once(
        &self,
        area: &[Point],
    ) -> Result<(Encoding<'_>, Vec<Layer<'_>>, Vec<Lit>), FindError> {
        let mut encoding = self.encoder.begin(0);
        let layers = self.encode(&mut encoding, area, &[], self.first, &self.target)?;
        let is_narrow = encoding.formula.variable();
        for layer in &layers[1..] {
            for (_, &lives) in layer
                .variables
                .iter()
                .filter(|(cell, _)| !layers[0].variables.contains_key(cell))
            {
                encoding.formula.require([!is_narrow, !lives]);
            }
        }
        Ok((encoding, layers, vec![is_narrow]))
    }

    /// Encodes the generations from `first` up to `target`. The earliest is unknown in `area`, and the later
    /// ones wherever that can reach. Elsewhere they are as `known`, or else dead.
    fn encode<'k>(
        &self,
        encoding: &mut Encoding,
        area: &[Point],
        known: &'k [CellSet],
        first: u64,
        target: &CellSet,
    ) -> Result<Vec<Layer<'k>>, FindError> {
        let count = if known.is_empty() {
            self.generations
        } else {
            known.len()
        };
        let (mut layers, mut area) = (vec![encoding.layer(area, known.first())], area.to_vec());
        for index in 0..count {
            area = self.encoder.grown(&area);
            let generation = first + index as u64;
            if index + 1 == count {
                encoding.require_steps(
                    [&layers[index], &Layer::of(target)],
                    generation,
                    area.iter().copied(),
                )?;
            } else {
                layers.push(encoding.layer(&area, known.get(index + 1)));
                encoding.require_steps(
                    [&layers[index], &layers[index + 1]],
                    generation,
                    area.iter().copied(),
                )?;
            }
        }
        Ok(layers)
    }

    fn one_at_a_time(
        &self,
        attempt: u32,
        conflicts: u64,
    ) -> Result<Option<Vec<CellSet>>, FindError> {
        let mut found: Vec<CellSet> = Vec::new();
        for index in (0..self.generations as u64).rev() {
            let target = found.first().unwrap_or(&self.target);
            let area = self
                .encoder
                .cells_around(self.bounds, self.margin.saturating_sub(index));
            let mut encoding = self.encoder.begin(attempt);
            let empty = [CellSet::default()];
            let layers = self.encode(&mut encoding, &area, &empty, self.first + index, target)?;
            if encoding.formula.solve_within(&[], conflicts)? != Some(true) {
                return Ok(None);
            }
            let mut parent = solution(&layers, &encoding);
            drop(encoding);
            // A sparse pattern is far likelier to have a parent of its own.
            for &window in WINDOWS[..3].iter().filter(|_| index > 0) {
                self.thin_out(&mut parent, &area, self.first + index, target, window)?;
            }
            found.splice(0..0, parent);
        }
        Ok(Some(found))
    }

    /// Takes as many cells as it can out of the earliest of `found`. If it fails, `found` is the best so far.
    pub(super) fn minimise(&self, found: &mut Vec<CellSet>) -> Result<(), FindError> {
        let area = self.encoder.cells_around(self.bounds, self.margin);
        for (index, window) in WINDOWS.into_iter().enumerate() {
            self.encoder
                .progress
                .report(index as f32 / WINDOWS.len() as f32);
            let mut before = usize::MAX;
            while found[0].len() < std::mem::replace(&mut before, found[0].len()) {
                self.thin_out(found, &area, self.first, &self.target, window)?;
            }
        }
        Ok(())
    }

    /// Solves each of some overlapping windows anew with fewer cells, while all else stays as it is.
    fn thin_out(
        &self,
        found: &mut Vec<CellSet>,
        area: &[Point],
        first: u64,
        target: &CellSet,
        (side, conflicts): (i64, u64),
    ) -> Result<(), FindError> {
        let whole = area
            .iter()
            .map(|&cell| Rect::at(cell, 1, 1))
            .reduce(Rect::union)
            .unwrap_or_default();
        let stride = side / 2 + 1;
        let corner_of = |cell: &Point| {
            let start = |at: i64, low: i64, high: i64| {
                (low + (at - low) / stride * stride)
                    .min(high - side)
                    .max(low)
            };
            Point::new(
                start(cell.x, whole.left, whole.right),
                start(cell.y, whole.top, whole.bottom),
            )
        };
        for corner in in_reading_order(area.iter().map(corner_of)) {
            let window = Vec::from_iter(
                area.iter()
                    .copied()
                    .filter(|&cell| Rect::at(corner, side, side).contains(cell)),
            );
            let count = window.iter().filter(|cell| found[0].contains(cell)).count();
            if count == 0 {
                continue;
            }
            let mut encoding = self.encoder.begin(0);
            let known = found.clone();
            let layers = self.encode(&mut encoding, &window, &known, first, target)?;
            let cells = Vec::from_iter(window.iter().map(|cell| layers[0].variables[cell]));
            encoding
                .formula
                .minimise(&cells, count, conflicts, |formula| {
                    *found = layers.iter().map(|layer| layer.solution(formula)).collect();
                })?;
        }
        Ok(())
    }
}

fn solution(layers: &[Layer], encoding: &Encoding) -> Vec<CellSet> {
    layers
        .iter()
        .map(|layer| layer.solution(&encoding.formula))
        .collect()
}
