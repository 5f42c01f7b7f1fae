//! Thousands of random commands, pointer events and ticks, over all grids, rules and sizes.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Story;
use crate::engine::reference::random_rule;
use crate::formats::{library, read_pattern};
use crate::game::Command::{self, *};
use crate::game::{Setting, Speed, Tool, WhenLifeEnds};
use crate::model::{self, Edges, Lattice, Pattern, RuleAndShape, Shape, Turn as Turning};
use crate::render::{Pixel, Viewport};

fn any_command(random: &mut Xoshiro256PlusPlus, patterns: &[Pattern]) -> Command {
    let pixel = Pixel {
        x: random.random_range(-40.0..260.0),
        y: random.random_range(-40.0..200.0),
    };
    let step = model::Point::new(random.random_range(-1..=1), random.random_range(-1..=1));
    let pattern = Box::new(patterns.choose(random).unwrap().clone());
    let lattice = if random.random() {
        Lattice::Square
    } else {
        Lattice::Hex
    };
    let mut side = || *[1, 2, 9, 63, 64, 65, 130].choose(random).unwrap();
    let shapes = [
        Shape::rectangle(side(), side()).ok(),
        Shape::hexagon(side()).ok(),
        Shape::rectangle(2000, 3).ok(),
        None,
    ];
    let rule = if random.random_ratio(1, 5) {
        "B0124/S13".parse().unwrap()
    } else {
        random_rule(random)
    };
    let rare = [
        Reset,
        Randomize,
        Resize(*shapes.choose(random).unwrap()),
        SetGrid(lattice),
        SetEdges(*Edges::KINDS.choose(random).unwrap()),
        SetRule(RuleAndShape { rule, shape: None }),
        Open(pattern.clone(), String::new()),
        OpenOffered,
        SkipToEnd,
        SkipFinale,
        SetSpeed(
            *[
                Speed::PerSecond(0.5),
                Speed::PerSecond(60.0),
                Speed::Leap(3),
            ]
            .choose(random)
            .unwrap(),
        ),
        SetViewport(Viewport {
            width: *[0, 1, 220].choose(random).unwrap(),
            height: random.random_range(0..160),
        }),
        SetViewport(Viewport {
            width: 220,
            height: 160,
        }),
        SetMusicLength(Duration::from_millis(random.random_range(0..900))),
        Set(Setting::WhenLifeEnds(
            lattice,
            *[WhenLifeEnds::Pause, WhenLifeEnds::Finale]
                .choose(random)
                .unwrap(),
        )),
        Set(Setting::FinaleAfter(Some(random.random_range(1..40)))),
        Set(Setting::Ages(random.random())),
        Set(Setting::Follow(random.random())),
        Teach(random.random()),
        Zoom(*[1e-30, 1e-6, 1e6].choose(random).unwrap(), Some(pixel)),
        Pan(pixel.x * 1e9, pixel.y * 1e9),
        FitBoard,
        FitPattern,
        SelectAll,
        Deselect,
        Cut,
        Copy,
        Delete,
        FillSelection,
        Leave,
    ];
    let usual = [
        StartStop,
        Step,
        StepBack,
        GoTo(random.random_range(0..80)),
        Undo,
        Redo,
        Cancel,
        Turn(
            *[
                Turning::Clockwise,
                Turning::Anticlockwise,
                Turning::FlipLeftRight,
                Turning::FlipTopBottom,
            ]
            .choose(random)
            .unwrap(),
        ),
        Nudge(step),
        Paste(pattern),
        SetTool(
            *[Tool::Draw, Tool::Select, Tool::Pan]
                .choose(random)
                .unwrap(),
        ),
        Press(pixel),
        Press(pixel),
        Grab(pixel),
        Point(pixel),
        Point(pixel),
        Release,
        Release,
        MoveCursor(step),
        ClickAtCursor,
        Zoom(random.random_range(0.5..2.0), Some(pixel)),
        Scroll(step),
    ];
    if random.random_ratio(1, 3) {
        rare.choose(random)
    } else {
        usual.choose(random)
    }
    .unwrap()
    .clone()
}

#[test]
fn nothing_panics_and_undoing_everything_gives_the_first_board_back() {
    let far = read_pattern(
        b"#CXRLE Pos=1152921504606846970,-1152921504606846976 Gen=7\nx = 3, y = 3\nbo$2bo$3o!",
    )
    .unwrap()
    .pattern;
    let patterns: Vec<Pattern> = library()
        .into_iter()
        .map(|classic| classic.pattern)
        .step_by(4)
        .chain([far])
        .collect();
    let games = std::env::var("GAMEOLIFE_MONKEY_GAMES").map_or(24, |games| games.parse().unwrap());
    for seed in 0..games {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut story = Story::with("b2o$2o$bo!", Shape::MEDIUM);
        story.tell([SetViewport(Viewport {
            width: 220,
            height: 160,
        })]);
        let first = story.pattern();
        for _ in 0..300 {
            let command = any_command(&mut random, &patterns);
            // Millions of cells would only make the test slow.
            let area = story
                .status()
                .selection
                .unwrap_or(story.game.camera.visible());
            if matches!(command, Randomize | FillSelection)
                && !story.game.is_bounded()
                && area.width().max(area.height()) > 300
            {
                continue;
            }
            story.game.apply(command);
            if random.random() {
                story.now += Duration::from_millis(*[0, 5, 100, 1500].choose(&mut random).unwrap());
                story.game.tick(story.now, &|| true);
                let (scene, _) = story.game.scene();
                let Viewport { width, height } = scene.camera.viewport;
                scene.paint(&mut vec![[0; 4]; (width * height) as usize]);
                story
                    .status()
                    .selection
                    .into_iter()
                    .for_each(|area| drop(scene.camera.border_of(area)));
            }
        }
        story.game.apply(Undo);
        while story.status().undo.is_some() {
            story.game.apply(Undo);
        }
        assert_eq!(story.pattern(), first, "seed {seed}");
    }
}
