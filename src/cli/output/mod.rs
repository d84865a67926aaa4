//! Where a drawing goes: through the optimizer, to files and to a plotter.

mod delivery;
mod easel;
mod plot_file;
mod report;

use anyhow::{Context, Result, bail};

use super::Usage;
use super::console::Console;
use super::options::device::{DeviceArgs, PORT_NEEDED, Target, USUAL_SIMULATED};
use super::options::files::{Destinations, FileArgs};
use super::options::{optimize::OptimizeArgs, page::PageArgs};
use super::personal::Defaults;
use super::plotter::{self, Plotted};
use crate::device::{BedPoint, Job, Placement, Profile, Step, Stop};
use crate::drawing::{Drawing, Page};
use crate::export::{Export, Format};
use crate::geom::{Length, Rect};
use crate::motion::{Model, Totals};
pub(super) use delivery::Delivery;

pub(super) use report::Report;

/// The options of every command that makes a drawing.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct OutputArgs {
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    device: DeviceArgs,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    optimize: OptimizeArgs,
    /// Plot this many times, with a stop for paper
    #[arg(long, value_name = "N", requires = "port", value_parser = clap::value_parser!(u16).range(1..=500), hide_short_help = true)]
    copies: Option<u16>,
    /// Stop for ink each time that this much has been drawn
    #[arg(long, value_name = "LENGTH", value_parser = reink_distance, hide_short_help = true)]
    reink: Option<Length>,
    /// Only trace the drawing's outline, with the pen up
    #[arg(long, requires = "port", hide_short_help = true)]
    pub(super) frame: bool,
}

fn reink_distance(text: &str) -> Result<Length, String> {
    text.parse().and_then(|length: Length| {
        if length.mm() >= 5.0 { Ok(length) } else { Err("give at least 5mm".into()) }
    })
}

/// Output options that have been checked and settled.
pub(super) struct Output<'a> {
    args: OutputArgs,
    usual_page: Page,
    destinations: Destinations,
    profile: Option<Profile>,
    target: Option<Target>,
    console: &'a Console,
}

impl OutputArgs {
    /// Call this before any slow work, so that a mistake in the flags is reported at once.
    pub(super) fn resolve(self, console: &Console) -> Result<Output<'_>> {
        let mut defaults = Defaults::load()?;
        let destinations = self.files.resolve(console)?;
        // A PDF is for a printer, which the usual plotter's reach should not hold back.
        defaults
            .device
            .take_if(|_| destinations.are_all(Format::Pdf) && !self.device.line.is_given());
        let (profile, target) =
            self.device.resolve(&destinations.implied_devices(), USUAL_SIMULATED, &defaults)?;
        match &profile {
            Some(profile) => destinations.check_language(profile)?,
            None if self.files.show_reach => {
                bail!(Usage("--show-reach needs to know the plotter; add --device".into()))
            }
            None => {}
        }
        if self.frame && target.is_none() {
            bail!(Usage(PORT_NEEDED.into()));
        }
        Ok(Output {
            args: self,
            usual_page: defaults.page()?.unwrap_or(Page::A4),
            destinations,
            profile,
            target,
            console,
        })
    }
}

impl Output<'_> {
    pub(super) fn page_args(&self) -> &PageArgs {
        &self.args.page
    }

    /// Refuses to write over a file that the command reads.
    pub(super) fn spare(&self, input: &std::path::Path) -> Result<()> {
        self.destinations.spare(input)
    }

    pub(super) fn optimize_args(&self) -> &OptimizeArgs {
        &self.args.optimize
    }

    /// The page that the flags or the personal defaults ask for, else A4.
    pub(super) fn page(&self) -> Page {
        let page = self.args.page.paper.unwrap_or(self.usual_page);
        if self.args.page.landscape { page.landscape() } else { page }
    }

    /// The part of `page` that lies inside the margin and that the pen can reach.
    pub(super) fn area(&self, page: Page, default_margin_mm: f64) -> Result<Rect> {
        let margin = self.args.page.margin.map_or(default_margin_mm, Length::mm);
        let inside = page.rect().inflate(-margin, -margin);
        let reach = self
            .profile
            .as_ref()
            .map_or(inside, |profile| Placement::new(profile, page).reach_on_page());
        let no_room = || {
            Usage(format!(
                "a margin of {margin} mm leaves no room on {page}; give a smaller --margin"
            ))
        };
        Ok(inside.intersection(&reach).ok_or_else(no_room)?)
    }

    /// Whether any file or plotter was asked for.
    pub(super) fn has_destination(&self) -> bool {
        !self.destinations.is_empty() || self.target.is_some()
    }

    fn model(&self) -> Model {
        self.profile.as_ref().map_or(Model::REFERENCE, Profile::model)
    }

    /// Optimizes the sheets, writes the files, plots, and prints the summary and the JSON object.
    pub(super) fn deliver(&self, sheets: Vec<Drawing>, mut report: Report) -> Result<()> {
        let model = self.model();
        let before: Totals = sheets.iter().map(|sheet| sheet.totals(&model)).sum();
        let placement = self
            .profile
            .as_ref()
            .zip(sheets.first())
            .map(|(profile, sheet)| Placement::new(profile, sheet.page));
        let home =
            placement.map(|placement| placement.bed_to_page().transform_point(BedPoint::zero()));
        let sheets = self.args.optimize.apply(sheets, &model, home, self.console, &mut report);
        let job = self.job(&sheets, &mut report).inspect_err(|_| report.warn(self.console));
        let job = job.with_context(|| format!("cannot plot {}", report.title))?;
        let title = report.title.clone();
        self.delivery(&sheets, before).carry_out(self.target.as_ref(), report, |target| match job {
            Some(job) if self.args.frame => plotter::frame(&job, target, self.console),
            Some(job) => plotter::plot(&job, &title, target, self.console),
            None => Ok(Plotted::default()),
        })
    }

    fn job(&self, sheets: &[Drawing], report: &mut Report) -> Result<Option<Job>> {
        let Some(profile) = &self.profile else { return Ok(None) };
        let count = sheets.len() * usize::from(self.args.copies.unwrap_or(1));
        let job = Job::new(
            profile,
            (0..count).map(|index| &sheets[index % sheets.len()]),
            self.args.reink.map(Length::mm),
        )?;
        let stops = |step: &Step| matches!(step, Step::Stop(Stop::ChangePen(_) | Stop::Reink));
        if self.destinations.has(Format::Hpgl) && job.steps().iter().any(stops) {
            report.warnings.push(format!(
                "an HP-GL file cannot stop for ink or another pen, so pens past {} reuse the first ones; plot with --port, or map the colors with --pens",
                profile.pen.count
            ));
        }
        Ok(Some(job))
    }

    fn delivery<'s>(&'s self, sheets: &'s [Drawing], before_optimizing: Totals) -> Delivery<'s> {
        let reink_mm = self.args.reink.map(Length::mm);
        let export =
            Export { reink_mm, ..Export::new(sheets, self.profile.as_ref(), before_optimizing) };
        Delivery { export, destinations: &self.destinations, console: self.console }
    }
}
