//! The manual and the source say what is true.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::finish;

fn files_under(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut waiting, mut files) = (
        vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)],
        Vec::new(),
    );
    while let Some(path) = waiting.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.extend(
                path.extension()
                    .is_some_and(|own| own == extension)
                    .then_some(path),
            ),
        }
    }
    files
}

/// In a `console` block, each line after `$ ` is run, and must print the lines below it.
#[cfg(unix)]
#[test]
fn the_examples_print_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_gameolife")).parent().unwrap();
    let search_path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut examples = 0;
    for page in [files_under("README.md", "md"), files_under("docs", "md")].concat() {
        let (text, folder) = (
            fs::read_to_string(&page).unwrap(),
            tempfile::tempdir().unwrap(),
        );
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

#[test]
fn each_folder_imports_only_from_those_above_it() {
    let layers = [
        "model", "engine", "formats", "analysis", "render", "game", "files", "devices", "app",
        "cli",
    ];
    for (index, layer) in layers.into_iter().enumerate() {
        let mut forbidden: Vec<String> = layers[index + 1..]
            .iter()
            .map(|lower| format!("crate::{lower}"))
            .collect();
        forbidden.extend(
            ["egui::", "eframe::", "rfd::"]
                .map(str::to_owned)
                .into_iter()
                .filter(|_| layer != "app"),
        );
        let files = files_under(&format!("src/{layer}"), "rs");
        assert!(!files.is_empty());
        for file in files {
            let source = fs::read_to_string(&file).unwrap();
            assert!(
                !forbidden.iter().any(|name| source.contains(name)),
                "{}",
                file.display()
            );
        }
    }
}
