//! The plane against the bounded engine.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Plane;
use super::chooser::MethodChooser;
use super::costs::CostModel;
use crate::engine::kernel::Kernel;
use crate::engine::{BoardError, Soup, World, reference};
use crate::model::{
    Cells, Point, Precedence, Progress, REACH, Rect, Rule, Shape, Space, Unwatched,
};

fn soup(area: Rect, seed: u64) -> Cells {
    let mut world = World::new(Shape::rectangle(400, 400).unwrap(), Rule::LIFE);
    world.fill(area, Soup { seed, density: 0.4 });
    world.cells_in(area)
}

fn soup_of(rule: Rule, area: Rect, seed: u64) -> Cells {
    reference::soup(area.cells(), rule, seed, 0.4)
        .into_iter()
        .collect()
}

fn plane_of(cells: &Cells, rule: Rule) -> Plane {
    let mut plane = Plane::new(rule, Space::Plane, 0);
    plane.add(cells, &Unwatched).unwrap();
    plane
}

fn all(plane: &Plane) -> Cells {
    plane.cells_in(Plane::BOUNDS)
}

fn any_point() -> impl Strategy<Value = Point> {
    (-100..100_i64, -100..100_i64).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(reference::seeded(100))]

    #[test]
    fn any_rule_matches_the_bounded_engine_through_collections_and_interrupts(
        rule in prop_oneof![7 => reference::any_rule(), 2 => reference::any_ranged_rule(), 1 => Just("B0123478/S01234678".parse().unwrap())],
        far in (-REACH / 2..REACH / 2, -30..30_i64).prop_map(|(x, y)| Point::new(x, y)),
        (seed, width, kernel) in (any::<u64>(), 20..80_i64, any::<Index>()),
        limit in select(&[400_000, usize::MAX]),
        legs in vec((1..50_u64, any::<bool>()), 4),
    ) {
        let cells = soup_of(rule, Rect::centred(width, 30), seed);
        let limit = limit.saturating_mul(rule.layers().pow(2));
        let mut plane = plane_of(&cells.moved(far), rule);
        plane.set_memory_limit(limit);
        let mut kernels = Kernel::on_every_instruction_set(rule);
        plane.lock().0.kernel = kernels.swap_remove(kernel.index(kernels.len()));
        let mut world = World::new(Shape::rectangle(500, 500).unwrap(), rule);
        world.add(&cells);

        let mut history = Vec::new();
        for (generations, collects) in legs {
            world.advance((generations / rule.range() as u64).max(1));
            while plane.generation < world.generation() {
                plane.advance(world.generation() - plane.generation, &every_third_time()).unwrap();
            }
            history.truncate(1);
            history.push((plane.clone(), world.cells_in(Plane::BOUNDS).moved(far)));
            if collects {
                plane.lock().0.collect();
            }
            for (plane, expected) in &history {
                prop_assert!(all(plane) == *expected, "at generation {}", plane.generation);
                prop_assert_eq!(plane.population(), expected.states().filter(|&(_, state)| rule.counts(state)).count() as u128);
                prop_assert_eq!(plane.live_bounds(), expected.bounds());
            }
        }
    }

    #[test]
    fn editing_and_sampling_match_the_bounded_engine(
        rule in reference::any_rule(),
        edits in vec((any_point(), any_point(), any_point(), 0..3, 1..13_u32), 6),
    ) {
        let mut plane = Plane::new(rule, Space::Plane, 0);
        let mut world = World::new(Shape::rectangle(900, 900).unwrap(), rule);
        for (from, to, by, kind, level) in edits {
            let area = Rect::between(from, to);
            prop_assert!(plane.cells_in(area) == world.cells_in(area));
            // New cells, a copy, or a move.
            let cells = if kind == 0 { soup_of(rule, area, level.into()) } else { plane.cells_in(area) };
            if kind != 1 {
                plane.clear(area);
                world.clear(area);
            }
            plane.add(&cells.moved(by), &Unwatched).unwrap();
            world.add(&cells.moved(by));
            let expected = world.cells_in(Plane::BOUNDS);
            prop_assert!(all(&plane) == expected);
            prop_assert_eq!(plane.state(by), world.state(by));
            prop_assert_eq!(plane.sample(area, 0), world.sample(area, 0));
            // The tree's squares start one row below the blocks.
            let blocks = Rect::centred(150, 70);
            prop_assert_eq!(plane.sample(blocks, level), expected.moved(Point::new(0, -1)).sample(blocks, level));
            let mut raised = World::new(world.shape(), rule);
            raised.add(&expected.moved(Point::new(0, -i64::from(level > 1))));
            let precedence = Precedence::under(rule);
            let level = level - 1;
            prop_assert!(plane.sample_states(blocks, level, precedence) == raised.sample_states(blocks, level, precedence));
            prop_assert_eq!(all(&plane).state_counts(), expected.state_counts());
        }
    }

    #[test]
    fn tiles_and_their_populations_match_the_bounded_engine(
        rule in reference::any_rule(),
        (seed, step, steps) in (any::<u64>(), 1..6_u64, 2..12_u64),
        kernel: Index,
    ) {
        let cells = soup_of(rule, Rect::centred(50, 35), seed);
        let mut plane = plane_of(&cells, rule);
        let mut kernels = Kernel::on_every_instruction_set(rule);
        plane.lock().0.kernel = kernels.swap_remove(kernel.index(kernels.len()));
        let mut world = World::new(Shape::rectangle(300, 300).unwrap(), rule);
        world.add(&cells);
        for _ in 0..2 {
            let Some(populations) = plane.advance_counting(step, steps) else {
                prop_assert!(rule.state_count() > 2 && rule.file().is_none());
                break;
            };
            for population in populations {
                world.advance(step);
                prop_assert_eq!(population, u128::from(world.population()));
            }
            prop_assert!(all(&plane) == world.cells_in(Plane::BOUNDS));
        }
    }

    #[test]
    fn strips_match_the_reference(
        rule in reference::any_rule(),
        (kind, breadth) in (select(&["T0,B", "TB,0", "P0,B", "PB,0"]), 1..20_u32),
        seed: u64,
    ) {
        let space = Space::from_suffix(&kind.replace('B', &breadth.to_string())).unwrap();
        let start = reference::soup(Rect::centred(24, 24).intersection(space.bounds()).cells(), rule, seed, 0.4);
        let mut plane = Plane::new(rule, space, 0);
        plane.add(&start.clone().into_iter().collect(), &Unwatched).unwrap();
        while plane.generation < 21 {
            plane.advance(21 - plane.generation, &every_third_time()).unwrap();
        }
        prop_assert!(all(&plane) == reference::after(21, start, rule, space).into_iter().collect());
    }
}

