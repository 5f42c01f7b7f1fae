//! The `gameolife` program.

// Without this, Windows opens a console behind the window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    // The commands still print to the console that started them, if there is one.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    gameolife::main()
}
