//! All that must hold of a combination that is accepted.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::fs;
use std::rc::Rc;

use penwalk::pipeline::{Details, Effort, Format, OnlyPen, Pipeline, Plan, Request, Source, Tiles};
use penwalk::session::{Asking, Client, Command, DirectSession, Event, Outcome, Plotted};
use penwalk::store::Store;
use penwalk::{Connection, DeviceSettings, Point, Rect, Sheet, Stroke, WarningKind};
use serde_json::json;

use super::bench::{Bench, preview, written_for};
use super::files;
use super::ink::{Verdict, require, same_bounds, same_count, same_page, same_sheets};

/// Pictures hold thousandths of a millimeter.
const PICTURE_MM: f64 = 0.002;
/// The manual's figure for the optimizer with a machine's steps, and again for low lifts.
const INK_MM: f64 = 0.05;
/// The manual's figure for the estimate.
const TIME_SHARE: f64 = 0.03;
/// The greeting is reckoned for the slowest controller, so a plot may be shorter by this too.
const GREETING_SECONDS: f64 = 1.5;

type Check = fn(&Trial) -> Verdict;

pub(super) const PROMISES: [(&str, Check); 13] = [
    ("summary", summary),
    ("SVG", svg),
    ("PDF", pdf),
    ("PNG", png),
    ("HTML", html),
    ("HP-GL", |trial| for_plotter(trial, Format::Hpgl)),
    ("G-code", |trial| for_plotter(trial, Format::Gcode)),
    ("ink", simulated_ink),
    ("estimate", estimate),
    ("within", within),
    ("command", command),
    ("pens", pens),
    ("tiles", tiles),
];

pub(super) struct Trial<'a> {
    bench: &'a Bench,
    /// What is written and plotted.
    plan: &'a Plan,
    /// What that is held to. It is the same plan, except to prove that a check can fail.
    shown: &'a Plan,
    plotted: OnceCell<Result<Option<Plotted>, String>>,
    /// Whether the simulator said that the pen's heights do not suit its paper.
    misses_paper: Rc<Cell<bool>>,
}

/// Nobody is at the machine.
struct Absent {
    misses_paper: Rc<Cell<bool>>,
}

impl Client for Absent {
    fn tell(&mut self, event: Event) {
        if matches!(event, Event::Warning(it) if it.to_string().contains("meets its paper at")) {
            self.misses_paper.set(true);
        }
    }

    fn poll(&mut self) -> Option<Command> {
        None
    }

    fn wait(&mut self) -> Option<Command> {
        None
    }
}

impl<'a> Trial<'a> {
    pub(super) fn new(bench: &'a Bench, plan: &'a Plan, shown: &'a Plan) -> Self {
        Self { bench, plan, shown, plotted: OnceCell::new(), misses_paper: Rc::default() }
    }

    /// `None` if there is no machine.
    fn plotted(&self) -> Result<Option<&Plotted>, String> {
        let plotted = self.plotted.get_or_init(|| {
            let Ok(plot) = self.plan.plot() else { return Ok(None) };
            // The plot holds the profile as it was tuned.
            let (store, mut device) = (Store::in_memory(), DeviceSettings::default());
            let asked = &self.plan.request().device;
            (device.device, device.at_origin) = (asked.device.clone(), asked.at_origin);
            device.port = Some("sim".into());
            let connection = Connection::new(&store, &device).unwrap();
            let nobody = Absent { misses_paper: self.misses_paper.clone() };
            match DirectSession::new(&store, &connection, Asking::Never, nobody)
                .run(Command::Plot(plot))
            {
                Ok(Outcome::Plotted(plotted)) => Ok(Some(plotted)),
                Ok(other) => Err(format!("{other:?}")),
                Err(failure) => Err(failure.error.to_string()),
            }
        });
        plotted.as_ref().map(Option::as_ref).map_err(String::clone)
    }

    /// What is shown, and the dot that each dip leaves in the well.
    fn as_plotted(&self) -> Vec<Sheet> {
        let well = self.shown.request().plotting.well;
        let well = well.map(|well| serde_json::from_value::<[f64; 2]>(json!(well)).unwrap());
        let mut sheets = self.shown.sheets().to_vec();
        sheets.iter_mut().flat_map(|sheet| &mut sheet.layers).for_each(|layer| layer.push(well));
        sheets
    }

    fn machine_tolerance(&self) -> f64 {
        let Request { device, optimizing, .. } = self.plan.request();
        if device.low_lifts || optimizing.quickest { 2.0 * INK_MM } else { INK_MM }
    }

