//! A run of one board in sparse tiles: they are loaded, tried, run, and built into a tree after each
//! leg.

use super::chooser::MethodChooser;
use super::costs::TileCosts;
use super::tiles::{TileKind, Tiles};
use super::transfer::{TilesToTree, TreeToTiles};
use crate::engine::kernel::{Kernel, SmallTile};
use crate::model::{Forest, Halt, Id, Progress, Square};

/// The least work in a leg and between two reviews, in nanoseconds.
const SHORTEST_LEG: f64 = 1e8;
const BETWEEN_REVIEWS: f64 = 3e5;
/// The other kind of tiles takes over if it costs less than this share.
const WORTH_CHANGING: f64 = 0.75;

pub(super) struct SparseRun {
    tiles: Tiles,
    stage: RunStage,
    /// The generation of the board that this run continues.
    generation: u64,
    /// How many generations the sparse tiles are past `generation`.
    ahead: u64,
    /// The cost of one generation, measured over the last few.
    rate: f64,
    /// The cost of the run so far, at the end of its last leg, and when the other kind is next considered.
    spent: f64,
    spent_before_leg: f64,
    next_review: f64,
    /// How the run ends, once its tree is built.
    ending: Option<NextMethod>,
}

enum RunStage {
    TreeToTiles(TreeToTiles, TrialState),
    OnTrial,
    Running,
    TilesToTree(TilesToTree),
}

/// Whether the tiles must show that they are quicker than HashLife.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TrialState {
    Needed,
    Passed,
}

/// The method that takes over when a run ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NextMethod {
    HashLife,
    Tiles(TileKind),
}

pub(super) enum LegOutcome {
    /// The new root, its level, and the length of the leg.
    Done(Id, u32, u64),
    Ended(NextMethod),
}

pub(super) struct StepContext<'a> {
    pub forest: &'a mut Forest,
    pub chooser: &'a mut MethodChooser,
    pub kernel: &'a Kernel,
    /// The bytes that nodes and tiles may take together.
    pub limit: usize,
    /// The bytes that are left for tiles.
    pub room_for_tiles: usize,
    pub progress: &'a dyn Progress,
}

impl SparseRun {
    /// Starts a run from `root` in `tiles`, which are empty.
    pub(super) fn begin(
        forest: &mut Forest,
        root: Square,
        generation: u64,
        tiles: Tiles,
        trial: TrialState,
    ) -> Self {
        Self {
            tiles,
            stage: RunStage::TreeToTiles(TreeToTiles::of(forest, root), trial),
            generation,
            ahead: 0,
            rate: 0.0,
            spent: 0.0,
            spent_before_leg: 0.0,
            next_review: 0.0,
            ending: None,
        }
    }

    /// Whether a cancelled leg has already gone further than `generations`.
    pub(super) fn is_past(&self, generations: u64) -> bool {
        self.ahead > generations
    }

