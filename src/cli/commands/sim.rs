//! `penwalk sim`.

use std::net::SocketAddr;
use std::path::PathBuf;

use penwalk::Page;
use penwalk::simulator::Settings;
use penwalk_engine::settings::Unit;

use crate::cli::{Context, Result, numbers};

/// Be a plotter on a pseudo-terminal or a TCP port, for any sender
///
/// The first line printed is the port's name. It runs until Ctrl-C, and saves its sheet whenever
/// the pen comes to rest.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A device, a profile, or a firmware such as ebb-3
    #[arg(long, value_name = "NAME|FILE", default_value = "hp7475a")]
    device: String,
    /// Save what was drawn as an .svg, .png, .pdf or .html file; repeatable
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Run the machine's clock this many times as fast
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = |text: &str| Unit::Plain.read(text))]
    speed: f64,
    /// Also make the port available under this path
    #[arg(long, value_name = "PATH")]
    link: Option<PathBuf>,
    /// Listen on this TCP port of 127.0.0.1 instead; 0 is any that is free
    #[arg(long, value_name = "PORT", value_parser = numbers::address)]
    listen: Option<SocketAddr>,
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
    #[arg(long, value_name = "RATE", value_parser = numbers::baud_rate)]
    baud: Option<u32>,
    /// Start with a GRBL setting changed, such as 32=1; repeatable
    #[arg(long = "setting", value_name = "N=VALUE", value_parser = grbl_setting)]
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
  penwalk sim --device fluidnc --listen 2323 -o drawn.svg
  penwalk sim --device axidraw -o drawn.svg";

fn grbl_setting(text: &str) -> std::result::Result<(u16, f64), &'static str> {
    let pair = text.trim_start_matches('$').split_once('=');
    let pair = pair.and_then(|(key, value)| key.parse().ok().zip(Unit::Plain.read(value).ok()));
    pair.ok_or("write a setting's number and its value, such as 110=3000")
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let mut settings = Settings::new(&args.device);
    settings.output = args.outputs;
    settings.speed = args.speed;
    settings.link = args.link;
    settings.listen = args.listen;
    settings.once = args.once;
    settings.reset_on_open = args.reset_on_open;
    settings.paper = args.paper.map(|page| if args.landscape { page.landscape() } else { page });
    settings.baud = args.baud;
    settings.setting = args.settings;
    settings.no_motor_power = args.no_motor_power;
    serve(&settings, args.controls, context)
}

#[cfg(unix)]
fn serve(
    settings: &Settings,
    takes_controls: bool,
    Context { console, store, .. }: &Context,
) -> Result {
    use crate::cli::console::fields;
    use crate::cli::signals;
    use crate::cli::words::{count, distance, duration};

    // It saves its sheet when it is told to stop.
    signals::outlasts_hangups();
    let _deferral = signals::Deferral::begin();
    let mut simulator = penwalk::simulator::Simulator::open(store, settings)?;
    let (port, name, baud) = (simulator.port(), simulator.profile().name(), simulator.baud());
    console.say(&port);
    let ending = if settings.once { "It serves one sender" } else { "Ctrl-C ends it" };
    let rate = if settings.listen.is_some() { String::new() } else { format!(" at {baud} baud") };
    console.note(&format!("A simulated {name} is listening{rate}. {ending}."));

    let (sender, typed) = std::sync::mpsc::channel();
    if takes_controls {
        let lines = || std::io::stdin().lines().map_while(std::io::Result::ok);
        std::thread::spawn(move || lines().try_for_each(|line| sender.send(line)));
    }
    while let Some(warnings) = simulator.step()?.filter(|_| !signals::is_stop_requested()) {
        warnings.iter().for_each(|warning| console.warn(warning));
        for word in typed.try_iter().filter(|word| !word.trim().is_empty()) {
            console.note(&simulator.control(&word));
        }
    }

    let summary = simulator.finish()?.summary;
    let (strokes, length) =
        (count(summary.totals.strokes, "stroke"), distance(summary.totals.pen_down_mm));
    console.note(&format!(
        "It drew {strokes}, {length} in all, in {}.",
        duration(summary.totals.seconds)
    ));
    let mut object = fields(summary);
    object.insert("port".into(), port.into());
    console.json_with_warnings(object);
    Ok(())
}

#[cfg(not(unix))]
fn serve(_: &Settings, _: bool, _: &Context) -> Result {
    let text = "this system has no pseudo-terminals; give another command `--port sim` instead";
    Err(crate::cli::Trouble::new(penwalk::ErrorKind::Port, text))
}
