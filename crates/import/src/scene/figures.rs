//! The geometry of a file's shapes, packed tightly, in each one's own user space.

use std::ops::Range;

use penwalk_core::geom::{self, Arc, Flattener, PathCommand, Point, Rect, Transform, point};
use penwalk_core::limits::Limit;

pub(crate) struct Figures {
    verbs: Vec<Verb>,
    points: Vec<Point>,
    figures: Vec<FigureEntry>,
    has_curves: bool,
}

#[derive(Clone, Copy)]
enum Verb {
    Move,
    Line,
    Cubic,
    Arc,
    Close,
}

struct FigureEntry {
    verbs_end: u32,
    points_end: u32,
    traits: Traits,
}

/// What bears on how a figure is drawn, beyond its paint.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// Its lines are letters of the stroke font, which enclose nothing.
    pub(crate) is_lettering: bool,
    /// For lettering: whether it is of the same text as the figure before it.
    pub(crate) continues_text: bool,
    /// For lettering: how thick the strokes of a printed font would be.
    pub(crate) stem_width: f32,
    /// `vector-effect: non-scaling-stroke`: its width and dashes are in pixels of the page.
    pub(crate) has_fixed_stroke: bool,
    /// The length that its dashes are measured against, by `pathLength`.
    pub(crate) nominal_length: Option<f32>,
}

impl Figures {
    /// The number of the one figure that is there from the start.
    pub(crate) const UNIT_SQUARE: usize = 0;

    pub(crate) fn new() -> Self {
        Self {
            verbs: vec![Verb::Move, Verb::Line, Verb::Line, Verb::Line],
            points: vec![point(0.0, 0.0), point(1.0, 0.0), point(1.0, 1.0), point(0.0, 1.0)],
            figures: vec![FigureEntry { verbs_end: 4, points_end: 4, traits: Traits::default() }],
            has_curves: false,
        }
    }

    /// Adds a step to the figure that [`Self::finish`] will end.
    pub(crate) fn push(&mut self, step: PathCommand) -> Result<(), Limit> {
        let (verb, points): (Verb, &[Point]) = match step {
            PathCommand::Move(to) => (Verb::Move, &[to]),
            PathCommand::Line(to) => (Verb::Line, &[to]),
            PathCommand::Cubic(first, second, to) => (Verb::Cubic, &[first, second, to]),
            PathCommand::Arc(Arc { center, axes: [u, v], start, sweep }, to) => {
                (Verb::Arc, &[center, u.to_point(), v.to_point(), point(start, sweep), to])
            }
            PathCommand::Close => (Verb::Close, &[]),
        };
        self.has_curves |= points.len() > 1;
        self.verbs.push(verb);
        let count = self.points.len() + points.len();
        Limit::Points.check(count.max(self.verbs.len()))?;
        if count > self.points.capacity() {
            // Doubling would take hundreds of megabytes that the limit leaves unused.
            let room = (count + count / 2).min(Limit::Points.most());
            self.points.reserve_exact(room - self.points.len());
        }
        self.points.extend_from_slice(points);
        Ok(())
    }

    /// Ends a figure and gives its number.
    pub(crate) fn finish(&mut self, traits: Traits) -> usize {
        let (verbs_end, points_end) = (self.verbs.len() as u32, self.points.len() as u32);
        self.figures.push(FigureEntry { verbs_end, points_end, traits });
        self.figures.len() - 1
    }

    pub(crate) fn count(&self) -> usize {
        self.figures.len()
    }

    pub(crate) fn point_count(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn has_curves(&self) -> bool {
        self.has_curves
    }

    pub(crate) fn traits(&self, figure: usize) -> Traits {
        self.figures[figure].traits
    }

    pub(crate) fn step_count(&self, figure: usize) -> usize {
        self.range(figure, |figure| figure.verbs_end).len()
    }

    pub(crate) fn steps(&self, figure: usize) -> impl Iterator<Item = PathCommand> {
        let mut points =
            self.points[self.range(figure, |figure| figure.points_end)].iter().copied();
        self.verbs[self.range(figure, |figure| figure.verbs_end)].iter().map_while(move |verb| {
            let mut next = || points.next();
            Some(match verb {
                Verb::Move => PathCommand::Move(next()?),
                Verb::Line => PathCommand::Line(next()?),
                Verb::Cubic => PathCommand::Cubic(next()?, next()?, next()?),
                Verb::Arc => {
                    let (center, axes) = (next()?, [next()?.to_vector(), next()?.to_vector()]);
                    let (start, sweep) = next()?.to_tuple();
                    PathCommand::Arc(Arc { center, axes, start, sweep }, next()?)
                }
                Verb::Close => PathCommand::Close,
            })
        })
    }

    /// About the diagonal of the box round a figure.
    pub(super) fn rough_size(&self, figure: usize) -> Option<f64> {
        let hull = self.steps(figure).flat_map(|step| match step {
            PathCommand::Move(to) | PathCommand::Line(to) => Some([to; 3]),
            PathCommand::Cubic(first, second, to) => Some([first, second, to]),
            PathCommand::Arc(arc, to) => Some([arc.at(arc.start + arc.sweep / 2.0), to, to]),
            PathCommand::Close => None,
        });
        Some(geom::bounds(hull.flatten())?.size().to_vector().length())
    }

    /// The box round a figure after `transform`, to about a hundred-thousandth of its size.
    pub(crate) fn extent(&self, figure: usize, transform: &Transform) -> Option<Rect> {
        self.extent_within(1e-5, figure, transform)
    }

    /// The same to another share of its size.
    pub(crate) fn extent_within(
        &self,
        share: f64,
        figure: usize,
        transform: &Transform,
    ) -> Option<Rect> {
        let tolerance = (self.rough_size(figure)? * share).max(f64::MIN_POSITIVE);
        let mut flattener =
            Flattener { tolerance, window: None, points_left: Limit::Points.most() };
        let points = flattener.flatten(self.steps(figure))?.into_iter().flatten();
        geom::bounds(points.map(|at| transform.transform_point(at)))
    }

    fn range(&self, figure: usize, end: impl Fn(&FigureEntry) -> u32) -> Range<usize> {
        let start = figure.checked_sub(1).map_or(0, |before| end(&self.figures[before]));
        start as usize..end(&self.figures[figure]) as usize
    }
}