    /// Whether the run has taken over from HashLife, and would survive a renumbering of the forest.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, RunStage::Running)
    }

    pub(super) fn has_taken_over(&self) -> bool {
        matches!(self.stage, RunStage::Running | RunStage::TilesToTree(_))
    }

    pub(super) fn kind(&self) -> TileKind {
        self.tiles.kind()
    }

    #[cfg(test)]
    pub(super) fn bytes(&self, kernel: &Kernel) -> usize {
        self.tiles.bytes(kernel)
    }

    /// Runs a leg of up to `generations`.
    pub(super) fn advance(
        &mut self,
        generations: u64,
        context: &mut StepContext,
    ) -> Result<LegOutcome, Halt> {
        loop {
            let costs = self.tiles.costs(context.chooser.costs, self.rate);
            let (left, pass) = (generations - self.ahead, self.pass_length());
            match &mut self.stage {
                RunStage::TreeToTiles(loading, trial) => {
                    let fits =
                        |tiles: &Tiles| tiles.bytes(context.kernel) <= context.room_for_tiles;
                    loading.finish(context.forest, &mut self.tiles, fits, context.progress)?;
                    // After a change of kind, the next comes only once the change has paid. Leaf tiles that
                    // have had to give way are only tried again much later.
                    let transfer = self.tiles.costs(context.chooser.costs, 0.0).transfer;
                    self.next_review = match (*trial, self.tiles.kind()) {
                        (TrialState::Needed, _) => 0.0,
                        (TrialState::Passed, TileKind::Leaves) => 8.0 * transfer,
                        (TrialState::Passed, TileKind::Small) => {
                            32.0 * transfer + context.chooser.spent_on_tiles()
                        }
                    };
                    self.stage = if *trial == TrialState::Passed {
                        RunStage::Running
                    } else {
                        RunStage::OnTrial
                    };
                }
                // A trial measures the second pass, since no tile sleeps in the first.
                RunStage::OnTrial if left > 0 && self.ahead < 2 * pass => {
                    self.run(left.min(pass), f64::INFINITY, context)?;
                    if self.tiles.bytes(context.kernel) > context.room_for_tiles {
                        return Err(Halt::Full);
                    } else if context.progress.is_cancelled() {
                        return Err(Halt::Interrupted);
                    }
                }
                RunStage::OnTrial => {
                    let costs = self.tiles.lowest_costs(costs, context.chooser.costs, left);
                    if !context.chooser.adopts_tiles(costs, generations) {
                        return Ok(LegOutcome::Ended(NextMethod::HashLife));
                    }
                    self.stage = RunStage::Running
                }
                RunStage::Running => {
                    self.ending = self.ending.or_else(|| self.review(costs, left, context));
                    let left = generations - self.ahead;
                    let is_leg_over =
                        self.spent - self.spent_before_leg > SHORTEST_LEG + 32.0 * costs.transfer;
                    match self.ending {
                        Some(next) if self.ahead == 0 => {
                            if next == NextMethod::HashLife {
                                context.chooser.leave_tiles(costs);
                            }
                            return Ok(LegOutcome::Ended(next));
                        }
                        None if left > 0 && !is_leg_over => {
                            self.run(left, BETWEEN_REVIEWS + self.spent / 16.0, context)?;
                            if self.ahead < generations && context.progress.is_cancelled() {
                                return Err(Halt::Interrupted);
                            }
                        }
                        _ => self.stage = RunStage::TilesToTree(TilesToTree::of(&self.tiles)),
                    }
                }
                RunStage::TilesToTree(to_tree) => {
                    let limit = context
                        .limit
                        .saturating_sub(self.tiles.bytes(context.kernel));
                    let (id, level) =
                        to_tree.finish(&self.tiles, context.forest, limit, context.progress)?;
                    context.chooser.count_tiles(costs.transfer);
                    self.stage = RunStage::Running;
                    self.spent_before_leg = self.spent;
                    self.generation += self.ahead;
                    return Ok(LegOutcome::Done(id, level, std::mem::take(&mut self.ahead)));
                }
            }
        }
    }

    fn pass_length(&self) -> u64 {
        match self.tiles.kind() {
            TileKind::Small => SmallTile::MARGIN as u64,
            TileKind::Leaves => 2,
        }
    }

    /// The method that should replace these tiles, if any.
    fn review(
        &mut self,
        costs: TileCosts,
        left: u64,
        context: &mut StepContext,
    ) -> Option<NextMethod> {
        if left == 0 || self.spent == 0.0 {
            return None;
        }
        context.chooser.follow_soup(self.rate);
        if self.tiles.bytes(context.kernel) > context.room_for_tiles
            || context.chooser.would_leave_tiles(costs, left)
        {
            return Some(NextMethod::HashLife);
        } else if self.spent < self.next_review {
            return None;
        }
        self.next_review = self.spent * 1.2 + BETWEEN_REVIEWS + 64.0 * self.rate;
        let (kind, rate) = self.other_kind(left, context)?;
        // Count some generations beyond `left`, since more requests usually follow a short one.
        let gain =
            (WORTH_CHANGING * self.rate - rate) * (left as f64 + self.spent / self.rate / 4.0);
        (gain > 3.0 * costs.transfer).then_some(NextMethod::Tiles(kind))
    }

    /// The other kind of tiles, and about what a generation would cost in it. Small tiles let periods of 4
    /// and 8 sleep too, so leaf tiles are run for as long as one of their passes to see what that saves.
    fn other_kind(&mut self, left: u64, context: &mut StepContext) -> Option<(TileKind, f64)> {
        let (model, pass) = (context.chooser.costs, SmallTile::MARGIN as u64);
        match &mut self.tiles {
            Tiles::Small(tiles) => Some((TileKind::Leaves, Tiles::cost_in_leaves(tiles, model))),
            Tiles::Leaves(tiles) if model.small_tile.is_some() && left > pass => {
                let earlier = tiles.awake_cells();
                let work = tiles.run(
                    context.kernel,
                    self.generation + self.ahead,
                    pass,
                    usize::MAX,
                );
                self.ahead += work.generations;
                context.chooser.count_tiles(model.of_leaves(work));
                let changed = tiles.squares_changed_since(&earlier);
                Some((TileKind::Small, Tiles::cost_in_small_tiles(changed, model)))
            }
            Tiles::Leaves(_) => None,
        }
    }

    fn run(&mut self, generations: u64, nanos: f64, context: &mut StepContext) -> Result<(), Halt> {
        let span = (self.generation + self.ahead, generations);
        let (done, cost) = self.tiles.run(
            context.kernel,
            context.chooser.costs,
            span,
            nanos,
            context.progress,
        )?;
        context.chooser.count_tiles(cost);
        self.rate = cost / done as f64;
        self.spent += cost;
        self.ahead += done;
        Ok(())
    }
}
