//! The program once more, for a double click on Windows.
//!
//! A Windows program either has a console, and shells wait for it, or has none, and they do not.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    // A command still prints to the console that started it, if there is one.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    gameolife::main()
}
