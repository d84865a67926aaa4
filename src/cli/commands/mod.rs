//! One module for each command.

mod by_hand;
mod calibrate;
mod defaults;
mod devices;
mod doodle;
mod frame;
mod manual;
mod patterns;
mod plot;
mod ports;
mod resume;
mod send;
mod sim;

use anyhow::Result;

use super::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Doodle(Box<doodle::Args>),
    Plot(Box<plot::Args>),
    Patterns(Box<patterns::Args>),
    Resume(resume::Args),
    Send(send::Args),
    Devices(devices::Args),
    Ports(ports::Args),
    Calibrate(calibrate::Args),
    Defaults(defaults::Args),
    Pen(by_hand::PenArgs),
    Jog(by_hand::JogArgs),
    Frame(Box<frame::Args>),
    Motors(by_hand::MotorsArgs),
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
            Self::Resume(args) => resume::run(&args, console),
            Self::Send(args) => send::run(&args, console),
            Self::Devices(args) => devices::run(&args, console),
            Self::Ports(_) => ports::run(console),
            Self::Calibrate(args) => calibrate::run(&args, console),
            Self::Defaults(args) => defaults::run(args, console),
            Self::Pen(args) => by_hand::pen(&args, console),
            Self::Jog(args) => by_hand::jog(&args, console),
            Self::Frame(args) => frame::run(*args, console),
            Self::Motors(args) => by_hand::motors(&args, console),
            Self::Sim(args) => sim::run(args, console),
            Self::Manual(command) => manual::run(command, console),
        }
    }
}
