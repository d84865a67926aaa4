//! `penwalk patterns`: one module for each of its commands.

mod delivery;
mod grids;
mod master;
mod play;
mod puzzles;
mod rate;
mod score;
mod sheets;

use crate::cli::{Context, Result};

/// Print, score and play Sid Sackson's game of Patterns
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub(in crate::cli) struct Args {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  penwalk patterns sheets -o sheets.pdf
  penwalk patterns score --scores 12,7,drop
  penwalk patterns play";

#[derive(clap::Subcommand)]
enum Command {
    Sheets(sheets::Args),
    Master(master::Args),
    Puzzles(puzzles::Args),
    Rate(rate::Args),
    Score(score::Args),
    Play(play::Args),
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    match args.command {
        Command::Sheets(args) => sheets::run(args, context),
        Command::Master(args) => master::run(args, context),
        Command::Puzzles(args) => puzzles::run(args, context),
        Command::Rate(args) => rate::run(args, context),
        Command::Score(args) => score::run(args, context),
        Command::Play(args) => play::run(args, context),
    }
}
