//! A DXF file has no page. This finds it one.

use penwalk_core::geom::{self, Rect, Transform, Vector};
use penwalk_core::problem::{Result, Warning, WarningKind, message};
use penwalk_core::sheet::Page;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::refusal::bad_drawing;

const MARGIN_MM: f64 = 10.0;

/// Nobody means to shrink a drawing to less.
const SMALLEST_MM: f64 = 15.0;

const NAMES: [(Units, &str); 5] = [
    (Units::Mm, "millimeters"),
    (Units::Cm, "centimeters"),
    (Units::M, "meters"),
    (Units::In, "inches"),
    (Units::Ft, "feet"),
];

/// This leaves room for a map of the world.
const LARGEST_MM: f64 = 1e11;

/// What one unit of a DXF file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Units {
    /// Millimeters.
    Mm,
    /// Centimeters.
    Cm,
    /// Meters.
    M,
    /// Inches.
    In,
    /// Feet.
    Ft,
}

impl Units {
    pub(super) fn mm(self) -> f64 {
        match self {
            Self::Mm => 1.0,
            Self::Cm => 10.0,
            Self::M => 1000.0,
            Self::In => geom::MM_PER_INCH,
            Self::Ft => 304.8,
        }
    }
}

/// How large a drawing with no page will be, and on what.
#[derive(Clone, Copy, Debug)]
pub struct Sizing {
    /// `None` if it will be fitted.
    pub scale: Option<f64>,
    pub paper: Page,
    /// Whether the user has chosen that paper.
    pub is_paper_named: bool,
}

impl Default for Sizing {
    fn default() -> Self {
        Self { scale: None, paper: Page::A4, is_paper_named: false }
    }
}

impl Sizing {
    /// About the millimeters on paper that a fit gives one unit.
    pub(super) fn fitting(&self, ink: Option<Rect>) -> f64 {
        let side = ink.map_or(0.0, |ink| ink.width().max(ink.height()));
        Some(self.paper.width.max(self.paper.height) / side)
            .filter(|it| it.is_normal())
            .unwrap_or(1.0)
    }

    /// The page at the file's own size, the way onto it, and a warning if that is larger than the
    /// paper. One unit is `unit` millimeters in the file, and `scale` on paper.
    pub(super) fn place(
        &self,
        ink: Option<Rect>,
        unit: f64,
        scale: f64,
    ) -> Result<(Page, Transform, Option<Warning>)> {
        let ink = ink.unwrap_or_default();
        let size = ink.size().to_vector() * scale;
        if !(ink.size().to_vector() * unit)
            .to_array()
            .iter()
            .all(|side| (0.0..LARGEST_MM).contains(side))
        {
            return Err(bad_drawing(
                "it is over the limit of 100,000 km across",
                "delete what has strayed",
            ));
        }
        let spare = |page: Page| Vector::from(page.size_mm()) - size;
        let ways = [self.paper, self.paper.turned()];
        let paper = ways
            .into_iter()
            .find(|&it| spare(it).x >= 0.0 && spare(it).y >= 0.0)
            .filter(|_| self.scale.is_some());
        let margin = paper
            .map_or(Vector::splat(MARGIN_MM), |it| (spare(it) / 2.0).min(Vector::splat(MARGIN_MM)));
        let tight = (size + margin * 2.0).max(Vector::splat(1.0));
        let sheet = paper.filter(|_| !self.is_paper_named).map_or(tight, |it| it.size_mm().into());
        let to_page = Transform::translation(-ink.min.x, -ink.max.y).then_scale(unit, -unit);
        let warning =
            self.scale.filter(|_| paper.is_none() && !self.is_paper_named).map(|factor| {
                let cause = format!(
                    "the drawing is {:.0} × {:.0} mm, so it is put on a sheet that large",
                    size.x, size.y
                );
                let ratio = self.round_ratio(size / factor);
                let remedy = message!("for {}, add [scale 1:{}] or [fit]", self.paper, ratio);
                Warning::new(WarningKind::UnsureSize, cause).with_remedy(remedy)
            });
        let page = Page::of_size((sheet * unit / scale).to_array());
        Ok((page, to_page.then_translate(margin * unit / scale), warning))
    }

    /// Many files name the unit that their program started with. Both units are in millimeters.
    pub(super) fn doubt_about(
        &self,
        own: f64,
        given: Option<f64>,
        ink: Option<Rect>,
    ) -> Option<Warning> {
        let scale_for = |unit: f64| format!("{:.8}", self.scale.unwrap_or(1.0) * unit / own);
        let scale_for =
            |unit| scale_for(unit).trim_end_matches('0').trim_end_matches('.').to_owned();
        let name = NAMES
            .iter()
            .find(|it| it.0.mm() == own)
            .map_or(format!("units of {own} mm"), |it| it.1.into());
        if let Some(given) = given.filter(|&given| given != own) {
            let cause =
                message!("[units] changes nothing, since the file names its own unit, {}", name);
            let warning = Warning::new(WarningKind::IdleSetting, cause);
            let remedy =
                message!("if that is wrong, the [scale] that you mean is {}", scale_for(given));
            return Some(if self.scale.is_some() { warning.with_remedy(remedy) } else { warning });
        }
        let side = ink.map(|ink| ink.width().max(ink.height()))? * own * self.scale?;
        let cause = format!(
            "the drawing comes out only {side:.1} mm across, since the file says that it is in {name}"
        );
        let [meters, inches] = [Units::M, Units::In].map(|unit| scale_for(unit.mm()));
        let remedy = message!(
            "the [scale] that you mean is {} for meters, and {} for inches",
            meters,
            inches
        );
        let is_odd = side < SMALLEST_MM && own < Units::In.mm() && self.scale? < 1.0;
        is_odd.then(|| Warning::new(WarningKind::UnsureSize, cause).with_remedy(remedy))
    }

    /// The least of 1, 2, 5, 10, 20 and so on by which a drawing of `size` must shrink for the paper.
    fn round_ratio(&self, size: Vector) -> f64 {
        let room = self.paper.landscape().inside(MARGIN_MM);
        let least = (size.x.max(size.y) / room.width()).max(size.x.min(size.y) / room.height());
        let ratios = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10_f64.powi(power)));
        { ratios }.find(|&ratio| ratio >= least).unwrap_or(least)
    }
}
