//! Generations side by side in labelled grids, some of them empty for a pupil to fill in.

use serde::{Deserialize, Serialize};

use super::{PAGE, Part, Position, Sheet};
use crate::engine::{Board, BoardError};
use crate::model::{Lattice, Point, Progress, Rect, Rule, excerpt, grouped};
use crate::render::stencil::width_of;
use crate::render::{Caption, Colour, ROW_PITCH, Viewport};

const MARGIN: f32 = 3.0;
const BETWEEN_GRIDS: f32 = 7.0;
/// The height of a grid's heading, and of its letters.
const HEADING: f32 = 8.0;
const LETTERS: f32 = 5.0;
const LARGEST_CELL: f32 = 12.0;
/// The room for the labels of the rows and the columns, in cells.
const LABELS: f32 = 1.1;

/// What a worksheet shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worksheet {
    /// The cells in each grid. None is the pattern, with room for all that it becomes.
    pub area: Option<Rect>,
    /// For the board and each generation after it, whether its grid is left empty.
    pub is_blank: Vec<bool>,
    /// The words at the top.
    pub title: Caption,
}

#[derive(Debug, thiserror::Error)]
pub enum WorksheetError {
    #[error(
        "a worksheet has room for {} cells a side; select a smaller part",
        Worksheet::LONGEST_SIDE
    )]
    TooLarge,
    #[error("a worksheet has 1 to {} generations", Worksheet::MOST_GENERATIONS)]
    Generations,
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl Worksheet {
    pub const MOST_GENERATIONS: usize = 8;
    pub const LONGEST_SIDE: i64 = 60;

    pub fn sheet(&self, board: &Board, progress: &dyn Progress) -> Result<Sheet, WorksheetError> {
        let count = self.is_blank.len();
        if !(1..=Self::MOST_GENERATIONS).contains(&count) {
            return Err(WorksheetError::Generations);
        }
        let mut boards = vec![board.detached(progress)?];
        while boards.len() < count {
            boards.push(boards[boards.len() - 1].later(1, progress)?);
        }
        let live = boards
            .iter()
            .filter_map(Board::live_bounds)
            .reduce(Rect::union);
        let area = self
            .area
            .unwrap_or(live.map_or(Rect::centred(8, 8), |live| live.grown(2)));
        let area = area.intersection(board.bounds());
        if area.width().max(area.height()) > Self::LONGEST_SIDE {
            return Err(WorksheetError::TooLarge);
        }
        let mut parts = self.title_parts(board.rule());
        let top =
            MARGIN + 1.4 * LETTERS * parts.len() as f32 + if parts.is_empty() { 0.0 } else { 3.0 };
        let mut grid = Grid {
            area,
            board,
            corner: [0.0; 2],
            cell: 1.0,
        };
        let [across, down] = grid.size();
        let cell_for = |columns: usize| {
            let (columns, rows) = (columns as f32, count.div_ceil(columns) as f32);
            let width = (PAGE[0] - 2.0 * MARGIN + BETWEEN_GRIDS) / columns - BETWEEN_GRIDS;
            let height = (PAGE[1] - top - MARGIN + BETWEEN_GRIDS) / rows - BETWEEN_GRIDS - HEADING;
            (width / across).min(height / down).min(LARGEST_CELL)
        };
        // One row reads best, so it is kept unless its cells would be too small to draw in.
        let best =
            (1..=count).max_by(|&a, &b| cell_for(a).min(6.0).total_cmp(&cell_for(b).min(6.0)));
        let rows = count.div_ceil(best.unwrap_or(count));
        let columns = count.div_ceil(rows);
        grid.cell = cell_for(columns);
        let pitch = [
            across * grid.cell + BETWEEN_GRIDS,
            down * grid.cell + BETWEEN_GRIDS + HEADING,
        ];
        let left = (PAGE[0] - pitch[0] * columns as f32 + BETWEEN_GRIDS) / 2.0;
        for (index, (board, &is_blank)) in boards.iter().zip(&self.is_blank).enumerate() {
            let corner = [
                left + pitch[0] * (index % columns) as f32,
                top + HEADING + pitch[1] * (index / columns) as f32,
            ];
            let heading = format!("Generation {}", grouped(board.generation()));
            let size = LETTERS.min(LETTERS * pitch[0] / width_of(&heading, 1.1 * LETTERS));
            parts.push(Part::Text(
                heading,
                [
                    corner[0] + (across + LABELS) * grid.cell / 2.0,
                    corner[1] - HEADING / 2.0,
                ],
                size,
            ));
            let grid = Grid {
                board,
                corner,
                ..grid
            };
            if !is_blank {
                grid.add_cells(&mut parts);
            }
            grid.add_lines(&mut parts);
            grid.add_labels(&mut parts);
        }
        let height = top + pitch[1] * rows as f32 - BETWEEN_GRIDS + MARGIN;
        Ok(Sheet {
            size: [PAGE[0], height],
            parts,
        })
    }

    /// The title, and the rule unless it is Life's, since a pupil needs it to fill the grids in.
    fn title_parts(&self, rule: Rule) -> Vec<Part> {
        // A caption's lines suit a picture's large letters, and two of them fit across a sheet.
        let lines = self
            .title
            .under(Viewport {
                width: 1000,
                height: 1,
            })
            .lines;
        let pairs = lines.chunks(2).map(|pair| pair.join(" "));
        let part = |(index, line): (usize, String)| {
            Part::Text(
                line,
                [PAGE[0] / 2.0, MARGIN + LETTERS * (0.7 + 1.4 * index as f32)],
                LETTERS,
            )
        };
        let rule = (rule != Rule::LIFE).then(|| format!("Rule: {}", excerpt(&rule.label())));
        pairs.chain(rule).enumerate().map(part).collect()
    }
}

