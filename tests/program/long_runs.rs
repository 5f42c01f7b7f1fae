//! Long runs, in which whole loops are skipped.

use gameolife::{Error, Pattern, Point, Universe, read_pattern};

const GLIDER: &str = "bo$2bo$3o!";

fn pattern(rule: &str, cells: &str) -> Pattern {
    let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
    read_pattern(text.as_bytes()).unwrap().pattern
}

fn universe(rule: &str, cells: &str) -> Universe {
    Universe::from_pattern(&pattern(rule, cells)).unwrap()
}

#[test]
fn a_long_run_ends_where_short_ones_do() {
    let boards = [
        "P9,8", "T9,7", "T8+3,9", "K7*,9", "K8,8*+1", "C9,8", "S8", "T0,9", "T7,0", "P0,8", "T0,0",
    ];
    let rules = [
        "B3/S23",
        "B03/S23",
        "B2-a/S12",
        "345/2/4",
        "LifeHistory",
        "WireWorld",
        "R2,C2,S6-10,B7-8",
    ];
    let mut runs = 0;
    for (seed, (board, rule)) in (0..).zip(
        boards
            .iter()
            .flat_map(|board| rules.map(|rule| (board, rule))),
    ) {
        let is_twisted = board.starts_with(['K', 'C', 'S']);
        if rule.starts_with('R') && (is_twisted || board.contains('+'))
            || rule.starts_with("B0") && board.contains('0')
        {
            continue;
        }
        let mut long = universe(&format!("{rule}:{board}"), "!");
        long.randomize(gameolife::Rect::centred(6, 6), seed, 0.4)
            .unwrap();
        let mut short = long.clone();
        long.advance(31 * 47).unwrap();
        for _ in 0..47 {
            short.advance(31).unwrap();
        }
        assert!(long.to_pattern() == short.to_pattern(), "{rule}:{board}");
        runs += 1;
    }
    assert!(runs > 60);
}

#[test]
fn a_bounded_board_reaches_any_generation_of_its_loop() {
    for board in ["T60,40", "K20*,20", "P60,40"] {
        let start = universe(&format!("B3/S23:{board}"), GLIDER);
        // The glider's loops are of 480 and 160 generations, or it ends as a block.
        let far = start.later(480 * 10_u64.pow(12) + 1000).unwrap();
        assert!(far.to_pattern().cells == start.later(1000).unwrap().to_pattern().cells);
    }
}

#[test]
fn a_spaceship_gets_far_on_a_tube_and_under_a_long_range() {
    for rule in ["B3/S23:T0,20", "R1,C2,S2-3,B3,NW111101111"] {
        let start = universe(rule, GLIDER);
        let far = start.later(80 << 40).unwrap().to_pattern();
        let shift = Point::new(20 << 40, if rule.contains(':') { 0 } else { 20 << 40 });
        assert!(far.cells == start.to_pattern().cells.moved(shift), "{rule}");
    }
}

#[test]
fn a_skip_stops_at_the_limit_of_coordinates() {
    for rule in ["B3/S23:T0,20", "R1,C2,S2-3,B3,NW111101111"] {
        let near_limit = pattern(rule, GLIDER)
            .shifted((1 << 60) - (1 << 30), 0)
            .unwrap();
        let mut universe = Universe::from_pattern(&near_limit).unwrap();
        assert!(matches!(universe.advance(1 << 59), Err(Error::Board(_))));
        assert_eq!(universe.population(), 5);
    }
}

#[test]
fn a_trail_of_any_size_is_counted_at_once() {
    let mut glider = universe("LifeHistory", ".A$2.A$3A!");
    glider.advance(1 << 50).unwrap();
    assert_eq!(glider.population(), 5);
}
