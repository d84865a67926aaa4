//! `penwalk sim`.

#[cfg(unix)]
mod controls;
#[cfg(unix)]
mod serve;
#[cfg(unix)]
mod sheet;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::console::Console;
use crate::cli::{Usage, personal};
use crate::device::{Language, Profile, built_in_names};
use crate::drawing::Page;
use crate::rig;
use crate::sim::{Paper, Setup};

/// Be a plotter on a pseudo-terminal, for any sender
///
/// The first line printed is the port's path. It runs until Ctrl-C, and saves its sheet whenever
/// the pen comes to rest.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(in crate::cli) struct Args {
    /// A device, a profile, or a firmware such as ebb-3
    #[arg(long, value_name = "NAME|FILE", default_value = "hp7475a")]
    device: String,
    /// Save what was drawn as an .svg, .png, .pdf or .html file; repeatable
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Run the machine's clock this many times as fast
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed)]
    speed: f64,
    /// Also make the port available under this path
    #[arg(long, value_name = "PATH")]
    link: Option<PathBuf>,
    /// End once a sender has left and the pen is at rest (Linux)
    #[arg(long)]
    once: bool,
    /// Restart when the port is opened, as most Arduinos do (Linux)
    #[arg(long)]
    reset_on_open: bool,
    /// The sheet on the machine [default: the smallest that holds the ink]
    #[arg(long, value_name = "PAPER")]
    paper: Option<Page>,
    /// Turn the paper so that it is wider than tall
    #[arg(long, requires = "paper")]
    landscape: bool,
    /// The machine's baud rate, if it is not the profile's
    #[arg(long, value_name = "RATE", value_parser = clap::value_parser!(u32).range(75..=4_000_000))]
    baud: Option<u32>,
    /// Start with a GRBL setting changed, such as 32=1; repeatable
    #[arg(long = "setting", value_name = "N=VALUE", value_parser = setting)]
    settings: Vec<(u16, f64)>,
    /// Take faults and button presses from standard input; try help
    #[arg(long)]
    controls: bool,
    /// AxiDraw: leave the motors' power supply unplugged
    #[arg(long, hide_short_help = true)]
    no_motor_power: bool,
}

const EXAMPLES: &str = "Examples:
  penwalk sim -o drawn.svg
  penwalk sim --device grbl-servo --speed 20 --link plotter --once -o drawn.png
  penwalk sim --device axidraw -o drawn.svg";

fn speed(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor| (0.01..=1e6).contains(factor));
    factor.ok_or_else(|| "write a number from 0.01 to 1000000".into())
}

fn setting(text: &str) -> Result<(u16, f64), String> {
    let pair = text.trim_start_matches('$').split_once('=').and_then(|(number, value)| {
        Some((number.parse().ok()?, value.parse().ok().filter(|value| (0.0..1e9).contains(value))?))
    });
    pair.ok_or_else(|| "write a setting's number and its value, such as 110=3000".into())
}

pub(super) fn run(mut args: Args, console: &Console) -> Result<()> {
    if args.landscape {
        args.paper = args.paper.map(Page::landscape);
    }
    let (profile, mut setup) = machine(&args.device)?;
    if !args.settings.is_empty() && !matches!(profile.language, Language::Gcode(_)) {
        bail!(Usage("--setting is for G-code machines; leave it out".into()));
    }
    setup.baud = args.baud.unwrap_or(setup.baud);
    setup.settings.extend(&args.settings);
    setup.motor_power = !args.no_motor_power;

    setup.paper = args.paper.map_or(Paper::A4, |page| Paper::for_length(page.landscape().width));
    serve(&args, &profile, setup, console)
}

/// A firmware that has no profile of its own is put into the frame of its nearest relative.
fn machine(name: &str) -> Result<(Profile, Setup)> {
    let name_in_lower_case = name.to_ascii_lowercase();
    let is_profile = built_in_names().any(|known| known == name_in_lower_case);
    match Setup::named(&name_in_lower_case).filter(|_| !is_profile) {
        Some(setup) => {
            let frame =
                if name_in_lower_case.starts_with("ebb") { "axidraw" } else { "grbl-servo" };
            let mut profile = Profile::built_in(frame)?;
            profile.name = name_in_lower_case;
            Ok((profile, setup))
        }
        None => {
            let profile = personal::profile(name)?;
            let setup = rig::setup(&profile)?;
            Ok((profile, setup))
        }
    }
}

#[cfg(unix)]
use serve::serve;

#[cfg(not(unix))]
fn serve(_: &Args, _: &Profile, _: Setup, _: &Console) -> Result<()> {
    bail!("this system has no pseudo-terminals; give another command `--port sim` instead")
}
