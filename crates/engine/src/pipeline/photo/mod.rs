//! Photographs: placed on the page, and drawn in one style or shown in all.

mod contact;
mod details;
mod pitch;
mod setup;

pub use details::{PhotoDetails, PhotoLine, StyleSample};

use penwalk_art::photo::{Marks, Materials, PenLines, PhotoStyle, PlacedPhoto, Renderer};
use penwalk_art::raster::Raster;
use penwalk_core::geom::{Length, Rect, Transform, point, rounded};
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, duration, message};
use penwalk_core::sheet::{Layer, Sheet};

use self::setup::{PhotoSetup, Rendering};
use super::bounds::sides;
use super::deadline::{Deadline, Stopwatch};
use super::frame::Frame;
use super::picture::{MARGIN_MM, decode, place};
use super::report::Reporter;
use super::source::{Draw, Drawn};
use super::{Details, doodle};
use crate::request::{Input, PhotoPen, PhotoSettings, Subject};

/// The share of a pen's ink that may be lost without a word.
const UNNOTICED_SHARE: f64 = 0.02;
/// A mask's proportions may differ this much from the picture's, as they do after scaling.
const MASK_LEEWAY: f64 = 0.03;
/// With a pitch of more pen widths, a stipple has too few dots to hold its tones.
const SPARSEST_STIPPLE: f64 = 5.0;
const WIDEST_COMMON_PEN_MM: f64 = 2.0;

pub(super) struct Photo<'a> {
    pub(super) settings: &'a PhotoSettings,
    pub(super) stopwatch: &'a Stopwatch<'a>,
    pub(super) deadline: Option<&'a Deadline<'a>>,
}

impl Draw for Photo<'_> {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let settings = self.settings;
        let (pens, paint, raster) =
            (&settings.pens()?, &settings.paint()?, &decode(&settings.file)?);
        let part = settings.trim.unwrap_or_default().of(raster.size());
        let mask = settings.mask.as_ref().map(|file| mask_for(raster, part, file)).transpose()?;
        let (page, picture) = place(part, settings.keep_page, frame)?;
        let outline =
            |shape| doodle::outline(shape, picture, message!("give [shape] an SVG file"), report);
        let shape = settings.shape.as_ref().map(outline).transpose()?;
        let (marks, look) = (Marks { mask: mask.as_ref(), paint }, settings.look());
        let photo = &PlacedPhoto { raster, part, frame: picture, shape, marks, look };
        let inks = &Vec::from_iter(pens.iter().map(|pen| pen.color));
        let (paper, pen_width) = (settings.paper(pens), frame.pen_width_mm);
        let seed = settings.seed.unwrap_or_default();
        let materials = Materials { inks, paper, pen_width, seed, may_lift: settings.lifts };
        let renderer = Renderer::new(photo, materials);
        let setup = &PhotoSetup { page, renderer, pens, model: frame.model(), report };

        let movement = frame.layout.movement(page);
        let mut details = PhotoDetails {
            seed,
            style: settings.style,
            pitch_mm: settings.pitch.map_or(pen_width, Length::mm),
            picture_mm: sides(movement.outer_transformed_box(&picture)),
            paper_color: paper,
            lines: Vec::new(),
            styles: Vec::new(),
        };
        let (sheet, whole) = if settings.style == PhotoStyle::All {
            let area = frame.area(page, MARGIN_MM)?;
            (self.contact_sheet(setup, area, &mut details.styles)?, area)
        } else {
            let drawn = self.render(setup, settings.style)?;
            report.warn_all(flaws(&drawn, setup, self.deadline.is_some()));
            details.pitch_mm = drawn.pitch;
            let lines = pens.iter().zip(&drawn.lines);
            details.lines =
                lines.flat_map(|(pen, it)| describe(pen, it, &movement)).flatten().collect();
            (drawn.sheet, picture)
        };
        Ok(Drawn {
            details: Details::Photo(details),
            whole: Some(whole),
            paper_color: Some(paper),
            ..Drawn::new(settings.file.title(), vec![sheet])
        })
    }
}

