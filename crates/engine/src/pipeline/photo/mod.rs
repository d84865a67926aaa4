//! Photographs: placed on the page, and drawn in a style as finely as there is time for.

mod details;
mod pitch;

pub use details::{PhotoDetails, PhotoLine};

use penwalk_art::photo::{Materials, PenLines, PhotoStyle, PlacedPhoto};
use penwalk_art::raster::Raster;
use penwalk_core::geom::{self, Length, Rect, Transform, rounded};
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_core::sheet::{Layer, Page, Sheet};
use penwalk_machine::device::Profile;

use self::pitch::PitchSearch;
use super::bounds::sides;
use super::deadline::Deadline;
use super::frame::Frame;
use super::report::{Reporter, Stage};
use super::source::{Draw, Drawn};
use super::{Details, doodle};
use crate::request::{PhotoPen, PhotoSettings, Subject};

const MARGIN_MM: f64 = 15.0;
/// The share of a pen's ink that may be lost without a word.
const UNNOTICED_SHARE: f64 = 0.02;
/// A plot's time is first estimated from a miniature with about this many points for each pen.
const MINIATURE_POINTS: f64 = 12_000.0;
/// With fewer lattice points along its shorter side, a picture is no longer one.
const FEWEST_POINTS_ACROSS: f64 = 24.0;

/// A sheet, and what else is known of each pen's lines on it.
type Rendering = (Sheet, Vec<PenLines>);

/// All that is settled but the pitch.
struct PhotoSetup<'a> {
    page: Page,
    photo: PlacedPhoto<'a>,
    pens: &'a [PhotoPen],
    materials: Materials<'a>,
    style: PhotoStyle,
    profile: Option<&'a Profile>,
    report: &'a Reporter<'a>,
}

pub(super) struct Photo<'a> {
    pub(super) settings: &'a PhotoSettings,
    pub(super) deadline: Option<&'a Deadline<'a>>,
}

impl Draw for Photo<'_> {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let &Self { settings, deadline } = self;
        let (file, pens) = (&settings.file, &settings.pens()?);
        let raster = &Raster::decode(&file.read()?)
            .map_err(|error| error.within(format!("cannot use {}", file.name())))?;
        let part = settings.trim.unwrap_or_default().of(raster.size());
        let (page, picture) = place(part, settings, frame)?;
        let outline =
            |shape| doodle::outline(shape, picture, message!("give [shape] an SVG file"), report);
        let mask = settings.shape.as_ref().map(outline).transpose()?;
        let photo = PlacedPhoto { raster, part, frame: picture, mask, look: settings.look() };
        let inks = &Vec::from_iter(pens.iter().map(|pen| pen.color));
        let (paper, pen_width) = (settings.paper(pens), frame.pen_width_mm);
        let seed = settings.seed.unwrap_or_default();
        let (materials, style) = (Materials { inks, paper, pen_width, seed }, PhotoStyle::Doodle);
        let setup =
            PhotoSetup { page, photo, pens, materials, style, profile: frame.profile, report };

        let (pitch, (sheet, lines)) = match deadline {
            Some(deadline) => setup.within(deadline)?,
            None => {
                let pitch = settings.pitch.map_or(pen_width, Length::mm);
                (pitch, setup.draw(pitch)?)
            }
        };
        if sheet.layers.is_empty() {
            let cause =
                format!("{} is blank, or too faint for these pens on this paper", file.name());
            let remedy = message!("try a lower [brightness], other [pens], or your [paper_color]");
            let remedy = remedy.then(match settings.shape {
                Some(Subject::Word(_)) => message!("; [word] may also be too thin for the lines"),
                Some(_) => message!("; [shape] may also be too thin for the lines"),
                None => "".into(),
            });
            return Err(Error::new(ErrorKind::NothingToDraw, cause).with_remedy(remedy));
        }
        if pitch < 0.95 * pen_width {
            let cause = format!(
                "lines {pitch} mm apart overlap under a pen {pen_width} mm wide, so the picture comes out too dark"
            );
            let remedy = message!("give a larger [pitch], or your [pen_width]");
            report.warn(Warning::new(WarningKind::TooFine, cause).with_remedy(remedy));
        }
        let is_used = |pen: &PhotoPen| sheet.layers.iter().any(|layer| layer.pen == pen.number);
        let lines = || pens.iter().zip(&lines);
        report.warn_all(lines().filter_map(|(pen, line)| shortfall(pen, is_used(pen), line)));
        let movement = frame.layout.movement(page);
        let drawn = lines().filter(|(pen, _)| is_used(pen));
        let lines = drawn.filter_map(|(pen, line)| describe(pen, line, &movement)).collect();
        let details = PhotoDetails {
            seed,
            pitch_mm: pitch,
            picture_mm: sides(movement.outer_transformed_box(&picture)),
            paper_color: paper,
            lines,
        };
        Ok(Drawn {
            details: Details::Photo(details),
            whole: Some(picture),
            paper_color: Some(paper),
            ..Drawn::new(file.title(), vec![sheet])
        })
    }
}

