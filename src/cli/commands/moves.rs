//! `penwalk pen`, `penwalk jog` and `penwalk motors`: moving a plotter by hand.

use std::io::{self, IsTerminal};

use penwalk::Length;
use penwalk::session::{Command, Outcome, PenPosition};
use serde_json::json;

use crate::cli::flags::{Flags, Machine};
use crate::cli::plotter::Plotter;
use crate::cli::{Context, Result, Trouble};

/// Raise or lower the pen
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  penwalk pen up --device grbl-servo --port /dev/ttyUSB0\n  penwalk pen down --port auto"
)]
pub(in crate::cli) struct PenArgs {
    #[arg(value_parser = ["up", "down"], ignore_case = true)]
    position: String,
    #[command(flatten)]
    device: Flags<Machine>,
}

/// Move the raised pen by a distance, or with the arrow keys
#[derive(clap::Args)]
#[command(after_help = JOG_EXAMPLES)]
pub(in crate::cli) struct JogArgs {
    /// How far to the right, as seen from the front; negative is to the left
    #[arg(requires = "back", value_parser = Length::parse_signed, allow_hyphen_values = true)]
    right: Option<f64>,
    /// How far to the back; negative is to the front
    #[arg(value_parser = Length::parse_signed, allow_hyphen_values = true)]
    back: Option<f64>,
    /// Make the place where the pen ends up the page's origin
    #[arg(long)]
    set_origin: bool,
    /// Then move a pen on the Z axis up by this much; negative is down
    #[arg(long, value_name = "LENGTH", value_parser = Length::parse_signed, allow_hyphen_values = true)]
    z: Option<f64>,
    /// Remember that pen's height as the paper's, and lift the pen
    #[arg(long)]
    set_paper: bool,
    #[command(flatten)]
    device: Flags<Machine>,
}

const JOG_EXAMPLES: &str = "Examples:
  penwalk jog --port auto
  penwalk jog 20mm -5mm --set-origin --device grbl-servo --port /dev/ttyUSB0
  penwalk jog --z -12mm --set-paper --device ender3 --port /dev/ttyUSB0";

/// Switch the motors off, so that the carriage can be pushed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  penwalk motors off --device axidraw --port auto")]
pub(in crate::cli) struct MotorsArgs {
    #[arg(value_parser = ["off"], ignore_case = true)]
    state: String,
    #[command(flatten)]
    device: Flags<Machine>,
}

pub(super) fn pen(args: PenArgs, context: &Context) -> Result {
    let plotter = Plotter::named(&args.device, context)?;
    let word = args.position.to_lowercase();
    plotter.run(Command::Pen(if word == "up" { PenPosition::Up } else { PenPosition::Down }))?;
    context.console.say(&format!("{} {word}.", plotter.pen_is()));
    context.console.json_with_warnings(json!({ "pen": word }));
    Ok(())
}

pub(super) fn jog(args: JogArgs, context: &Context) -> Result {
    let distance = args.right.zip(args.back);
    let mut tasks =
        Vec::from_iter(distance.map(|(right_mm, back_mm)| Command::Jog { right_mm, back_mm }));
    tasks.extend(args.set_origin.then_some(Command::SetOrigin));
    tasks.extend(args.z.map(|up_mm| Command::Rise { up_mm }));
    tasks.extend(args.set_paper.then_some(Command::SetPaper));
    if tasks.is_empty() {
        if !io::stdin().is_terminal() {
            return Err(Trouble::usage(
                "without a terminal there are no arrow keys; give two distances, as in `penwalk jog 10 0`",
            ));
        }
        tasks.push(Command::ChooseOrigin);
    }
    let plotter = Plotter::named(&args.device, context)?;
    let outcomes = tasks.into_iter().map(|task| plotter.run(task)).collect::<Result<Vec<_>>>()?;
    let mut report = json!({});
    if let Some(Outcome::PenAt([x, y])) =
        outcomes.iter().rfind(|it| matches!(it, Outcome::PenAt(_)))
    {
        context.console.say(&format!("{} at X {x}, Y {y} from the origin.", plotter.pen_is()));
        report["position_mm"] = json!([x, y]);
    }
    if let Some(Outcome::PenAbove(height)) = outcomes.last() {
        context.console.say(&match height {
            Some(mm @ ..0.0) => {
                format!("The pen is {} mm lower than where it meets the paper.", -mm)
            }
            Some(mm) => format!("The pen is {mm} mm above the paper."),
            None => "The pen has moved. Add --set-paper once its tip touches the paper.".into(),
        });
        report["height_mm"] = json!(height);
    }
    context.console.json_with_warnings(report);
    Ok(())
}

pub(super) fn motors(args: MotorsArgs, context: &Context) -> Result {
    Plotter::named(&args.device, context)?.run(Command::FreeMotors)?;
    context
        .console
        .say("The pen is up and the motors are free. Push the pen to the origin before you plot.");
    context.console.json_with_warnings(json!({ "motors": args.state.to_lowercase() }));
    Ok(())
}
