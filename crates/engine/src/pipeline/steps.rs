//! The steps from a settled request to its plan, in their order.

use std::sync::{Arc, OnceLock};

use penwalk_core::geom::rounded;
use penwalk_core::motion::Totals;
use penwalk_core::problem::{Result, Warning, WarningKind, message};
use penwalk_core::sheet::{Color, Sheet};
use penwalk_machine::device::{Job, JobPosition, Profile, SheetNames};

use super::arrange::{self, Arranged, Names};
use super::bounds::{Extent, ink_bounds, sides};
use super::deadline::{Deadline, Stopwatch};
use super::file::Files;
use super::photo::Photo;
use super::report::Reporter;
use super::settled::Settled;
use super::source::{Draw, Drawn};
use super::trace::Trace;
use super::writing::Writing;
use super::{
    Details, Format, Input, PhotoSettings, Plan, Plotting, Request, Source, Summary, caption,
    chosen, lost_stops, optimize, verbatim,
};
use crate::plot::{Plot, PlotKind};

pub(super) fn plan(settled: &Settled, report: &Reporter) -> Result<Plan> {
    report.warn_all(settled.device_warnings.clone());
    let planning = Planning { settled, report };
    let source: &dyn Draw = match &settled.request.source {
        Source::File(_)
        | Source::Write(_)
        | Source::Photo(_)
        | Source::Trace(_)
        | Source::Verbatim(_)
            if !Input::CAN_BE_READ =>
        {
            Input::cannot_be_read()
        }
        Source::File(input) => &Files { first: input, reading: &settled.request.reading },
        Source::Write(settings) => &Writing { settings, reading: &settled.request.reading },
        Source::Doodle(settings) => settings,
        Source::Photo(settings) => return planning.plan_of_photo(settings),
        Source::Trace(settings) => &Trace { settings, reading: &settled.request.reading },
        Source::Patterns(settings) => settings,
        Source::Chart(settings) => settings,
        Source::Sheets(sheets) => sheets,
        Source::Verbatim(input) => {
            let (title, job, parts) = verbatim::prepare(input, &settled.frame(), report)?;
            return Ok(planning.plan_of_job(title, job, PlotKind::Verbatim(parts)));
        }
        Source::Resume(settings) => {
            let (title, job, resumed) =
                settings.prepare(settled.resumed.clone().zip(settled.profile.clone()))?;
            return Ok(planning.plan_of_job(title, job, PlotKind::Resume(resumed)));
        }
    };
    planning.plan_of(source)
}

/// All the copies of `sheets`.
pub(super) fn job(
    profile: &Profile,
    sheets: &[Sheet],
    names: &[String],
    plotting: &Plotting,
) -> Result<Job> {
    let count = sheets.len() * usize::from(plotting.copy_count());
    let all = (0..count).map(|index| &sheets[index % sheets.len()]);
    Ok(Job::new(profile, all, plotting.reinking())?.with_names(SheetNames::from(names.to_vec())))
}

/// The steps that follow the source's, which alone see the whole request.
struct Planning<'a> {
    settled: &'a Settled,
    report: &'a Reporter<'a>,
}

