//! Zooming, panning, following and ages.

use super::commands::*;
use super::{Story, tell};
use crate::engine::Board;
use crate::game::{Setting, Speed};
use crate::model::{self, Rule, Shape};
use crate::render::Pixel;

#[test]
fn zooming_keeps_the_cell_under_the_pointer_from_the_whole_board_to_a_few_cells() {
    for (shape, rule) in [
        (Shape::MEDIUM, Rule::LIFE),
        (Shape::hexagon(30).unwrap(), Rule::HEX_LIFE),
    ] {
        for (x, y) in [
            (450.0, 350.0),
            (301.0, 163.0),
            (617.0, 488.0),
            (520.9, 402.2),
        ] {
            let mut story = Story::on(Board::empty(shape, rule));
            let at = Pixel { x, y };
            let whole = story.camera();
            tell!(story, PointAt(at));
            let cell = story.status().pointed.unwrap();
            tell!(
                story,
                Zoom(1.25, Some(at)),
                Zoom(1.25, Some(at)),
                Zoom(1.25, Some(at)),
                Press(at),
                Release,
            );
            assert_eq!(story.cells(), [(cell.x, cell.y)]);
            story.tell((0..40).map(|_| Zoom(1.25, Some(at))));
            assert!(story.camera().visible().height() < 9);
            story.tell((0..40).map(|_| Zoom(0.8, Some(at))));
            assert_eq!(story.camera(), whole);
        }
    }
}

#[test]
fn a_drag_carries_the_board_along_but_cannot_lose_it() {
    let mut story = Story::with("o!", Shape::MEDIUM);
    let from = story.pixel((3, 3));
    let to = Pixel {
        x: from.x - 123.0,
        y: from.y + 45.0,
    };
    tell!(story, Grab(from), PointAt(to), Release);
    assert_eq!((story.pixel((3, 3)), story.cells()), (to, vec![(0, 0)]));
    tell!(story, Pan(1e9, -1e9));
    assert!(
        story
            .camera()
            .visible()
            .contains(model::Point::new(-30, 19))
    );
    tell!(story, FitBoard);
    assert_eq!(story.pixel((3, 3)), from);
}

#[test]
fn the_view_can_follow_a_glider() {
    let mut story = Story::with("bo$2bo$3o!", Shape::rectangle(600, 600).unwrap());
    tell!(
        story,
        FitPattern,
        Zoom(0.3, None),
        Setting::Follow(true),
        SetSpeed(Speed::PerSecond(120.0)),
        StartStop,
    );
    story.pass(5.0);
    let visible = story.camera().visible();
    assert!(
        story
            .pattern()
            .live_cells()
            .all(|cell| visible.contains(cell))
            && !visible.contains(model::Point::new(0, 0))
    );
}

#[test]
fn newborn_cells_glow_and_dead_ones_leave_a_trail_that_fades() {
    let mut story = Story::with("2o$o5$o!", Shape::MEDIUM);
    tell!(story, Setting::Ages(true));
    let mut colours_after = |steps: usize| {
        for _ in 0..steps {
            story.game.scene();
            tell!(story, Step);
        }
        let shading = story.game.scene().0.shading;
        let [old, newborn, trail] = [(-1, -3), (0, -2), (-1, 3)]
            .map(|(x, y)| shading.colour(shading.tint(model::Point::new(x, y))));
        [
            old == shading.inks.live,
            newborn == shading.inks.live,
            trail == shading.inks.dead,
        ]
    };
    assert_eq!(colours_after(1), [true, false, false]);
    assert_eq!(colours_after(20), [true, true, true]);
}
