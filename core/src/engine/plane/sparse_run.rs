//! A run of one board in sparse tiles: they are loaded, tried, run, and built into a tree after each
//! leg.

use super::chooser::MethodChooser;
use super::costs::SparseSize;
use super::sparse::SparseTiles;
use super::transfer::{TilesToTree, TreeToTiles};
use crate::engine::kernel::{Circuits, SmallTile};
use crate::model::{Forest, Halt, Id, Progress, Square, Unwatched};

const DEPTH: u64 = SmallTile::MARGIN as u64;
/// The most work between two checks for cancellation, in nanoseconds of one core.
const UNINTERRUPTED: f64 = 16e6;

pub(super) struct SparseRun {
    sparse: SparseTiles,
    stage: Stage,
    /// The generation of the board that this run continues.
    generation: u64,
    /// How many generations the sparse tiles are past `generation`.
    ahead: u64,
}

enum Stage {
    TreeToTiles(TreeToTiles),
    OnTrial,
    Running,
    TilesToTree(TilesToTree),
}

pub(super) struct StepContext<'a> {
    pub forest: &'a mut Forest,
    pub chooser: &'a mut MethodChooser,
    pub circuits: &'a Circuits,
    pub limit: usize,
    pub progress: &'a dyn Progress,
}

impl SparseRun {
    /// Starts a run from `root`. None if so many `small_tiles` would take too much of the memory.
    pub(super) fn begin(
        forest: &mut Forest,
        root: Square,
        generation: u64,
        small_tiles: usize,
        limit: usize,
    ) -> Option<Self> {
        if small_tiles > limit / 4 / SparseTiles::SMALL_TILE_BYTES {
            return None;
        }
        Some(Self {
            sparse: SparseTiles::with_room_for(small_tiles, limit).ok()?,
            stage: Stage::TreeToTiles(TreeToTiles::of(forest, root)),
            generation,
            ahead: 0,
        })
    }

    /// Whether a cancelled leg has already gone further than `generations`.
    pub(super) fn is_past(&self, generations: u64) -> bool {
        self.ahead > generations
    }

    /// Whether the run has taken over from HashLife, and would survive a renumbering of the forest.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running)
    }

    /// A leg of up to `generations`: the new root, its level, and the length of the leg. None if
    /// HashLife is to go on instead.
    pub(super) fn advance(
        &mut self,
        generations: u64,
        context: &mut StepContext,
    ) -> Result<Option<(Id, u32, u64)>, Halt> {
        loop {
            let size = SparseSize {
                small_tiles: self.sparse.small_tile_count(),
                awake: self.sparse.awake_count(),
            };
            match &mut self.stage {
                Stage::TreeToTiles(loading) => {
                    loading.finish(context.forest, &mut self.sparse, context.progress)?;
                    self.stage = Stage::OnTrial;
                }
                Stage::OnTrial if self.ahead == 0 => self.pass(generations, context)?,
                Stage::OnTrial => {
                    if !context
                        .chooser
                        .adopts_sparse(size, generations, context.forest.bytes())
                    {
                        return Ok(None);
                    }
                    self.stage = Stage::Running;
                }
                Stage::Running => {
                    let left = generations - self.ahead;
                    let is_over = left == 0
                        || self.sparse.bytes() > context.limit / 2
                        || context
                            .chooser
                            .would_leave_sparse(size, left, || self.sparse.heat());
                    if is_over && self.ahead == 0 {
                        context.chooser.leave_sparse(size, left);
                        return Ok(None);
                    } else if is_over || context.chooser.is_sparse_leg_over(size) {
                        self.stage = Stage::TilesToTree(TilesToTree::of(&self.sparse));
                    } else {
                        self.some_passes(generations, context)?;
                        if self.ahead < generations && context.progress.is_cancelled() {
                            return Err(Halt::Interrupted);
                        }
                    }
                }
                Stage::TilesToTree(to_tree) => {
                    let limit = context.limit.saturating_sub(self.sparse.bytes());
                    let (id, level) =
                        to_tree.finish(&self.sparse, context.forest, limit, context.progress)?;
                    context.chooser.end_sparse_leg(size);
                    self.stage = Stage::Running;
                    self.generation += self.ahead;
                    return Ok(Some((id, level, std::mem::take(&mut self.ahead))));
                }
            }
        }
    }

    /// Runs several passes in a row on rayon's threads, with no check for cancellation, since threads
    /// that fall asleep between two passes are slow to wake.
    fn some_passes(&mut self, generations: u64, context: &mut StepContext) -> Result<(), Halt> {
        let awake = self.sparse.awake_count();
        let count = (UNINTERRUPTED / (context.chooser.costs.small_tile * awake as f64)) as u64;
        if count < 2 || !SmallTile::are_worth_threads(awake) {
            return self.pass(generations, context);
        }
        let end = generations.min(self.ahead + count * DEPTH);
        let (forest, chooser) = (&mut *context.forest, &mut *context.chooser);
        let (circuits, limit) = (context.circuits, context.limit);
        rayon::scope(|_| {
            let mut context = StepContext {
                forest,
                chooser,
                circuits,
                limit,
                progress: &Unwatched,
            };
            while self.ahead < end && self.sparse.awake_count() <= 2 * awake {
                self.pass(end, &mut context)?;
            }
            Ok(())
        })
    }

    fn pass(&mut self, generations: u64, context: &mut StepContext) -> Result<(), Halt> {
        let depth = DEPTH.min(generations - self.ahead);
        let generation = self.generation + self.ahead;
        let small_tiles = self
            .sparse
            .pass(context.circuits, generation, depth, context.progress);
        context
            .chooser
            .count_pass(small_tiles.ok_or(Halt::Interrupted)?);
        self.ahead += depth;
        Ok(())
    }
}
