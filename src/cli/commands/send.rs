//! `penwalk send`.

use penwalk_engine::settings::SourceKind;

use crate::cli::delivery::{Delivery, Report};
use crate::cli::flags::{Flags, Takes};
use crate::cli::{Context, Result};

/// Stream an HP-GL or G-code file as it is, after checking it against the bed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Takes for Args {
    const SOURCE: SourceKind = SourceKind::Verbatim;
}

const EXAMPLES: &str = "Examples:
  penwalk send old.hpgl
  penwalk send old.hpgl --port sim -o drawn.png
  penwalk send drawing.gcode --device grbl-z --port /dev/ttyUSB0";

pub(super) fn run(args: Args, context: &Context) -> Result {
    let delivery = Delivery::new(args.flags.request()?, context)?;
    delivery.deliver(|_| {
        if delivery.pipeline.connection().is_none() {
            context.console.note("It stays on the bed. Nothing moves without --port.");
        }
        Report::default()
    })
}
