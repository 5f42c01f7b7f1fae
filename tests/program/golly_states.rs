//! Golly is the oracle for every family of rule: the same states in the same places.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::golly::golly_patterns;
use crate::support::{cells_of, finish, program};

fn gollys_rules() -> PathBuf {
    let patterns = golly_patterns();
    let folder = patterns[0]
        .ancestors()
        .find(|folder| folder.ends_with("Patterns"));
    folder.unwrap().with_file_name("Rules")
}

/// bgolly never picks its algorithm by itself.
fn algorithm_for(rule: &str) -> &'static str {
    match rule {
        "JvN29" | "Nobili32" | "Hutton32" => "JvN",
        _ if rule.contains(',') => "Larger than Life",
        _ if rule.starts_with("B0") => "QuickLife",
        _ if rule.starts_with('B') && rule.contains("/S") || rule.starts_with("MAP") => "HashLife",
        _ if rule.starts_with('W') && rule[1..].parse::<u8>().is_ok() => "HashLife",
        _ if rule.contains('/') => "Generations",
        _ => "RuleLoader",
    }
}

/// Runs `file` in both programs, and returns the population. `ours` are our own arguments for it,
/// and `rules` is the folder that Golly is given.
#[track_caller]
fn assert_same(
    file: &Path,
    ours: &[&str],
    rules: &Path,
    generations: u64,
    algorithm: Option<&str>,
) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let run = |arguments: &[&str]| {
        let outcome = finish(program().args(["run", "--json"]).args(arguments), b"");
        outcome.json()
    };
    let count = generations.to_string();
    let report = run(&[ours, &["-n", &count, "-o", &path("ours.mc")]].concat());
    let algorithm = algorithm.unwrap_or(algorithm_for(report["rule"].as_str().unwrap()));
    let golly = || {
        let mut golly = Command::new("bgolly");
        golly.args(["-a", algorithm, "-s"]).arg(rules.join(""));
        golly
    };
    let is_bounded = !report["width"].is_null() || !report["height"].is_null();
    let has_tree = !["QuickLife", "Larger than Life"].contains(&algorithm);
    let theirs = path(if has_tree { "golly.mc" } else { "golly.rle" });
    let step = if is_bounded || !has_tree { "1" } else { &count };
    let last = report["generation"].to_string();
    let said = finish(
        golly()
            .args(["-i", step, "-m", &last, "-o", &theirs])
            .arg(file),
        b"",
    )
    .success();
    let what = format!(
        "{} after {generations} under {}",
        file.display(),
        report["rule"]
    );

    let states = report["states"]
        .as_object()
        .map(|states| states.values().map(|count| count.as_u64().unwrap()).sum());
    let population: u64 = states.or(report["population"].as_u64()).unwrap();
    assert!(
        said.replace(',', "")
            .contains(&format!("{last}: {population}\n")),
        "{what}: {population}, {said}"
    );
    let text = |name: &str| fs::read_to_string(path(name)).unwrap();
    if has_tree {
        // The same cells always make the same lines of our macrocell.
        run(&[
            &theirs,
            "--rules",
            rules.to_str().unwrap(),
            "-o",
            &path("theirs.mc"),
        ]);
        assert!(
            cells_of(&text("ours.mc")) == cells_of(&text("theirs.mc")),
            "{what}"
        );
    } else if population > 0 {
        run(&[&path("ours.mc"), "-o", &path("ours.rle")]);
        assert!(
            cells_of(&text("ours.rle")) == cells_of(&text("golly.rle")),
            "{what}"
        );
        let script = "step 1\n".repeat(generations as usize) + "edges\nquit\n";
        let edges = finish(golly().args(["--exec", "-"]).arg(file), script.as_bytes()).stdout;
        let corner = text("ours.rle")
            .split(['=', ' '])
            .nth(2)
            .unwrap()
            .replace(',', " ");
        assert!(
            edges.replace(',', "").contains(&format!("box {corner} ..")),
            "{what}"
        );
    }
    population
}

