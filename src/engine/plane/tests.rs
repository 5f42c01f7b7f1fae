use std::cell::RefCell;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Plane;
use crate::engine::kernel::Kernel;
use crate::engine::{Soup, StepError, World, reference};
use crate::model::{Cells, Point, REACH, Rect, Rule, Shape};

fn soup(area: Rect, seed: u64) -> Cells {
    let mut world = World::new(Shape::rectangle(400, 400).unwrap(), Rule::LIFE);
    world.fill(area, Soup { seed, density: 0.4 });
    world.cells_in(area)
}

fn plane_of(cells: &Cells, rule: Rule) -> Plane {
    let mut plane = Plane::new(rule, 0).unwrap();
    plane.add(cells);
    plane
}

fn all(plane: &Plane) -> Cells {
    plane.cells_in(Plane::BOUNDS)
}

#[test]
fn any_rule_matches_the_bounded_engine_through_collections_and_interrupts() {
    let random = RefCell::new(Xoshiro256PlusPlus::seed_from_u64(1));
    let chance = |one_in| random.borrow_mut().random_ratio(1, one_in);
    let mut shortened = 0;
    for seed in 0..60 {
        let rule = if seed == 0 {
            "B0123478/S01234678".parse().unwrap()
        } else {
            reference::random_rule(&mut random.borrow_mut())
        };
        let far = Point::new(
            random.borrow_mut().random_range(-REACH / 2..REACH / 2),
            seed as i64 - 30,
        );
        let cells = soup(Rect::centred(20 + seed as i64, 30), seed);
        let (mut plane, mut world) = (
            plane_of(&cells.moved(far), rule),
            World::new(Shape::rectangle(500, 500).unwrap(), rule),
        );
        world.add(&cells);
        plane.set_memory_limit(if seed % 2 == 0 { 400_000 } else { usize::MAX });
        let mut kernels = Kernel::on_every_instruction_set(rule);
        plane.open().0.kernel = kernels.swap_remove(seed as usize % kernels.len());
        let mut history = Vec::new();
        while world.generation() < 120 {
            let generations = random.borrow_mut().random_range(1..80);
            plane.advance(generations, &|| chance(3)).unwrap();
            shortened += u32::from(plane.generation - world.generation() < generations);
            world.advance(plane.generation - world.generation());
            history.push((plane.clone(), world.cells_in(Plane::BOUNDS).moved(far)));
            if history.len() > 2 {
                history.swap_remove(usize::from(chance(2)));
            }
            if chance(4) {
                plane.open().0.collect();
            }
            for (plane, expected) in &history {
                assert!(
                    all(plane) == *expected,
                    "{rule} at generation {}",
                    plane.generation
                );
                assert_eq!(
                    (plane.population(), plane.live_bounds()),
                    (expected.population(), expected.bounds())
                );
            }
        }
    }
    assert!(shortened > 20);
}

#[test]
fn editing_and_sampling_match_the_bounded_engine() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let (mut plane, mut world) = (
        Plane::new(Rule::LIFE, 0).unwrap(),
        World::new(Shape::rectangle(900, 900).unwrap(), Rule::LIFE),
    );
    for seed in 0..200 {
        let mut point = || {
            Point::new(
                random.random_range(-100..100),
                random.random_range(-100..100),
            )
        };
        let (area, by) = (Rect::between(point(), point()), point());
        let piece = if seed % 3 == 0 {
            soup(area, seed)
        } else {
            plane.cells_in(area)
        };
        assert!(seed % 3 == 0 || piece == world.cells_in(area));
        if seed % 3 != 1 {
            plane.clear(area);
            world.clear(area);
        }
        plane.add(&piece.moved(by));
        world.add(&piece.moved(by));
        assert!(all(&plane) == world.cells_in(Plane::BOUNDS));
        assert_eq!(
            (plane.is_alive(by), plane.sample(area, 0)),
            (world.is_alive(by), world.sample(area, 0))
        );
        // The tree's squares start one row below the blocks.
        let (level, blocks) = (1 + seed as u32 % 12, Rect::centred(150, 70));
        assert_eq!(
            plane.sample(blocks, level),
            world
                .cells_in(Plane::BOUNDS)
                .moved(Point::new(0, -1))
                .sample(blocks, level)
        );
    }
}

#[test]
fn too_little_memory_stops_with_the_last_good_board() {
    let cells = soup(Rect::centred(30, 30), 1);
    let mut plane = plane_of(&cells, "B2/S".parse().unwrap());
    plane.set_memory_limit(100_000);
    assert!(matches!(
        plane.advance(1 << 20, &|| false),
        Err(StepError::Memory { .. })
    ));
    let mut roomy = plane_of(&cells, plane.rule);
    roomy.advance(plane.generation, &|| false).unwrap();
    assert!(plane.generation > 50 && all(&plane) == all(&roomy));
}

#[test]
fn a_glider_stops_at_the_limit_of_coordinates() {
    let glider: Cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .into_iter()
        .map(|(x, y)| Point::new(x, y))
        .collect();
    let mut plane = plane_of(&glider, Rule::LIFE);
    plane.advance(1 << 60, &|| false).unwrap();
    assert!(all(&plane) == glider.moved(Point::new(1 << 58, 1 << 58)));
    let mut plane = plane_of(
        &glider.moved(Point::new(REACH - 10, REACH - 10)),
        Rule::LIFE,
    );
    plane.advance(20, &|| false).unwrap();
    for generations in [20, 1 << 59] {
        assert_eq!(
            (
                plane.advance(generations, &|| false),
                plane.generation,
                plane.population()
            ),
            (Err(StepError::OutOfReach), 20, 5)
        );
    }
}
