//! The `penwalk` command.

fn main() -> std::process::ExitCode {
    penwalk::run_command_line()
}