#[test]
#[ignore = "needs golly"]
fn all_of_gollys_patterns_have_its_cells_and_states_after_64_generations() {
    let is_pattern = |path: &PathBuf| {
        path.extension()
            .is_some_and(|ending| ending != "lua" && ending != "zip")
    };
    let patterns: Vec<PathBuf> = golly_patterns().into_iter().filter(is_pattern).collect();
    assert_eq!(patterns.len(), 341);
    let rules = gollys_rules();
    patterns.par_iter().for_each(|file| {
        assert_same(file, &[file.to_str().unwrap()], &rules, 64, None);
    });
}

#[test]
#[ignore = "needs golly"]
fn so_have_the_patterns_in_its_zips() {
    let mut compared = 0;
    for zip in golly_patterns()
        .iter()
        .filter(|path| path.extension().unwrap() == "zip")
    {
        let folder = tempfile::tempdir().unwrap();
        finish(
            Command::new("python3")
                .args(["-m", "zipfile", "-e"])
                .arg(zip)
                .arg(folder.path()),
            b"",
        )
        .success();
        let inside = |ending| crate::support::files_under(folder.path().to_str().unwrap(), ending);
        let patterns = [inside("rle"), inside("mc")].concat();
        let rules = if inside("rule").is_empty() {
            gollys_rules()
        } else {
            folder.path().to_owned()
        };
        let alone = || finish(program().arg("run").arg(zip), b"");
        match patterns.len() {
            0 => alone().refusal(&["no pattern", "scripts are never run"]),
            1 => {}
            _ => alone().refusal(&["--member", "Flow6/Demo/Features.mc"]),
        }
        for file in &patterns {
            let member = ["--member", file.file_name().unwrap().to_str().unwrap()];
            let choice = if patterns.len() > 1 { &member[..] } else { &[] };
            assert_same(
                file,
                &[&[zip.to_str().unwrap()], choice].concat(),
                &rules,
                64,
                None,
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 18);
}

/// RLE of random cells in all of `states`, a part of them in state 1.
fn soup(random: &mut Xoshiro256PlusPlus, rule: &str, states: u32, side: u32) -> String {
    let mut rle = format!("x = {side}, y = {side}, rule = {rule}\n");
    for _ in 0..side {
        for _ in 0..side {
            match [0, 1, random.random_range(0..states)]
                .choose(random)
                .unwrap()
            {
                0 => rle.push('.'),
                state @ ..=24 => rle.push(char::from(b'@' + *state as u8)),
                state => rle.extend(
                    [
                        b'o' + (*state as u8 - 1) / 24,
                        b'A' + (*state as u8 - 1) % 24,
                    ]
                    .map(char::from),
                ),
            }
        }
        rle += "$\n";
    }
    rle + "!\n"
}

fn assert_soup_is_same(rle: &str, rules: &Path, generations: u64, algorithm: Option<&str>) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("soup.rle");
    fs::write(&file, rle).unwrap();
    let own_rules = if rules == gollys_rules() {
        folder.path()
    } else {
        rules
    };
    let ours = [
        file.to_str().unwrap(),
        "--rules",
        own_rules.to_str().unwrap(),
    ];
    assert_same(&file, &ours, rules, generations, algorithm)
}

#[test]
#[ignore = "needs golly"]
fn soups_of_every_family_run_as_in_golly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
    let rules = gollys_rules();
    let mut map = |length| -> String {
        let letters = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        (1..length)
            .map(|_| char::from(*letters.choose(&mut random).unwrap()))
            .collect()
    };
    let maps = [86, 22, 6].map(|length| format!("MAPA{}", map(length)));
    let mut cases = vec![
        ("345/2/4".to_owned(), 4, None),
        ("B2/S13/21".to_owned(), 21, None),
        ("2-a3/2ce3/256".to_owned(), 256, None),
        ("34/2/5H".to_owned(), 5, None),
        ("12/13/3V".to_owned(), 3, None),
        ("W110".to_owned(), 2, None),
        ("B013568/S01".to_owned(), 2, None),
        ("LifeHistory".to_owned(), 7, None),
        ("WireWorld".to_owned(), 4, None),
        ("Langtons-Ant".to_owned(), 10, None),
        ("JvN29".to_owned(), 29, None),
        ("Nobili32".to_owned(), 32, None),
        ("Hutton32".to_owned(), 32, None),
    ];
    for map in maps {
        cases.push((format!("{map}/4"), 4, Some("Generations")));
        cases.push((map, 2, None));
    }
    let mut compared = 0;
    for (rule, states, algorithm) in cases {
        for board in ["", ":T70,64", ":P64,90", ":K64*,66", ":T0,64", ":P64,0"] {
            let rle = soup(&mut random, &format!("{rule}{board}"), states, 64);
            compared += assert_soup_is_same(&rle, &rules, 1, algorithm);
            compared += assert_soup_is_same(&rle, &rules, 37, algorithm);
        }
    }
    for rule in [
        "R2,C0,M1,S7..12,B7..9,NM",
        "R7,C5,M0,S30..70,B35..50,NN",
        "R3,C0,M1,S10..19,B13..16,NC",
        "R20,C3,M1,S500..800,B600..700,NM",
        "3,14,19,14,25",
    ] {
        for board in ["", ":T70,64", ":P64,90", ":T", ":T33"] {
            let rle = soup(
                &mut random,
                &format!("{rule}{board}"),
                2,
                if board == ":T33" { 33 } else { 64 },
            );
            compared += assert_soup_is_same(&rle, &rules, 9, None);
        }
    }
    let rle = soup(&mut random, "R2,C0,M0,S3..9,B0..5,NM:T40,40", 2, 20);
    // Golly 3 shows odd generations of such a rule as they are, and later releases invert them.
    compared += assert_soup_is_same(&rle, &rules, 10, None);
    assert!(compared > 300_000, "{compared}");
}

