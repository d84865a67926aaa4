//! One module for each command.

mod doodle;
mod manual;
mod patterns;
mod plot;
mod sim;

use anyhow::Result;

use super::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Doodle(Box<doodle::Args>),
    Plot(Box<plot::Args>),
    Patterns(Box<patterns::Args>),
    Sim(sim::Args),
    #[command(flatten)]
    Manual(manual::Command),
}

impl Command {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        // The simulator saves its sheet when it is told to stop, so it has its own handler.
        if !matches!(self, Self::Sim(_)) {
            super::interrupt::install(console.wants_json());
        }
        match self {
            Self::Doodle(args) => doodle::run(*args, console),
            Self::Plot(args) => plot::run(*args, console),
            Self::Patterns(args) => patterns::run(*args, console),
            Self::Sim(args) => sim::run(args, console),
            Self::Manual(command) => manual::run(command, console),
        }
    }
}
