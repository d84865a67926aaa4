//! `penwalk doodle`.

mod choose;
mod walked;

use anyhow::Result;

use crate::cli::console::Console;
use crate::cli::output::OutputArgs;

const MARGIN_MM: f64 = 15.0;

/// Draw one of Monro's doodles, or fill a shape or draw a picture with one line
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    choice: choose::ChoiceArgs,
    #[command(flatten)]
    walk: walked::WalkArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let output = args.output.resolve(console)?;
    let page = output.page();
    let area = output.area(page, MARGIN_MM)?;
    let rules = args.walk.rules()?;
    let mut report = crate::cli::output::Report { show_picture: true, ..Default::default() };
    let chosen = args.choice.choose(&rules, console, &mut report)?;
    walked::describe(&chosen[0], &mut report);
    let figure = &chosen[0].doodle.figure;
    let drawing =
        crate::drawing::Drawing::in_black(page, "doodle", figure.strokes(&figure.fit(area)));
    output.deliver(vec![drawing], report)
}
