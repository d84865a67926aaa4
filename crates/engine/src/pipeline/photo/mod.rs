//! Photographs, with one closed line for each pen.

mod details;
mod pace;
mod settings;

pub use details::{PhotoDetails, PhotoLine};
pub(super) use settings::FINEST_PITCH_MM;
pub use settings::{PhotoSettings, Trim};

use penwalk_art::photo::{self, Line, Materials, Motif};
use penwalk_art::raster::Raster;
use penwalk_core::geom::{self, Length, Rect, Transform, rounded};
use penwalk_core::problem::{Error, ErrorKind, Warning, WarningKind, message};
use penwalk_core::sheet::{Layer, Page, Sheet};

use self::pace::Search;
use self::settings::Pen;
use super::bounds::sides;
use super::work::{Draft, Stage, Work};
use super::{Details, Summary, doodle};

const MARGIN_MM: f64 = 15.0;
/// The share of a pen's ink that may be lost without a word.
const UNNOTICED_SHARE: f64 = 0.02;
/// A plot's time is first estimated from a miniature with about this many points for each pen.
const MINIATURE_POINTS: f64 = 12_000.0;
/// With fewer lattice points along its shorter side, a picture is no longer one.
const FEWEST_POINTS_ACROSS: f64 = 24.0;

/// All that is settled but the pitch.
struct Easel<'a> {
    page: Page,
    motif: Motif<'a>,
    pens: &'a [Pen],
    materials: Materials<'a>,
    work: &'a Work<'a>,
}

pub(super) fn draft(settings: &PhotoSettings, work: &Work) -> Result<Draft, Error> {
    let (file, pens) = (&settings.file, &settings.pens()?);
    let raster = &Raster::decode(&file.read()?)
        .map_err(|error| error.within(format!("cannot use {}", file.name())))?;
    let part = settings.trim.unwrap_or_default().of(raster.size());
    let (page, frame) = place(part, settings, work)?;
    let mask =
        settings.shape.as_ref().map(|shape| doodle::outline(shape, frame, work)).transpose()?;
    let motif = Motif { raster, part, frame, mask, look: settings.look() };
    let inks = &Vec::from_iter(pens.iter().map(|pen| pen.color));
    let (paper, pen_width) = (settings.paper(pens), work.pen_width_mm());
    let seed = settings.seed.unwrap_or_default();
    let easel =
        Easel { page, motif, pens, materials: Materials { inks, paper, pen_width, seed }, work };

    let (pitch, lines) = match settings.within {
        Some(seconds) => easel.within(seconds)?,
        None => {
            let pitch = settings.pitch.map_or(pen_width, Length::mm);
            (pitch, easel.grow(pitch)?)
        }
    };
    let sheet = easel.sheet(&lines);
    if sheet.layers.is_empty() {
        let cause = format!("{} is blank, or too faint for these pens on this paper", file.name());
        return Err(Error::new(ErrorKind::NothingToDraw, cause).with_remedy(message!(
            "try a lower [brightness], other [pens], or your [paper_color]"
        )));
    }
    if pitch < 0.95 * pen_width {
        let cause = format!(
            "lines {pitch} mm apart overlap under a pen {pen_width} mm wide, so the picture comes out too dark"
        );
        let remedy = message!("give a larger [pitch], or your [pen_width]");
        work.warn(Warning::new(WarningKind::TooFine, cause).with_remedy(remedy));
    }
    work.warn_all(pens.iter().zip(&lines).filter_map(|(pen, line)| shortfall(pen, line)));
    let movement = work.request.layout.movement(page);
    let drawn = pens.iter().zip(&lines).filter(|(_, line)| line.figure.moves() > 0);
    let lines = drawn.map(|(pen, line)| describe(pen, line, &movement)).collect();
    let details = PhotoDetails {
        seed,
        pitch_mm: pitch,
        picture_mm: sides(movement.outer_transformed_box(&frame)),
        paper_color: paper,
        lines,
    };
    Ok(Draft { details: Details::Photo(details), ..Draft::new(file.title(), vec![sheet]) })
}

