//! Every pattern in the library does what its line says.

use std::collections::HashSet;

use gameolife::{Pattern, Point, Shape, World, read_pattern};

#[derive(Clone, Copy)]
enum Claim {
    /// After this many generations and no fewer it is back, moved by this much.
    Repeats(u64, (i64, i64)),
    /// In the long run it gains this many cells in this many generations.
    Gains(u64, u64),
    /// Its front advances at half the speed of light, and it leaves cells behind.
    Smokes,
    /// From this generation on, and no sooner, it has this many cells on every second generation.
    Settles(u64, u64),
    /// After this many generations it is this many copies of itself.
    Copies(u64, usize),
    /// On its board, it falls into a loop of this period.
    Loops(u64),
    /// After this many generations it has hundreds of cells, and has not repeated.
    Thrives(u64),
    /// After 10,000 generations, its one ant moves on by the same step in this many.
    Highway(u64),
}

use Claim::*;

const STILL: Claim = Repeats(1, (0, 0));

const fn period(generations: u64) -> Claim {
    Repeats(generations, (0, 0))
}

const CLAIMS: [(&str, Claim); 48] = [
    ("block", STILL),
    ("beehive", STILL),
    ("loaf", STILL),
    ("boat", STILL),
    ("tub", STILL),
    ("pond", STILL),
    ("eater", STILL),
    ("blinker", period(2)),
    ("toad", period(2)),
    ("beacon", period(2)),
    ("clock", period(2)),
    ("pulsar", period(3)),
    ("octagon", period(5)),
    ("figure-eight", period(8)),
    ("koks-galaxy", period(8)),
    ("tumbler", period(14)),
    ("pentadecathlon", period(15)),
    ("queen-bee-shuttle", period(30)),
    ("glider", Repeats(4, (1, 1))),
    ("lightweight-ship", Repeats(4, (-2, 0))),
    ("middleweight-ship", Repeats(4, (-2, 0))),
    ("heavyweight-ship", Repeats(4, (-2, 0))),
    ("loafer", Repeats(7, (-1, 0))),
    ("weekender", Repeats(7, (0, -2))),
    ("copperhead", Repeats(10, (0, -1))),
    ("gosper-glider-gun", Gains(5, 30)),
    ("simkin-glider-gun", Gains(5, 120)),
    ("puffer-train", Smokes),
    ("blinker-puffer", Gains(3, 8)),
    ("block-layer", Gains(32, 288)),
    ("r-pentomino", Settles(1103, 116)),
    ("pi", Settles(173, 55)),
    ("thunderbird", Settles(243, 46)),
    ("diehard", Settles(130, 0)),
    ("acorn", Settles(5206, 633)),
    ("highlife-replicator", Copies(12, 2)),
    ("moon", Repeats(1, (0, -1))),
    ("copied-face", Copies(8, 8)),
    ("bosco-bug", Repeats(5, (4, 0))),
    ("wireworld-clock", Loops(12)),
    ("wireworld-xor-gate", Loops(36)),
    ("langtons-ant", Highway(104)),
    ("brians-brain", Thrives(1000)),
    ("star-wars", Thrives(1000)),
    ("hexagon-loop-7", period(7)),
    ("hexagon-loop-32", period(32)),
    ("hexagon-loop-106", period(106)),
    ("hexagon-loop-326", period(326)),
];

/// `pattern` after `generations`, on its own board, or on one that its gliders cannot leave.
fn after(pattern: &Pattern, generations: u64) -> World {
    let side = generations + 200;
    let mut world = World::from_pattern(
        pattern,
        pattern
            .shape()
            .unwrap_or(Shape::rectangle(side, side).unwrap()),
    )
    .unwrap();
    world.advance(generations);
    world
}

fn cells(world: &World) -> HashSet<Point> {
    world.to_pattern().live_cells().collect()
}

fn holds(pattern: &Pattern, claim: Claim) -> bool {
    let start = cells(&after(pattern, 0));
    let moved = |by: Point| start.iter().map(|&cell| cell + by).collect::<HashSet<_>>();
    let population = |generations| after(pattern, generations).population();
    match claim {
        Repeats(period, (x, y)) => {
            let sooner =
                (1..period).any(|generations| cells(&after(pattern, generations)) == start);
            !sooner && cells(&after(pattern, period)) == moved(Point::new(x, y))
        }
        Gains(cells, period) => (0..2).all(|lap| {
            population(1200 + (lap + 1) * period) == population(1200 + lap * period) + cells
        }),
        Loops(period) => after(pattern, 0)
            .find_ending(200)
            .is_some_and(|ending| ending.period == period),
        Thrives(generations) => {
            population(generations) > 200 && after(pattern, 0).find_ending(generations).is_none()
        }
        Highway(period) => {
            let ant = |lap| {
                let later = after(pattern, 10_000 + lap * period).to_pattern();
                later.states().find(|&(_, state)| state > 1).unwrap().0
            };
            ant(1) != ant(0) && ant(2) - ant(1) == ant(1) - ant(0)
        }
        Smokes => {
            let top = |generations| {
                after(pattern, generations)
                    .to_pattern()
                    .bounds()
                    .unwrap()
                    .top
            };
            top(400) - top(800) == 200 && population(800) > population(400) + 100
        }
        Settles(generation, cells) => {
            let world = after(pattern, generation - 1);
            let worlds: Vec<World> =
                std::iter::successors(Some(world), |world| Some(world.next_generation()))
                    .take(9)
                    .collect();
            // Escaping gliders go on changing cells, but as many in each generation.
            let changes = |from: usize| {
                self::cells(&worlds[from])
                    .symmetric_difference(&self::cells(&worlds[from + 4]))
                    .count()
            };
            changes(0) != changes(4)
                && worlds[1..]
                    .iter()
                    .step_by(2)
                    .all(|world| world.population() == cells)
        }
        Copies(generations, copies) => {
            let now = cells(&after(pattern, generations));
            let first = *start.iter().next().unwrap();
            now.len() == copies * start.len()
                && now
                    .iter()
                    .filter(|&&cell| moved(cell - first).is_subset(&now))
                    .count()
                    == copies
        }
    }
}

#[test]
fn every_pattern_does_what_its_line_says() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("core/assets/patterns");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), CLAIMS.len());
    for (name, claim) in CLAIMS {
        let reading =
            read_pattern(&std::fs::read(folder.join(name).with_extension("rle")).unwrap()).unwrap();
        assert!(
            reading.warnings.is_empty() && holds(&reading.pattern, claim),
            "{name}"
        );
        let stated = match claim {
            Repeats(1, _) | Smokes => continue,
            Repeats(generations, _)
            | Gains(_, generations)
            | Settles(generations, _)
            | Loops(generations)
            | Thrives(generations)
            | Highway(generations)
            | Copies(generations, _) => generations,
        };
        assert!(
            reading.pattern.notes().comments[0]
                .replace(',', "")
                .contains(&stated.to_string()),
            "{name}"
        );
    }
}
