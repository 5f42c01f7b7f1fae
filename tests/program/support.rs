//! Running the program and reading what it wrote.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gameolife::{Pattern, read_pattern};
pub use gameolife_core::engine::reference::seeded;

pub const GLIDER: &str = "bo$2bo$3o!";

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gameolife"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"));
    command
}

/// A copy of the program in `folder`, which runs as a user who owns nothing. Only root can do this.
#[cfg(target_os = "linux")]
pub fn as_nobody(folder: &Path) -> Command {
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;
    let copy = folder.join("gameolife");
    // By another process, since a file that this one has had open for writing may be busy.
    finish(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_gameolife"))
            .arg(&copy),
        b"",
    )
    .success();
    let mut command = Command::new(copy);
    command.uid(NOBODY).gid(NOBODY).current_dir(folder);
    command
}

/// `gameolife watch`, with no terminal, no input and no sound server.
pub fn watch(arguments: &str) -> Command {
    let mut command = program();
    command
        .arg("watch")
        .args(arguments.split_whitespace())
        .env("PULSE_SERVER", "unix:no-such-socket");
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    command
}

/// A process that ends with its test.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(
            command.spawn().unwrap_or_else(|error| {
                panic!("cannot start {:?}: {error}", command.get_program())
            }),
        )
    }

    pub fn output(&mut self) -> &mut ChildStdout {
        self.0.stdout.as_mut().unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        finish(Command::new("sh").args(["-c", &script]), b"").success();
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the exit", || self.0.try_wait().unwrap())
    }

    /// Ends the process, and returns what it wrote to standard error.
    pub fn messages(mut self) -> String {
        self.0.kill().unwrap();
        std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(40);
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A mono WAV file of a steady tone.
pub fn tone(hertz: f32, seconds: f32) -> Vec<u8> {
    const RATE: u32 = 22_050;
    let sample = |index: u32| {
        ((index as f32 * hertz / RATE as f32 * std::f32::consts::TAU).sin() * 16_000.0) as i16
    };
    let data: Vec<u8> = (0..(seconds * RATE as f32) as u32)
        .flat_map(|index| sample(index).to_le_bytes())
        .collect();
    let number = u32::to_le_bytes;
    let format = [
        number(16),
        [1, 0, 1, 0],
        number(RATE),
        number(2 * RATE),
        [2, 0, 16, 0],
    ]
    .concat();
    let length = data.len() as u32;
    [
        b"RIFF",
        &number(36 + length)[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &number(length),
        &data,
    ]
    .concat()
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let spawned = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child =
        spawned.unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program()));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its arguments never reads its input.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// `gameolife run` in `tests/cases`, with arguments that hold no blanks.
pub fn run(arguments: &str) -> Outcome {
    run_on(arguments, "")
}

pub fn run_on(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    gameolife(&format!("run {arguments}"), input)
}

impl Outcome {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    #[track_caller]
    pub fn pattern(self) -> Pattern {
        read_pattern(self.success().as_bytes()).unwrap().pattern
    }

    /// The cells of the RLE that was printed.
    #[track_caller]
    pub fn cells(self) -> String {
        cells_of(&self.success())
    }

    /// Checks for status 1 and a single line that holds all of `causes`.
    #[track_caller]
    pub fn refusal(self, causes: &[&str]) {
        assert_eq!(
            (
                self.status,
                self.stdout.as_str(),
                self.stderr.lines().count()
            ),
            (Some(1), "", 1),
            "{}",
            self.stderr
        );
        assert!(
            causes.iter().all(|cause| self.stderr.contains(cause)),
            "{} lacks one of {causes:?}",
            self.stderr
        );
    }
}

pub fn cells_of(rle: &str) -> String {
    rle.lines()
        .filter(|line| !line.starts_with(['#', 'x']))
        .collect()
}

pub fn points(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.live_cells().map(|cell| (cell.x, cell.y)).collect()
}

/// The files of the project at or below `folder`.
pub fn files_under(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut waiting = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        match std::fs::read_dir(&path) {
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

/// Any command in `tests/cases`, with arguments that hold no blanks.
pub fn gameolife(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(program().args(arguments.split_whitespace()), input.as_ref())
}