/// The page, whichever way shows the picture larger, and the picture's place on it.
fn place(part: Rect, settings: &PhotoSettings, frame: &Frame) -> Result<(Page, Rect)> {
    let on = |page: Page| {
        let picture = geom::fit(part, frame.area(page, MARGIN_MM)?).outer_transformed_box(&part);
        Ok::<_, Error>((page, picture))
    };
    let given = on(frame.page())?;
    let may_turn = !settings.keep_page && !frame.layout.landscape;
    let turned = on(frame.page().turned()).ok().filter(|_| may_turn);
    Ok(turned.filter(|turned| turned.1.width() > 1.001 * given.1.width()).unwrap_or(given))
}

impl PhotoSetup<'_> {
    fn draw(&self, pitch: f64) -> Result<Rendering> {
        self.report.during(Stage::Growing, |monitor| self.draw_photo(&self.photo, pitch, monitor))
    }

    fn draw_photo(&self, photo: &PlacedPhoto, pitch: f64, monitor: Monitor) -> Result<Rendering> {
        let mut lines = self.style.draw(photo, self.materials, pitch, monitor)?;
        let layers = self.pens.iter().zip(&mut lines).map(|(pen, lines)| Layer {
            width_mm: self.materials.pen_width,
            ..Layer::new(&pen.name, pen.number, pen.color, std::mem::take(&mut lines.strokes))
        });
        let layers = layers.filter(|layer| !layer.strokes.is_empty()).collect();
        Ok((Sheet { page: self.page, layers }, lines))
    }

    /// The finest pitch whose plot meets the deadline, and its lines.
    fn within(&self, deadline: &Deadline) -> Result<(f64, Rendering)> {
        let (picture, seconds) = (self.photo.frame, deadline.seconds());
        let coarsest = picture.width().min(picture.height()) / FEWEST_POINTS_ACROSS;
        let search = PitchSearch { seconds, finest: self.materials.pen_width, coarsest };
        let estimate = search.run(search.finest, 6, |pitch| {
            let scale =
                ((MINIATURE_POINTS / picture.area()).sqrt() * pitch).max(pitch / coarsest).min(1.0);
            let shrink = Transform::scale(scale, scale);
            let mask = self.photo.mask.as_ref().map(|mask| mask.transformed(&shrink));
            let small =
                PlacedPhoto { frame: shrink.outer_transformed_box(&picture), mask, ..self.photo };
            let (sheet, _) = self.draw_photo(&small, pitch, Monitor::silent(self.report.cancel))?;
            let totals = sheet.totals(&Profile::model_or_typical(self.profile));
            Ok((totals.draw_seconds / (scale * scale), ()))
        })?;
        let found = search.run(estimate.map_or(coarsest, |(pitch, ())| pitch), 3, |pitch| {
            let rendering = self.draw(pitch)?;
            Ok((deadline.seconds_of(&rendering.0)?, rendering))
        })?;
        found.ok_or_else(|| deadline.too_short())
    }
}

fn shortfall(pen: &PhotoPen, is_used: bool, line: &PenLines) -> Option<Warning> {
    let name = &pen.name;
    if !is_used {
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

fn describe(pen: &PhotoPen, line: &PenLines, movement: &Transform) -> Option<PhotoLine> {
    let (figure, placement) = line.on_lattice.as_ref()?;
    let Transform { m11, m12, m31, m32, .. } = placement.then(movement);
    Some(PhotoLine {
        pen: pen.number,
        color: pen.color,
        corners: figure.corners().next().unwrap_or_default(),
        origin_mm: [m31, m32].map(rounded),
        angle_degrees: (m12.atan2(m11).to_degrees() * 1e6).round() / 1e6,
    })
}
