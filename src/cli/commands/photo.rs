//! `penwalk photo`.

use penwalk::pipeline::{Details, PhotoDetails};
use penwalk_core::geom::rounded;
use penwalk_engine::settings::SourceKind;

use crate::cli::console::Console;
use crate::cli::delivery::{Delivery, Report};
use crate::cli::flags::{Flags, Takes};
use crate::cli::words::count;
use crate::cli::{Context, Result};

const EXAMPLES: &str = "Examples:
  penwalk photo cat.jpg -o cat.png
  penwalk photo cat.jpg --pens cmyk --saturation 1.2 -o cat.svg
  penwalk photo cat.jpg --within 45min --device axidraw --port /dev/ttyACM0";

/// Draw a photograph, with one right-turning line for each pen
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Takes for Args {
    const SOURCE: SourceKind = SourceKind::Photo;
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    Delivery::new(args.flags.request()?, context)?.deliver(|plan| match plan.details() {
        Details::Photo(details) => describe(details, &context.console),
        _ => Report::default(),
    })
}

fn describe(photo: &PhotoDetails, console: &Console) -> Report {
    let moves = count(photo.lines.iter().map(|line| line.corners.len() - 1).sum(), "move");
    let (lines, pitch) = (count(photo.lines.len(), "closed line"), rounded(photo.pitch_mm));
    let mut rows = vec![
        ("Seed", photo.seed.to_string()),
        ("Photo", format!("{moves} in {lines}, at a pitch of {pitch} mm")),
    ];
    let paper = photo.paper_color.to_string();
    rows.extend((paper != "#ffffff").then(|| ("Paper", format!("taken to be {paper}"))));
    Report { rows, details: console.details(photo), ..Report::default() }
}
