//! The `penwalk` command.

mod cli;
#[cfg(feature = "studio")]
mod studio;

fn main() -> std::process::ExitCode {
    cli::run()
}