impl Photo<'_> {
    fn render(&self, setup: &PhotoSetup, style: PhotoStyle) -> Result<Rendering> {
        let usual = style.usual_pitch(setup.renderer.materials.pen_width);
        let drawn = match self.deadline {
            Some(deadline) => setup.within(style, deadline)?.ok_or_else(|| deadline.too_short())?,
            None => setup.draw(style, self.settings.pitch.map_or(usual, Length::mm))?,
        };
        if drawn.sheet.layers.is_empty() { Err(self.blank()) } else { Ok(drawn) }
    }

    /// A style that gives no picture in the time is left out, with a warning.
    fn contact_sheet(
        &self,
        setup: &PhotoSetup,
        area: Rect,
        samples: &mut Vec<StyleSample>,
    ) -> Result<Sheet> {
        let (mut entries, mut failures) = (Vec::new(), Vec::new());
        for style in PhotoStyle::EACH {
            match self.render(setup, style) {
                Ok(Rendering { pitch, sheet, .. }) => {
                    let seconds = self.stopwatch.seconds_of(&sheet, style)?;
                    entries.push((format!("{style}, {}", duration(seconds)), sheet));
                    samples.push(StyleSample { style, pitch_mm: pitch, seconds });
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => failures.push((style, error)),
            }
        }
        if let Some((_, error)) = failures.first().filter(|_| entries.is_empty()) {
            return Err(error.clone());
        }
        for (style, error) in failures {
            let error = error.within(format!("the {style} is left out"));
            setup.report.warn(Warning::new(WarningKind::NotDrawn, error.message()));
        }
        let paper = setup.renderer.materials.paper;
        let boldest =
            setup.pens.iter().max_by_key(|pen| pen.color.lightness().abs_diff(paper.lightness()));
        let bold = boldest.map(|pen| Layer::new(&pen.name, pen.number, pen.color, Vec::new()));
        let layers = contact::layers(
            entries,
            setup.renderer.photo.frame,
            area,
            bold.ok_or_else(|| self.blank())?,
        );
        Ok(Sheet { page: setup.page, layers })
    }

    fn blank(&self) -> Error {
        let PhotoSettings { file, shape, mask, paint, .. } = self.settings;
        let cause = format!("{} is blank, or too faint for these pens on this paper", file.name());
        let remedy = message!("try a lower [brightness], other [pens], or your [paper_color]");
        let remedy = match shape {
            Some(Subject::Word(_)) => {
                remedy.then(message!("; [word] may also be too thin for the lines"))
            }
            Some(_) => remedy.then(message!("; [shape] may also be too thin for the lines")),
            None if !paint.is_empty() => {
                message!("[paint] may leave all of it bare; else ").then(remedy)
            }
            None if mask.is_some() => {
                message!("all that is black in [mask] stays bare; else ").then(remedy)
            }
            None => remedy,
        };
        Error::new(ErrorKind::NothingToDraw, cause).with_remedy(remedy)
    }
}

fn mask_for(picture: &Raster, part: Rect, file: &Input) -> Result<Raster> {
    let mask = decode(file)?;
    let ([width, height], [across, down]) = (picture.size(), mask.size());
    let is_of_part = mask.size() != picture.size()
        && part.size().to_vector().to_point().distance_to(point(across as f64, down as f64)) < 2.0;
    let stretch = (across * height) as f64 / (down * width) as f64;
    if (stretch - 1.0).abs() <= MASK_LEEWAY && !is_of_part {
        return Ok(mask);
    }
    let cause = format!(
        "{} has {across} × {down} pixels, and the picture has {width} × {height}",
        file.name()
    );
    Err(Error::usage(cause).with_remedy(match is_of_part {
        true => message!("give a [mask] of the whole picture, since [trim] cuts both"),
        false => message!("give a [mask] with the proportions of the whole picture"),
    }))
}

fn flaws(drawn: &Rendering, setup: &PhotoSetup, has_deadline: bool) -> Vec<Warning> {
    let (&Rendering { style, pitch, .. }, pen_width) = (drawn, setup.renderer.materials.pen_width);
    let mut warnings = Vec::new();
    if pitch < 0.95 * pen_width {
        let cause = match style {
            PhotoStyle::Doodle => format!(
                "lines {pitch} mm apart overlap under a pen {pen_width} mm wide, so the picture comes out too dark"
            ),
            _ => format!("a pen {pen_width} mm wide draws no finer at a pitch of {pitch} mm"),
        };
        let remedy = message!("give a larger [pitch], or your [pen_width]");
        warnings.push(Warning::new(WarningKind::TooFine, cause).with_remedy(remedy));
    }
    if style == PhotoStyle::Stipple && has_deadline && pitch > SPARSEST_STIPPLE * pen_width {
        // Each dot takes about as long whatever its size, so the ink grows with the square of the pen.
        let wider = (pitch / SPARSEST_STIPPLE * 10.0).ceil() / 10.0;
        let cause = format!(
            "the time allows only {} dots, too few for so fine a pen",
            drawn.sheet.strokes().count()
        );
        let remedy = match wider <= WIDEST_COMMON_PEN_MM {
            true => {
                message!("take a wider pen, as with [pen_width {}mm], or a smaller [paper]", wider)
            }
            false => message!("give a longer [within], or a smaller [paper]"),
        };
        warnings.push(Warning::new(WarningKind::TooFine, cause).with_remedy(remedy));
    }
    let is_used = |pen: &PhotoPen| drawn.sheet.layers.iter().any(|layer| layer.pen == pen.number);
    let lines = setup.pens.iter().zip(&drawn.lines);
    warnings.extend(lines.filter_map(|(pen, line)| shortfall(pen, is_used(pen), line)));
    warnings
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
            .with_remedy(match line.on_lattice {
                Some(_) => message!("add [lifts], or try another [seed] or a smaller [pitch]"),
                None => message!("try another [seed]"),
            })
            .with_number("lost_share", line.lost_share)
    })
}

fn describe(pen: &PhotoPen, line: &PenLines, movement: &Transform) -> Option<Vec<PhotoLine>> {
    let (figure, placement) = line.on_lattice.as_ref()?;
    let Transform { m11, m12, m31, m32, .. } = placement.then(movement);
    let line = |corners| PhotoLine {
        pen: pen.number,
        color: pen.color,
        corners,
        origin_mm: [m31, m32].map(rounded),
        angle_degrees: (libm::atan2(m12, m11).to_degrees() * 1e6).round() / 1e6,
    };
    Some(figure.corners().map(line).collect())
}
