//! Find on one thread, beside CaDiCaL and rlifesrc where they are on the `PATH`.

use std::collections::HashMap;
use std::io::Write;
use std::process::Command;

use gameolife::{
    Combine, FindRequest, Goal, PlacementsRequest, Point, Rect, Rule, SearchRequest, Symmetry,
    Universe, Unwatched,
};

use crate::timing::{best_of, measure_once, on_threads};

const CADICAL_SECONDS: &str = "30";
const LEXICON: &str = "/usr/share/golly/Help/Lexicon/lex_g.htm";
const GUN: &str = "#CXRLE Pos=0,0\nx = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const LETTERS: [(char, &str); 9] = [
    ('A', ".OO. O..O OOOO O..O O..O"),
    ('D', "OOO. O..O O..O O..O OOO."),
    ('E', "OOOO O... OOO. O... OOOO"),
    ('G', ".OOO O... O.OO O..O .OOO"),
    ('N', "O..O OO.O O.OO O..O O..O"),
    ('O', ".OO. O..O O..O O..O .OO."),
    ('R', "OOO. O..O OOO. O.O. O..O"),
    ('S', ".OOO O... .OO. ...O OOO."),
    ('U', "O..O O..O O..O O..O .OO."),
];

pub fn report() {
    on_threads(1, || {
        println!("{:<44} {:>10} {:>10}", "a parent", "ours, s", "CaDiCaL, s");
        parents();
        println!("{:<44} {:>10} {:>10}", "in a box", "ours, s", "rlifesrc, s");
        in_boxes();
        by_trying();
    });
}

fn universe(text: &str) -> Universe {
    text.parse().expect("a pattern")
}

/// The seconds that `goal` takes, and whether it is found.
fn time(goal: Goal, universe: &Universe) -> (f64, bool) {
    let mut found = None;
    let seconds = best_of(1, || {
        found = FindRequest::new(goal)
            .run(universe, &Unwatched)
            .expect("an answer")
            .found
    });
    (seconds, found == Some(true))
}

fn row(name: &str, ours: f64, theirs: Option<f64>) {
    let theirs = theirs.map_or("none".to_owned(), |seconds| format!("{seconds:.2}"));
    println!("{name:<44} {ours:>10.2} {theirs:>10}");
}

/// The seconds that another program takes, if it is installed. It must end with one of `statuses`.
fn time_of(program: &str, arguments: &[&str], statuses: &[i32]) -> Option<f64> {
    let mut output = None;
    let seconds = best_of(1, || {
        output = Command::new(program).args(arguments).output().ok()
    });
    let output = output?;
    let status = output.status.code();
    assert!(
        status.is_some_and(|status| statuses.contains(&status)),
        "{program}: {output:?}"
    );
    Some(seconds)
}

fn parents() {
    let mut jobs = Vec::new();
    for (seed, density) in (1..=6).zip([0.3, 0.4, 0.5].repeat(2)) {
        let mut soup = Universe::new(Rule::LIFE).expect("a plane");
        soup.randomize(Rect::centred(30, 30), seed, density)
            .expect("a soup");
        jobs.push((format!("a 30 x 30 soup of density {density}"), soup, 1));
    }
    let lexicon = std::fs::read_to_string(LEXICON).unwrap_or_default();
    let entry = lexicon
        .split("<a name=")
        .find(|entry| entry.starts_with("gardenofeden>"))
        .unwrap_or_default();
    for picture in entry
        .split("lexpatt:\">")
        .skip(1)
        .filter_map(|rest| rest.split('<').next())
    {
        jobs.push(("from the Life Lexicon".to_owned(), universe(picture), 1));
    }
    for word in ["ANGUS", "ROUND", "GREEN", "SUGAR", "ADORE"] {
        let row_of = |y| {
            Vec::from_iter(
                word.chars()
                    .filter_map(|letter| HashMap::from(LETTERS)[&letter].split(' ').nth(y)),
            )
            .join(".")
        };
        jobs.push((
            format!("{word}, three generations back"),
            universe(&Vec::from_iter((0..5).map(row_of)).join("\n")),
            3,
        ));
    }
    for (name, target, generations) in jobs {
        let (ours, is_found) = time(
            Goal::Parent {
                generations,
                margin: None,
                fewest: false,
            },
            &target,
        );
        let mut file = tempfile::NamedTempFile::new().expect("a file");
        file.write_all(plain_encoding(&target, generations, is_found).as_bytes())
            .expect("a formula");
        let theirs = time_of(
            "cadical",
            &[
                "-q",
                "-n",
                "-t",
                CADICAL_SECONDS,
                &file.path().to_string_lossy(),
            ],
            // CaDiCaL ends with 10 if there is a solution, 20 if there is none, and 0 if its time is up.
            &[if is_found { 10 } else { 20 }, 0],
        );
        row(
            &if is_found {
                name
            } else {
                format!("{name}: none")
            },
            ours,
            theirs,
        );
    }
}

