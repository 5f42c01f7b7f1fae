//! `gameolife watch`, into a pipe and in a real terminal.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{Running, finish, tone, wait_for, watch};

#[test]
fn a_pipe_gets_plain_staggered_frames_and_closing_it_ends_the_program_quietly() {
    let mut program = Running::start(
        watch("--state 0x3 --speed 20 --when-life-ends keep-going").stdout(Stdio::piped()),
    );
    let lines: Vec<String> = BufReader::new(program.0.stdout.take().unwrap())
        .lines()
        .take(22)
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        lines[..3],
        ["    O O . . .", "   . . . . . .", "  . . . . . . ."]
    );
    assert_eq!(lines[9], "Generation 0  Population 2  Restarts 0");
    assert_eq!(lines[11..13], ["    x x . . .", "   . + . . . ."]);
    assert!(program.wait_for_exit().success());
    assert_eq!(program.messages(), "");
}

#[test]
fn as_a_service_with_no_sound_it_plays_finale_after_finale_and_says_so_once() {
    let folder = tempfile::tempdir().unwrap();
    let music = folder.path().join("short.wav");
    std::fs::write(&music, tone(440.0, 0.5)).unwrap();
    let mut command = watch("--size hex:2 --speed 50 --music");
    let mut program = Running::start(command.arg(music).stdout(Stdio::piped()));
    let lines = BufReader::new(program.0.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut seen: Vec<String> = lines
        .take(100_000)
        .take_while(|line| !line.contains("Restarts 1  Finale"))
        .collect();
    seen.retain(|line| line.contains("Finale"));
    assert!(
        seen.iter().any(|line| line.contains("Population 7"))
            && seen.last().unwrap().contains("Population 0")
    );
    let messages = program.messages();
    assert!(
        cfg!(not(target_os = "linux")) || messages.matches("No sound").count() == 1,
        "{messages}"
    );
}

/// A tmux server of its own, which ends with the test.
struct Tmux(tempfile::TempDir);

impl Tmux {
    fn run(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path().join("socket"))
            .args(arguments);
        finish(
            tmux.env_remove("NO_COLOR")
                .env("PULSE_SERVER", "unix:no-such-socket"),
            b"",
        )
        .success()
    }

    fn wait_for(&self, text: &str) -> String {
        wait_for(text, || {
            Some(self.run(&["capture-pane", "-p"])).filter(|screen| screen.contains(text))
        })
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn in_a_terminal_it_takes_keys_survives_resizing_and_restores_the_terminal() {
    let tmux = Tmux(tempfile::tempdir().unwrap());
    let watch = format!(
        "COLORTERM=truecolor '{}' watch --state 0x0962eca75213dcb1 --speed 0.01",
        env!("CARGO_BIN_EXE_gameolife")
    );
    let script = format!(
        "echo before; a=$(stty -g); {watch}; [ $a = $(stty -g) ] && echo restored; sleep 60"
    );
    tmux.run(&[
        "new-session",
        "-d",
        "-x",
        "70",
        "-y",
        "20",
        "sh",
        "-c",
        &script,
    ]);
    tmux.wait_for("Generation 1 ");
    assert!(
        tmux.run(&["capture-pane", "-p", "-e"]).contains("38;2;"),
        "in colour"
    );
    tmux.run(&["send-keys", "Space"]);
    tmux.wait_for("Paused");
    tmux.run(&["send-keys", "n"]);
    tmux.wait_for("Generation 2 ");
    let screen = tmux.run(&["capture-pane", "-p", "-e"]);
    let lit_rows = screen
        .lines()
        .filter(|line| line.contains(";2;255;"))
        .count();
    assert!(
        lit_rows >= 13,
        "the lamp fills the 18 rows that it has: {lit_rows}"
    );
    tmux.run(&["send-keys", "e"]);
    tmux.wait_for("Unchanged since generation 14,463");
    for (columns, rows, seen) in [("4", "2", "Gene"), ("90", "30", "q quit")] {
        tmux.run(&["resize-window", "-x", columns, "-y", rows]);
        tmux.wait_for(seen);
    }
    tmux.run(&["send-keys", "q"]);
    assert!(!tmux.wait_for("restored").contains("Generation"));
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_of_fewer_colours_gets_only_those_and_tells_the_living_from_the_dead() {
    for (name, has_256) in [("xterm-256color", true), ("linux", false)] {
        let tmux = Tmux(tempfile::tempdir().unwrap());
        let script = format!(
            "env -u COLORTERM TERM={name} '{}' watch xs4_33 --size tiny --when-life-ends pause",
            env!("CARGO_BIN_EXE_gameolife")
        );
        tmux.run(&["new-session", "-d", "sh", "-c", &script]);
        tmux.wait_for("Paused");
        let screen = tmux.run(&["capture-pane", "-p", "-e"]);
        assert!(!screen.contains("8;2;"), "{name}");
        assert_eq!(screen.contains("8;5;"), has_256, "{name}");
        let inks: HashSet<&str> = screen
            .split("\x1b[")
            .filter_map(|rest| Some(rest.split_once('m')?.0))
            .filter(|code| code.starts_with(['3', '9']) && *code != "39")
            .collect();
        assert!(inks.len() >= 2, "{name}: {inks:?}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_ends_when_its_terminal_is_gone_though_no_signal_says_so() {
    let tmux = Tmux(tempfile::tempdir().unwrap());
    let ended = tmux.0.path().join("ended");
    let script = format!(
        "trap '' HUP; '{}' watch --state 0x0 --speed 0.001 --when-life-ends pause; touch '{}'",
        env!("CARGO_BIN_EXE_gameolife"),
        ended.display()
    );
    tmux.run(&["new-session", "-d", "sleep", "60"]);
    tmux.run(&["new-window", "sh", "-c", &script]);
    tmux.wait_for("Generation");
    assert!(!ended.exists());
    tmux.run(&["kill-window"]);
    wait_for("the end", || ended.exists().then_some(()));
}
