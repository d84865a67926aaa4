//! Doodles that are grown to fill a shape or to follow a picture.

use penwalk_art::raster;
use penwalk_art::walker::grow::{self, Grown, Picture, Toning, shapes};
use penwalk_core::geom::{self, Length, Rect, Region, rounded};
use penwalk_core::problem::{Error, ErrorKind, OrKind, Warning, WarningKind, message};
use penwalk_core::sheet::font;
use penwalk_import as import;

use super::details::GrownDetails;
use super::easel::Easel;
use super::settings::{DoodleSettings, Subject, bad_word};
use crate::pipeline::bounds::sides;
use crate::pipeline::work::{Draft, Stage, Work};
use crate::pipeline::{Details, Input, Source};

const SHAPE_PITCH_MM: f64 = 2.0;
/// A picture's darkest tone is right when the pen is 0.4 pitch wide, and letters need this many
/// points across a stroke.
const PICTURE_PITCH_IN_PENS: f64 = 2.5;
const POINTS_ACROSS_A_STROKE: f64 = 10.0;

pub(super) fn draft(
    subject: &Subject,
    settings: &DoodleSettings,
    easel: &Easel,
    work: &Work,
) -> Result<Draft, Error> {
    let seed = settings.seed.unwrap_or_default();
    let (grown, shape_mm) = grow(subject, settings, seed, easel, work)?;
    let coverage = grown.coverage();
    let Grown { figure, placement, points, thin_points, warnings, .. } = grown;
    let sheet = easel.draw(&figure, &placement)?;
    let (pitch_mm, pen_mm) = (placement.m11, easel.style.pen_width_mm);
    if pitch_mm < 1.5 * pen_mm {
        let cause = format!("lines {pitch_mm} mm apart run together under a pen {pen_mm} mm wide");
        let remedy = message!("give a larger [pitch], or your [pen_width]");
        work.warn(Warning::new(WarningKind::TooFine, cause).with_remedy(remedy));
    }
    work.warn_all(warnings);
    let details = Details::Grown(GrownDetails {
        seed,
        ending: "closed",
        moves: figure.moves(),
        lattice: figure.lattice.name(),
        corners: figure.corners().next().unwrap_or_default(),
        islands: figure.corners().collect(),
        coverage,
        points,
        thin_points,
        pitch_mm,
        origin_mm: [placement.m31, placement.m32].map(rounded),
        shape_mm,
    });
    Ok(Draft { details, ..Draft::new(format!("Doodle {seed}"), vec![sheet]) })
}

/// Also gives the bounds of the shape, if it is one.
fn grow(
    subject: &Subject,
    settings: &DoodleSettings,
    seed: u64,
    easel: &Easel,
    work: &Work,
) -> Result<(Grown, Option<[f64; 4]>), Error> {
    let (progress, pen_mm) = (work.progress(Stage::Growing), easel.style.pen_width_mm);
    let asked_pitch = settings.pitch.map(Length::mm);
    let mut pitch = asked_pitch.unwrap_or(SHAPE_PITCH_MM);
    let area = room(easel, pitch);
    let shape = match subject {
        Subject::Shape(input) if settings.true_size => read_shape(input, None, work)?,
        Subject::Word(text) => {
            let words = shapes::words(text, area).ok_or_else(bad_word)?;
            work.warn_all(font::missing_warning(words.missing));
            let suitable = (words.weight_mm / POINTS_ACROSS_A_STROKE * 20.0).floor() / 20.0;
            pitch = asked_pitch.unwrap_or(suitable.max(rounded(2.0 * pen_mm)).min(SHAPE_PITCH_MM));
            words.shape
        }
        Subject::Image(input) => {
            let picture = Picture::decode(&input.read()?, settings.invert)
                .map_err(|error| error.within(format!("cannot use {}", input.name())))?;
            let (contrast, detail) =
                (settings.contrast.unwrap_or(1.0) as f32, settings.detail.unwrap_or(1.0) as f32);
            let pitch = asked_pitch.unwrap_or(rounded(PICTURE_PITCH_IN_PENS * pen_mm));
            let (toning, area) = (Toning { contrast, detail }, room(easel, pitch));
            let grown =
                grow::portrait(&picture, toning, area, pitch, seed, &progress, work.cancel)?;
            return Ok((grown, None));
        }
        _ => outline(subject, area, work)?,
    };
    Ok((grow::fill(&shape, pitch, seed, &progress, work.cancel)?, shape.bounds().map(sides)))
}

/// The shape of `subject`, fitted to `area`.
pub(in crate::pipeline) fn outline(
    subject: &Subject,
    area: Rect,
    work: &Work,
) -> Result<Region, Error> {
    Ok(match subject {
        Subject::Page => shapes::rectangle(area),
        Subject::Circle => shapes::circle(area),
        Subject::Heart => shapes::heart(area),
        Subject::Word(text) => shapes::words(text, area).ok_or_else(bad_word)?.shape,
        Subject::Shape(input) | Subject::Image(input) => read_shape(input, Some(area), work)?,
    })
}

/// The area, less what the style draws outside the lattice.
fn room(easel: &Easel, pitch: f64) -> Rect {
    let overhang = easel.style.overhang() * pitch;
    easel.area.inflate(-overhang, -overhang)
}

/// Fits the shape to `area`, or leaves it where it is if there is none.
fn read_shape(input: &Input, area: Option<Rect>, work: &Work) -> Result<Region, Error> {
    let (name, bytes) = (input.name(), input.read()?);
    if raster::format_name(&bytes).is_some() {
        let cause = format!("{name} is a picture, not an SVG shape");
        let remedy = match work.request.source {
            Source::Photo(_) => message!("give [shape] an SVG file"),
            _ => message!("give it to [image]"),
        };
        return Err(Error::new(ErrorKind::BadDoodle, cause).with_remedy(remedy));
    }
    let shape = import::svg::read_shape(&bytes).or_kind(ErrorKind::BadDrawing);
    let (shape, warnings) = shape.map_err(|error| error.within(format!("cannot use {name}")))?;
    work.warn_all(warnings);
    let no_area = || Error::new(ErrorKind::NothingToDraw, format!("{name} has no area to fill"));
    let bounds = shape.bounds().ok_or_else(no_area)?;
    if let Some(area) = area {
        return Ok(shape.transformed(&geom::fit(bounds, area)));
    }
    if !work.page().rect().inflate(0.01, 0.01).contains_box(&bounds) {
        let cause = format!("at its true size, {name} does not fit on {}", work.page());
        let remedy = message!("give a larger [paper], or leave out [true_size]");
        return Err(Error::new(ErrorKind::OffPaper, cause).with_remedy(remedy));
    }
    Ok(shape)
}
