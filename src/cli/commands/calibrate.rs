//! `penwalk calibrate`.

use penwalk::session::{Command, Outcome};
use serde_json::json;

use crate::cli::flags::{Flags, Machine};
use crate::cli::plotter::Plotter;
use crate::cli::{Context, Result};

/// Find pen heights, delays, directions and size, and save them as a profile
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    device: Flags<Machine>,
    /// What to call the new profile
    #[arg(long, default_value = "mine")]
    name: String,
}

const EXAMPLES: &str = "Examples:
  penwalk calibrate --device grbl-servo --port /dev/ttyUSB0
  penwalk calibrate --device axidraw --port auto --name brush";

pub(super) fn run(Args { device, name }: Args, context: &Context) -> Result {
    let console = &context.console;
    if let Outcome::Calibrated(saved) =
        Plotter::named(&device, context)?.run(Command::Calibrate(name.clone()))?
    {
        let file = saved.file.display().to_string();
        console.say(&format!("Saved {file}. Use it with --device {name}."));
        if saved.is_default {
            console.say("It is now the default, so --port auto is all that you need.");
        }
        console.json_with_warnings(json!({ "name": name, "file": file, "profile": saved.profile }));
    }
    Ok(())
}
