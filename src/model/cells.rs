//! A set of live cells, with no board under it.

use std::sync::Arc;

use super::{
    Bitmap, Extra, Forest, Id, Lattice, Point, Populations, Rect, Run, Square, Turn, Word, low_bits,
};

/// Consecutive words of one row, so that a dense pattern costs a bit a cell.
#[derive(Debug)]
struct Stretch {
    at: Point,
    words: std::ops::Range<usize>,
}

#[derive(Debug, Default)]
struct Rows {
    stretches: Vec<Stretch>,
    words: Vec<u64>,
}

impl Rows {
    fn words(&self, offset: Point) -> impl Iterator<Item = Word> {
        self.stretches.iter().flat_map(move |stretch| {
            let start = stretch.at + offset;
            let words = self.words[stretch.words.clone()].iter().zip(0..);
            words.map(move |(&bits, index)| Word {
                at: start + Point::new(64 * index, 0),
                bits,
            })
        })
    }
}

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

    /// These cells as a root of `level` in `forest`, which must be large enough.
    pub(crate) fn plant<X: Extra>(&self, forest: &mut Forest<X>, level: u32) -> Id {
        let Some((own, square)) = self.tree() else {
            return forest.plant_words(self.words(), level);
        };
        let id = forest.import(own, square.id);
        forest.as_root(Square { id, ..square }, level)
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
pub(crate) struct CellsBuilder {
    rows: Rows,
    /// Where the last word starts.
    last: Option<Point>,
}

impl CellsBuilder {
    pub(crate) fn add_run(&mut self, at: Point, length: i64) {
        for done in (0..length).step_by(64) {
            self.add_word(Word {
                at: at + Point::new(done, 0),
                bits: low_bits(length - done),
            });
        }
    }

    pub(crate) fn add_word(&mut self, word: Word) {
        let aligned = Point::new(word.at.x & !63, word.at.y);
        let wide = u128::from(word.bits) << (word.at.x & 63);
        self.add_aligned(aligned, wide as u64);
        self.add_aligned(aligned + Point::new(64, 0), (wide >> 64) as u64);
    }

    #[inline]
    fn add_aligned(&mut self, at: Point, bits: u64) {
        if bits == 0 {
            return;
        }
        let Rows {
            stretches, words, ..
        } = &mut self.rows;
        match (stretches.last_mut(), words.last_mut()) {
            (_, Some(word)) if self.last == Some(at) => {
                *word |= bits;
                return;
            }
            (Some(stretch), _) if self.last == Some(at - Point::new(64, 0)) => {
                stretch.words.end += 1
            }
            _ => stretches.push(Stretch {
                at,
                words: words.len()..words.len() + 1,
            }),
        }
        words.push(bits);
        self.last = Some(at);
    }

    pub(crate) fn finish(self) -> Cells {
        let rows = self.rows;
        let population = rows
            .words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum::<u64>()
            .into();
        let extents = rows.stretches.iter().map(|stretch| {
            let before = i64::from(rows.words[stretch.words.start].trailing_zeros());
            let after = i64::from(rows.words[stretch.words.end - 1].leading_zeros());
            let width = 64 * stretch.words.len() as i64 - before - after;
            Rect::at(stretch.at + Point::new(before, 0), width, 1)
        });
        let bounds = extents.reduce(Rect::union);
        Cells {
            storage: Arc::new(Storage::Rows(rows)),
            offset: Point::default(),
            population,
            bounds,
        }
    }
}