impl Planning<'_> {
    fn plan_of(&self, source: &dyn Draw) -> Result<Plan> {
        let mut plan = self.plan_of_sheets(source.draw(&self.settled.frame(), self.report)?)?;
        chosen::found(&mut plan.request, &plan.details);
        chosen::paper(&mut plan, self.settled.default_paper);
        Ok(plan)
    }

    fn plan_of_photo(&self, settings: &PhotoSettings) -> Result<Plan> {
        let trial =
            |request: &Request, title: &str, sheet: &Sheet| self.trial(request, title, sheet);
        let stopwatch = &Stopwatch::new(&self.settled.request, settings.file.title(), &trial);
        let deadline = settings.within.map(|within| Deadline::new(within, stopwatch));
        let plan = self.plan_of(&Photo { settings, stopwatch, deadline: deadline.as_ref() })?;
        match (plan.request.source.check_plottable(), deadline) {
            (Err(refusal), _) => Ok(Plan { refusal: Some(refusal), ..plan }),
            (Ok(()), deadline) => {
                deadline.map_or(Ok(()), |it| it.check(&plan.summary)).map(|()| plan)
            }
        }
    }

    /// What `sheet` would come to under `request`. Nobody hears of it, and misplaced ink is no error.
    fn trial(&self, request: &Request, title: &str, sheet: &Sheet) -> Result<Summary> {
        let mut report = Reporter::new(self.report.cancel, &|_| {});
        report.refusal = Some(OnceLock::new());
        let settled =
            &Settled { request: request.clone(), connection: None, ..self.settled.clone() };
        let drawn = Drawn::new(title, vec![sheet.clone()]);
        Ok(Planning { settled, report: &report }.plan_of_sheets(drawn)?.summary)
    }

    /// That of the picture, or else of the hand that letters it.
    fn seed(&self, details: &Details) -> Option<u64> {
        match &self.settled.request.source {
            Source::Photo(photo) => photo.seed,
            _ => details.doodles_seed().or(self.settled.request.reading.seed),
        }
    }

    fn plan_of_sheets(&self, mut drawn: Drawn) -> Result<Plan> {
        let &Self { settled, report } = self;
        let Request { source, reading, optimizing, plotting, .. } = &settled.request;
        let (frame, paper, seed) = (&settled.frame(), drawn.paper(), self.seed(&drawn.details));
        caption::add(&mut drawn, seed, reading, frame, report)?;
        let Drawn {
            title,
            sheets,
            page_numbers,
            items,
            details,
            whole,
            foreign_name,
            is_addition,
            ..
        } = drawn;
        let model = frame.model();
        let whole = whole.or_else(|| ink_bounds(&sheets)).zip(sheets.first());
        let whole =
            whole.map(|(it, sheet)| frame.layout.movement(sheet.page).outer_transformed_box(&it));
        let (foreign, own) =
            (foreign_name.as_deref(), Vec::from_iter(items.into_iter().map(|it| it.name)));
        let names = Names { title: &title, foreign, pages: &page_numbers, sheets: &own };
        let Arranged { sheets, marks, tiles, imposed, sheet_names } =
            arrange::apply(sheets, &names, frame, report)?;
        let extent =
            ink_bounds(&sheets).zip(whole).filter(|_| frame.layout.other_sheet().is_none());
        let extent =
            extent.map(|(ink, whole)| Extent { ink_mm: sides(ink), whole_mm: sides(whole) });
        let as_given = |(index, sheet): (usize, &Sheet)| match marks.get(index) {
            Some(marks) => marks.added_to(sheet.clone()).totals(&model),
            None => sheet.totals(&model),
        };
        let before_optimizing: Totals = sheets.iter().enumerate().map(as_given).sum();
        let is_plotted = source.check_plottable().is_ok();
        let (mut sheets, outcome) = match is_plotted {
            true => optimize::apply(sheets, optimizing, source, frame, report)?,
            false => (sheets, Default::default()),
        };
        // Marks are added last, since the optimizer would draw them at any time.
        if !marks.is_empty() {
            sheets = marks.iter().zip(sheets).map(|(marks, sheet)| marks.added_to(sheet)).collect();
        }
        let job = frame
            .profile
            .filter(|_| is_plotted)
            .map(|profile| self.job(profile, &sheets, &sheet_names))
            .transpose();
        let job = job.map_err(|error| arrange::blame_layout(error, frame.layout));
        let job = report
            .allow_misplaced(job)
            .map_err(|error| error.within(format!("cannot plot {title}")))?;
        let job = job.flatten();
        let mut summary =
            Summary { tiles, imposed, sheet_names, ..Summary::new(&sheets, frame.profile) };
        match (&job, plotting.copy_count()) {
            (Some(job), copies) if plotting.reink.is_some() => summary.count_reinking(job, copies),
            (Some(job), copies) => {
                summary.add_seconds(job.second_stop_seconds() / f64::from(copies))
            }
            (None, _) => {}
        }
        summary.count_copies(plotting.copy_count(), frame.profile);
        summary.seconds_before_optimizing = rounded(
            before_optimizing.seconds() + summary.totals.seconds - summary.motion.seconds(),
        );
        let is_at_origin = settled.request.device.at_origin;
        summary.add_seconds(job.as_ref().map_or(0.0, |job| -job.homing_saved(is_at_origin)));
        if settled.connection.as_ref().is_some_and(|it| it.port().is_none()) && !plotting.frame {
            crate::simulator::check_length(summary.seconds_all_copies)?;
        }
        report.warn_all(self.idle_copies());
        if is_plotted {
            optimize::summarize(&outcome, &sheets, optimizing, frame.profile, &mut summary);
        }
        let kind = match (plotting.frame, is_addition) {
            (true, _) => PlotKind::Frame,
            (false, true) => PlotKind::Addition,
            (false, false) => PlotKind::New,
        };
        // The names are those of the source's own sheets.
        let fit_sheets =
            |names: &Vec<_>| names.len() == sheets.len() && frame.layout.other_sheet().is_none();
        let sheet_names = Some(details.sheet_names()).filter(fit_sheets);
        let sheet_names = sheet_names.unwrap_or_else(|| summary.sheet_names.clone());
        Ok(Plan {
            plot: job.map(|job| Plot { title: title.clone(), job: Arc::new(job), kind }),
            sheet_names,
            paper,
            extent,
            details,
            before_optimizing,
            ..self.bare_plan(title, sheets, summary)
        })
    }

    fn idle_copies(&self) -> Option<Warning> {
        let is_saved =
            [Format::Hpgl, Format::Gcode, Format::Pdf].map(|it| self.settled.destinations.has(it));
        let is_idle = self.settled.connection.is_none() && is_saved.contains(&true);
        (self.settled.request.plotting.copy_count() > 1 && is_idle).then(|| {
            let cause = message!("a file holds one copy, whatever [copies] says");
            Warning::new(WarningKind::IdleSetting, cause)
                .with_remedy(message!("to plot them all, add [port]"))
        })
    }

    /// For a job that is plotted as it is.
    fn plan_of_job(&self, title: String, job: Job, kind: PlotKind) -> Plan {
        let (from, details) = match &kind {
            PlotKind::Resume(resumed) => {
                (resumed.from, Details::Resumed(resumed.plot.clone().into()))
            }
            _ => (JobPosition::default(), Details::None),
        };
        let sheets = job.remainder(from);
        let mut summary = Summary::new(&sheets, Some(job.profile()));
        summary.totals.seconds = rounded(match kind {
            PlotKind::Resume(_) => job.seconds_from(from),
            _ => job.whole_seconds() - job.homing_saved(self.settled.request.device.at_origin),
        });
        summary.seconds_all_copies = summary.totals.seconds;
        summary.seconds_before_optimizing = summary.totals.seconds;
        let plot = Some(Plot { title: title.clone(), job: Arc::new(job), kind });
        Plan { plot, details, ..self.bare_plan(title, sheets, summary) }
    }

    fn job(&self, profile: &Profile, sheets: &[Sheet], names: &[String]) -> Result<Job> {
        let plotting = &self.settled.request.plotting;
        let job = job(profile, sheets, names, plotting)?;
        if let Some((well, ink)) =
            plotting.reinking().and_then(|it| it.well).zip(ink_bounds(sheets))
            && ink.contains(well)
        {
            let warning =
                Warning::new(WarningKind::Pens, message!("[well] lies within the drawing"));
            self.report.warn(warning.with_remedy("it is measured from the page's top left corner"));
        }
        let destinations = &self.settled.destinations;
        if destinations.has(Format::Hpgl) {
            let reader = destinations.write_for.as_ref().unwrap_or(profile);
            self.report.warn_all(lost_stops::warning(reader, sheets, plotting));
        }
        Ok(job)
    }

    /// A plan for sheets that are as they were given, with nothing to plot yet.
    fn bare_plan(&self, title: String, sheets: Vec<Sheet>, summary: Summary) -> Plan {
        Plan {
            printer: self.settled.printer.clone(),
            title,
            sheets,
            before_optimizing: summary.motion,
            summary,
            details: Details::None,
            warnings: self.report.warnings(),
            profile: self.settled.profile.clone(),
            request: self.settled.request.clone(),
            destinations: self.settled.destinations.clone(),
            plot: None,
            refusal: self.report.refusal.as_ref().and_then(|refusal| refusal.get().cloned()),
            sheet_names: Vec::new(),
            paper: Color::WHITE,
            extent: None,
        }
    }
}