/// Random cost models make the plane change its method all the time.
#[test]
fn cells_are_right_across_every_switch_between_hashlife_and_tiles() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let rules = [
        "B3/S23",
        "B23/S23H",
        "B36/S125",
        "B2/S",
        "B13/S012V",
        "B3/S2-i34q",
        "B2-a/S12",
        "B013/S23",
        "W30",
        "B3/S",
        "WireWorld",
        "Langtons-Ant",
        "JvN29",
    ];
    let mut switches = 0;
    for (seed, rule) in (0..78).zip(rules.into_iter().cycle()) {
        let rule: Rule = rule.parse().unwrap();
        let far = Point::new(
            random.random_range(-REACH / 2..REACH / 2) >> (seed % 2 * 56),
            random.random_range(-99..99),
        );
        let cells = soup_of(rule, Rect::centred(random.random_range(9..200), 70), seed);
        let mut plane = plane_of(&cells.moved(far), rule);
        plane.set_memory_limit(if seed % 7 == 0 { 1 << 20 } else { 1 << 30 });
        let mut kernels = Kernel::on_every_instruction_set(rule);
        plane.lock().0.kernel = kernels.swap_remove(random.random_range(0..kernels.len()));
        let mut world = World::new(Shape::rectangle(900, 900).unwrap(), rule);
        world.add(&cells);
        let mut had_sparse = false;
        for _ in 0..8 {
            let [node, leaf_tile, small_tile] =
                [(); 3].map(|()| 10_f64.powi(random.random_range(3..8)));
            if random.random() {
                let usual = CostModel::under(&plane.lock().0.kernel);
                plane.lock().0.chooser = Some(MethodChooser::new(CostModel {
                    node,
                    leaf_tile,
                    small_tile: usual.small_tile.map(|_| small_tile),
                    ..usual
                }));
            }
            let target = plane.generation + random.random_range(1..40);
            // Ask for a longer step, which is cancelled and not resumed.
            plane
                .advance(target + 3 - plane.generation, &every_third_time())
                .unwrap();
            while plane.generation < target {
                plane
                    .advance(target - plane.generation, &every_third_time())
                    .unwrap();
            }
            world.advance(plane.generation - world.generation());
            assert!(
                all(&plane) == world.cells_in(Plane::BOUNDS).moved(far),
                "{rule}, seed {seed}"
            );
            let has_sparse_run = plane.lock().0.has_sparse_run();
            switches += usize::from(has_sparse_run != had_sparse);
            had_sparse = has_sparse_run;
            if random.random_ratio(1, 5) {
                plane.lock().0.collect();
            }
        }
    }
    assert!(switches > 50, "{switches}");
}

