//! `penwalk defaults`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::personal::{self, Defaults};
use crate::cli::summary;
use crate::drawing::Page;

/// Show or set the device, port and paper that are assumed when no flag names them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A name from `penwalk devices`, or a profile file
    #[arg(long, value_name = "NAME|FILE")]
    device: Option<String>,
    /// The port that `--port auto` takes. Without --port, still nothing moves
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
    /// a0 to a6, letter, legal, tabloid, or a size such as 200x150mm
    #[arg(long, value_name = "PAPER", value_parser = |text: &str| text.parse::<Page>().map(|_| text.to_owned()))]
    paper: Option<String>,
    /// Forget all the defaults first
    #[arg(long)]
    clear: bool,
}

const EXAMPLES: &str = "Examples:
  penwalk defaults
  penwalk defaults --device hp7475a --port /dev/ttyUSB0 --paper letter
  penwalk defaults --clear";

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let mut defaults = if args.clear { Defaults::default() } else { Defaults::load()? };
    if args.clear || args.device.is_some() || args.port.is_some() || args.paper.is_some() {
        if let Some(name) = args.device {
            personal::profile(&name)?;
            // A file must be found again from any folder.
            let file = Path::new(&name).canonicalize().ok().filter(|path| path.is_file());
            defaults.device = Some(file.map_or(name, |path| path.display().to_string()));
        }
        defaults.port = args.port.or(defaults.port);
        defaults.paper = args.paper.or(defaults.paper);
        defaults.save()?;
    }
    let shown = |value: &Option<String>| value.clone().unwrap_or_else(|| "not set".into());
    let file = Defaults::path().display().to_string();
    console.say(&summary::table(&[
        ("Device", shown(&defaults.device)),
        ("Port", shown(&defaults.port)),
        ("Paper", shown(&defaults.paper)),
        ("File", file.clone()),
    ]));
    console.json(&json!({ "device": defaults.device, "port": defaults.port, "paper": defaults.paper, "file": file }));
    Ok(())
}
