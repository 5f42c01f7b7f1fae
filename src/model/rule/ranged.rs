//! Larger than Life: birth and survival by the live cells within a range.

use std::ops::RangeInclusive;

use crate::model::{Point, Rect};

#[derive(Debug)]
pub(crate) struct Ranged {
    pub range: i64,
    pub(super) reach: Reach,
    /// For birth and for survival, the totals that lead to life, in order and apart.
    pub totals: [Vec<RangeInclusive<i64>>; 2],
    pub(super) notation: Notation,
}

/// Which cells within the range count, and how much.
#[derive(Debug)]
pub(super) enum Reach {
    /// One of `Reach::CODES`.
    Code(char),
    /// In reading order, and as it was written.
    Weights(Vec<i8>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `R5,C0,M1,S34..58,B34..45,NM`
    LargerThanLife { counts_centre: bool },
    /// `R5,C2,S33-57,B34-45`
    Hrot,
}

impl Reach {
    pub(super) const CODES: &str = "MNC2+X*#BDHA3G";
}

impl Ranged {
    pub(super) const LONGEST_RANGE: i64 = 500;

    pub(super) fn is_hex(&self) -> bool {
        matches!(self.reach, Reach::Code('H' | 'A' | '3'))
    }

    pub(super) fn is_symmetric(&self) -> bool {
        match self.reach {
            Reach::Code(code) => code != '3',
            // These two mirrors make all the others.
            Reach::Weights(..) => self.weights().all(|(Point { x, y }, weight)| {
                self.weight(Point::new(-x, y)) == weight && self.weight(Point::new(y, x)) == weight
            }),
        }
    }

    /// Whether a cell lives on, or is born, with live cells of this `total` weight in range.
    pub(crate) fn lives(&self, alive: bool, total: i64) -> bool {
        self.totals[usize::from(alive)]
            .iter()
            .any(|totals| totals.contains(&total))
    }

    /// The steps to the cells that count, with their weights.
    pub(crate) fn weights(&self) -> impl Iterator<Item = (Point, i64)> {
        let steps = Rect::at(Point::default(), 1, 1).grown(self.range).cells();
        steps
            .map(|step| (step, self.weight(step)))
            .filter(|&(_, weight)| weight != 0)
    }

    fn weight(&self, Point { x, y }: Point) -> i64 {
        let range = self.range;
        let code = match &self.reach {
            Reach::Code('G') => return (range + 1 - x.abs()) * (range + 1 - y.abs()),
            Reach::Code(code) => code,
            Reach::Weights(weights, _) => {
                return weights[((y + range) * (2 * range + 1) + x + range) as usize].into();
            }
        };
        let is_on_axis = x == 0 || y == 0;
        let counts = match code {
            _ if x == 0 && y == 0 => matches!(
                self.notation,
                Notation::LargerThanLife {
                    counts_centre: true
                }
            ),
            'N' => x.abs() + y.abs() <= range,
            'C' => x * x + y * y <= range * range + range,
            '2' => x * x + y * y <= range * range,
            '+' => is_on_axis,
            'X' => x.abs() == y.abs(),
            '*' => is_on_axis || x.abs() == y.abs(),
            '#' => x.abs() == 1 || y.abs() == 1,
            'B' => (x + y) % 2 != 0,
            'D' => (x + y) % 2 == 0,
            'H' => (x - y).abs() <= range,
            'A' => is_on_axis || x == y,
            '3' => is_on_axis && x + y < 0 || x == y && x > 0,
            _ => true,
        };
        counts.into()
    }
}
