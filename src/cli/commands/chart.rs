//! `penwalk chart`.

use penwalk::pipeline::values::{number, speed};
use penwalk::pipeline::{ChartSettings, Source};

use crate::cli::delivery::{Delivery, Report};
use crate::cli::options::OutputArgs;
use crate::cli::{Context, Result};

/// Draw a small chart of speeds against pen heights, to choose from for a new pen
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A column for each, in mm/s [default: four around the profile's]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = speed)]
    speeds: Vec<f64>,
    /// A row for each height of the lowered pen [default: four usual ones]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = number, allow_hyphen_values = true)]
    heights: Vec<f64>,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "Examples:
  penwalk chart --port auto
  penwalk chart --device axidraw --speeds 10,20,40 --heights 40,35,30 -o chart.png";

pub(super) fn run(args: Args, context: &Context) -> Result {
    let mut chart = ChartSettings::default();
    (chart.speeds, chart.heights) = (args.speeds, args.heights);
    let next = "give the best column as --speed, and the best row as --pen-down".into();
    let report = Report { rows: vec![("Then", next)], ..Report::default() };
    Delivery::new(args.output.request(Source::Chart(chart)), context)?.deliver(|_| report)
}
