//! The manual says what is true.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{files_under, finish};

/// In a `console` block, each line after `$ ` is run, and must print the lines below it.
#[test]
fn the_examples_print_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_gameolife")).parent().unwrap();
    let search_path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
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
                    .env("PATH", &search_path)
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
