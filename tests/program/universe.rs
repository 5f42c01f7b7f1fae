//! The library's `Universe` and its requests, as another crate uses them.

use std::collections::BTreeSet;

use gameolife::{
    CensusRequest, Combine, Error, Format, IdentifyReport, IdentifyRequest, Kind, PictureRequest,
    Point, RecordRequest, Rect, Rule, SearchRequest, Shape, Turn, Universe, Unwatched, World,
};
use proptest::prelude::*;
use rayon::prelude::*;
use serde_json::json;

use crate::support::{GLIDER, gameolife, seeded};

const GUN: &str = include_str!("../../core/assets/patterns/gosper-glider-gun.rle");

type Cells = BTreeSet<(i64, i64)>;

fn cells_of(universe: &Universe) -> Cells {
    universe
        .to_pattern()
        .live_cells()
        .map(|cell| (cell.x, cell.y))
        .collect()
}

fn universe_of(cells: &Cells, shape: Option<Shape>) -> Universe {
    let mut universe = Universe::new(Rule::LIFE)
        .unwrap()
        .with_shape(shape)
        .unwrap();
    for &(x, y) in cells {
        universe.set(Point::new(x, y), 1).unwrap();
    }
    universe
}

fn any_cells() -> impl Strategy<Value = Cells> {
    proptest::collection::btree_set((-9..9_i64, -9..9_i64), 0..120)
}

proptest! {
    #![proptest_config(seeded(64))]
    #[test]
    fn edits_do_what_they_do_to_a_set_of_cells(a in any_cells(), b in any_cells(), is_bounded: bool, x in -20..20_i64, y in -20..20_i64) {
        let shape = is_bounded.then(|| Shape::rectangle(70, 66).unwrap());
        let (one, other) = (universe_of(&a, shape), universe_of(&b, None));
        for (how, expected) in [(Combine::Or, &a | &b), (Combine::And, &a & &b), (Combine::Xor, &a ^ &b), (Combine::Minus, &a - &b)] {
            prop_assert_eq!(cells_of(&one.combined(&other, how).unwrap()), expected);
        }
        let mapped = |map: &dyn Fn(i64, i64) -> (i64, i64)| -> Cells { a.iter().map(|&(x, y)| map(x, y)).collect() };
        prop_assert_eq!(cells_of(&one.shifted(x, y).unwrap()), mapped(&|a, b| (a + x, b + y)));
        prop_assert_eq!(cells_of(&one.turned(Turn::Clockwise).unwrap()), mapped(&|x, y| (-y, x)));
        prop_assert_eq!(cells_of(&one.turned(Turn::FlipLeftRight).unwrap()), mapped(&|x, y| (-x, y)));
        let area = Rect { left: x, top: y, right: 4, bottom: i64::MAX };
        let (inside, outside): (Cells, Cells) = a.iter().partition(|cell| (x..4).contains(&cell.0) && cell.1 >= y);
        prop_assert_eq!(cells_of(&one.select(area).unwrap()), inside);
        let mut cleared = one.clone();
        cleared.clear(area);
        prop_assert_eq!(cells_of(&cleared), outside);
        let moved = one.shifted(x, y).unwrap().later(1).unwrap();
        let read: Universe = moved.rle().unwrap().parse().unwrap();
        prop_assert_eq!((read.generation(), read), (1, moved));
        prop_assert_eq!(cells_of(&one.select(Rect::at(Point::new(1, -9), i64::MAX, i64::MAX)).unwrap()).len(), a.iter().filter(|cell| cell.0 > 0).count());
        prop_assert_eq!(cells_of(&one), a);
    }

    #[test]
    fn the_plane_advances_as_a_large_world_does(cells in any_cells(), generations in 0..40_u64) {
        let (plane, shape) = (universe_of(&cells, None), Shape::rectangle(120, 120).unwrap());
        let bounded = plane.with_shape(Some(shape)).unwrap();
        let first = World::from_pattern(&bounded.to_pattern(), shape).unwrap();
        let world = (0..generations).fold(first, |world, _| world.next_generation());
        let later = plane.later(generations).unwrap();
        prop_assert!(later.to_pattern().live_cells().eq(world.to_pattern().live_cells()));
        prop_assert_eq!((later.generation(), plane.generation()), (generations, 0));
    }
}

