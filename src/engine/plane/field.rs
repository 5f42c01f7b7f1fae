//! The plane as a sparse set of plots, for patterns in which too little repeats for HashLife.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::engine::Interrupt;
use crate::engine::kernel::{Change, Circuits, Plot};
use crate::engine::number_set::NumberSet;
use crate::model::{Full, Pages, Point, bits_of, prefetch};

/// The number of an empty plot that stands for all that are missing.
const NONE: u32 = 0;
const OWN: usize = 4;
/// Words of the set of plots between two looks at the interrupt.
const ROUND: usize = 256;

/// The lists go by the numbers of the plots.
pub(super) struct Field {
    numbers: FxHashMap<Point, u32>,
    places: Vec<Point>,
    /// The nine plots around each, in reading order.
    links: Vec<[u32; 9]>,
    now: Pages<Plot>,
    /// What a pass makes. A plot that sleeps is the same in both.
    next: Pages<Plot>,
    changes: Vec<Change>,
    unused: Vec<u32>,
    awake: NumberSet,
    /// The length of the passes through which the others sleep.
    depth: Option<u64>,
    /// The words of `awake` that an interrupted pass has done.
    done: usize,
}

impl Field {
    pub(super) const PLOT_BYTES: usize = 2 * size_of::<Plot>() + 100;

    pub(super) fn with_room_for(plots: usize, most_bytes: usize) -> Result<Self, Full> {
        let room = || {
            let mut list = Pages::zeroed(0)?;
            list.reserve(plots, most_bytes / 2)?;
            Ok(list)
        };
        let mut field = Self {
            numbers: FxHashMap::default(),
            places: Vec::new(),
            links: Vec::new(),
            now: room()?,
            next: room()?,
            changes: Vec::new(),
            unused: Vec::new(),
            awake: NumberSet::default(),
            depth: None,
            done: 0,
        };
        field.push();
        Ok(field)
    }

    pub(super) fn bytes(&self) -> usize {
        self.now.len() * Self::PLOT_BYTES
    }

    pub(super) fn plot_count(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn awake_count(&self) -> usize {
        self.awake.len()
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Point> {
        self.numbers.keys().copied()
    }

    pub(super) fn plot(&self, place: Point) -> Option<&Plot> {
        Some(&self.now[*self.numbers.get(&place)? as usize])
    }

    /// Only before the first pass.
    pub(super) fn plot_mut(&mut self, place: Point) -> &mut Plot {
        let known = self.numbers.get(&place).copied();
        let number = known.unwrap_or_else(|| self.add(place));
        &mut self.now[number as usize]
    }

    fn push(&mut self) -> u32 {
        self.places.push(Point::default());
        self.links.push([NONE; 9]);
        self.now.push(Plot::EMPTY);
        self.next.push(Plot::EMPTY);
        self.changes.push(Change::default());
        self.now.len() as u32 - 1
    }

    fn add(&mut self, place: Point) -> u32 {
        let number = self.unused.pop().unwrap_or_else(|| self.push());
        self.numbers.insert(place, number);
        self.places[number as usize] = place;
        self.links[number as usize] = std::array::from_fn(|side| {
            let other = self.numbers.get(&(place + Change::step_to(side)));
            other.copied().unwrap_or(NONE)
        });
        self.tell_neighbours(number as usize, number);
        number
    }

    fn remove(&mut self, number: usize) {
        self.numbers.remove(&self.places[number]);
        self.tell_neighbours(number, NONE);
        self.unused.push(number as u32);
    }

    fn tell_neighbours(&mut self, number: usize, link: u32) {
        for (side, other) in self.links[number].into_iter().enumerate() {
            self.links[other as usize][8 - side] = link;
        }
    }

    fn wake_around(&mut self, number: usize, change: Change) {
        for side in change.sides() {
            let other = match self.links[number][side] {
                NONE => self.add(self.places[number] + Change::step_to(side)),
                other => other,
            };
            self.awake.insert(other as usize);
        }
    }

    fn wake_all(&mut self) {
        for number in 1..self.now.len() {
            if self.links[number][OWN] != NONE {
                self.awake.insert(number);
                self.wake_around(number, Change::between(&Plot::EMPTY, &self.now[number]));
            }
        }
    }

    /// Moves on from `generation` by `depth`, up to the margin of a plot. Returns how many plots
    /// that took, or None if it was interrupted. The same call then takes it up.
    pub(super) fn pass(
        &mut self,
        circuits: &Circuits,
        generation: u64,
        depth: u64,
        interrupt: Interrupt,
    ) -> Option<usize> {
        if self.depth != Some(depth) {
            self.wake_all();
            self.depth = Some(depth);
            self.done = 0;
        }
        let count = self.awake.len();
        let is_shared = count >= Plot::WORTH_THREADS && rayon::current_num_threads() > 1;
        loop {
            self.compute_round(circuits, generation, depth, is_shared);
            if self.done == self.awake.words().len() {
                break;
            } else if count > 64 * ROUND && interrupt() {
                return None;
            }
        }
        self.done = 0;
        std::mem::swap(&mut self.now, &mut self.next);
        self.wake_the_changed();
        if !circuits.repeats_after(depth) {
            self.depth = None;
        }
        Some(count)
    }

    fn compute_round(&mut self, circuits: &Circuits, generation: u64, depth: u64, is_shared: bool) {
        let (first, now, links) = (self.done, &self.now[..], &self.links);
        let words = self.awake.words();
        let words = &words[first..words.len().min(first + ROUND)];
        let compute = |(index, (next, changes)): (usize, (&mut [Plot], &mut [Change]))| {
            let links = &links[64 * (first + index)..];
            let mut bits = bits_of(words[index]).peekable();
            while let Some(bit) = bits.next() {
                // The others are likely to have been needed already.
                if let Some(&coming) = bits.peek() {
                    for side in [OWN, 5, 7, 8] {
                        prefetch(&now[links[coming][side] as usize]);
                    }
                    prefetch(&next[coming]);
                }
                let around = links[bit].map(|other| &now[other as usize]);
                changes[bit] = circuits.advance_plot(around, generation, depth, &mut next[bit]);
            }
        };
        let numbers = 64 * first..now.len().min(64 * (first + words.len()));
        let (next, changes) = (&mut self.next[numbers.clone()], &mut self.changes[numbers]);
        if is_shared {
            let chunks = next.par_chunks_mut(64).zip(changes.par_chunks_mut(64));
            chunks.enumerate().for_each(compute);
        } else {
            let chunks = next.chunks_mut(64).zip(changes.chunks_mut(64));
            chunks.enumerate().for_each(compute);
        }
        self.done += words.len();
    }

    fn wake_the_changed(&mut self) {
        let was_awake = std::mem::replace(&mut self.awake, NumberSet::below(self.now.len()));
        for number in was_awake.iter() {
            self.wake_around(number, self.changes[number]);
        }
        for number in was_awake.iter() {
            if !self.awake.contains(number) && self.now[number] == Plot::EMPTY {
                self.remove(number);
            }
        }
    }
}
