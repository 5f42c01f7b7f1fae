//! The finale's music, recorded from a PulseAudio server that has no speaker.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Running, finish, tone, wait_for, watch};

const RATE: usize = 44_100;

/// `seconds` of what a dying hexagon plays, from its first sound on. If there is none within six
/// seconds, nothing.
fn record(seconds: usize, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Vec<f32> {
    let home = tempfile::tempdir().unwrap();
    let socket = home.path().join("socket");
    let private = |mut command: Command| {
        command
            .env("HOME", home.path())
            .env("XDG_RUNTIME_DIR", home.path());
        command
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("PULSE_SERVER", format!("unix:{}", socket.display()));
        command
    };
    let protocol = format!(
        "module-native-protocol-unix auth-anonymous=1 socket={}",
        socket.display()
    );
    let flags = [
        "-n",
        "--daemonize=no",
        "--exit-idle-time=-1",
        "-L",
        "module-null-sink sink_name=n norewinds=1",
        "-L",
    ];
    let _server = Running::start(
        private(Command::new("pulseaudio"))
            .args(flags)
            .arg(protocol)
            .stderr(Stdio::null()),
    );
    wait_for("the sound server", || socket.exists().then_some(()));
    let flags = [
        "-d",
        "n.monitor",
        "--format=float32le",
        "--channels=1",
        "--rate=44100",
        "--latency-msec=30",
    ];
    let mut recorder = Running::start(
        private(Command::new("parec"))
            .args(flags)
            .stdout(Stdio::piped()),
    );
    let bytes = std::io::BufReader::new(recorder.0.stdout.take().unwrap())
        .bytes()
        .map(Result::unwrap);
    let mut bytes = bytes.peekable();
    bytes.peek().expect("parec records");

    let _program = Running::start(adjust(&mut private(watch("--state 0x0 --speed 10"))));
    let mut samples = std::iter::repeat_with(|| {
        f32::from_le_bytes(std::array::from_fn(|_| bytes.next().unwrap()))
    });
    let is_heard = samples
        .by_ref()
        .take(6 * RATE)
        .any(|sample| sample.abs() > 0.002);
    samples
        .take(if is_heard { seconds * RATE } else { 0 })
        .collect()
}

/// The amplitude of one frequency, taken over short pieces so that a late buffer does not cancel it.
fn strength(sound: &[f32], hertz: f32) -> f32 {
    let pieces = sound.chunks_exact(RATE / 10).map(|piece| {
        let angle = |index: usize| index as f32 * hertz / RATE as f32 * std::f32::consts::TAU;
        let along = |wave: fn(f32) -> f32| {
            piece
                .iter()
                .enumerate()
                .map(|(index, sample)| sample * wave(angle(index)))
                .sum::<f32>()
        };
        2.0 * along(f32::sin).hypot(along(f32::cos)) / piece.len() as f32
    });
    pieces.fold(0.0, f32::max)
}

#[test]
#[ignore = "needs pulseaudio"]
fn the_built_in_music_opens_with_its_tune_over_a_chord() {
    let sound = record(1, |program| program);
    let [tune, bass, out_of_key] = [739.99, 146.83, 830.61].map(|hertz| strength(&sound, hertz));
    assert!(
        tune > 0.05 && bass > 0.02 && out_of_key < 0.015,
        "{tune} {bass} {out_of_key}"
    );
}

#[test]
#[ignore = "needs pulseaudio"]
fn muting_is_silent() {
    assert_eq!(record(1, |program| program.arg("--mute")).len(), 0);
}

#[test]
#[ignore = "needs pulseaudio and sox"]
fn every_kind_of_music_file_is_heard_at_the_chosen_volume_for_its_length() {
    let folder = tempfile::tempdir().unwrap();
    let original = folder.path().join("original.wav");
    std::fs::write(&original, tone(1000.0, 1.0)).unwrap();
    let hear = |extension| {
        let file = original.with_file_name(Path::new("tone").with_extension(extension));
        finish(Command::new("sox").arg(&original).arg(&file), b"").success();
        let sound = record(3, |program| {
            program.args(["--volume", "0.5", "--music"]).arg(&file)
        });
        let [during, after] =
            [&sound[..RATE], &sound[2 * RATE..]].map(|part| strength(part, 1000.0));
        assert!(
            (0.10..0.14).contains(&during) && after < 0.001,
            "{extension}: {during}, then {after}"
        );
    };
    ["wav", "flac", "ogg", "mp3"].into_iter().for_each(hear);
}
