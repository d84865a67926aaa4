//! `penwalk frame`.

use anyhow::Result;

use super::plot;
use crate::cli::console::Console;

/// Trace a drawing's outline with the pen up, to see where it will fall
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    drawing: plot::Args,
}

const EXAMPLES: &str = "Examples:
  penwalk frame drawing.svg --fit --port auto
  penwalk doodle --seed 7 --frame --port auto";

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    plot::run(args.drawing.framed(), console)
}