/// One generation on the sheet.
#[derive(Clone, Copy)]
struct Grid<'a> {
    area: Rect,
    board: &'a Board,
    /// The top left corner of its labels, and the width of a cell.
    corner: Position,
    cell: f32,
}

impl Grid<'_> {
    fn is_hex(&self) -> bool {
        self.board.lattice() == Lattice::Hex
    }

    fn has(&self, cell: Point) -> bool {
        self.area.contains(cell) && self.board.contains(cell)
    }

    fn cells(&self) -> impl Iterator<Item = Point> {
        self.area.cells().filter(|&cell| self.has(cell))
    }

    /// Where `cell` is, in cell widths from the area's corner. Rows of hexagons lean.
    fn offset_of(&self, cell: Point) -> Position {
        let (x, y) = (
            (cell.x - self.area.left) as f32,
            (cell.y - self.area.top) as f32,
        );
        if self.is_hex() {
            [x - y / 2.0, y * ROW_PITCH as f32]
        } else {
            [x, y]
        }
    }

    /// The least and the greatest offset of any cell along `axis`.
    fn extent(&self, axis: usize) -> [f32; 2] {
        let ends = self.area.rows().flat_map(|y| {
            let span = self.board.row_span(y);
            let (left, right) = (
                span.start.max(self.area.left),
                span.end.min(self.area.right),
            );
            [left, right - 1]
                .into_iter()
                .filter(move |_| left < right)
                .map(move |x| Point::new(x, y))
        });
        let offsets = ends.map(|cell| self.offset_of(cell)[axis]);
        offsets
            .fold(None, |known: Option<[f32; 2]>, at| {
                Some(known.map_or([at; 2], |[least, most]| [least.min(at), most.max(at)]))
            })
            .unwrap_or_default()
    }

    /// The width and the height with the labels, in cells.
    fn size(&self) -> [f32; 2] {
        [0, 1]
            .map(|axis| self.extent(axis))
            .map(|[least, most]| most - least + 1.1 + LABELS)
    }

    /// Gives the position on the sheet of a cell's middle, moved by so many cell widths.
    fn placer(&self) -> impl Fn(Point, Position) -> Position {
        let least = [0, 1].map(|axis| self.extent(axis)[0]);
        move |cell, by| {
            [0, 1].map(|axis| {
                self.corner[axis]
                    + (self.offset_of(cell)[axis] - least[axis] + by[axis] + LABELS + 0.5)
                        * self.cell
            })
        }
    }

    /// The corners of a cell clockwise, each with the step to the neighbour across the side that follows it.
    fn corners(&self) -> &'static [(Position, [i64; 2])] {
        const TIP: f32 = 0.577_35;
        if self.is_hex() {
            &[
                ([0.0, -TIP], [0, -1]),
                ([0.5, -TIP / 2.0], [1, 0]),
                ([0.5, TIP / 2.0], [1, 1]),
                ([0.0, TIP], [0, 1]),
                ([-0.5, TIP / 2.0], [-1, 0]),
                ([-0.5, -TIP / 2.0], [-1, -1]),
            ]
        } else {
            &[
                ([-0.5, -0.5], [0, -1]),
                ([0.5, -0.5], [1, 0]),
                ([0.5, 0.5], [0, 1]),
                ([-0.5, 0.5], [-1, 0]),
            ]
        }
    }

    /// Fills the live cells. Where there are more states, a cell in any but the first has its number.
    fn add_cells(&self, parts: &mut Vec<Part>) {
        let (place, rule) = (self.placer(), self.board.rule());
        for (cell, state) in self
            .board
            .cells_in(self.area)
            .states()
            .filter(|&(_, state)| rule.counts(state))
        {
            let outline = self
                .corners()
                .iter()
                .map(|(corner, _)| place(cell, corner.map(|along| 0.86 * along)));
            if state == 1 || rule.has_annotations() {
                parts.push(Part::Polygon(outline.collect(), Colour::BLACK));
            } else {
                parts.push(Part::Polygon(outline.collect(), Colour::hex(0xd8d8d8)));
                parts.push(Part::Text(
                    state.to_string(),
                    place(cell, [0.0; 2]),
                    0.55 * self.cell,
                ));
            }
        }
    }

    /// Draws each side of each cell once, and thicker where it is on the border.
    fn add_lines(&self, parts: &mut Vec<Part>) {
        let (place, corners) = (self.placer(), self.corners());
        let thin = (self.cell / 25.0).min(0.2);
        for cell in self.cells() {
            for (side, &(from, [x, y])) in corners.iter().enumerate() {
                let is_border = !self.has(cell + Point::new(x, y));
                if is_border || side < corners.len() / 2 {
                    let (to, _) = corners[(side + 1) % corners.len()];
                    let width = if is_border { 3.0 * thin } else { thin };
                    parts.push(Part::Line(
                        vec![place(cell, from), place(cell, to)],
                        width,
                        Colour::BLACK,
                    ));
                }
            }
        }
    }

    /// Puts a number before each row, and a letter above each column.
    fn add_labels(&self, parts: &mut Vec<Part>) {
        let (place, size) = (self.placer(), (0.66 * self.cell).min(4.5));
        let above = if self.is_hex() {
            [0.5, -0.95]
        } else {
            [0.0, -1.0]
        };
        for cell in self.cells() {
            if !self.has(cell - Point::new(1, 0)) {
                parts.push(Part::Text(
                    (cell.y - self.area.top + 1).to_string(),
                    place(cell, [-1.05, 0.0]),
                    size,
                ));
            }
            if !self.has(cell - Point::new(0, 1)) {
                parts.push(Part::Text(
                    column_name(cell.x - self.area.left),
                    place(cell, above),
                    size,
                ));
            }
        }
    }
}

/// A to Z, and then AA and so on, as in a spreadsheet.
fn column_name(index: i64) -> String {
    let letters = [index / 26 - 1, index % 26]
        .into_iter()
        .filter(|&letter| letter >= 0);
    letters
        .map(|letter| char::from(b'A' + letter as u8))
        .collect()
}
