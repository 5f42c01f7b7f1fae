//! The population over time, in a bounded number of points.

const MOST_POINTS: usize = 512;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Curve {
    /// Generations, ascending, and their populations.
    points: Vec<(u64, f32)>,
    /// The least distance between two points.
    spacing: u64,
}

impl Curve {
    pub(crate) fn points(&self) -> &[(u64, f32)] {
        &self.points
    }

    pub(super) fn wants(&self, generation: u64) -> bool {
        self.points
            .last()
            .is_none_or(|&(last, _)| generation >= last + self.spacing.max(1))
    }

    pub(super) fn push(&mut self, generation: u64, population: u128) {
        self.points.push((generation, population as f32));
        if self.points.len() > MOST_POINTS {
            self.spacing = (2 * (generation - self.points[0].0)).div_ceil(MOST_POINTS as u64);
            let mut next = 0;
            self.points.retain(|&(at, _)| {
                let is_kept = at >= next;
                if is_kept {
                    next = at + self.spacing;
                }
                is_kept
            });
        }
    }

    /// Forgets `generation` and all after it.
    pub(super) fn cut_at(&mut self, generation: u64) {
        self.points.retain(|&(at, _)| at < generation);
        let length = self
            .points
            .first()
            .map_or(0, |&(first, _)| generation - first);
        self.spacing = self.spacing.min(2 * length / MOST_POINTS as u64);
    }
}
