//! `penwalk send`.

use anyhow::{Result, bail};

use crate::cli::console::Console;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {}

pub(super) fn run(_args: &Args, _console: &Console) -> Result<()> {
    bail!("this command is not built yet")
}
