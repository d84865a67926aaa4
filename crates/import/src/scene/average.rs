//! The one color that stands for a gradient or a pattern.

use penwalk_core::geom::{self, Flattener, Point, Polyline, Rect, Region, Transform, vector};
use penwalk_core::sheet::Color;

use super::{Figures, Item};

/// So many places are sampled in a gradient's shape, and in a pattern's tile.
const GRADIENT_SAMPLES: usize = 233;
const TILE_SAMPLES: usize = 2584;

/// What a tile has beyond so many points is passed over.
const MOST_TILE_POINTS: usize = 20_000;

/// Red, green and blue, each multiplied by the opacity, and that opacity. All run from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tint([f64; 4]);

impl Tint {
    pub(crate) fn new(color: Color, opacity: f64) -> Self {
        let [red, green, blue] = color.0.map(|channel| opacity * f64::from(channel) / 255.0);
        Self([red, green, blue, opacity])
    }

    pub(crate) fn mixed(self, other: Self, share_of_other: f64) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + (other.0[at] - self.0[at]) * share_of_other))
    }

    /// The color and its opacity. `None` if nothing shows.
    pub(crate) fn paint(self) -> Option<(Color, f64)> {
        let [red, green, blue, opacity] = self.0;
        let color = Color([red, green, blue].map(|it| (255.0 * it / opacity).round() as u8));
        (opacity > 1e-3).then_some((color, if opacity > 0.999 { 1.0 } else { opacity }))
    }

    fn over(self, behind: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + behind.0[at] * (1.0 - self.0[3])))
    }

    pub(crate) fn mean(tints: impl Iterator<Item = Self>) -> Self {
        tints
            .zip(1..)
            .fold(Self::default(), |mean, (tint, count)| mean.mixed(tint, 1.0 / f64::from(count)))
    }
}

/// The mean of `tint_at` over the area of a figure, or along its line if it has none or `is_line`.
pub(crate) fn mean_of_gradient(
    figures: &Figures,
    figure: usize,
    is_line: bool,
    tint_at: impl Fn(Point, Rect) -> Tint,
) -> Tint {
    let lines = outlines(figures, figure, &Transform::identity(), usize::MAX);
    let Some(bounds) = geom::bounds(lines.iter().flatten().copied()) else {
        return Tint::default();
    };
    let mut places = Vec::new();
    if !is_line {
        let area = Region::new(lines.clone(), geom::FillRule::EvenOdd);
        places.extend(spread(bounds, GRADIENT_SAMPLES).filter(|&at| area.contains(at)));
    }
    if places.is_empty() {
        let steps = lines.iter().flat_map(|line| line.windows(2));
        let total: f64 = steps.clone().map(geom::path_length).sum();
        for ends in steps {
            let count = (geom::path_length(ends) / total * GRADIENT_SAMPLES as f64).ceil();
            let shares = (0..count as usize).map(|index| (index as f64 + 0.5) / count);
            places.extend(shares.map(|share| ends[0].lerp(ends[1], share)));
        }
    }
    Tint::mean(places.into_iter().map(|at| tint_at(at, bounds)))
}

/// What `items` look like from afar within `tile`, whatever their clips and dashes.
/// Also gives the work that this took.
pub(crate) fn mean_of_items(figures: &Figures, items: &[Item], tile: Rect) -> (Tint, usize) {
    let mut samples = Vec::from_iter(spread(tile, TILE_SAMPLES).map(|at| (at, Tint::default())));
    let mut points = 0;
    for (item, figure) in Item::figures_of(items) {
        let Some(left) = MOST_TILE_POINTS.checked_sub(points) else { break };
        let lines = outlines(figures, figure, &item.transform, left);
        points += 10 + lines.iter().map(Vec::len).sum::<usize>();
        let mut paint = |tint: Tint, covers: &dyn Fn(Point) -> bool| {
            samples.iter_mut().filter(|it| covers(it.0)).for_each(|it| it.1 = tint.over(it.1));
        };
        let traits = figures.traits(figure);
        let mut line = item.line.as_ref().map(|line| (line.color, line.width));
        if traits.is_lettering {
            line = item.colors().next().map(|color| (color, traits.stem_width.into()));
        } else if let Some(fill) = item.fill {
            let area = Region::new(lines.clone(), fill.rule);
            paint(Tint::new(fill.color, fill.opacity), &|at| area.contains(at));
        }
        if let Some((color, width)) = line {
            let reach = width * item.transform.determinant().abs().sqrt() / 2.0;
            let is_near =
                |at, ends: &[Point]| geom::distance_to_segment(at, ends[0], ends[1]) <= reach;
            let steps = lines.iter().flat_map(|line| line.windows(2));
            paint(Tint::new(color, 1.0), &|at| steps.clone().any(|ends| is_near(at, ends)));
        }
    }
    (Tint::mean(samples.into_iter().map(|it| it.1)), points * TILE_SAMPLES / 4)
}

/// True to a five-hundredth of the figure's size. There are none if they need over `most` points.
fn outlines(figures: &Figures, figure: usize, to: &Transform, most: usize) -> Vec<Polyline> {
    let size = figures.rough_size(figure).unwrap_or(0.0);
    let tolerance = (size / 500.0).max(f64::MIN_POSITIVE);
    let mut flattener = Flattener { tolerance, window: None, points_left: most };
    let mut lines = flattener.flatten(figures.steps(figure)).unwrap_or_default();
    lines.iter_mut().flatten().for_each(|at| *at = to.transform_point(*at));
    lines
}

/// A Fibonacci lattice, whose places line up with no stripes.
fn spread(rect: Rect, count: usize) -> impl Iterator<Item = Point> {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    (0..count).map(move |index| {
        let [across, down] =
            [(index as f64 + 0.5) / count as f64, (index as f64 * GOLDEN + 0.37).fract()];
        rect.min + vector(across * rect.width(), down * rect.height())
    })
}