/// The page, whichever way shows the picture larger, and the picture's place on it.
fn place(part: Rect, settings: &PhotoSettings, work: &Work) -> Result<(Page, Rect), Error> {
    let on = |page: Page| {
        let frame = geom::fit(part, work.area(page, MARGIN_MM)?).outer_transformed_box(&part);
        Ok::<_, Error>((page, frame))
    };
    let given = on(work.page())?;
    let may_turn = !settings.keep_page && !work.request.layout.landscape;
    let turned = on(work.page().turned()).ok().filter(|_| may_turn);
    Ok(turned.filter(|turned| turned.1.width() > 1.001 * given.1.width()).unwrap_or(given))
}

impl Easel<'_> {
    fn grow(&self, pitch: f64) -> Result<Vec<Line>, Error> {
        let progress = self.work.progress(Stage::Growing);
        photo::grow(&self.motif, self.materials, pitch, &progress, self.work.cancel)
    }

    fn sheet(&self, lines: &[Line]) -> Sheet {
        let layers = self.pens.iter().zip(lines).map(|(pen, line)| Layer {
            width_mm: self.materials.pen_width,
            ..Layer::new(&pen.name, pen.number, pen.color, line.figure.strokes(&line.placement))
        });
        Sheet { page: self.page, layers: layers.filter(|it| !it.strokes.is_empty()).collect() }
    }

    fn seconds(&self, lines: &[Line]) -> f64 {
        Summary::new(&[self.sheet(lines)], self.work.profile.as_ref()).totals.seconds
    }

    /// The finest pitch whose plot takes no more than `seconds`, and its lines.
    fn within(&self, seconds: f64) -> Result<(f64, Vec<Line>), Error> {
        let frame = self.motif.frame;
        let coarsest = frame.width().min(frame.height()) / FEWEST_POINTS_ACROSS;
        let search = Search { seconds, finest: self.materials.pen_width, coarsest };
        let estimate = search.run(search.finest, 6, |pitch| {
            let scale =
                ((MINIATURE_POINTS / frame.area()).sqrt() * pitch).max(pitch / coarsest).min(1.0);
            let shrink = Transform::scale(scale, scale);
            let mask = self.motif.mask.as_ref().map(|mask| mask.transformed(&shrink));
            let small = Motif { frame: shrink.outer_transformed_box(&frame), mask, ..self.motif };
            let lines = photo::grow(&small, self.materials, pitch, &|_| (), self.work.cancel)?;
            let totals = self.sheet(&lines).totals(&self.work.model());
            Ok((totals.draw_seconds / (scale * scale), ()))
        })?;
        let found = search.run(estimate.map_or(coarsest, |(pitch, ())| pitch), 3, |pitch| {
            self.grow(pitch).map(|lines| (self.seconds(&lines), lines))
        })?;
        found.ok_or_else(|| {
            let cause = format!(
                "even at the coarsest pitch, the picture takes more than {seconds} s to plot"
            );
            Error::usage(cause)
                .with_remedy(message!("give a longer [within], a smaller [paper] or fewer [pens]"))
        })
    }
}

fn shortfall(pen: &Pen, line: &Line) -> Option<Warning> {
    let name = &pen.name;
    if line.figure.moves() == 0 {
        return Some(Warning::new(
            WarningKind::Pens,
            format!("the picture needs no {name}, so that pen is not used"),
        ));
    }
    (line.lost_share > UNNOTICED_SHARE).then(|| {
        let percent = 100.0 * line.lost_share;
        let cause = format!(
            "{percent:.0}% of the {name} ink could not be joined to its line and is left out"
        );
        Warning::new(WarningKind::DoodleFallsShort, cause)
            .with_remedy(message!("try another [seed] or a smaller [pitch]"))
            .with_number("lost_share", line.lost_share)
    })
}

fn describe(pen: &Pen, line: &Line, movement: &Transform) -> PhotoLine {
    let Transform { m11, m12, m31, m32, .. } = line.placement.then(movement);
    PhotoLine {
        pen: pen.number,
        color: pen.color,
        corners: line.figure.corners().next().unwrap_or_default(),
        origin_mm: [m31, m32].map(rounded),
        angle_degrees: (m12.atan2(m11).to_degrees() * 1e6).round() / 1e6,
    }
}