#[test]
fn a_large_soup_is_the_same_on_any_number_of_threads_and_leaves_little_behind() {
    let mut world = World::new(Shape::rectangle(2000, 2000).unwrap(), Rule::LIFE);
    world.fill(
        Rect::centred(1300, 1300),
        Soup {
            seed: 1,
            density: 0.5,
        },
    );
    let cells = world.cells_in(Plane::BOUNDS);
    world.advance(333);
    for threads in [1, 3] {
        let mut plane = plane_of(&cells, Rule::LIFE);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        while plane.generation < 333 {
            let left = 333 - plane.generation;
            pool.install(|| plane.advance(left.min(16), &every_third_time()))
                .unwrap();
        }
        assert!(plane.lock().0.forest.bytes() < 12 << 20);
        assert!(all(&plane) == world.cells_in(Plane::BOUNDS));
    }
}

#[test]
fn tiles_take_over_within_the_limit_after_hashlife_has_filled_it() {
    const LIMIT: usize = 2 << 20;
    let cells = soup_of(Rule::LIFE, Rect::centred(700, 700), 1);
    let mut world = World::new(Shape::rectangle(1000, 1000).unwrap(), Rule::LIFE);
    world.add(&cells);
    world.advance(50);
    let mut plane = plane_of(&cells, Rule::LIFE);
    plane.set_memory_limit(LIMIT);
    let chooser = plane.lock().0.chooser.take();
    // A clone shares the nodes, so its run leaves its garbage with `plane`.
    let mut clone = plane.clone();
    while clone.generation < 50 {
        clone.advance(1, &Unwatched).unwrap();
    }
    let filled = plane.lock().0.bytes_with_tiles();
    assert!(filled > LIMIT / 8 * 7, "{filled}");
    plane.lock().0.chooser = chooser;
    while plane.generation < 50 {
        plane.advance(25, &Unwatched).unwrap();
        let (pool, _) = plane.lock();
        let bytes = pool.bytes_with_tiles();
        assert!(pool.has_sparse_run() && bytes <= LIMIT, "{bytes}");
    }
    assert!(all(&plane) == world.cells_in(Plane::BOUNDS));
}

