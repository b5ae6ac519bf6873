//! The `outflank` command.

fn main() -> std::process::ExitCode {
    outflank::run_command(std::env::args_os().collect()).into()
}
