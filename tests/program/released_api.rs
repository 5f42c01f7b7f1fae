//! Every public item, used as a program written against a release would use it.
//!
//! This file only ever grows. If it stops compiling or passing, somebody's program has broken.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{Add, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use gameolife::{
    Ending, LoopDetector, Notes, Pattern, Point, ReadError, Reading, Rect, Rule, RuleError, Shape,
    ShapeError, World, read_pattern, write_cells, write_macrocell, write_rle,
};

/// Compiles only if the type has these traits, and those that the compiler gave it unasked.
macro_rules! has_traits {
    ($type:ty: $($bounds:tt)+) => {
        const _: fn() = || {
            fn check<T>()
            where
                T: $($bounds)+ + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
            {
            }
            check::<$type>();
        };
    };
}

has_traits!(Point: Copy + Debug + Default + Eq + Hash + Add<Output = Point> + Sub<Output = Point>);
has_traits!(Rect: Copy + Debug + Default + Eq + Hash);
has_traits!(Rule: Copy + Debug + Default + Eq + Display + FromStr<Err = RuleError>);
has_traits!(Shape: Copy + Debug + Eq + Display);
has_traits!(Notes: Clone + Debug + Default + Eq);
has_traits!(Pattern: Clone + Debug + Default + Eq);
has_traits!(Reading: Clone + Debug + From<Pattern>);
has_traits!(World: Clone + Debug + Eq);
has_traits!(Ending: Copy + Debug + Eq + Display);
has_traits!(LoopDetector: Clone + Debug + Default);
has_traits!(ReadError: Clone + Eq + Error);
has_traits!(RuleError: Clone + Eq + Error);
has_traits!(ShapeError: Clone + Eq + Error);

const _: fn() -> ExitCode = gameolife::main;
const ORIGIN: Point = Point::new(0, 0);
const RULES: [Rule; 2] = [Rule::LIFE, Rule::HEX_LIFE];
const LAMP: Shape = Shape::HEX_61;
const DETECTOR: LoopDetector = LoopDetector::new();

#[test]
fn points_and_rectangles_are_plain_values() {
    let Point { x, y }: Point = Point { x: 3, y: 4 } + Point::new(1, 1) - ORIGIN;
    let area = Rect {
        left: -1,
        top: -2,
        right: x,
        bottom: y,
    };
    let size: (i64, i64) = (area.width(), area.height());
    assert_eq!(size, (5, 7));
}

#[test]
fn rules_are_parsed_printed_and_matched() {
    assert_eq!(RULES.map(|rule| rule.to_string()), ["B3/S23", "B23/S23H"]);
    assert!(matches!("23/3".parse(), Ok(Rule::LIFE)));
    assert_eq!(Rule::default(), Rule::LIFE);
    let error: RuleError = "B9".parse::<Rule>().unwrap_err();
    assert!(error.to_string().contains("B9"));
}

#[test]
fn shapes_are_made_measured_and_matched() -> Result<(), ShapeError> {
    let shape = Shape::rectangle(10_u64, 8_u64)?;
    let size: (u32, u32) = (shape.width(), shape.height());
    let bounds: Rect = shape.bounds();
    assert_eq!((size, bounds.left, bounds.top), ((10, 8), -5, -4));
    assert!(shape.contains(ORIGIN) && !shape.contains(Point::new(5, 0)));
    assert_eq!(shape.to_string(), "10 x 8");

    assert!(matches!(Shape::hexagon(5_u64)?, Shape::HEX_61));
    let sides: [Option<u32>; 2] = [LAMP.hexagon_side(), shape.hexagon_side()];
    assert_eq!(sides, [Some(5), None]);
    assert!(Shape::rectangle(0, 1).is_err() && Shape::hexagon(0).is_err());
    Ok(())
}

#[test]
fn patterns_are_read_questioned_and_written() -> Result<(), Box<dyn Error + Send + Sync>> {
    let file =
        b"#CXRLE Pos=1,2 Gen=3\n#N Pair\n#O Nobody\n#C Two\nx = 2, y = 1, rule = B2/S:P9,9\n2o!";
    let result: Result<Reading, ReadError> = read_pattern(file);
    let Reading {
        pattern, warnings, ..
    } = result?;
    assert_eq!(warnings, Vec::<String>::new());

    let cells: Vec<Point> = pattern.live_cells().collect();
    assert_eq!(cells, [Point::new(1, 2), Point::new(2, 2)]);
    let numbers: (u128, u64) = (pattern.population(), pattern.generation());
    assert_eq!(numbers, (2, 3));
    assert_eq!(pattern.bounds().map(Rect::width), Some(2));
    assert_eq!(pattern.rule(), "B2/S".parse()?);
    assert_eq!(pattern.shape(), Some(Shape::rectangle(9, 9)?));

    let mut notes = Notes::default();
    notes.name = Some("Pair".to_owned());
    notes.author = Some("Nobody".to_owned());
    notes.comments = vec!["Two".to_owned()];
    assert_eq!(pattern.notes(), &notes);

    let mut files = [Vec::new(), Vec::new(), Vec::new()];
    let written: [io::Result<()>; 3] = [
        write_rle(&pattern, &mut files[0]),
        write_cells(&pattern, &mut files[1]),
        write_macrocell(&pattern, &mut files[2]),
    ];
    for (result, file) in written.into_iter().zip(files) {
        result?;
        assert_eq!(read_pattern(&file)?.pattern, pattern);
    }
    assert_eq!(Reading::from(Pattern::default()).pattern.population(), 0);
    Ok(())
}

#[test]
fn the_live_cells_can_be_handed_to_another_thread() {
    let pattern = read_pattern(b"3o!").unwrap().pattern;
    let cells = pattern.live_cells();
    let count = std::thread::scope(|scope| scope.spawn(move || cells.count()).join());
    assert_eq!(count.unwrap(), 3);
}

#[test]
fn worlds_are_made_edited_and_run() -> Result<(), ShapeError> {
    let shape = Shape::rectangle(9, 9)?;
    let mut blinker = World::new(shape, Rule::LIFE);
    for x in -1..=1 {
        blinker.set(Point::new(x, 0), true);
    }
    assert_eq!((blinker.rule(), blinker.shape()), (Rule::LIFE, shape));
    assert!(blinker.next_generation().is_alive(Point::new(0, 1)));
    assert_eq!(
        blinker.next_generation_parallel(),
        blinker.next_generation()
    );

    let mut later = World::from_pattern(&blinker.to_pattern(), shape)?;
    let () = later.advance(4_u64);
    let numbers: (u64, u64) = (later.generation(), later.population());
    assert_eq!(numbers, (4, 3));
    assert_eq!(later, blinker);

    let soup = World::random(Shape::rectangle(300, 200)?, Rule::LIFE, 7_u64, 0.3_f64);
    assert_eq!(soup.population(), 18_111);
    Ok(())
}

#[test]
fn loops_are_found() {
    let mut world = World::new(LAMP, Rule::HEX_LIFE);
    world.set(Point::new(-4, -4), true);
    let fingerprint: u64 = world.fingerprint();
    assert_eq!(fingerprint, 1);

    let ending: Ending = world.find_ending(100_u64).unwrap();
    let fields: (u64, u64, bool) = (ending.start, ending.period, ending.died_out);
    assert_eq!(fields, (1, 1, true));
    assert_eq!(ending.to_string(), "Died out at generation 1");

    let mut detector = DETECTOR;
    let answers: [Option<u64>; 2] = [detector.observe(7_u64), detector.observe(7_u64)];
    assert_eq!(answers, [None, Some(1)]);
}
