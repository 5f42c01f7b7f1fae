//! The window under weston, which itself is a window on a private X server.

use std::process::{Command, Stdio};

use crate::desktop::{Desktop, cells_in_picture, close_welcome};
use crate::support::{Running, finish, program, wait_for};

#[test]
#[ignore = "needs weston, wl-clipboard, Xvfb, openbox, xdotool and xwd"]
fn under_wayland_one_can_draw_save_copy_and_paste() {
    let desktop = Desktop::new();
    let mut weston = Command::new("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--shell=kiosk-shell.so",
        "--no-config",
    ]);
    weston.args(["--socket=wayland", "--width=1060", "--height=780"]);
    let _weston = Running::start(desktop.inside(&mut weston).stderr(Stdio::null()));
    desktop.wait_for_file("wayland");
    desktop.wait_until_still();
    // weston learns where the pointer is only when it enters weston's window.
    desktop.xdotool("mousemove 0 0 sleep 0.2 mousemove 600 400");
    desktop.wait_until_still();
    let bare = desktop.screen();
    let client = |mut command: Command| {
        desktop
            .inside(&mut command)
            .env_remove("DISPLAY")
            .env("WAYLAND_DISPLAY", "wayland");
        command
    };
    close_welcome(&desktop.file(".local/share/gameolife"));
    let mut app = Running::start(client(program()).args(["--size", "tiny"]));
    wait_for("the window", || (desktop.screen() != bare).then_some(()));
    desktop.wait_until_still();

    desktop.click(530, 430);
    desktop.xdotool("key ctrl+s");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("gameolife_.bmp")),
        [(7, 5)]
    );

    desktop.xdotool("key ctrl+a ctrl+c");
    wait_for("the copy", || {
        let pasted = finish(&mut client(Command::new("wl-paste")), b"").stdout;
        pasted.trim_end().ends_with("\no!").then_some(())
    });
    let _copier = Running::start(client(Command::new("wl-copy")).args(["--foreground", "3o!"]));
    desktop.xdotool("sleep 1 key Escape ctrl+v sleep 1");
    desktop.click(530, 430);
    desktop.xdotool("key ctrl+s");
    assert_eq!(
        cells_in_picture(&desktop.wait_for_file("gameolife_1.bmp")),
        [(6, 5), (7, 5), (8, 5)]
    );

    desktop.xdotool("key ctrl+q");
    assert!(app.wait_for_exit().success());
}
