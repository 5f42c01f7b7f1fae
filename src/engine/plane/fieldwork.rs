//! A field at work on one board: it is loaded, tried, run, and planted again after each leg.

use super::chooser::Chooser;
use super::field::Field;
use super::prices::FieldSize;
use super::transfer::{Loading, Planting};
use crate::engine::kernel::{Circuits, Plot};
use crate::model::{Forest, Halt, Id, Progress, Square, Unwatched};

const DEPTH: u64 = Plot::MARGIN as u64;
/// In nanoseconds of one core.
const UNINTERRUPTED: f64 = 16e6;

pub(super) struct Fieldwork {
    field: Field,
    stage: Stage,
    /// That of the board which it continues.
    generation: u64,
    /// How far the field is past that.
    ahead: u64,
}

enum Stage {
    Loading(Loading),
    OnTrial,
    Running,
    Planting(Planting),
}

pub(super) struct Means<'a> {
    pub forest: &'a mut Forest,
    pub chooser: &'a mut Chooser,
    pub circuits: &'a Circuits,
    pub limit: usize,
    pub progress: &'a dyn Progress,
}

impl Fieldwork {
    /// None if so many `plots` would take too much of the memory.
    pub(super) fn begin(
        forest: &mut Forest,
        root: Square,
        generation: u64,
        plots: usize,
        limit: usize,
    ) -> Option<Self> {
        if plots > limit / 4 / Field::PLOT_BYTES {
            return None;
        }
        Some(Self {
            field: Field::with_room_for(plots, limit).ok()?,
            stage: Stage::Loading(Loading::of(forest, root)),
            generation,
            ahead: 0,
        })
    }

    /// Whether an interrupted leg has already gone further than `generations`.
    pub(super) fn is_past(&self, generations: u64) -> bool {
        self.ahead > generations
    }

    /// Whether it has taken over from HashLife, and would outlast a renumbering of the forest.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running)
    }

    /// A leg of up to `generations`: the new root, its level, and the length of the leg. None if
    /// HashLife is to go on instead.
    pub(super) fn advance(
        &mut self,
        generations: u64,
        means: &mut Means,
    ) -> Result<Option<(Id, u32, u64)>, Halt> {
        loop {
            let size = FieldSize {
                plots: self.field.plot_count(),
                awake: self.field.awake_count(),
            };
            match &mut self.stage {
                Stage::Loading(loading) => {
                    loading.finish(means.forest, &mut self.field, means.progress)?;
                    self.stage = Stage::OnTrial;
                }
                Stage::OnTrial if self.ahead == 0 => self.pass(generations, means)?,
                Stage::OnTrial => {
                    if !means
                        .chooser
                        .adopts_field(size, generations, means.forest.bytes())
                    {
                        return Ok(None);
                    }
                    self.stage = Stage::Running;
                }
                Stage::Running => {
                    let left = generations - self.ahead;
                    let is_over = left == 0
                        || self.field.bytes() > means.limit / 2
                        || means
                            .chooser
                            .would_leave_field(size, left, || self.field.heat());
                    if is_over && self.ahead == 0 {
                        means.chooser.leave_field(size, left);
                        return Ok(None);
                    } else if is_over || means.chooser.is_field_leg_over(size) {
                        self.stage = Stage::Planting(Planting::of(&self.field));
                    } else {
                        self.some_passes(generations, means)?;
                        if self.ahead < generations && means.progress.is_cancelled() {
                            return Err(Halt::Interrupted);
                        }
                    }
                }
                Stage::Planting(planting) => {
                    let limit = means.limit.saturating_sub(self.field.bytes());
                    let (id, level) =
                        planting.finish(&self.field, means.forest, limit, means.progress)?;
                    means.chooser.end_field_leg(size);
                    self.stage = Stage::Running;
                    self.generation += self.ahead;
                    return Ok(Some((id, level, std::mem::take(&mut self.ahead))));
                }
            }
        }
    }

    /// Threads that fall asleep between two passes are slow to wake. So some passes in a row are
    /// left to them, with nobody to ask about an interruption.
    fn some_passes(&mut self, generations: u64, means: &mut Means) -> Result<(), Halt> {
        let awake = self.field.awake_count();
        let count = (UNINTERRUPTED / (means.chooser.prices.plot * awake as f64)) as u64;
        if count < 2 || !Plot::are_worth_threads(awake) {
            return self.pass(generations, means);
        }
        let end = generations.min(self.ahead + count * DEPTH);
        let (forest, chooser) = (&mut *means.forest, &mut *means.chooser);
        let (circuits, limit) = (means.circuits, means.limit);
        rayon::scope(|_| {
            let mut means = Means {
                forest,
                chooser,
                circuits,
                limit,
                progress: &Unwatched,
            };
            while self.ahead < end && self.field.awake_count() <= 2 * awake {
                self.pass(end, &mut means)?;
            }
            Ok(())
        })
    }

    fn pass(&mut self, generations: u64, means: &mut Means) -> Result<(), Halt> {
        let depth = DEPTH.min(generations - self.ahead);
        let generation = self.generation + self.ahead;
        let plots = self
            .field
            .pass(means.circuits, generation, depth, means.progress);
        means.chooser.count_pass(plots.ok_or(Halt::Interrupted)?);
        self.ahead += depth;
        Ok(())
    }
}