    /// How far the optimizer may take the ink from the drawing.
    fn optimizer_tolerance(&self) -> f64 {
        let asked = &self.plan.request().optimizing;
        let pen = asked.pen_width.map_or(0.3, |width| width.mm());
        let inside_the_line = if asked.ink_aware || asked.quickest { pen } else { 0.0 };
        INK_MM + inside_the_line + asked.bridge.map_or(0.0, |gap| gap.mm() / 2.0)
    }

    fn vary(&self, change: impl FnOnce(&mut Request)) -> Result<Plan, penwalk::Error> {
        let mut request = self.plan.request().clone();
        change(&mut request);
        preview(&Pipeline::new(&Store::in_memory(), request)?)
    }
}

fn bounds(sheets: &[Sheet]) -> Option<Rect> {
    sheets.iter().filter_map(Sheet::bounds).reduce(penwalk_core::geom::enclosing)
}

fn summary(Trial { plan, shown, .. }: &Trial) -> Verdict {
    let (summary, ink, page) = (plan.summary(), bounds(shown.sheets()), shown.sheets()[0].page);
    let told = summary.bounds_mm.map(|[a, b, c, d]| Rect::new(Point::new(a, b), Point::new(c, d)));
    same_count(summary.pages, shown.sheets().len())?;
    same_page(summary.page.unwrap(), page, PICTURE_MM)?;
    same_bounds(told, ink, PICTURE_MM)?;
    let paper = page.inside(-INK_MM);
    let is_on_it = ink.is_some_and(|ink| paper.contains(ink.min) && paper.contains(ink.max));
    require(is_on_it, || format!("the ink is at {ink:?}, on {page}"))
}

fn svg(Trial { plan, shown, .. }: &Trial) -> Verdict {
    let found =
        Vec::from_iter(files::of(plan, Format::Svg).unwrap().iter().map(|it| files::svg(it)));
    same_sheets(&found, shown.sheets(), PICTURE_MM)
}

fn pdf(Trial { plan, shown, .. }: &Trial) -> Verdict {
    same_sheets(&files::pdf(&plan.to_bytes(Format::Pdf).unwrap()), shown.sheets(), PICTURE_MM)
}

fn html(Trial { plan, shown, .. }: &Trial) -> Verdict {
    let found = files::html(&plan.to_bytes(Format::Html).unwrap());
    same_count(found.len(), shown.sheets().len())?;
    found.into_iter().zip(shown.sheets()).try_for_each(|((page, ink, _), shown)| {
        same_page(page, shown.page, PICTURE_MM)?;
        same_bounds(ink, shown.bounds(), PICTURE_MM)
    })
}

/// Only the last sheet, since pixels are slow.
fn png(Trial { plan, shown, .. }: &Trial) -> Verdict {
    let (last, shown) = (plan.sheets().len(), shown.sheets().last().unwrap());
    let (.., paper) = files::html(&plan.sheet_to_bytes(last, Format::Html).unwrap())[0];
    let bytes = plan.sheet_to_bytes(last, Format::Png).unwrap();
    let (page, ink, pixel) = files::png(bytes, shown.page.width, paper);
    same_page(page, shown.page, 2.0 * pixel)?;
    let inked = shown.layers.iter().filter_map(|layer| {
        let path = Sheet { page, layers: vec![layer.clone()] }.bounds()?;
        path.inflate(layer.width_mm / 2.0, layer.width_mm / 2.0).intersection(&page.rect())
    });
    same_bounds(ink, inked.reduce(penwalk_core::geom::enclosing), 2.0 * pixel)
}

fn for_plotter(trial: &Trial, format: Format) -> Verdict {
    // A plotter that stands in may not reach the lines. Then there is no file, and a way to get one.
    let (profile, device) = match trial.plan.stand_in(format) {
        Err(refusal) => {
            return require(refusal.to_string().contains("`device = "), || refusal.to_string());
        }
        Ok(Some(profile)) => (profile.clone(), profile.name),
        Ok(None) => {
            let device = trial.plan.request().device.device.clone().unwrap();
            (penwalk::Profile::built_in(&device).unwrap(), device)
        }
    };
    let page = trial.plan.sheets()[0].page;
    let written = files::of(trial.plan, format).map_err(|error| error.to_string())?.into_iter();
    let found = written.map(|bytes| files::for_plotter(bytes, &profile, &device, page));
    same_sheets(
        &found.collect::<Result<Vec<_>, _>>()?,
        &trial.as_plotted(),
        trial.machine_tolerance(),
    )
}

