//! The Debian package, unpacked and tried.

use std::path::Path;
use std::process::Command;

use crate::desktop::Desktop;
use crate::support::finish;

#[test]
#[ignore = "needs dpkg-dev, desktop-file-utils, Xvfb, openbox, xdotool and xwd"]
fn the_package_holds_a_program_that_runs_from_an_empty_folder_and_declares_what_it_loads() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = tempfile::tempdir().unwrap();
    let run = |command: &mut Command| finish(command, b"").success();
    run(Command::new(project.join("assets/linux/build-deb")).arg(env!("CARGO_BIN_EXE_gameolife")));
    let package = project.join("target/debian/gameolife.deb");
    run(Command::new("apt-get")
        .args(["install", "--simulate", "--no-install-recommends"])
        .arg(&package));
    run(Command::new("dpkg-deb")
        .arg("--extract")
        .arg(&package)
        .arg(root.path()));

    let share = root.path().join("usr/share");
    run(Command::new("desktop-file-validate").arg(share.join("applications/gameolife.desktop")));
    for (file, text) in [
        ("mime/packages/gameolife.xml", "*.rle"),
        ("icons/hicolor/256x256/apps/gameolife.png", "PNG"),
        ("man/man1/gameolife.1.gz", "ambient"),
        ("man/man1/gameolife-run.1.gz", "generations"),
        ("bash-completion/completions/gameolife", "--until-loop"),
        ("zsh/vendor-completions/_gameolife", "--until-loop"),
        ("fish/vendor_completions.d/gameolife.fish", "until-loop"),
    ] {
        assert!(
            run(Command::new("zcat").arg("-f").arg(share.join(file))).contains(text),
            "{file}"
        );
    }

    let binary = root.path().join("usr/bin/gameolife");
    let desktop = Desktop::new();
    assert!(
        run(Command::new(&binary)
            .args(["identify", "xq4_153"])
            .current_dir(desktop.file("")))
        .starts_with("Glider")
    );
    let app = desktop.open_program(Command::new(&binary), |app| app);
    let loaded = std::fs::read_to_string(format!("/proc/{}/maps", app.0.id())).unwrap();
    let declared = run(Command::new("dpkg-deb")
        .arg("--field")
        .arg(&package)
        .arg("Depends"));
    for (library, package) in [
        ("libGL.so", "libgl1"),
        ("libXcursor.so", "libxcursor1"),
        ("libXi.so", "libxi6"),
        ("libxkbcommon-x11.so", "libxkbcommon-x11-0"),
    ] {
        assert!(
            loaded.contains(library) && declared.contains(package),
            "{library}"
        );
    }
}
