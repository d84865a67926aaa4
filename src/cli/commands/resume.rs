//! `penwalk resume`.

use anyhow::{Result, anyhow, bail};
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::options::device::{PortArgs, Socket, Target};
use crate::cli::options::files::FileArgs;
use crate::cli::output::Report;
use crate::cli::personal::{self, Defaults};
use crate::cli::plotter::{Plotted, Plotter};
use crate::cli::summary;
use crate::device::{Job, Place};
use crate::driver::journal::Entry;
use crate::export::Export;
use crate::geom::Length;

/// Carry on with an interrupted plot, from the last point that is proved drawn
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Which plot, as --list names it; by default the latest on that port
    id: Option<String>,
    #[command(flatten)]
    line: PortArgs,
    /// Draw this much of the line again, as when the pen ran dry
    #[arg(long, value_name = "LENGTH")]
    back: Option<Length>,
    #[command(flatten)]
    files: FileArgs,
    /// List the plots that can be resumed
    #[arg(long, conflicts_with_all = ["id", "port", "back", "discard"])]
    list: bool,
    /// Forget the plot instead
    #[arg(long, conflicts_with_all = ["port", "back"])]
    discard: bool,
}

const EXAMPLES: &str = "Examples:
  penwalk resume --port /dev/ttyUSB0
  penwalk resume --back 50cm -o left.png
  penwalk resume --port auto --at-origin --yes";

pub(super) fn run(args: &Args, console: &Console) -> Result<()> {
    let destinations = args.files.resolve(console)?;
    let (mut entries, warnings) = Entry::all(&personal::journal_folder());
    let mut report = Report { warnings, ..Report::default() };
    report.warn(console);
    entries.retain(|entry| !entry.is_running());
    if args.list {
        list(&entries, report, console);
        return Ok(());
    }
    let entry = choose(&entries, args)?;
    report.title.clone_from(&entry.header.title);
    report.json.insert("id".into(), json!(entry.id()));
    report.rows.push(("Plot", format!("{}, begun on {}", entry.header.title, entry.port)));
    if args.discard {
        entry.discard()?;
        report.rows.push(("", "forgotten".into()));
        report.conclude(console);
        return Ok(());
    }

    let mut profile = entry.header.profile.clone();
    args.line.adjust(&mut profile)?;
    destinations.check_language(&profile)?;
    let target = args.line.find(Some(&profile), &Defaults::load()?)?.map(|(target, _)| target);
    let job = entry.job(profile)?;
    let from = job.step_back(entry.place.min(job.end()), args.back.map_or(0.0, Length::mm));
    let left = job.remainder(from);
    let plot = || {
        target
            .as_ref()
            .map_or(Ok(Plotted::default()), |target| carry_on(entry, &job, from, target, console))
    };
    let simulates = target.as_ref().is_some_and(|target| target.socket == Socket::Simulator);
    let ink = if simulates { report.take_in(plot()?) } else { None };
    let totals = left.iter().map(|sheet| sheet.totals(&job.profile().model())).sum();
    let export = Export {
        title: &report.title,
        sheets: &left,
        profile: Some(job.profile()),
        before_optimizing: totals,
        warnings: &[],
        show_travel: args.files.show_travel,
        show_reach: args.files.show_reach,
        reink_mm: None,
    };
    let written = destinations.write(&export, ink.as_deref())?;
    report.summarize(&left, Some(job.profile()), totals, written, console);
    if !simulates {
        report.take_in(plot()?);
    }
    if target.is_none() {
        console.note("That is what is left. Nothing moves without --port.");
    }
    report.conclude(console);
    Ok(())
}

/// On the simulator this is a rehearsal, and the journal stays as it is.
fn carry_on(
    entry: &Entry,
    job: &Job,
    from: Place,
    target: &Target,
    console: &Console,
) -> Result<Plotted> {
    let journal = match &target.socket {
        Socket::Path(_) => Some(entry.reopen()?),
        Socket::Simulator => None,
    };
    let mut plotter = Plotter::connect(job, target, Some((entry, from)), console)?;
    plotter.find_origin(job, from)?;
    plotter.plot(job, from, journal)?;
    Ok(plotter.finish())
}

fn choose<'a>(entries: &'a [Entry], args: &Args) -> Result<&'a Entry> {
    if let Some(id) = &args.id {
        let named = entries.iter().find(|entry| entry.id().eq_ignore_ascii_case(id));
        return named.ok_or_else(|| {
            anyhow!("no waiting plot is called {id:?}; `penwalk resume --list` names them")
        });
    }
    // A plot that has finished is resumed only to go back over its end.
    let waiting: Vec<_> =
        entries.iter().filter(|entry| !entry.is_finished() || args.back.is_some()).collect();
    let on_port = waiting.iter().find(|entry| Some(entry.port.as_str()) == args.line.named_path());
    match (on_port, &waiting[..]) {
        (Some(entry), _) | (None, [entry]) => Ok(entry),
        (None, []) => bail!(
            "there is no interrupted plot to resume; --back goes over the end of one that finished"
        ),
        (None, [latest, ..]) if waiting.iter().all(|entry| entry.port == latest.port) => Ok(latest),
        (None, _) => bail!(
            "several plots wait; name one, as in `penwalk resume {}`:\n{}",
            waiting[0].id(),
            table(waiting.iter().copied())
        ),
    }
}

fn table<'a>(entries: impl Iterator<Item = &'a Entry>) -> String {
    let describe = |entry: &Entry| {
        let state = if entry.is_finished() { "finished" } else { "interrupted" };
        let age = summary::duration(entry.age().as_secs_f64());
        format!(
            "{}  {}, {state}; begun {age} ago on the {} at {}",
            entry.id(),
            entry.header.title,
            entry.header.profile.name,
            entry.port
        )
    };
    entries.map(describe).collect::<Vec<_>>().join("\n")
}

fn list(entries: &[Entry], mut report: Report, console: &Console) {
    console.say(&if entries.is_empty() {
        "No plot waits to be resumed.".into()
    } else {
        table(entries.iter())
    });
    let describe = |entry: &Entry| json!({ "id": entry.id(), "title": entry.header.title, "device": entry.header.profile.name, "port": entry.port, "finished": entry.is_finished() });
    report.json.insert("plots".into(), entries.iter().map(describe).collect());
    report.conclude(console);
}
