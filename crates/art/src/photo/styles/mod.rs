//! The styles other than the doodle. Each turns one pen's tones into lines.

mod edges;
mod engrave;
mod sketch;
mod spiral;
mod stipple;
mod tour;

use std::sync::OnceLock;

use penwalk_core::geom::point;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Error, ErrorKind, Result, message};
use penwalk_core::sheet::Stroke;

use super::attention::{attention, prices, thinned};
use super::inks::lightness;
use super::lines::{Flow, Path, Spot, unit};
use super::separation::Separated;
use super::{Materials, PenLines, PhotoStyle, PlacedPhoto};
use crate::plane::Plane;
use crate::rng::Rng;

/// How far each pen's lines are turned against the boldest pen's, in degrees. That prevents moiré.
const TURNS: [f32; super::MAX_PENS] = [0.0, 30.0, -30.0, 60.0, -60.0, 15.0, -15.0, 45.0];

/// The work takes up to 250 bytes for each pixel. This allows A1 with a pen of 0.3 mm.
const MAX_PIXELS: f64 = 5.5e6;
const FEWEST_PIXELS_ACROSS: f64 = 12.0;

/// All about a picture that does not depend on the style or the pitch.
pub(super) struct Study {
    separated: Separated,
    attention: Plane,
    flow: OnceLock<Flow>,
    seed: u64,
}

/// What one pen is to draw. Each plane has a value for each pixel.
struct Task<'a> {
    study: &'a Study,
    /// The share of the paper to cover.
    tone: Plane,
    /// The pitch in pen widths, which says how dear time is on the whole, and how dear at each place.
    thrift: f32,
    prices: &'a Plane,
    /// The pen's place by boldness.
    rank: usize,
    rng: Rng,
}

pub(super) fn check_size(
    photo: &PlacedPhoto,
    Materials { pen_width, .. }: Materials,
) -> Result<()> {
    let size = photo.frame.size();
    let (picture, pixels) = (
        format!("{:.0} × {:.0} mm", size.width, size.height),
        size.area() / (pen_width * pen_width),
    );
    if size.width.min(size.height) < FEWEST_PIXELS_ACROSS * pen_width {
        let cause = format!("a pen {pen_width} mm wide has no room for a picture in {picture}");
        let remedy = message!("give a smaller [pen_width] or a larger [paper]");
        return Err(Error::new(ErrorKind::BadDoodle, cause).with_remedy(remedy));
    } else if pixels > MAX_PIXELS {
        let cause = format!(
            "a pen {pen_width} mm wide takes {:.1} million points for {picture}, and the limit for this style is {} million",
            pixels / 1e6,
            MAX_PIXELS / 1e6
        );
        return Err(Error::new(ErrorKind::TooLarge, cause)
            .with_remedy(message!("give a larger [pen_width] or a smaller [paper]"))
            .with_number("points", pixels)
            .with_number("limit", MAX_PIXELS));
    }
    Ok(())
}

impl Study {
    pub(super) fn new(photo: &PlacedPhoto, materials: Materials) -> Self {
        let separated = Separated::new(photo, materials, materials.pen_width, None);
        let attention = attention(&separated.common.tones);
        Self { separated, attention, flow: OnceLock::new(), seed: materials.seed }
    }

    pub(super) fn draw(
        &self,
        style: PhotoStyle,
        pitch: f64,
        monitor: Monitor,
    ) -> Result<Vec<PenLines>> {
        let Separated { common, boldest_first, shares } = &self.separated;
        let thrift = (pitch / common.pitch).max(1.0) as f32;
        // Dots first grow, and only then get fewer.
        let spared = if style == PhotoStyle::Stipple { stipple::WIDEST_DOT } else { 1.0 };
        let prices = &prices(&common.tones, &self.attention, (thrift / spared).max(1.0));
        let last = self.attention.size().map(|side| (side - 1) as f64);
        let on_page = |at: Spot| {
            let [x, y] = [at.x, at.y].map(f64::from);
            let (reach, [x, y]) =
                (common.reach, [x / last[0], y / last[1]].map(|it| it.clamp(0.0, 1.0)));
            point(reach.min.x + x * reach.width(), reach.min.y + y * reach.height())
        };
        let lines = shares.iter().enumerate().map(|(pen, share)| {
            if pen > 0 {
                monitor.tell(pen as f64 / shares.len() as f64);
            }
            monitor.cancel.check()?;
            let rank = boldest_first.iter().position(|&it| it == pen).unwrap_or(0);
            let rng =
                Rng::new(self.seed.wrapping_mul(shares.len() as u64).wrapping_add(pen as u64));
            let task =
                Task { study: self, tone: thinned(share, prices), thrift, prices, rank, rng };
            let paths: Vec<Path> = match style {
                _ if share.values.iter().all(|&share| share < FAINTEST) => Vec::new(),
                PhotoStyle::Engrave => engrave::draw(task),
                PhotoStyle::Sketch => sketch::draw(task),
                PhotoStyle::Stipple => stipple::draw(task),
                PhotoStyle::Tour => tour::draw(task),
                _ => spiral::draw(task),
            };
            let stroke = |path: Path| Stroke::new(path.into_iter().map(on_page).collect());
            let strokes = paths.into_iter().filter_map(stroke).collect();
            Ok(PenLines { strokes, lost_share: 0.0, on_lattice: None })
        });
        lines.collect()
    }

    fn gray(&self) -> Plane {
        let tones = &self.separated.common.tones;
        tones.plane(|_, at| lightness(tones.pixel(at)))
    }

    fn flow(&self) -> &Flow {
        self.flow.get_or_init(|| Flow::of(&self.gray()).softened(2.0))
    }
}

/// Less than this share of ink is taken for bare paper.
const FAINTEST: f32 = 0.03;
/// In a crisp picture, a twentieth of the pixels differ by this much from those around.
const CRISP_DETAIL: f32 = 0.2;

impl Task<'_> {
    /// 1 where the picture is, and 0 where it is transparent or masked.
    fn presence(&self) -> &Plane {
        &self.study.separated.common.tones.presence
    }

    fn pen_count(&self) -> usize {
        self.study.separated.shares.len()
    }

    /// The direction at this angle for the boldest pen, turned to suit this one.
    fn direction(&self, degrees: f32) -> Spot {
        unit((degrees + TURNS[self.rank]).to_radians())
    }

    fn random(&mut self) -> f32 {
        self.rng.fraction() as f32
    }

    /// The tone with its details stressed by `amount`, so that they show through the lines' own grain.
    fn sharpened(&self, amount: f32) -> Plane {
        let detail = self.tone.zip(&self.tone.softened(4.0), |own, around| own - around);
        // A soft picture needs more.
        let amount = amount * (CRISP_DETAIL / detail.map(f32::abs).rank(0.95)).clamp(1.0, 1.8);
        // A bold edge needs none, and would get a halo.
        let tone = self
            .tone
            .zip(&detail, |tone, it| tone + amount * it / (1.0 + (it / CRISP_DETAIL).powi(2)));
        tone.zip(self.presence(), |tone, presence| tone.clamp(0.0, 1.0) * presence)
    }

    /// `widths`, but forbidding ink where there is no picture.
    fn confined(&self, widths: &Plane) -> Plane {
        widths.zip(
            self.presence(),
            |width, presence| if presence < 0.5 { -9.0 } else { width.max(0.0) },
        )
    }
}