fn of_pen(sheets: &[Sheet], pen: u32) -> Vec<Sheet> {
    let mut sheets = sheets.to_vec();
    sheets.iter_mut().for_each(|sheet| sheet.layers.retain(|layer| layer.pen == pen));
    sheets
}

fn pens_of(sheets: &[Sheet]) -> BTreeSet<u32> {
    sheets.iter().flat_map(|sheet| sheet.pens().into_keys()).collect()
}

fn simulated_ink(trial: &Trial) -> Verdict {
    let Some(Plotted { ink: Some(ink), .. }) = trial.plotted()? else { return Ok(()) };
    if trial.misses_paper.get() {
        let Request { device: asked, source, .. } = trial.plan.request();
        // A chart is there to find the height at which the pen stops drawing.
        let has_a_height =
            asked.pen_up.or(asked.pen_down).is_some() || matches!(source, Source::Chart(_));
        return require(has_a_height, || "the profile's own heights miss the paper".into());
    }
    let shown = vec![trial.as_plotted(); trial.shown.summary().copies.into()].concat();
    pens_of(&[&ink[..], &shown].concat()).into_iter().try_for_each(|pen| {
        let same = same_sheets(&of_pen(ink, pen), &of_pen(&shown, pen), trial.machine_tolerance());
        same.map_err(|fault| format!("for pen {pen}, {fault}"))
    })
}

fn estimate(trial: &Trial) -> Verdict {
    let Some(&Plotted { seconds, is_proved, .. }) = trial.plotted()? else { return Ok(()) };
    let estimate = trial.shown.summary().seconds_all_copies;
    // A machine that proves nothing is waited for with a caution that no estimate can match.
    let is_too_long = is_proved && estimate > (1.0 + TIME_SHARE) * seconds + GREETING_SECONDS;
    let is_near = seconds <= (1.0 + TIME_SHARE) * estimate && !is_too_long;
    require(is_near, || format!("the plot takes {seconds} s, and {estimate} s are shown"))
}

fn within(trial: &Trial) -> Verdict {
    let Source::Photo(photo) = &trial.shown.request().source else { return Ok(()) };
    let clock = trial.plotted()?.map_or(0.0, |plotted| plotted.seconds);
    let (estimate, limit) = (trial.plan.summary().seconds_all_copies, photo.within);
    let is_in_time = limit.is_none_or(|limit| estimate.max(clock) <= limit);
    require(is_in_time, || format!("the estimate is {estimate} s, and the plot takes {clock} s"))
}

/// It is run by the program itself, which knows nothing of the default paper.
fn command(Trial { bench, plan, shown, .. }: &Trial) -> Verdict {
    let mut request = plan.request().clone();
    // One command writes one language, so they take turns.
    let in_turn = [Format::Hpgl, Format::Gcode][plan.summary().totals.strokes % 2];
    let language = written_for(&request).unwrap_or(in_turn);
    let mut formats = vec![(Format::Svg, "svg"), (Format::Pdf, "pdf")];
    if let Ok(stand_in) = plan.stand_in(language) {
        request.outputs.write_for = stand_in.map(|profile| profile.name);
        formats.push((language, if language == Format::Hpgl { "hpgl" } else { "gcode" }));
    }
    let folder = bench.desk.path("written");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir(&folder).unwrap();
    request.outputs.output = formats.iter().map(|it| folder.join(format!("it.{}", it.1))).collect();
    let words = request.command().unwrap();
    let words = words[1..].iter().map(String::as_str).chain(["--json"]);
    let ran = bench.desk.run(&Vec::from_iter(words));
    require(ran.code == Some(0), || ran.stderr.clone())?;
    let told: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let has_guides = request.outputs.show_travel || request.outputs.show_reach;
    for (format, extension) in formats {
        let names = told["files"].as_array().unwrap().iter().filter_map(|name| name.as_str());
        let names = names.filter(|name| name.ends_with(extension));
        let found = Vec::from_iter(names.map(|name| fs::read(name).unwrap()));
        let wanted = match format {
            Format::Pdf => shown.to_bytes(format).map(|bytes| vec![bytes]),
            _ => files::of(shown, format),
        };
        let wanted = wanted.map_err(|error| error.to_string())?;
        same_count(found.len(), wanted.len())?;
        // Guides come after the ink, and only in files that a request names.
        let is_same = |(found, wanted): (&Vec<u8>, &Vec<u8>)| match format {
            Format::Svg if has_guides => {
                found.starts_with(wanted.strip_suffix(b"</svg>\n").unwrap())
            }
            Format::Pdf if has_guides => true,
            _ => found == wanted,
        };
        require(found.iter().zip(&wanted).all(is_same), || format!("the {format:?} differs"))?;
    }
    Ok(())
}

