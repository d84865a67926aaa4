//! The steps from a settled request to its plan, in their order.

use std::sync::Arc;

use penwalk_core::geom::rounded;
use penwalk_core::problem::{Error, Warning, WarningKind, message};
use penwalk_core::sheet::Sheet;
use penwalk_machine::device::{Job, JobPosition, Profile, Step, Stop};

use super::arrange::{self, Arranged};
use super::bounds::ink_bounds;
use super::work::{Draft, Work};
use super::{Details, Format, Plan, Source, Summary};
use super::{chart, chosen, doodle, file, optimize, patterns, photo, verbatim};
use crate::plot::{Plot, PlotKind};

pub(super) fn plan(work: Work) -> Result<Plan, Error> {
    work.warn_all(work.device_warnings.clone());
    let draft = match &work.request.source {
        Source::File(input) => file::draft(input, &work)?,
        Source::Doodle(settings) => doodle::draft(settings, &work)?,
        Source::Photo(settings) => photo::draft(settings, &work)?,
        Source::Patterns(sheets) => patterns::draft(sheets, &work)?,
        Source::Chart(settings) => chart::draft(settings, &work)?,
        Source::Sheets(sheets) => Draft::new("A program's drawing", sheets.clone()),
        Source::Verbatim(input) => {
            let (title, job, parts) = verbatim::prepare(input, &work)?;
            return Ok(plan_of_job(title, job, PlotKind::Verbatim(parts), &work));
        }
        Source::Resume(settings) => {
            let (title, job, resumed) =
                settings.prepare(work.resumed.clone().zip(work.profile.clone()))?;
            return Ok(plan_of_job(title, job, PlotKind::Resume(resumed), &work));
        }
    };
    let mut plan = plan_of_draft(draft, &work)?;
    chosen::found(&mut plan.request, &plan.details);
    chosen::paper(&mut plan.request, work.default_paper, plan.summary.page);
    Ok(plan)
}

fn plan_of_draft(draft: Draft, work: &Work) -> Result<Plan, Error> {
    let Draft { title, sheets, details, is_addition } = draft;
    let model = work.model();
    let Arranged { sheets, marks, tiles } = arrange::apply(sheets, &title, work)?;
    let as_given = |(index, sheet): (usize, &Sheet)| match marks.get(index) {
        Some(marks) => marks.added_to(sheet.clone()).totals(&model),
        None => sheet.totals(&model),
    };
    let before_optimizing = sheets.iter().enumerate().map(as_given).sum();
    let (mut sheets, outcome) = optimize::apply(sheets, work)?;
    // Marks are added last, since the optimizer would draw them at any time.
    if !marks.is_empty() {
        sheets = marks.iter().zip(sheets).map(|(marks, sheet)| marks.added_to(sheet)).collect();
    }
    let job = work.profile.as_ref().map(|profile| job(profile, &sheets, work)).transpose();
    let job = job.map_err(|error| arrange::blame_offset(error, &work.request.layout));
    let job =
        work.allow_misplaced(job).map_err(|error| error.within(format!("cannot plot {title}")))?;
    let job = job.flatten();
    let mut summary = Summary { tiles, ..Summary::new(&sheets, work.profile.as_ref()) };
    if let Some(job) = job.as_ref().filter(|_| work.request.plotting.reink.is_some()) {
        summary.count_reinking(job, work.request.plotting.copy_count());
    }
    summary.count_copies(work);
    optimize::report(&outcome, before_optimizing, &sheets, work, &mut summary);
    let kind = match (work.request.plotting.frame, is_addition) {
        (true, _) => PlotKind::Frame,
        (false, true) => PlotKind::Addition,
        (false, false) => PlotKind::New,
    };
    // The names are those of the source's own sheets.
    let fit_sheets = |names: &Vec<_>| names.len() == sheets.len() && summary.tiles.is_none();
    let sheet_names = Some(details.sheet_names()).filter(fit_sheets).unwrap_or_default();
    Ok(Plan {
        plot: job.map(|job| Plot { title: title.clone(), job: Arc::new(job), kind }),
        sheet_names,
        details,
        before_optimizing,
        ..bare_plan(title, sheets, summary, work)
    })
}

/// For a job that is plotted as it is.
fn plan_of_job(title: String, job: Job, kind: PlotKind, work: &Work) -> Plan {
    let (from, details) = match &kind {
        PlotKind::Resume(resumed) => (resumed.from, Details::Resumed(resumed.plot.clone().into())),
        _ => (JobPosition::default(), Details::None),
    };
    let sheets = job.remainder(from);
    let mut summary = Summary::new(&sheets, Some(job.profile()));
    summary.totals.seconds = rounded(job.seconds_from(from));
    summary.seconds_all_copies = summary.totals.seconds;
    summary.seconds_before_optimizing = summary.totals.seconds;
    let plot = Some(Plot { title: title.clone(), job: Arc::new(job), kind });
    Plan { plot, details, ..bare_plan(title, sheets, summary, work) }
}

fn job(profile: &Profile, sheets: &[Sheet], work: &Work) -> Result<Job, Error> {
    let count = sheets.len() * usize::from(work.request.plotting.copy_count());
    let all = (0..count).map(|index| &sheets[index % sheets.len()]);
    let job = Job::new(profile, all, work.request.plotting.reinking())?;
    if let Some((well, ink)) =
        work.request.plotting.reinking().and_then(|it| it.well).zip(ink_bounds(sheets))
        && ink.contains(well)
    {
        let warning = Warning::new(WarningKind::Pens, message!("[well] lies within the drawing"));
        work.warn(warning.with_remedy("it is measured from the page's top left corner"));
    }
    let stops = |step: &Step| {
        matches!(step, Step::Stop(Stop::ChangePen(_) | Stop::Reink | Stop::Layer { .. }))
    };
    if work.destinations.has(Format::Hpgl) && job.steps().iter().any(stops) {
        let cause = format!(
            "an HP-GL file cannot stop for ink or another pen, so pens past {} reuse the first ones",
            profile.pen.count
        );
        let remedy = message!("plot with [port], or map the colors with [pens]");
        work.warn(Warning::new(WarningKind::Pens, cause).with_remedy(remedy));
    }
    Ok(job)
}

/// A plan for sheets that are as they were given, with nothing to plot yet.
fn bare_plan(title: String, sheets: Vec<Sheet>, summary: Summary, work: &Work) -> Plan {
    Plan {
        title,
        sheets,
        before_optimizing: summary.motion,
        summary,
        details: Details::None,
        warnings: work.warnings(),
        profile: work.profile.clone(),
        request: work.repeatable.clone(),
        destinations: work.destinations.clone(),
        plot: None,
        refusal: work.refusal.as_ref().and_then(|refusal| refusal.get().cloned()),
        sheet_names: Vec::new(),
    }
}
