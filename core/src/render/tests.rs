//! Tests what is painted, and that it agrees with what is pointed at.

use super::{
    Camera, DrawnExtent, FadeState, Look, Palette, PictureStyle, Pixel, Scene, Viewport, render,
};
use crate::engine::Board;
use crate::model::{Point, Rule, Shape, Unwatched};

/// The pixels that turn brighter when `cell` lives.
fn pixels_of(cell: Point, empty: &Board, camera: Camera) -> Vec<Pixel> {
    let Viewport { width, height } = camera.viewport;
    let paint = |board: &Board| {
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        Scene::new(board, None, camera, Look::default().inks(FadeState::CALM)).paint(&mut pixels);
        pixels
    };
    let mut board = empty.clone();
    board.set(cell, 1);
    let changed = paint(empty)
        .into_iter()
        .zip(paint(&board))
        .zip(0..)
        .filter(|((dead, live), _)| dead != live);
    changed
        .map(|(_, index)| Pixel {
            x: f64::from(index % width),
            y: f64::from(index / width),
        })
        .collect()
}

#[test]
fn every_pixel_of_a_cell_points_at_that_cell() {
    let boards = [
        (Shape::HEX_61, Rule::HEX_LIFE),
        (Shape::rectangle(7, 4).unwrap(), Rule::HEX_LIFE),
        (Shape::rectangle(7, 4).unwrap(), Rule::LIFE),
    ];
    for (shape, rule) in boards {
        for (width, height) in [(301, 263), (64, 90), (40, 31)] {
            let camera = Camera::fitting(
                DrawnExtent::of_shape(shape, rule.lattice()),
                Viewport { width, height },
                2,
            );
            let area = camera.pitch()[0] * camera.pitch()[1];
            for cell in shape.cells() {
                let pixels = pixels_of(cell, &Board::empty(shape, rule), camera);
                assert!(
                    pixels.len() as f64 >= area * 0.6,
                    "{cell:?} of {shape} is cut off in {width} x {height}"
                );
                assert!(
                    pixels.iter().all(|&pixel| camera.cell_at(pixel) == cell),
                    "{cell:?} of {shape}"
                );
            }
        }
    }
}

#[test]
fn a_lone_cell_shows_on_a_board_larger_than_the_view() {
    let shape = Shape::rectangle(5000, 3001).unwrap();
    for rule in [Rule::LIFE, Rule::HEX_LIFE] {
        let camera = Camera::fitting(
            DrawnExtent::of_shape(shape, rule.lattice()),
            Viewport {
                width: 200,
                height: 150,
            },
            4,
        );
        for cell in shape.cells().step_by(1_000_003) {
            assert!(
                !pixels_of(cell, &Board::empty(shape, rule), camera).is_empty(),
                "{cell:?} under {rule}"
            );
        }
    }
}

#[test]
fn the_neighbours_counted_are_drawn_as_a_closed_ring() {
    let camera = Camera::framing(
        DrawnExtent::of_shape(Shape::HEX_61, Rule::HEX_LIFE.lattice()),
        40.0,
    );
    for centre in [Point::new(0, 0), Point::new(0, 1), Point::new(-1, -3)] {
        let mut board = Board::empty(Shape::HEX_61, "B1/SH".parse().unwrap());
        let empty = board.clone();
        board.set(centre, 1);
        board.advance(1, &Unwatched).unwrap();
        let middle = |cell| {
            let pixels = pixels_of(cell, &empty, camera);
            let mean =
                |of: fn(&Pixel) -> f64| pixels.iter().map(of).sum::<f64>() / pixels.len() as f64;
            (mean(|pixel| pixel.x), mean(|pixel| pixel.y))
        };
        let (x, y) = middle(centre);
        let distances: Vec<f64> = board
            .to_pattern()
            .live_cells()
            .map(middle)
            .map(|at| (at.0 - x).hypot(at.1 - y))
            .collect();
        assert!(
            distances.len() == 6
                && distances
                    .iter()
                    .all(|distance| (distance - 40.0).abs() < 1.0),
            "{distances:?}"
        );
    }
}

#[test]
fn the_marks_of_why_differ_in_shape_and_not_only_in_colour() {
    let mut board = Board::empty(Shape::TINY, Rule::LIFE);
    for x in -1..=1 {
        board.set(Point::new(x, 0), 1);
    }
    for dark in [false, true] {
        let style = PictureStyle {
            cell_size: Some(40),
            why: true,
            ..PictureStyle::plain(Look {
                dark,
                ..Look::default()
            })
        };
        let picture = image::imageops::grayscale(&render(&board, &style).unwrap());
        // Whether the side of a cell, and its diagonal, stand out from its corner.
        let marks = |column: u32, row: u32| {
            let grey = |x, y| picture.get_pixel(40 * column + x, 40 * row + y)[0];
            [grey(4, 20), grey(11, 11)].map(|mark| mark.abs_diff(grey(1, 1)) > 60)
        };
        assert_eq!(
            [marks(7, 4), marks(6, 5), marks(7, 5)],
            [[true, false], [false, true], [false, false]]
        );
    }
}

#[test]
fn the_grid_of_every_light_board_can_be_seen() {
    for (name, palette) in Palette::ALL {
        let inks = Look {
            dark: false,
            palette,
            ..Look::default()
        }
        .inks(FadeState::CALM);
        assert!(inks.grid.unwrap().contrast(inks.dead) >= 1.5, "{name}");
    }
}

#[test]
fn a_damaged_view_cannot_ask_for_cells_larger_than_a_screen() {
    let stored = r#"{"x":0,"y":0,"offset":[0.5,0.5],"zoom":1e19}"#;
    let camera = Camera::default().at(serde_json::from_str(stored).unwrap());
    assert!((1080.0..=2160.0).contains(&camera.zoom()));
}