#[test]
fn what_is_refused_names_its_cause_and_changes_nothing() {
    let first: Universe = "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"
        .parse()
        .unwrap();
    let (mut universe, plane) = (first.clone(), first.with_shape(None).unwrap());
    let far = plane.shifted(100, 0).unwrap();
    let wide = PictureRequest {
        cell_size: Some(0),
        ..PictureRequest::default()
    };
    let still = RecordRequest {
        speed: 0.0,
        ..RecordRequest::default()
    };
    for (error, cause) in [
        (universe.set(Point::new(4, 0), 1).err(), "no cell at 4, 0"),
        (universe.set(Point::new(0, 0), 2).err(), "no state 2"),
        (
            universe.randomize(Rect::centred(4, 4), 1, f64::NAN).err(),
            "density",
        ),
        (universe.advance(u64::MAX).err(), "2^60"),
        (first.shifted(5, 0).err(), "8 x 8"),
        (first.combined(&far, Combine::Or).err(), "8 x 8"),
        (far.with_shape(first.shape()).err(), "8 x 8"),
        (plane.shifted(i64::MIN, 0).err(), "2^60"),
        (
            Universe::bounded(Shape::HEX_61, Rule::LIFE).err(),
            "hexagon",
        ),
        (
            wide.run(&first, Format::Png, Vec::new()).err(),
            "size of a cell",
        ),
        (still.run(&first, Vec::new(), &Unwatched).err(), "speed"),
    ] {
        let message = error.expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!((universe.generation(), universe), (0, first));
}

#[test]
fn a_universe_comes_back_from_every_format() {
    let gun: Universe = GUN.parse().unwrap();
    for extension in ["png", "BMP", "jpg", "gif", "svg", "rle", "mc"] {
        let mut file = Vec::new();
        gun.write(Format::from_extension(extension).unwrap(), &mut file)
            .unwrap();
        assert_eq!(Universe::open(&file).unwrap(), gun, "{extension}");
    }
    let request = PictureRequest {
        caption: "A gun".parse().unwrap(),
        cell_size: Some(5),
        ..PictureRequest::default()
    };
    let mut file = Vec::new();
    let report = request.run(&gun, Format::Png, &mut file).unwrap();
    let picture = image::load_from_memory(&file).unwrap();
    assert_eq!(
        (report.width, report.height),
        (picture.width(), picture.height())
    );
}

#[test]
fn requests_and_reports_pass_through_json_and_agree_with_the_commands() {
    let gun = GUN.parse::<Universe>().unwrap().with_shape(None).unwrap();
    let mut report = IdentifyRequest::default().run(&gun, &Unwatched).unwrap();
    assert_eq!((report.kind, report.period), (Kind::Gun, Some(30)));
    assert!(std::mem::take(&mut report.summary).contains("gun of period 30"));
    let printed = gameolife("identify - --json", gun.rle().unwrap()).json();
    assert_eq!(
        serde_json::from_value::<IdentifyReport>(printed).unwrap(),
        report
    );

    let request: SearchRequest =
        serde_json::from_value(json!({"rule": "HighLife", "soups": 20, "seed": 3})).unwrap();
    let printed = gameolife("search --rule B36/S23 --soups 20 --seed 3 --json", "").json();
    assert_eq!(json!(request.run(&Unwatched).unwrap()), printed);

    let hasty: CensusRequest = serde_json::from_value(json!({"generations": 100})).unwrap();
    let report = hasty
        .run(&"b2o$2o$bo!".parse().unwrap(), &Unwatched)
        .unwrap();
    assert_eq!(report.lifespan, None);
}

#[test]
fn slow_work_can_be_cancelled() {
    let mut soup = Universe::new(Rule::LIFE).unwrap();
    soup.randomize(Rect::centred(300, 300), 1, 0.5).unwrap();
    let at_once = &|| true;
    for error in [
        CensusRequest::default().run(&soup, at_once).err(),
        IdentifyRequest::default().run(&soup, at_once).err(),
        RecordRequest::default()
            .run(&soup, Vec::new(), at_once)
            .err(),
        soup.clone().advance_to_end(None, at_once).err(),
        soup.clone().advance_with(1 << 30, at_once).err(),
    ] {
        assert!(matches!(error, Some(Error::Cancelled)), "{error:?}");
    }
    assert_eq!(SearchRequest::default().run(at_once).unwrap().soups, 0);
}

#[test]
fn clones_advance_side_by_side_in_a_pool_of_threads() {
    let mut soup: Universe = GLIDER.parse().unwrap();
    soup.randomize(Rect::centred(900, 900), 1, 0.4).unwrap();
    let expected = Vec::from_iter((0..24).map(|lap| soup.later(8 * lap).unwrap().population()));
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(6)
        .build()
        .unwrap();
    let laps = (0..24_u32).into_par_iter();
    let later = |lap: u32| soup.later(8 * u64::from(lap)).unwrap().population();
    assert_eq!(
        pool.install(|| laps.map(later).collect::<Vec<_>>()),
        expected
    );
}
