//! `penwalk doodle`.

mod choose;
mod grown;
mod rules;
mod style;
mod trace;
mod walked;

use anyhow::Result;

use crate::cli::console::Console;
use crate::cli::output::{OutputArgs, Report};
use crate::drawing::{DEFAULT_PEN_WIDTH_MM, Drawing, Layer, Page};
use crate::geom::{Length, Rect};
use crate::walker::style::Style;

const MARGIN_MM: f64 = 15.0;

const EXAMPLES: &str = "Examples:
  penwalk doodle --seed 42 --style ribbon -o doodle.svg
  penwalk doodle --shape heart --pitch 2mm -o heart.svg
  penwalk doodle --image portrait.jpg -o portrait.png";

/// Draw one of Monro's doodles, or fill a shape or draw a picture with one line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    choice: choose::ChoiceArgs,
    #[command(flatten)]
    rules: rules::RuleArgs,
    #[command(flatten)]
    growth: grown::GrowthArgs,
    #[command(flatten)]
    style: style::StyleArgs,
    #[command(flatten)]
    teaching: walked::TeachingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// Where and how a doodle is drawn.
struct Easel {
    page: Page,
    area: Rect,
    style: Style,
}

impl Easel {
    fn drawing(&self, mut layers: Vec<Layer>) -> Drawing {
        layers.retain(|layer| !layer.strokes.is_empty());
        Drawing { page: self.page, layers }
    }
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let output = args.output.resolve(console)?;
    if args.rules.only_asks() {
        return args.rules.answer(&output, console);
    }
    args.growth.input().into_iter().try_for_each(|input| output.spare(input))?;
    let page = output.page();
    let pen_width_mm = output.optimize_args().pen_width().map_or(DEFAULT_PEN_WIDTH_MM, Length::mm);
    let easel =
        Easel { page, area: output.area(page, MARGIN_MM)?, style: args.style.style(pen_width_mm)? };
    let mut report = Report::default();
    let drawing = if args.growth.is_asked_for() {
        args.growth.draw(args.choice.seed, &easel, console, &mut report)?
    } else {
        walked::draw(
            &args.rules.rules()?,
            &args.choice,
            &args.teaching,
            &easel,
            console,
            &mut report,
        )?
    };
    output.deliver(vec![drawing], report)
}
