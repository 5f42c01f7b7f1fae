//! A board as SVG, for print. One unit is the width of a cell.

use std::io::{self, Write};

use super::picture::PictureStyle;
use super::{Camera, Colour, Mood, Outline, ROW_PITCH};
use crate::engine::Board;
use crate::model::{Lattice, Pattern, Point, Rect, grouped};

/// Viewers give up long before this many shapes, and lose precision beyond this many units.
const MOST_SHAPES: i64 = 2_000_000;

pub(crate) fn write_svg(
    pattern: &Pattern,
    style: PictureStyle,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = Board::open(pattern).map_err(io::Error::other)?;
    let outline = Outline::of_board(&board);
    let area = outline.area();
    let inks = style.look.inks(Mood::CALM);
    let is_hex = board.lattice() == Lattice::Hex;
    if pattern.population() > MOST_SHAPES as u128
        || area.width().max(area.height()) > MOST_SHAPES
        || is_hex && area.width() * area.height() > MOST_SHAPES
    {
        return Err(io::Error::other(format!(
            "SVG is limited to {} cells; use .png",
            grouped(MOST_SHAPES)
        )));
    }
    let zoom = Camera::framing(outline, style.zoom(outline)).pitch()[0];
    let [width, height] = outline.size();
    let (width, height) = if is_hex {
        (width + 0.5, (height + 0.5) * ROW_PITCH)
    } else {
        (width, height)
    };
    let pixels_across = width * zoom;
    let pixels_down = height * zoom;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_across:.0}" height="{pixels_down:.0}" viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(name) = &pattern.notes.name {
        writeln!(out, "<title>{}</title>", escaped(name))?;
    }
    let paper = if is_hex && inks.grid.is_some() {
        inks.backdrop
    } else {
        inks.dead
    };
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
        css(paper)
    )?;
    if is_hex {
        let middle = |cell: Point| {
            let x = (cell.x - area.left) as f64 - (area.width() - 1) as f64 / 2.0;
            let y = (cell.y - area.top) as f64 - (area.height() - 1) as f64 / 2.0;
            (width / 2.0 + x - y / 2.0, height / 2.0 + y * ROW_PITCH)
        };
        let hexagon = |cell| {
            format!(
                "M{:.3} {:.3}m0-.543l.47 .271v.544l-.47 .271-.47-.271v-.544z",
                middle(cell).0,
                middle(cell).1
            )
        };
        let all = area
            .rows()
            .flat_map(|y| area.columns().map(move |x| Point::new(x, y)))
            .filter(|&cell| board.contains(cell));
        write_path(
            out,
            "board",
            &format!(r#"fill="{}""#, css(inks.dead)),
            all.map(hexagon),
        )?;
        write_path(
            out,
            "live",
            &format!(r#"fill="{}""#, css(inks.live)),
            pattern.live_cells().map(hexagon),
        )?;
    } else {
        let runs = pattern.cells.runs().map(|run| {
            format!(
                "M{} {}h{2}v1h-{2}z",
                run.at.x - area.left,
                run.at.y - area.top,
                run.length
            )
        });
        write_path(out, "live", &format!(r#"fill="{}""#, css(inks.live)), runs)?;
        if let Some(grid) = inks.grid.filter(|_| zoom >= 3.0) {
            write_path(
                out,
                "grid",
                &format!(r#"stroke="{}" stroke-width=".06""#, css(grid)),
                grid_lines(area),
            )?;
        }
    }
    writeln!(out, "</svg>")
}

fn grid_lines(area: Rect) -> impl Iterator<Item = String> {
    let width = area.width();
    let height = area.height();
    (0..=width)
        .map(move |x| format!("M{x} 0v{height}"))
        .chain((0..=height).map(move |y| format!("M0 {y}h{width}")))
}

fn write_path(
    out: &mut dyn Write,
    id: &str,
    attributes: &str,
    mut pieces: impl Iterator<Item = String>,
) -> io::Result<()> {
    write!(out, r#"<path id="{id}" {attributes} d=""#)?;
    pieces.try_for_each(|piece| out.write_all(piece.as_bytes()))?;
    writeln!(out, r#""/>"#)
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
