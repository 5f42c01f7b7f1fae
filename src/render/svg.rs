//! A board as SVG, for print. One unit is the width of a cell.

use std::io::{self, Write};

use super::picture::PictureStyle;
use super::{Camera, Colour, Inks, Mood, Outline, ROW_PITCH};
use crate::engine::Board;
use crate::model::{Lattice, Point, Rect, grouped};

/// Viewers give up long before this many shapes, and lose precision beyond this many units.
const MOST_SHAPES: i64 = 2_000_000;
/// libxml2, and so librsvg, refuses an attribute of over 10 MB, and as much with no text between.
const SHAPES_IN_A_PATH: usize = 2000;

pub(crate) fn write_svg(
    board: &Board,
    name: Option<&str>,
    style: PictureStyle,
    out: &mut dyn Write,
) -> io::Result<()> {
    let outline = Outline::of_board(board);
    let area = outline.area();
    let is_hex = board.lattice() == Lattice::Hex;
    if board.population() > MOST_SHAPES as u128
        || area.width().max(area.height()) > MOST_SHAPES
        || is_hex && area.width() * area.height() > MOST_SHAPES
    {
        let limit = grouped(MOST_SHAPES);
        return Err(io::Error::other(format!(
            "SVG is limited to {limit} cells; use .png"
        )));
    }
    let inks = style.look.inks(Mood::CALM);
    let zoom = Camera::framing(outline, style.zoom(outline)).pitch()[0];
    let [mut width, mut height] = outline.size();
    if is_hex {
        width += 0.5;
        height = (height + 0.5) * ROW_PITCH;
    }
    let pixels = format!(
        r#"width="{:.0}" height="{:.0}""#,
        width * zoom,
        height * zoom
    );
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {pixels} viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(name) = name {
        writeln!(out, "<title>{}</title>", escaped(name))?;
    }
    let paper = if is_hex && inks.grid.is_some() {
        inks.backdrop
    } else {
        inks.dead
    };
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" {}/>"#,
        fill(paper)
    )?;
    if is_hex {
        write_hexagons(board, area, [width, height], inks, out)?;
    } else {
        write_squares(
            board,
            area,
            inks.grid.filter(|_| zoom >= 3.0),
            inks.live,
            out,
        )?;
    }
    writeln!(out, "</svg>")
}

fn write_hexagons(
    board: &Board,
    area: Rect,
    [width, height]: [f64; 2],
    inks: Inks,
    out: &mut dyn Write,
) -> io::Result<()> {
    let hexagon = |cell: Point| {
        let column = (cell.x - area.left) as f64 - (area.width() - 1) as f64 / 2.0;
        let row = (cell.y - area.top) as f64 - (area.height() - 1) as f64 / 2.0;
        let x = width / 2.0 + column - row / 2.0;
        let y = height / 2.0 + row * ROW_PITCH;
        format!("M{x:.3} {y:.3}m0-.543l.47 .271v.544l-.47 .271-.47-.271v-.544z")
    };
    let all = area.cells().filter(|&cell| board.contains(cell));
    write_group(out, "board", &fill(inks.dead), all.map(hexagon))?;
    write_group(
        out,
        "live",
        &fill(inks.live),
        board.cells().points().map(hexagon),
    )
}

fn write_squares(
    board: &Board,
    area: Rect,
    grid: Option<Colour>,
    live: Colour,
    out: &mut dyn Write,
) -> io::Result<()> {
    let cells = board.cells();
    let runs = cells.runs().map(|run| {
        let Point { x, y } = run.at - area.corner();
        format!("M{x} {y}h{length}v1h-{length}z", length = run.length)
    });
    write_group(out, "live", &fill(live), runs)?;
    if let Some(grid) = grid {
        let columns = (0..=area.width()).map(|x| format!("M{x} 0v{}", area.height()));
        let rows = (0..=area.height()).map(|y| format!("M0 {y}h{}", area.width()));
        let stroke = format!(r#"stroke="{}" stroke-width=".06""#, css(grid));
        write_group(out, "grid", &stroke, columns.chain(rows))?;
    }
    Ok(())
}

fn write_group(
    out: &mut dyn Write,
    id: &str,
    attributes: &str,
    shapes: impl Iterator<Item = String>,
) -> io::Result<()> {
    writeln!(out, r#"<g id="{id}" {attributes}>"#)?;
    let mut shapes = shapes.peekable();
    while shapes.peek().is_some() {
        let path: String = shapes.by_ref().take(SHAPES_IN_A_PATH).collect();
        writeln!(out, r#"<path d="{path}"/>"#)?;
    }
    writeln!(out, "</g>")
}

fn fill(colour: Colour) -> String {
    format!(r#"fill="{}""#, css(colour))
}

fn css(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_forbidden, " ")
}
