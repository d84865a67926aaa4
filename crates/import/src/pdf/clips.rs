//! The clips that are in force. Many files put one round every shape, so only those that cut
//! something become part of the scene.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use hayro_interpret::kurbo::{BezPath, PathEl, Point, Rect};
use penwalk_core::geom::{self, FillRule, PathCommand, Transform};
use penwalk_core::limits::Limit;

use crate::scene::SceneBuilder;

/// In points. What passes a clip by less was meant to lie on its edge.
const SLACK: f64 = 0.02;

struct Clip {
    path: BezPath,
    rule: FillRule,
    /// If the path is just that.
    rect: Option<Rect>,
    /// What it and those before it let through lies in here.
    reach: Rect,
    hash: u64,
}

pub(super) struct Clips {
    window: Rect,
    stack: Vec<Clip>,
    /// The scene's clip for a path's hash, and the clip that it is within.
    known: HashMap<(u64, Option<usize>), usize>,
}

impl Clips {
    pub(super) fn new(window: Rect) -> Self {
        Self { window, stack: Vec::new(), known: HashMap::new() }
    }

    pub(super) fn push(&mut self, path: BezPath, rule: FillRule) -> Result<(), Limit> {
        let (bounds, mut hasher) = (path.control_box(), DefaultHasher::new());
        (rule == FillRule::EvenOdd).hash(&mut hasher);
        for step in path.elements() {
            std::mem::discriminant(step).hash(&mut hasher);
            points(step).for_each(|at| [at.x, at.y].map(f64::to_bits).hash(&mut hasher));
        }
        let (rect, reach) = (as_rect(&path), self.reach().intersect(bounds));
        self.stack.push(Clip { path, rule, rect, reach, hash: hasher.finish() });
        Limit::Nesting.check(self.stack.len())
    }

    pub(super) fn pop(&mut self) {
        self.stack.pop();
    }

    pub(super) fn reach(&self) -> Rect {
        self.stack.last().map_or(self.window, |clip| clip.reach)
    }

    /// Whether a clip leaves nothing of what lies in `bounds`.
    pub(super) fn hide(&self, bounds: Rect) -> bool {
        !self.stack.is_empty() && !self.reach().inflate(SLACK, SLACK).overlaps(bounds)
    }

    /// The scene's clip for what lies in `bounds`.
    pub(super) fn cutting(
        &mut self,
        bounds: Rect,
        scene: &mut SceneBuilder,
    ) -> Result<Option<usize>, Limit> {
        let holds = |rect: Rect| rect.inflate(SLACK, SLACK).contains_rect(bounds);
        let mut within = None;
        for clip in self.stack.iter().filter(|clip| !clip.rect.is_some_and(holds)) {
            within = Some(match self.known.entry((clip.hash, within)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(place) => {
                    trace(&clip.path, scene)?;
                    *place.insert(scene.clip(Transform::identity(), clip.rule, within)?)
                }
            });
        }
        Ok(within)
    }
}

/// Adds a path to the scene's figure that is under way.
pub(super) fn trace(path: &BezPath, scene: &mut SceneBuilder) -> Result<(), Limit> {
    let (own, mut last) = (|at: Point| geom::point(at.x, at.y), Point::ZERO);
    path.elements().iter().try_for_each(|step| {
        let from = last;
        last = step.end_point().unwrap_or(last);
        scene.figures.push(match *step {
            PathEl::MoveTo(to) => PathCommand::Move(own(to)),
            PathEl::LineTo(to) => PathCommand::Line(own(to)),
            PathEl::QuadTo(only, to) => PathCommand::Cubic(
                own(from.lerp(only, 2.0 / 3.0)),
                own(to.lerp(only, 2.0 / 3.0)),
                own(to),
            ),
            PathEl::CurveTo(first, second, to) => {
                PathCommand::Cubic(own(first), own(second), own(to))
            }
            PathEl::ClosePath => PathCommand::Close,
        })
    })
}

/// `None` unless the path is one upright rectangle.
pub(super) fn as_rect(path: &BezPath) -> Option<Rect> {
    let [PathEl::MoveTo(a), PathEl::LineTo(b), PathEl::LineTo(c), PathEl::LineTo(d), ref rest @ ..] =
        *path.elements()
    else {
        return None;
    };
    let is_closed = rest.iter().all(|step| step.end_point().is_none_or(|end| end == a));
    let is_upright = [b, d] == [(a.x, c.y).into(), (c.x, a.y).into()]
        || [d, b] == [(a.x, c.y).into(), (c.x, a.y).into()];
    (is_closed && is_upright).then(|| Rect::from_points(a, c))
}

fn points(step: &PathEl) -> impl Iterator<Item = Point> {
    let controls = match *step {
        PathEl::QuadTo(only, _) => Some([only; 2]),
        PathEl::CurveTo(first, second, _) => Some([first, second]),
        _ => None,
    };
    controls.into_iter().flatten().chain(step.end_point())
}