#[test]
#[ignore = "needs golly"]
fn random_tables_with_every_symmetry_and_bound_variables_run_as_in_golly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(16);
    let folder = tempfile::tempdir().unwrap();
    let mut populations = BTreeSet::new();
    for (neighbourhood, neighbours, symmetries) in [
        ("vonNeumann", 4, "rotate4 rotate4reflect reflect_horizontal"),
        (
            "Moore",
            8,
            "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
        ),
        ("hexagonal", 6, "rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", 2, "reflect"),
    ] {
        for symmetry in symmetries
            .split(' ')
            .chain(["none", "permute"])
            .flat_map(|name| [name; 3])
        {
            let mut table = format!(
                "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
            );
            let names = ["b", "a", "Z", "1x", "c", "d", "e", "f", "g", "h", "i", "j"];
            for name in names {
                let mut states = ["0", "1", "2", "3"];
                states.shuffle(&mut random);
                writeln!(
                    table,
                    "var {name}={{{}}}",
                    states[..random.random_range(3..=4)].join(",")
                )
                .unwrap();
            }
            table += &"0,".repeat(neighbours + 1);
            table += "0\n";
            for _ in 0..8 {
                let entries: Vec<&str> = (0..=neighbours)
                    .map(|_| {
                        *[&names[..], &["0", "1"]]
                            .concat()
                            .choose(&mut random)
                            .unwrap()
                    })
                    .collect();
                writeln!(
                    table,
                    "{},{}",
                    entries.join(","),
                    entries.choose(&mut random).unwrap()
                )
                .unwrap();
            }
            fs::write(folder.path().join("Random.rule"), table).unwrap();
            populations.insert(assert_soup_is_same(
                &soup(&mut random, "Random", 4, 40),
                folder.path(),
                5,
                None,
            ));
        }
    }
    assert!(populations.len() > 50);
}
