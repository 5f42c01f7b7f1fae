use super::Story;
use crate::engine::Board;
use crate::game::Command::*;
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
            let (mut story, at) = (Story::on(Board::empty(shape, rule)), Pixel { x, y });
            let whole = story.game.camera;
            story.tell([Point(at)]);
            let cell = story.status().pointed.unwrap();
            story.tell([
                Zoom(1.25, Some(at)),
                Zoom(1.25, Some(at)),
                Zoom(1.25, Some(at)),
                Press(at),
                Release,
            ]);
            assert_eq!(story.cells(), [(cell.x, cell.y)]);
            story.tell((0..40).map(|_| Zoom(1.25, Some(at))));
            assert!(story.game.camera.visible().height() < 9);
            story.tell((0..40).map(|_| Zoom(0.8, Some(at))));
            assert_eq!(story.game.camera, whole);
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
    story.tell([Grab(from), Point(to), Release]);
    assert_eq!((story.pixel((3, 3)), story.cells()), (to, vec![(0, 0)]));
    story.tell([Pan(1e9, -1e9)]);
    assert!(
        story
            .game
            .camera
            .visible()
            .contains(model::Point::new(-30, 19))
    );
    story.tell([FitBoard]);
    assert_eq!(story.pixel((3, 3)), from);
}

#[test]
fn the_view_can_follow_a_glider() {
    let mut story = Story::with("bo$2bo$3o!", Shape::rectangle(600, 600).unwrap());
    story.tell([
        FitPattern,
        Zoom(0.3, None),
        Set(Setting::Follow(true)),
        SetSpeed(Speed::PerSecond(120.0)),
        StartStop,
    ]);
    story.pass(5.0);
    let visible = story.game.camera.visible();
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
    story.tell([Set(Setting::Ages(true))]);
    let mut colours_after = |steps: usize| {
        for _ in 0..steps {
            story.game.scene();
            story.tell([Step]);
        }
        let shading = story.game.scene().0.shading;
        let [old, newborn, trail] = [(-1, -3), (0, -2), (-1, 3)]
            .map(|(x, y)| shading.colour(shading.shade(model::Point::new(x, y))));
        [
            old == shading.inks.live,
            newborn == shading.inks.live,
            trail == shading.inks.dead,
        ]
    };
    assert_eq!(colours_after(1), [true, false, false]);
    assert_eq!(colours_after(20), [true, true, true]);
}
