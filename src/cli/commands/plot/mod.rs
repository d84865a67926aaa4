//! `penwalk plot`.

mod layers;
mod layout;
mod source;

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::console::Console;
use crate::cli::output::{OutputArgs, Report};
use crate::drawing::Drawing;
use crate::files;
use layers::LayerArgs;
use layout::LayoutArgs;
use source::SourceArgs;

/// Plot an SVG, HP-GL or G-code file, or turn it into another kind
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// The drawing, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    layout: LayoutArgs,
    #[command(flatten)]
    layers: LayerArgs,
    #[command(flatten)]
    source: SourceArgs,
}

const EXAMPLES: &str = "Examples:
  penwalk plot drawing.svg -o preview.png
  penwalk plot chart.svg --fit --pens black,red,blue --device hp7475a --port auto
  penwalk plot old.plt --fit -o new.gcode";

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let output = args.output.resolve(console)?;
    args.layout.check(&output)?;
    let title = args
        .file
        .file_name()
        .map_or_else(|| files::name(&args.file), |name| files::name(name.as_ref()));
    let mut report = Report { title, ..Report::default() };
    let mut sheet =
        args.source.read(&args.file, &args.layout, args.layers.by_color, &output, &mut report)?;
    // Before layers are picked, so that those plotted in separate runs line up.
    args.layout.arrange(&mut sheet, &output)?;
    if args.layers.list_layers {
        layers::list(&sheet.layers, &report.warnings, console);
        return Ok(());
    }
    let layers = args.layers.choose(sheet.layers, sheet.names_pens, &mut report)?;
    let drawing = Drawing { page: sheet.page, layers };
    layout::check_on_page(&drawing, &args.file, &output, &mut report)?;
    output.deliver(vec![drawing], report)
}

/// Reads a finite number for a flag.
fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| "write a number, with a point for decimals".into())
}

fn number_within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = Some(number(text)?).filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("it must be from {least} to {most}"))
}

fn degrees(text: &str) -> Result<f64, String> {
    number(text.trim().trim_end_matches('°').trim_end_matches("deg"))
}
