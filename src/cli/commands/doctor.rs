//! `penwalk doctor`.

use std::env::consts::{ARCH, OS};

use penwalk::DeviceSettings;
use penwalk::session::{self, Options};

use crate::cli::words::{table, worded};
use crate::cli::{Context, Result, numbers};

const SETTINGS_WIDTH: usize = 80;

/// Find out what is on a port, and whether the profile suits it. Nothing moves
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  penwalk doctor --port /dev/ttyUSB0\n  penwalk doctor --port auto --device axidraw-a3\n  penwalk doctor --port tcp://fluidnc.local:23"
)]
pub(in crate::cli) struct Args {
    /// Where the plotter is: a port, tcp://HOST:PORT, auto or sim
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
    /// The profile to check, if not the default one
    #[arg(long, value_name = "NAME|FILE")]
    device: Option<String>,
    /// The baud rate to try first
    #[arg(long, value_name = "RATE", value_parser = numbers::baud_rate)]
    baud: Option<u32>,
}

pub(super) fn run(args: Args, Context { console, store, log, .. }: &Context) -> Result {
    let (mut settings, mut options) = (DeviceSettings::default(), Options::default());
    (settings.port, settings.device, settings.baud) = (args.port, args.device, args.baud);
    options.log.clone_from(log);
    console.status("Asking the port. Nothing will move.");
    let checkup = session::examine(store, &settings, &options);
    console.status("");
    let checkup = checkup?;
    let verdict = |name: &str| match checkup.suits {
        true => format!("{name}; nothing contradicts it"),
        false => format!("{name}; see below"),
    };
    let suggested = format!("--device {}", checkup.suggested_device);
    let rows = [
        ("penwalk", Some(format!("{} on {OS} {ARCH}", env!("CARGO_PKG_VERSION")))),
        ("Port", Some(checkup.port.clone().unwrap_or_else(|| "the simulator".into()))),
        ("USB", checkup.usb.clone()),
        ("Found", Some(checkup.found.clone())),
        ("Firmware", checkup.firmware.clone()),
        ("Baud rate", checkup.baud.map(|baud| baud.to_string())),
        ("State", Some(checkup.state.join("; ")).filter(|state| !state.is_empty())),
    ];
    let mut rows =
        Vec::from_iter(rows.into_iter().filter_map(|(label, text)| Some((label, text?))));
    let labels = ["Settings"].into_iter().chain(std::iter::repeat(""));
    rows.extend(labels.zip(in_lines(&checkup.settings)));
    match checkup.device.as_deref() {
        Some(name) if checkup.suits || name == checkup.suggested_device => {
            rows.push(("Profile", verdict(name)))
        }
        Some(name) => rows.extend([("Suggested", suggested), ("Profile", verdict(name))]),
        None => rows.push(("Suggested", verdict(&suggested))),
    }
    if console.wants_json() {
        checkup.warnings.iter().for_each(|warning| console.warn(warning));
    } else {
        // They are part of the report, so they go where it does.
        rows.extend(checkup.warnings.iter().map(|warning| ("Problem", worded(warning))));
    }
    console.say(&table(&rows));
    console.json_with_warnings(&checkup);
    Ok(())
}

fn in_lines(settings: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for setting in settings {
        match lines.last_mut().filter(|line| line.len() + 2 + setting.len() <= SETTINGS_WIDTH) {
            Some(line) => *line += &format!("  {setting}"),
            None => lines.push(setting.clone()),
        }
    }
    lines
}
