//! A set of live cells, with no board under it.

use std::sync::Arc;

use super::rows::Rows;
use super::{
    Bitmap, Check, Extra, Forest, Id, Lattice, Planter, Point, Populations, Rect, Run, Square,
    Turn, Word,
};

#[derive(Debug)]
enum Storage {
    Rows(Rows),
    Tree(Forest, Square),
}

/// An immutable set of cells. Cloning and moving it cost nothing.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    storage: Arc<Storage>,
    offset: Point,
    population: u128,
    bounds: Option<Rect>,
}

impl Default for Cells {
    fn default() -> Self {
        CellsBuilder::default().finish()
    }
}

impl Cells {
    pub(crate) fn from_tree(forest: Forest, root: Square) -> Self {
        Self {
            population: Populations::default().of(&forest, root.id),
            bounds: forest.bounds(root),
            storage: Arc::new(Storage::Tree(forest, root)),
            offset: Point::default(),
        }
    }

    /// Whether it may hold far more cells than could ever be listed.
    pub(crate) fn is_tree(&self) -> bool {
        self.tree().is_some()
    }

    fn tree(&self) -> Option<(&Forest, Square)> {
        let Storage::Tree(forest, root) = &*self.storage else {
            return None;
        };
        Some((
            forest,
            Square {
                corner: root.corner + self.offset,
                ..*root
            },
        ))
    }

    /// These cells as a root of `level`, which must be large enough, in the planter's forest.
    pub(crate) fn plant<X: Extra, E>(
        &self,
        planter: &mut Planter<X, E>,
        level: u32,
    ) -> Result<Id, E> {
        match &*self.storage {
            Storage::Rows(rows) => {
                let mut id = planter.plant_words(rows.loose_words(self.offset), level)?;
                for area in rows.solids(self.offset) {
                    let solid = planter.plant_solid(area, level);
                    id = planter.union(id, solid)?;
                }
                Ok(id)
            }
            Storage::Tree(forest, root) => {
                let id = planter.import(forest, root.id)?;
                planter.seen_by_root(
                    Square {
                        id,
                        level: root.level,
                        corner: root.corner + self.offset,
                    },
                    level,
                )
            }
        }
    }

    /// These cells turned about the origin.
    pub(crate) fn turned<E>(
        &self,
        lattice: Lattice,
        turn: Turn,
        check: Check<E>,
    ) -> Result<Self, E> {
        let bounds = self.bounds().unwrap_or_default();
        let corners = [
            bounds.corner(),
            bounds.last(),
            Point::new(bounds.left, bounds.bottom - 1),
            Point::new(bounds.right - 1, bounds.top),
        ];
        let levels =
            corners.map(|corner| Square::root_level(Rect::at(lattice.turned(corner, turn), 1, 1)));
        let level = levels.into_iter().fold(0, u32::max);
        let mut forest = Forest::default();
        let cells = self.points().map(|cell| lattice.turned(cell, turn));
        let id = Planter::new(&mut forest, check).plant_points(cells, level)?;
        Ok(Self::from_tree(forest, Square::root(id, level)))
    }

    pub(crate) fn population(&self) -> u128 {
        self.population
    }

    /// The smallest rectangle around the cells, if there are any.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.bounds.map(|bounds| bounds.moved(self.offset))
    }

    pub(crate) fn moved(&self, by: Point) -> Self {
        Self {
            offset: self.offset + by,
            ..self.clone()
        }
    }

    /// The same cells with the centre of their box on the origin.
    pub(crate) fn centred(&self) -> Self {
        self.moved(Point::default() - self.bounds().unwrap_or_default().centre())
    }

    /// The words that hold a live cell, in reading order.
    pub(crate) fn words(&self) -> impl Iterator<Item = Word> + '_ {
        let rows = match &*self.storage {
            Storage::Rows(rows) => Some(rows.words(self.offset)),
            Storage::Tree(..) => None,
        };
        let tree = self.tree().map(|(forest, square)| forest.words(square));
        rows.into_iter().flatten().chain(tree.into_iter().flatten())
    }

    /// The longest possible runs, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let mut pieces = self.words().flat_map(Word::runs).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(piece) =
                pieces.next_if(|piece| piece.at == run.at + Point::new(run.length, 0))
            {
                run.length += piece.length;
            }
            Some(run)
        })
    }

    /// For each of `blocks`, squares of `2^level` cells a side, whether it holds a cell.
    pub(crate) fn sample(&self, blocks: Rect, level: u32) -> Bitmap {
        if let Some((forest, square)) = self.tree() {
            return forest.sample(square, blocks, level);
        }
        let mut bitmap = Bitmap::new(blocks);
        let in_view = self
            .words()
            .filter(|word| blocks.rows().contains(&(word.at.y >> level)));
        for word in in_view {
            bitmap.add_cells(word.at, word.bits, level);
        }
        bitmap
    }

    /// These cells in every rotation and reflection of `lattice`, somewhere near the origin.
    pub(crate) fn orientations(&self, lattice: Lattice) -> impl Iterator<Item = Self> {
        let turned = move |cells: &Self, turn| {
            cells
                .points()
                .map(|cell| lattice.turned(cell, turn))
                .collect::<Self>()
        };
        let rotations = std::iter::successors(Some(self.centred()), move |cells| {
            Some(turned(cells, Turn::Clockwise))
        });
        rotations
            .take(if lattice == Lattice::Hex { 6 } else { 4 })
            .flat_map(move |cells| [turned(&cells, Turn::FlipLeftRight), cells])
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.runs()
            .flat_map(|run| (0..run.length).map(move |step| run.at + Point::new(step, 0)))
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let is_clone = Arc::ptr_eq(&self.storage, &other.storage) && self.offset == other.offset;
        is_clone
            || self.population == other.population
                && self.bounds() == other.bounds()
                && self.runs().eq(other.runs())
    }
}

impl Eq for Cells {}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        points.sort_unstable_by_key(|point| (point.y, point.x));
        let mut builder = CellsBuilder::default();
        for point in points {
            builder.add_run(point, 1);
        }
        builder.finish()
    }
}

/// Collects cells, which must arrive in reading order.
#[derive(Debug, Default)]
pub(crate) struct CellsBuilder(Rows);

impl CellsBuilder {
    pub(crate) fn add_run(&mut self, at: Point, length: i64) {
        self.0.add_run(at, length);
    }

    pub(crate) fn add_word(&mut self, word: Word) {
        self.0.add_word(word);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub(crate) fn finish(self) -> Cells {
        Cells {
            population: self.0.population(),
            bounds: self.0.bounds(),
            storage: Arc::new(Storage::Rows(self.0)),
            offset: Point::default(),
        }
    }
}
