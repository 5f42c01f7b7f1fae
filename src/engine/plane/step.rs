//! HashLife: the future of the middle of a square, from the remembered futures of its parts.

use fearless_simd::{Simd, SimdBase};
use rustc_hash::FxHashMap;

use super::collector::{self, Halt};
use super::memo::{KnownResult, MemoForest};
use crate::engine::Interrupt;
use crate::engine::kernel::{Circuit, Kernel, Sweep, Trio};
use crate::model::{Id, LEAF_LEVEL, Leaf, Quarters};

/// Nodes computed between two looks at the interrupt and the memory.
const ROUND: u32 = 512;
/// More than a round can add: ten nodes for each computed, and for each that is under way.
const ROOM_FOR_A_ROUND: usize = 10 * (ROUND as usize + 64);

/// A node remembers its longest possible step, and the last shorter one.
const LONGEST: usize = 0;
const SHORTER: usize = 1;

/// Short names for the lengths of steps, so that a node has room for one.
#[derive(Default)]
pub(super) struct Tags(FxHashMap<u64, u32>);

impl Tags {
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

pub(super) struct Stepper<'a> {
    pub forest: &'a mut MemoForest,
    pub tags: &'a mut Tags,
    pub kernel: &'a Kernel,
    pub limit: usize,
    pub interrupt: Interrupt<'a>,
    pub until_check: u32,
}

impl Stepper<'_> {
    /// The middle of `node`, one level down, after 1 to `2^(level - 2)` generations. What has been
    /// worked out stays when it halts, so asking again goes on from there.
    pub(super) fn start(&mut self, node: Id, level: u32, generations: u64) -> Result<Id, Halt> {
        collector::make_room(self.forest, ROOM_FOR_A_ROUND, self.limit, self.interrupt)?;
        self.until_check = ROUND;
        self.advance([node], level, generations)
            .map(|[result]| result)
    }

    /// The futures of several nodes, with all that are remembered fetched first.
    #[inline(always)]
    fn advance<const N: usize>(
        &mut self,
        nodes: [Id; N],
        level: u32,
        generations: u64,
    ) -> Result<[Id; N], Halt> {
        let (slot, tag) = if generations == 1 << (level - 2) {
            (LONGEST, None)
        } else {
            (SHORTER, Some(self.tags.of(generations)))
        };
        let remembered = |forest: &mut MemoForest, node: Id| {
            let memo = forest.extra(node);
            if node.is_empty() {
                Some(node)
            } else {
                memo.results[slot]
                    .filter(|_| tag.is_none_or(|tag| tag == memo.tag))
                    .map(KnownResult::id)
            }
        };
        // `array::map` is not reliably inlined.
        let mut known = [None; N];
        for index in 0..N {
            known[index] = remembered(self.forest, nodes[index]);
        }
        let mut results = [Id::EMPTY; N];
        for index in 0..N {
            // An earlier one of the same nodes may have been this one.
            results[index] = match known[index].or_else(|| remembered(self.forest, nodes[index])) {
                Some(result) => result,
                None => {
                    let result = self.compute(nodes[index], level, generations)?;
                    let memo = self.forest.extra(nodes[index]);
                    memo.results[slot] = KnownResult::new(result);
                    memo.tag = tag.unwrap_or(memo.tag);
                    result
                }
            };
        }
        Ok(results)
    }

    fn compute(&mut self, node: Id, level: u32, generations: u64) -> Result<Id, Halt> {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.check()?;
        }
        let quarters @ [nw, ne, sw, se] = self.forest.quarters(node);
        if level == LEAF_LEVEL + 1 {
            return Ok(self.step_leaves(quarters, generations));
        }
        let grid = self.forest.grid_of(quarters);
        let four = |x: usize, y: usize| {
            [
                grid[y][x],
                grid[y][x + 1],
                grid[y + 1][x],
                grid[y + 1][x + 1],
            ]
        };
        let [north, west, middle, east, south] =
            self.forest
                .join_quickly([four(1, 0), four(0, 1), four(1, 1), four(2, 1), four(1, 2)]);

        let first = generations.min(1 << (level - 3));
        let [a, b, c, d, e, f, g, h, i] = self.advance(
            [nw, north, ne, west, middle, east, sw, south, se],
            level - 1,
            first,
        )?;
        let overlapping = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        let result = if generations > first {
            let nodes = self.forest.join_quickly(overlapping);
            self.advance(nodes, level - 1, generations - first)?
        } else if level == LEAF_LEVEL + 2 {
            overlapping.map(|leaves| {
                self.forest
                    .add_leaf_quickly(middle_of(&self.forest.rows_of(leaves)))
            })
        } else {
            let middles = overlapping.map(|nodes| {
                std::array::from_fn(|index| self.forest.quarters(nodes[index])[3 - index])
            });
            self.forest.join_quickly(middles)
        };
        Ok(self.forest.join_quickly([result])[0])
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.until_check = ROUND;
        if (self.interrupt)() {
            return Err(Halt::Interrupted);
        }
        collector::make_room(self.forest, ROOM_FOR_A_ROUND, self.limit, self.interrupt)
    }

    #[inline(never)]
    fn step_leaves(&mut self, leaves: Quarters, generations: u64) -> Id {
        let mut rows = self.forest.rows_of(leaves);
        self.kernel.run(
            0,
            LeafSweep {
                rows: &mut rows,
                generations,
            },
        );
        self.forest.add_leaf_quickly(middle_of(&rows))
    }
}

