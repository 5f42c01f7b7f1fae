//! The `gameolife` program.

fn main() -> std::process::ExitCode {
    gameolife::main()
}
