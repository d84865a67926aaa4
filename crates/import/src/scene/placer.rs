//! Puts a scene's figures on the page, as polylines and areas, within the limits.

use penwalk_core::geom::{self, FillRule, Flattener, Point, Polyline, Rect, Region, Transform};
use penwalk_core::limits::{Limit, too_large};
use penwalk_core::problem::{Error, ErrorKind, Result};

use super::{Item, LineStyle, Scene};

/// Half of the 0.01 mm that is promised, which leaves the rest for rounding on the way out.
const TOLERANCE_MM: f64 = 0.005;

/// Areas are cut this far outside the page, so that the cut is never mistaken for their edge.
const BLEED_MM: f64 = 1.0;

/// Beyond this, the products that cutting needs would overflow.
const FARTHEST: f64 = 1e100;

/// An area takes as much memory as so many more points of it would.
const POINTS_TO_AN_AREA: usize = 6;

pub(super) struct Placer<'a> {
    pub(super) scene: &'a Scene,
    pub(super) scale: f64,
    /// The page, at that scale.
    pub(super) page: Rect,
    points_left: usize,
    area_points: usize,
    area_limit: Limit,
    dashes: usize,
}

impl<'a> Placer<'a> {
    pub(super) fn new(scene: &'a Scene, scale: f64) -> Self {
        let page = scene.page.rect().scale(scale, scale);
        let (points_left, area_limit) = (Limit::Points.most(), Limit::AreaPoints);
        Self { scene, scale, page, points_left, area_points: 0, area_limit, dashes: 0 }
    }

    /// For areas that will be cut by each other.
    pub(super) fn for_shading(scene: &'a Scene, scale: f64) -> Self {
        Self { area_limit: Limit::ShadedPoints, ..Self::new(scene, scale) }
    }

    /// A figure's subpaths. Curves are true only on the page.
    pub(super) fn outlines(&mut self, item: &Item, figure: usize) -> Result<Vec<Polyline>> {
        let mut lines = self.flatten(item, figure, self.window(item))?;
        lines.iter_mut().try_for_each(|line| self.to_page(item, line))?;
        Ok(lines)
    }

    /// The pieces of a figure that its dashes draw, or `None` if the line is solid.
    pub(super) fn dashes(
        &mut self,
        item: &Item,
        figure: usize,
        line: &LineStyle,
    ) -> Result<Option<Vec<Vec<Point>>>> {
        let (Some(pattern), Some(window)) = (line.dashes, self.window(item)) else {
            return Ok(None);
        };
        // With no shortcuts, since the length of what is off the page shifts the pattern.
        let lines = self.flatten(item, figure, None)?;
        // The pattern's own unit, in user units.
        let unit = match self.scene.figures.traits(figure).nominal_length {
            Some(nominal) => {
                lines.iter().map(|it| geom::path_length(it)).sum::<f64>() / f64::from(nominal)
            }
            None => self.stroke_unit(item, figure) / mean_scale(&item.transform),
        };
        if !unit.is_normal() {
            return Ok(None);
        }
        let (pattern, window) = (&self.scene.dash_patterns[pattern], window / unit);
        let mut pieces = Vec::new();
        for mut points in lines {
            points.iter_mut().for_each(|at| *at /= unit);
            let left = Limit::Dashes.most() - self.dashes;
            let dashes =
                pattern.apply(&points, line.dash_offset, window, left).ok_or(Limit::Dashes)?;
            self.dashes += dashes.len();
            pieces.extend(dashes);
        }
        pieces.iter_mut().flatten().for_each(|at| *at *= unit);
        pieces.iter_mut().try_for_each(|piece| self.to_page(item, piece))?;
        Ok(Some(pieces))
    }

    /// The millimeters, at the file's own size, in one unit of a figure's stroke width.
    pub(super) fn stroke_unit(&self, item: &Item, figure: usize) -> f64 {
        if self.scene.figures.traits(figure).has_fixed_stroke {
            self.scene.mm_per_pixel
        } else {
            mean_scale(&item.transform)
        }
    }

    /// Nothing wider could make a difference, and it might overflow.
    pub(super) fn band_width(&self, width: f64) -> f64 {
        width.clamp(1e-3, 2.0 * (self.page.width() + self.page.height()).max(1.0))
    }

    /// The part of the page, and a little more, that `outlines` enclose.
    pub(super) fn area(&mut self, outlines: &[Polyline], rule: FillRule) -> Result<Region> {
        self.area_points += POINTS_TO_AN_AREA + outlines.iter().map(Vec::len).sum::<usize>();
        self.area_limit.check(self.area_points)?;
        let bleed = self.page.inflate(BLEED_MM, BLEED_MM);
        let rings = outlines.iter().map(|line| geom::ring_in_rect(line.clone(), bleed));
        Ok(Region::new(rings.collect(), rule))
    }

    /// Whether `outlines` are one ring round nearly all of the picture.
    pub(super) fn covers_page(&self, outlines: &[Polyline]) -> bool {
        let least = 0.98 * self.scene.view_area * self.scale.powi(2);
        let [only] = outlines else { return false };
        geom::bounds(only.iter().copied()).is_some_and(|extent| extent.area() >= least)
            && geom::ring_area(&geom::ring_in_rect(only.clone(), self.page)).abs() >= least
    }

    /// A rectangle in user space that holds the page.
    fn window(&self, item: &Item) -> Option<Rect> {
        let bleed = self.page.inflate(2.0 * BLEED_MM, 2.0 * BLEED_MM);
        Some(
            item.transform
                .then_scale(self.scale, self.scale)
                .inverse()?
                .outer_transformed_box(&bleed),
        )
    }

    fn flatten(
        &mut self,
        item: &Item,
        figure: usize,
        window: Option<Rect>,
    ) -> Result<Vec<Polyline>> {
        let tolerance = TOLERANCE_MM / (self.scale * largest_scale(&item.transform));
        let mut flattener = Flattener { tolerance, window, points_left: self.points_left };
        let lines = flattener.flatten(self.scene.figures.steps(figure)).ok_or(Limit::Points)?;
        self.points_left = flattener.points_left;
        Ok(lines)
    }

    fn to_page(&self, item: &Item, points: &mut [Point]) -> Result<()> {
        for point in points {
            *point = item.transform.transform_point(*point) * self.scale;
            if !(point.x.abs() < FARTHEST && point.y.abs() < FARTHEST) {
                let cause = "its transforms make coordinates too large to work with";
                return Err(
                    Error::new(ErrorKind::BadDrawing, cause).with_remedy("check their scales")
                );
            }
        }
        Ok(())
    }
}

fn mean_scale(transform: &Transform) -> f64 {
    transform.determinant().abs().sqrt()
}

/// The most that `transform` stretches anything.
fn largest_scale(transform: &Transform) -> f64 {
    let [a, b, c, d, ..] = transform.to_array();
    (libm::hypot(a + d, b - c) + libm::hypot(a - d, b + c)) / 2.0
}

/// Cutting by an area takes time for each crossing of its edges, and a scribble has billions.
pub(super) fn check_crossings(area: &Region) -> Result<()> {
    const MAX_CROSSINGS: usize = 1_000_000;
    let edges: usize = area.rings().iter().map(Vec::len).sum();
    if edges.saturating_pow(2) > 2 * MAX_CROSSINGS && area.is_tangled(MAX_CROSSINGS) {
        let cause = "its outlines cross each other more than the limit of a million times";
        return Err(too_large(cause, MAX_CROSSINGS, "simplify them"));
    }
    Ok(())
}
