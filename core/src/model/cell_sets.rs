//! Combines, crops, turns and compares whole sets of cells. The work is done on trees, so its time
//! follows the number of different squares, and not that of cells.

use std::hash::{Hash, Hasher};

use super::{
    Budget, Cells, Combine, Forest, Halt, Id, Lattice, Point, Rect, Rule, Square, TreeBuilder,
    Turn, Word, is_in_layer,
};

/// Up to this population, comparing and hashing go through the cells one run at a time.
const MOST_LISTED: u128 = 1 << 20;

impl Cells {
    /// These cells combined with `other`.
    pub(crate) fn combined(
        &self,
        other: &Self,
        how: Combine,
        budget: Budget,
    ) -> Result<Self, Halt> {
        let level = self.root_level().max(other.root_level());
        let mut scratch = Forest::default();
        let mut builder = TreeBuilder::new(&mut scratch, budget);
        let own = self.build_in(&mut builder, level)?;
        let theirs = other.build_in(&mut builder, level)?;
        let id = builder.combined(own, theirs, how)?;
        Self::copied_from(&scratch, Square::root(id, level), budget)
    }

    /// Those of these cells that are in `area`.
    pub(crate) fn cropped(&self, area: Rect, budget: Budget) -> Result<Self, Halt> {
        let level = self.root_level();
        let mut scratch = Forest::default();
        let id = self.build_in(&mut TreeBuilder::new(&mut scratch, budget), level)?;
        let id = scratch.clipped(Square::root(id, level), area, true);
        Self::copied_from(&scratch, Square::root(id, level), budget)
    }

    /// These cells, which are of `rule`, turned about the origin. States that point somewhere turn too.
    pub(crate) fn turned(&self, rule: Rule, turn: Turn, budget: Budget) -> Result<Self, Halt> {
        let mut forest = Forest::default();
        let mut builder = TreeBuilder::new(&mut forest, budget);
        let square = match rule.lattice() {
            Lattice::Square => self.as_tree(|old, square| {
                Ok(Square {
                    id: builder.import_turned(old, square.id, turn)?,
                    level: square.level,
                    corner: square.area().turned(turn).corner(),
                })
            })?,
            Lattice::Hex => self.turned_hexagons(turn, &mut builder)?,
        };
        let turned = Self::from_tree(forest, square);
        Ok(match rule.file() {
            Some(file) => turned.with_states(rule, |state| file.turned_state(state, turn)),
            None => turned,
        })
    }

    /// Turns hexagons one by one, since their turns take no square of the tree to another.
    fn turned_hexagons(&self, turn: Turn, builder: &mut TreeBuilder) -> Result<Square, Halt> {
        let turned = |cell| Lattice::Hex.turned(cell, turn);
        let bounds = self.bounds().unwrap_or_default();
        let corners = [
            bounds.corner(),
            bounds.last(),
            Point::new(bounds.left, bounds.bottom - 1),
            Point::new(bounds.right - 1, bounds.top),
        ];
        let levels = corners.map(|corner| Square::root_level(Rect::at(turned(corner), 1, 1)));
        let level = levels.into_iter().fold(0, u32::max);
        let id = builder.build_layers(self.layers(), |builder, layer| {
            let cells = self
                .states()
                .filter(|&(_, state)| is_in_layer(state, layer));
            let words = cells.map(|(cell, _)| Word {
                at: turned(cell),
                bits: 1,
            });
            builder.build_unsorted(words, level)
        })?;
        Ok(Square::root(id, level))
    }

    /// Whether `other`, which has the same population and bounds, has the same cells.
    pub(super) fn has_same_states_as(&self, other: &Self) -> bool {
        if self.population() <= MOST_LISTED {
            return self.runs().eq(other.runs());
        }
        let mut forest = Forest::default();
        let [own, theirs]: [Id; 2] = [self, other].map(|cells| {
            TreeBuilder::unlimited(&mut forest, |builder| {
                cells.build_in(builder, self.root_level())
            })
        });
        own == theirs
    }

    fn root_level(&self) -> u32 {
        Square::root_level(self.bounds().unwrap_or_default())
    }

    /// The cells of `square`, without the other squares of its forest.
    fn copied_from(forest: &Forest, square: Square, budget: Budget) -> Result<Self, Halt> {
        let mut own = Forest::default();
        let id = TreeBuilder::new(&mut own, budget).import(forest, square.id)?;
        Ok(Self::from_tree(own, Square { id, ..square }))
    }
}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let bounds = self.bounds().unwrap_or_default();
        (self.population(), bounds.corner(), bounds.last()).hash(hasher);
        if self.population() <= MOST_LISTED {
            for run in self.runs() {
                run.hash(hasher);
            }
        }
    }
}
