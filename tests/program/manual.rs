//! The manual says what is true.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{files_under, finish};

/// The `PATH`, with the program first.
fn search_path() -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_gameolife")).parent().unwrap();
    format!("{}:{}", programs.display(), std::env::var("PATH").unwrap())
}

/// In a `console` block, each line after `$ ` is run, and must print the lines below it.
#[test]
fn the_examples_print_what_the_manual_shows() {
    let mut examples = 0;
    for page in [files_under("README.md", "md"), files_under("docs", "md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        let folder = tempfile::tempdir().unwrap();
        for block in text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("\n```").next().unwrap())
        {
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", command])
                    .env("PATH", search_path())
                    .env("PULSE_SERVER", "unix:no-such-socket")
                    .current_dir(&folder);
                assert_eq!(
                    finish(&mut shell, b"").success().trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples >= 10);
}

#[test]
#[ignore = "needs parallel"]
fn the_lines_for_gnu_parallel_work() {
    let page = include_str!("../../docs/census.md");
    let lines = page
        .lines()
        .skip_while(|line| !line.starts_with("parallel "));
    // A colon is this machine.
    let script = Vec::from_iter(lines.take(2))
        .join("\n")
        .replace("lab1,lab2", ":")
        .replace("1e8", "10");
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("bash");
    shell
        .args(["-ec", &script])
        .env("PATH", search_path())
        .env("HOME", folder.path());
    let said = finish(shell.current_dir(&folder), b"").success();
    assert!(
        said.contains("200 soups of B3/S23 with symmetry C1, 20 seeds"),
        "{said}"
    );
}
