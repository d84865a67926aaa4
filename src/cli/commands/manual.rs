//! `penwalk completions` and `penwalk man`.

use anyhow::{Result, bail};

use crate::cli::console::Console;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {}

pub(super) fn run(_command: Command, _console: &Console) -> Result<()> {
    bail!("this command is not built yet")
}