fn pens(trial: &Trial) -> Verdict {
    let is_a_part = trial.plan.request().layers.only_pen.is_some();
    // The other pens may well be out of reach.
    let Ok(all) = is_a_part.then(|| trial.vary(|it| it.layers.only_pen = None)).transpose() else {
        return Ok(());
    };
    let whole = all.as_ref().unwrap_or(trial.shown).sheets();
    if pens_of(whole).len() < 2 || matches!(trial.plan.request().source, Source::Verbatim(_)) {
        return Ok(());
    }
    let mut sum = Vec::from_iter(whole.iter().map(|sheet| Sheet::new(sheet.page)));
    for pen in pens_of(whole) {
        let run = trial.vary(|it| it.layers.only_pen = Some(OnlyPen::Number(pen)));
        let run = run.map_err(|error| error.to_string())?;
        let loaded = sum.iter_mut().zip(whole).filter(|(_, whole)| whole.pens().contains_key(&pen));
        let loaded = Vec::from_iter(loaded.map(|(sheet, _)| sheet));
        same_count(run.sheets().len(), loaded.len())?;
        let says_which = |it: &penwalk::Warning| {
            it.kind() == WarningKind::NotDrawn && it.to_string().contains("load only")
        };
        let is_told = loaded.len() == whole.len() || run.warnings().iter().any(says_which);
        require(is_told, || format!("pen {pen} leaves out a sheet in silence"))?;
        loaded
            .into_iter()
            .zip(run.sheets())
            .for_each(|(sum, part)| sum.layers.extend(part.layers.clone()));
    }
    same_sheets(&sum, whole, 2.0 * trial.optimizer_tolerance())
}

/// They are laid where the summary says, and held against the drawing on one sheet of that size.
fn tiles(trial: &Trial) -> Verdict {
    let Some(tiles) = &trial.shown.summary().tiles else { return Ok(()) };
    let mut request = trial.plan.request().clone();
    let layout = &mut request.layout;
    (layout.tile, layout.overlap, layout.marks, layout.paper) =
        (None, None, false, Some(tiles.poster));
    request.optimizing.optimize = Effort::Off;
    request.plotting = Default::default();
    if let (Source::Photo(photo), Details::Photo(found)) =
        (&mut request.source, trial.plan.details())
    {
        (photo.within, photo.pitch) = (None, Some(found.pitch_mm.to_string().parse().unwrap()));
    }
    let boundless = request.device.device.as_ref().map(|name| {
        let mut profile = penwalk::Profile::built_in(name).unwrap();
        (profile.bed.papers, profile.bed.reach) = (Vec::new(), Some([-9e3, -9e3, 9e3, 9e3]));
        profile
    });
    let whole = Pipeline::for_profile(request, boundless.as_ref()).and_then(|it| it.run());
    let whole = whole.map_err(|error| format!("as one sheet, {error}"))?;
    same_sheets(&joined(trial.shown.sheets(), tiles), whole.sheets(), trial.optimizer_tolerance())
}

/// The posters, without the marks round each piece.
fn joined(sheets: &[Sheet], tiles: &Tiles) -> Vec<Sheet> {
    let (mut posters, mut last) = (Vec::<Sheet>::new(), None);
    for (sheet, tile) in sheets.iter().zip(&tiles.sheets) {
        let (poster, place) = tile.label.split_once('/').unwrap_or(("", &tile.label));
        posters.extend((last.replace(poster) != Some(poster)).then(|| Sheet::new(tiles.poster)));
        let (row, column) = place.split_once('-').unwrap();
        let ends = |number: &str, count: usize, length: f64| {
            let step = (length - tiles.overlap_mm) / count as f64;
            let end = step * number.parse::<f64>().unwrap();
            [end - step - 0.5, end + tiles.overlap_mm + 0.5]
        };
        let [left, right] = ends(column, tiles.columns, tiles.poster.width);
        let [top, bottom] = ends(row, tiles.rows, tiles.poster.height);
        let piece = Rect::new(Point::new(left, top), Point::new(right, bottom));
        let mut sheet = sheet.clone();
        sheet.translate(tile.corner_mm[0], tile.corner_mm[1]);
        let is_ink = |stroke: &Stroke| !tiles.are_marked || piece.contains(stroke.start());
        sheet.layers.iter_mut().for_each(|layer| layer.strokes.retain(is_ink));
        posters.last_mut().unwrap().layers.extend(sheet.layers);
    }
    posters
}
