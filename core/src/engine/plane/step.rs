//! HashLife: the future of the middle of a square, from the remembered futures of its parts.
//!
//! Its time goes in waiting for memory. So it works on several squares of one level at once, and
//! their lookups wait together.

use rustc_hash::FxHashMap;

use super::collector::{self};
use super::leaves::LeafStepper;
use super::memo::{MaybeId, Memo};
use super::overlaps::{corner_quarters, overlapping_quarters};
use crate::model::{Forest, Halt, Id, LEAF_LEVEL, Progress, Quarters, WORD_LEVEL, prefetch};

/// The most squares that are worked on together.
const BATCH: usize = 64;
/// The nodes computed between two checks for cancellation and of the memory limit.
const ROUND: usize = 512;
/// About the most nodes that a round adds: ten for each node that is computed or under way.
const ROOM_FOR_A_ROUND: usize = 10 * (ROUND + 2 * BATCH);

/// The slots of a node's results: for its longest possible step, and for the last shorter one.
const LONGEST: usize = 0;
const SHORTER: usize = 1;

/// 32-bit tags for the lengths of steps, so that a node has room for one.
#[derive(Default)]
pub(super) struct Tags(FxHashMap<u64, u32>);

impl Tags {
    /// The tag for a single odd generation. No step has length 0.
    const ODD: u32 = 0;

    fn of(&mut self, generations: u64) -> u32 {
        const FIRST_NAME: u32 = 1 << 31;
        let next = FIRST_NAME + self.0.len() as u32;
        if generations < FIRST_NAME.into() {
            generations as u32
        } else {
            *self.0.entry(generations).or_insert(next)
        }
    }
}

/// The work lists of one level, kept to reuse their memory.
#[derive(Default)]
pub(super) struct Lists {
    batch: Vec<Id>,
    keys: Vec<Quarters>,
    parts: Vec<Id>,
}

pub(super) struct Stepper<'a> {
    pub forest: &'a mut Forest,
    pub tags: &'a mut Tags,
    pub leaves: LeafStepper<'a>,
    pub limit: usize,
    pub progress: &'a dyn Progress,
    pub since_check: usize,
    /// Counts the nodes that are computed, those among them at which the recursion ends, and the blocks
    /// below those.
    pub nodes_computed: &'a mut [u64; 3],
}

impl Stepper<'_> {
    /// The middle of `node`, one level down, after 1 to `2^(level - 2)` generations. What has been
    /// worked out stays when it halts, so asking again goes on from there.
    pub(super) fn start(
        &mut self,
        node: Id,
        level: u32,
        generations: u64,
        lists: &mut Vec<Lists>,
    ) -> Result<Id, Halt> {
        self.make_room()?;
        lists.resize_with(lists.len().max(level as usize + 1), Lists::default);
        let mut nodes = [node];
        self.advance(&mut nodes, generations, &mut lists[..=level as usize])?;
        Ok(nodes[0])
    }

    /// Replaces each of `nodes` by its future. The last of `lists` belongs to their level.
    fn advance(
        &mut self,
        nodes: &mut [Id],
        generations: u64,
        lists: &mut [Lists],
    ) -> Result<(), Halt> {
        let level = lists.len() - 1;
        let (slot, tag) = if generations == 1 << (level - 2) {
            (LONGEST, None)
        } else if self.leaves.is_odd {
            (SHORTER, Some(Tags::ODD))
        } else {
            (SHORTER, Some(self.tags.of(generations)))
        };
        let mut waiting = nodes.iter();
        while waiting.len() > 0 {
            let batch = &mut lists[level].batch;
            batch.clear();
            let all = &mut self.forest.nodes.entries[..];
            while batch.len() < BATCH
                && let Some(&id) = waiting.next()
            {
                let node = &mut all[id.0 as usize];
                let memo = Memo::of(node);
                let is_known = id.is_empty()
                    | memo.results[slot].get().is_some() & tag.is_none_or(|tag| tag == memo.tag);
                if !is_known && batch.get(memo.place_in_batch as usize) != Some(&id) {
                    memo.place_in_batch = batch.len() as u32;
                    batch.push(id);
                    // A leaf's id is past the end of `all`, so `get` skips it.
                    for quarter in node.quarters {
                        if let Some(quarter) = all.get(quarter.0 as usize) {
                            prefetch(quarter);
                        }
                    }
                }
            }
            if batch.is_empty() {
                break;
            }
            self.compute(generations, lists)?;
            let all = &mut self.forest.nodes.entries[..];
            for (id, &result) in lists[level].batch.iter().zip(&lists[level].parts) {
                let memo = Memo::of(&mut all[id.0 as usize]);
                memo.results[slot] = MaybeId::new(Some(result));
                memo.tag = tag.unwrap_or(memo.tag);
            }
        }
        let all = &mut self.forest.nodes.entries[..];
        for id in nodes {
            *id = Memo::of(&mut all[id.0 as usize]).results[slot]
                .get()
                .unwrap_or_default();
        }
        Ok(())
    }

    /// Works out the futures of the last list's batch, and leaves them as its parts.
    fn compute(&mut self, generations: u64, lists: &mut [Lists]) -> Result<(), Halt> {
        let level = lists.len() as u32 - 1;
        let [below @ .., Lists { batch, keys, parts }] = lists else {
            return Ok(());
        };
        self.nodes_computed[0] += batch.len() as u64;
        self.since_check += batch.len();
        if self.since_check >= ROUND {
            self.check()?;
        }
        keys.clear();
        if level == LEAF_LEVEL + 1 {
            self.nodes_computed[1] += batch.len() as u64;
            keys.extend(batch.iter().map(|&node| self.forest.quarters(node)));
            self.leaves.advance(self.forest, keys, generations, parts);
            self.nodes_computed[2] += self.leaves.take_block_count();
            return Ok(());
        }
        if level == WORD_LEVEL
            && let Some(circuits) = self.leaves.kernel.two_state_circuits()
            && circuits.is_cheap()
        {
            self.nodes_computed[1] += batch.len() as u64;
            self.leaves
                .advance_wide(self.forest, circuits, batch, generations, parts);
            return Ok(());
        }
        for &node in batch.iter() {
            keys.extend_from_slice(&overlapping_quarters(
                self.forest,
                self.forest.quarters(node),
            ));
        }
        self.forest.join_all(keys, parts);
        for &node in batch.iter() {
            parts.extend_from_slice(&self.forest.quarters(node));
        }
        let first = generations.min(1 << (level - 3));
        self.advance(parts, first, below)?;

        corner_quarters(parts, keys);
        if generations > first {
            self.forest.join_all(keys, parts);
            self.advance(parts, generations - first, below)?;
        } else if level == LEAF_LEVEL + 2 {
            self.leaves.advance(self.forest, keys, 0, parts);
        } else {
            for nodes in keys.iter_mut() {
                for (index, node) in nodes.iter_mut().enumerate() {
                    *node = self.forest.quarters(*node)[3 - index];
                }
            }
            self.forest.join_all(keys, parts);
        }
        keys.clear();
        keys.extend_from_slice(parts.as_chunks().0);
        self.forest.join_all(keys, parts);
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.since_check = 0;
        if self.progress.is_cancelled() {
            return Err(Halt::Interrupted);
        }
        self.make_room()
    }

    fn make_room(&mut self) -> Result<(), Halt> {
        let limit = self.limit - self.leaves.keep_within(self.limit / 4);
        collector::make_room(self.forest, ROOM_FOR_A_ROUND, limit, self.progress)
    }
}
