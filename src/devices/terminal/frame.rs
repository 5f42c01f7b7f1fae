//! A board as rows of characters.

use image::Pixel;
use image::imageops::thumbnail;

use crate::game::Game;
use crate::model::{Lattice, Point, Rect};
use crate::render::{CellAppearance, CellFlags, Colour, Shading, Viewport};

/// Plain frames show at most this many cells a side, from the middle of the board.
const LARGEST_PLAIN: i64 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Glyph {
    pub character: char,
    pub ink: Colour,
    pub paper: Colour,
}

/// The character position of `cell` from that of the origin: two columns for each cell, and rows
/// of hexagons staggered by one.
fn column_of(cell: Point, lattice: Lattice) -> i64 {
    2 * cell.x - if lattice == Lattice::Hex { cell.y } else { 0 }
}

/// The inverse of `column_of`; every second column is the gap between two cells.
fn cell_in(column: i64, y: i64, lattice: Lattice) -> Option<Point> {
    let doubled = column - column_of(Point::new(0, y), lattice);
    (doubled % 2 == 0).then_some(Point::new(doubled / 2, y))
}

/// The character positions that the game's stage takes up.
fn extent(game: &Game) -> Rect {
    let status = game.status();
    let stage = game.stage();
    let lattice = status.rule.lattice();
    let rows = [stage.top, stage.centre().y, stage.bottom - 1].map(|y| {
        let span = status
            .space
            .shape()
            .map_or(stage.columns(), |shape| shape.row_span(y));
        let [left, right] = [span.start, span.end].map(|x| column_of(Point::new(x, y), lattice));
        Rect {
            left,
            right: right - 1,
            top: y,
            bottom: y + 1,
        }
    });
    rows[0].union(rows[1]).union(rows[2])
}

/// The shades at the character positions of `window`, and their colours.
fn shades(game: &Game, window: Rect, lattice: Lattice) -> (Vec<Vec<CellAppearance>>, Shading) {
    let around = |at: Point| Point::new((at.x - column_of(Point::new(0, at.y), lattice)) / 2, at.y);
    let shading = game.births_and_deaths(
        Rect::between(around(window.corner()), around(window.last())).grown(1),
        0,
    );
    let shade = |column, y| {
        cell_in(column, y, lattice)
            .map(|cell| shading.tint(cell))
            .unwrap_or_default()
    };
    (
        window
            .rows()
            .map(|y| window.columns().map(|column| shade(column, y)).collect())
            .collect(),
        shading,
    )
}

/// `symbols` are for a cell that is dead, alive, just born and just dead.
fn character(CellAppearance { shade, .. }: CellAppearance, symbols: [char; 4]) -> char {
    match (
        shade.contains(CellFlags::ALIVE),
        shade.contains(CellFlags::CHANGED),
    ) {
        _ if !shade.contains(CellFlags::ON_BOARD) => ' ',
        (false, false) => symbols[0],
        (true, false) => symbols[1],
        (true, true) => symbols[2],
        (false, true) => symbols[3],
    }
}

/// A cell's character without colours. States from 2 are digits, then letters, and from 36 on `#`.
fn plain_character(tint: CellAppearance) -> char {
    match (tint.state, tint.shade.contains(CellFlags::ALIVE)) {
        (0, _) => character(tint, ['.', 'O', '+', 'x']),
        (_, false) => '.',
        (1, _) => 'O',
        (state, _) => char::from_digit(state.into(), 36).unwrap_or('#'),
    }
}

pub(super) fn plain(game: &Game) -> Vec<String> {
    let status = game.status();
    let lattice = status.rule.lattice();
    let extent = extent(game);
    let window =
        extent.intersection(Rect::centred(2 * LARGEST_PLAIN, LARGEST_PLAIN).moved(extent.centre()));
    let line = |row: Vec<CellAppearance>| row.into_iter().map(plain_character).collect::<String>();
    shades(game, window, lattice)
        .0
        .into_iter()
        .map(|row| line(row).trim_end().to_owned())
        .collect()
}

/// A whole screen of `columns` by `rows`, with the board in the middle.
pub(super) fn coloured(game: &Game, columns: i64, rows: i64) -> Vec<Vec<Glyph>> {
    let status = game.status();
    let lattice = status.rule.lattice();
    let extent = extent(game);
    if lattice == Lattice::Hex || status.look.glow {
        return painted(game, columns as u32, rows as u32);
    }
    if extent.width() > columns || extent.height() > rows {
        return half_blocks(game, game.stage(), columns, rows);
    }
    let (shades, shading) = shades(
        game,
        Rect::centred(columns, rows).moved(extent.centre()),
        lattice,
    );
    let inks = shading.inks;
    let glyph = |shade: CellAppearance| {
        let colour = shading.colour(shade);
        // Once a fade is over, births and deaths lose their own symbols.
        let symbols = if inks.born == inks.live {
            ['·', '●', '●', '·']
        } else {
            ['·', '●', '◉', '×']
        };
        let ink = if colour == inks.dead {
            colour.mix(Colour::WHITE, 0.25)
        } else {
            colour
        };
        Glyph {
            character: character(shade, symbols),
            ink,
            paper: inks.backdrop,
        }
    };
    shades
        .into_iter()
        .map(|row| row.into_iter().map(glyph).collect())
        .collect()
}

/// The painter's picture, at two pixels to a character.
fn painted(game: &Game, columns: u32, rows: u32) -> Vec<Vec<Glyph>> {
    // Paint larger and scale down: the painter's cells are whole pixels, and fit a tiny picture badly.
    let finer = (200 / rows.max(1)).clamp(2, 6);
    let viewport = Viewport {
        width: finer * columns,
        height: finer * 2 * rows,
    };
    let picture = thumbnail(&game.stage_scene(viewport).to_image(), columns, 2 * rows);
    let colour = |x, y| Colour(picture.get_pixel(x, y).to_rgb().0);
    let glyph = |x, row| Glyph {
        character: '▀',
        ink: colour(x, 2 * row),
        paper: colour(x, 2 * row + 1),
    };
    (0..rows)
        .map(|row| (0..columns).map(|x| glyph(x, row)).collect())
        .collect()
}

/// Draws two cells to a character, or two blocks of cells if `area` would not fit otherwise.
fn half_blocks(game: &Game, area: Rect, columns: i64, rows: i64) -> Vec<Vec<Glyph>> {
    let fits = |&level: &u32| {
        area.in_blocks(level).width() <= columns.max(2)
            && area.in_blocks(level).height() <= 2 * rows.max(1)
    };
    let level = (0..60).find(fits).unwrap_or(60);
    let shading = game.births_and_deaths(area, level);
    let window = Rect::centred(columns, 2 * rows).moved(area.in_blocks(level).centre());
    let colour = |x, y| shading.colour(shading.tint(Point::new(x, y)));
    let line = |y| {
        window
            .columns()
            .map(|x| Glyph {
                character: '▀',
                ink: colour(x, y),
                paper: colour(x, y + 1),
            })
            .collect()
    };
    window.rows().step_by(2).map(line).collect()
}