/// The question as 190 clauses for each cell, with every generation in the box that we search by default.
/// Unless there is a parent, only the target's rectangle has to come out right.
fn plain_encoding(target: &Universe, generations: u64, has_parent: bool) -> String {
    let bounds = target.bounds().expect("cells");
    let margin = if has_parent {
        generations as i64 + 2
    } else {
        1
    };
    let unknown = (0..generations).flat_map(|generation| {
        bounds
            .grown(margin)
            .cells()
            .map(move |cell| (generation, cell))
    });
    // Variable 1 is always true.
    let variables: HashMap<_, i64> = unknown.zip(2..).collect();
    let literal = |generation, cell| match variables.get(&(generation, cell)) {
        Some(&variable) => variable,
        None if generation == generations && target.state(cell) == 1 => 1,
        None => -1,
    };
    let mut clauses = vec!["1 0".to_owned()];
    for (generation, cell) in (0..generations).flat_map(|generation| {
        bounds
            .grown(if has_parent { margin + 1 } else { 0 })
            .cells()
            .map(move |cell| (generation, cell))
    }) {
        let around = Rect::at(cell, 1, 1)
            .grown(1)
            .cells()
            .filter(|&other| other != cell);
        let around = Vec::from_iter(around.map(|other| literal(generation, other)));
        let (own, next) = (literal(generation, cell), literal(generation + 1, cell));
        for bits in 0..=u8::MAX {
            let these = |set: u8, sign: i64| {
                Vec::from_iter(
                    (0..8)
                        .filter(|bit| set >> bit & 1 == 1)
                        .map(|bit| sign * around[bit]),
                )
            };
            let clause = match bits.count_ones() {
                2 => [
                    these(bits, -1),
                    these(!bits & (!bits).wrapping_sub(1), 1),
                    vec![-own, next],
                ]
                .concat(),
                3 => [these(bits, -1), these(!bits, 1), vec![next]].concat(),
                4 => [these(bits, -1), vec![-next]].concat(),
                6 => [these(bits, 1), vec![own, -next]].concat(),
                7 => [these(bits, 1), vec![-next]].concat(),
                _ => continue,
            };
            if !clause.contains(&1) {
                clauses.push(
                    clause
                        .iter()
                        .map(|literal| format!("{literal} "))
                        .collect::<String>()
                        + "0",
                );
            }
        }
    }
    format!(
        "p cnf {} {}\n{}\n",
        variables.len() + 1,
        clauses.len(),
        clauses.join("\n")
    )
}

fn in_boxes() {
    let (empty, symmetry) = (Universe::new(Rule::LIFE).expect("a plane"), Symmetry::C1);
    let ship = Goal::Ship {
        period: 3,
        shift: Point::new(0, 1),
        area: Rect::centred(16, 6),
        symmetry,
    };
    let oscillator = Goal::Oscillator {
        period: 3,
        area: Rect::centred(8, 8),
        symmetry,
    };
    for (name, goal, arguments) in [
        ("a c/3 ship in 16 x 6", ship, "--no-tui 16 6 3 0 1"),
        (
            "a period-3 oscillator in 8 x 8",
            oscillator,
            "--no-tui 8 8 3",
        ),
    ] {
        let (ours, is_found) = time(goal, &empty);
        assert!(is_found);
        row(
            name,
            ours,
            time_of("rlifesrc", &Vec::from_iter(arguments.split(' ')), &[0]),
        );
    }
}

fn by_trying() {
    let soups = SearchRequest {
        soups: 10_000,
        ..SearchRequest::default()
    };
    let soup = best_of(1, || soups.run(&Unwatched)) / 10_000.0;
    for (name, object) in [
        ("a lightweight spaceship", "xq4_6frc"),
        ("a pentadecathlon", "xp15_4r4z4r4"),
        ("a toad", "xp2_7e"),
        ("a tub", "xs4_252"),
        ("a snake", "xs6_bd"),
    ] {
        let (seconds, is_found) = time(Goal::Synthesis { gliders: 3 }, &universe(object));
        let verdict = if is_found { "found" } else { "none" };
        println!(
            "{name} from three gliders: {verdict} in {seconds:.2} s, the time of {:.0} soups",
            seconds / soup
        );
    }
    let (gun, eater) = (
        universe(GUN),
        universe("#CXRLE Pos=29,16\nx = 4, y = 4\n2o$obo$2bo$2b2o!").to_pattern(),
    );
    let mut kinds = Vec::new();
    let ours = best_of(1, || {
        kinds = PlacementsRequest { reach: 5 }
            .run(&gun, &eater, &Unwatched)
            .expect("outcomes")
    });
    let folder = tempfile::tempdir().expect("a folder");
    let mut files = Vec::new();
    for (number, placement) in kinds.iter().flat_map(|kind| &kind.placements).enumerate() {
        let both = gun
            .to_pattern()
            .combined(&universe(placement).to_pattern(), Combine::Or, &Unwatched)
            .expect("cells");
        let file = folder.path().join(format!("{number}.rle"));
        gameolife::write_rle(&both, std::fs::File::create(&file).expect("a file")).expect("RLE");
        files.push(file.to_string_lossy().into_owned());
    }
    let identify = |file: &String| {
        measure_once(env!("CARGO_BIN_EXE_gameolife"), &["identify", file]).processor_seconds
    };
    let theirs: f64 = files.iter().map(identify).sum();
    println!(
        "{} placements of an eater by a gun: {ours:.2} s, and {theirs:.1} s by identify, which is {:.0} times as long",
        files.len(),
        theirs / ours
    );
}