#[test]
fn hashlife_gives_the_same_cells_and_stores_each_square_once_on_any_number_of_threads() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let rules = ["B3/S23", "B2/S34H", "B3/S2-i34q", "B013/S23", "B36/S23"];
    let mut helped = 0;
    for (seed, rule) in (0..15).zip(rules.into_iter().cycle()) {
        let rule: Rule = rule.parse().unwrap();
        let cells = soup_of(rule, Rect::centred(150, 120), seed);
        let mut world = World::new(Shape::rectangle(1500, 1500).unwrap(), rule);
        world.add(&cells);
        let mut plane = plane_of(&cells, rule);
        plane.lock().0.chooser = None;
        plane.set_memory_limit(if seed % 4 == 0 { 2 << 20 } else { 1 << 30 });
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(2 + seed as usize % 3)
            .build()
            .unwrap();
        let had_help = AtomicBool::new(false);
        for leg in 0..3 {
            world.advance(random.random_range(1..220));
            while plane.generation < world.generation() {
                pool.install(|| {
                    let (caller, asked) = (rayon::current_thread_index(), AtomicU32::new(0));
                    let progress = || {
                        had_help
                            .fetch_or(rayon::current_thread_index() != caller, Ordering::Relaxed);
                        leg == 1 && asked.fetch_add(1, Ordering::Relaxed) > 20
                    };
                    plane.advance(world.generation() - plane.generation, &progress)
                })
                .unwrap();
            }
            let expected = world.cells_in(Plane::BOUNDS);
            assert!(all(&plane) == expected, "{rule}, seed {seed}");
            let mut rebuilt = plane.clone();
            rebuilt.clear(Plane::BOUNDS);
            rebuilt.add(&expected, &Unwatched).unwrap();
            assert_eq!(rebuilt.root.id(), plane.root.id(), "{rule}, seed {seed}");
        }
        helped += usize::from(had_help.into_inner());
    }
    assert!(helped > 0);
}

#[test]
fn a_soup_starts_in_tiles_and_its_ash_goes_on_by_hashlife() {
    let mut plane = plane_of(&soup(Rect::centred(250, 250), 1), Rule::LIFE);
    let mut by_hashlife = plane_of(&all(&plane), Rule::LIFE);
    by_hashlife.lock().0.chooser = None;
    plane.advance(64, &Unwatched).unwrap();
    assert!(plane.lock().0.has_sparse_run());
    plane.advance((1 << 40) - 64, &Unwatched).unwrap();
    by_hashlife.advance(1 << 40, &Unwatched).unwrap();
    assert!(all(&plane) == all(&by_hashlife));
}

fn every_third_time() -> impl Progress {
    let asked = AtomicU32::new(0);
    move || asked.fetch_add(1, Ordering::Relaxed) % 3 == 2
}

#[test]
fn an_interrupted_step_leaves_the_board_as_it_was() {
    let cells = soup(Rect::centred(200, 200), 1);
    let mut plane = plane_of(&cells, Rule::LIFE);
    plane.advance(64, &|| true).unwrap();
    assert!(plane.generation == 0 && all(&plane) == cells);
}

#[test]
fn too_little_memory_stops_with_the_last_good_board() {
    let cells = soup(Rect::centred(30, 30), 1);
    let mut plane = plane_of(&cells, "B2/S".parse().unwrap());
    plane.set_memory_limit(100_000);
    assert!(matches!(
        plane.advance(1 << 20, &Unwatched),
        Err(BoardError::Memory { .. })
    ));
    let mut roomy = plane_of(&cells, plane.rule);
    roomy.advance(plane.generation, &Unwatched).unwrap();
    assert!(plane.generation > 50 && all(&plane) == all(&roomy));
}

#[test]
fn a_glider_stops_at_the_limit_of_coordinates() {
    let glider: Cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .into_iter()
        .map(|(x, y)| Point::new(x, y))
        .collect();
    let mut plane = plane_of(&glider, Rule::LIFE);
    plane.advance(1 << 60, &Unwatched).unwrap();
    assert!(all(&plane) == glider.moved(Point::new(1 << 58, 1 << 58)));
    let mut plane = plane_of(
        &glider.moved(Point::new(REACH - 10, REACH - 10)),
        Rule::LIFE,
    );
    plane.advance(20, &Unwatched).unwrap();
    for generations in [20, 1 << 59] {
        assert_eq!(
            (
                plane.advance(generations, &Unwatched),
                plane.generation,
                plane.population()
            ),
            (Err(BoardError::OutOfReach), 20, 5)
        );
    }
}