#[inline(always)]
fn middle_of(rows: &[u32; 32]) -> Leaf {
    std::array::from_fn(|row| (rows[row + 8] >> 8) as u16)
}

/// Up to eight generations of 32 x 32 cells, in registers. Only the middle comes out right.
struct LeafSweep<'a> {
    rows: &'a mut [u32; 32],
    generations: u64,
}

impl Sweep for LeafSweep<'_> {
    /// The rows are dealt out to the vectors in turn, so that those above and below a vector's
    /// rows are whole vectors too.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &impl Circuit<S::u32s>) {
        const MOST_VECTORS: usize = 8;
        let lanes = S::u32s::LEN;
        let count = 32 / S::u32s::LEN;
        let mut vectors = [S::u32s::splat(simd, 0); MOST_VECTORS];
        for (vector, rows) in vectors.iter_mut().zip(self.rows.chunks_exact(lanes)) {
            *vector = S::u32s::from_slice(simd, rows);
        }
        for _ in 0..count.ilog2() {
            let old = vectors;
            for pair in 0..count / 2 {
                (vectors[pair], vectors[pair + count / 2]) =
                    old[2 * pair].deinterleave(old[2 * pair + 1]);
            }
        }
        for _ in 0..self.generations {
            let after_last = vectors[0].rotate_elements_left::<1>();
            let mut above = trio::<S>(vectors[count - 1].rotate_elements_right::<1>());
            let mut here = trio::<S>(vectors[0]);
            for index in 0..count {
                let below = trio::<S>(if index + 1 < count {
                    vectors[index + 1]
                } else {
                    after_last
                });
                vectors[index] = circuit.next(&above, &here, &below);
                above = here;
                here = below;
            }
        }
        for _ in 0..count.ilog2() {
            let old = vectors;
            for pair in 0..count / 2 {
                (vectors[2 * pair], vectors[2 * pair + 1]) =
                    old[pair].interleave(old[pair + count / 2]);
            }
        }
        for (vector, rows) in vectors.iter().zip(self.rows.chunks_exact_mut(lanes)) {
            vector.store_slice(rows);
        }
    }
}

#[inline(always)]
fn trio<S: Simd>(rows: S::u32s) -> Trio<S::u32s> {
    Trio::new(rows << 1, rows, rows >> 1)
}
