//! Tells which lines the ink on the paper covers, and which it would hide.

use penwalk_core::geom::{Point, Vector, vector};
use penwalk_core::sheet::Stroke;

use super::canvas::InkMap;
use crate::cost::heading;

/// How far the edge of the ink may move in one step of the work, as a share of the pen's width.
pub(crate) const LEEWAY: f64 = 0.25;
/// Lines are tested in pieces no longer than this many widths, at so many places along each.
const PIECE_WIDTHS: f64 = 2.0;
const SAMPLES: u32 = 8;
/// A line of more pieces than this is left as it is.
const MAX_PIECES: f64 = 2000.0;
/// The longest hidden way between two strokes that is looked for, in widths.
const LONGEST_GAP_WIDTHS: f64 = 16.0;
/// So narrow a streak of paper between two lines, in widths, may be crossed. Ink bleeds further.
const SLIVER_WIDTHS: f64 = 1.0 / 6.0;

/// The ink of the strokes that are known to be drawn.
pub(crate) struct DrawnInk {
    canvas: InkMap,
    width: f64,
}

impl DrawnInk {
    pub(crate) fn new(width: f64) -> Self {
        Self { canvas: InkMap::new(width), width }
    }

    pub(crate) fn add(&mut self, stroke: &Stroke) {
        for line in lines_of(stroke) {
            for piece in self.pieces(line) {
                if self.is_short(piece) {
                    self.canvas.draw(piece);
                }
            }
        }
    }

    pub(crate) fn width(&self) -> f64 {
        self.width
    }

    /// How far apart two lines may lie for the pen to step from one to the other unseen.
    pub(crate) fn longest_step(&self) -> f64 {
        (1.0 + SLIVER_WIDTHS) * self.width
    }

    pub(crate) fn longest_gap(&self) -> f64 {
        LONGEST_GAP_WIDTHS * self.width
    }

    /// Whether a line drawn here would not show: its middle is inked, and its edges are near ink.
    pub(crate) fn hides(&self, from: Point, to: Point) -> bool {
        // From a point on the edge, ink is looked for toward the middle and to either side of that.
        let is_near_ink = |middle: Point, outward: Vector| {
            let (edge, inward) = (middle + outward * 0.5, -outward * LEEWAY);
            let aside = vector(-inward.y, inward.x);
            [(1.0, 0.0), (0.8, 0.6), (0.8, -0.6), (0.0, 1.0), (0.0, -1.0), (-1.0, 0.0)]
                .iter()
                .any(|&(cos, sin)| self.canvas.is_inked(edge + inward * cos + aside * sin))
        };
        let reach = heading(from, to) * (self.width * SLIVER_WIDTHS / 2.0);
        let is_by_ink =
            |at: Point| [at, at + reach, at - reach].iter().any(|&at| self.canvas.is_inked(at));
        self.pieces([from, to]).all(|piece| self.holds_around(piece, is_by_ink, is_near_ink))
    }

    /// Whether all but the fringe of a short piece is inked already.
    pub(super) fn covers(&self, piece: [Point; 2]) -> bool {
        let is_inked = |at: Point| self.canvas.is_inked(at);
        self.holds_around(piece, is_inked, |middle, outward| {
            is_inked(middle + outward * (0.5 - LEEWAY))
        })
    }

    pub(super) fn pieces(
        &self,
        [from, to]: [Point; 2],
    ) -> impl Iterator<Item = [Point; 2]> + use<> {
        let count = (from.distance_to(to) / (PIECE_WIDTHS * self.width)).ceil();
        let count = if count <= MAX_PIECES { count.max(1.0) as u32 } else { 1 };
        let at = move |step: u32| {
            if step == count { to } else { from.lerp(to, f64::from(step) / f64::from(count)) }
        };
        (0..count).map(move |step| [at(step), at(step + 1)])
    }

    fn is_short(&self, [from, to]: [Point; 2]) -> bool {
        from.distance_to(to) <= 1.001 * PIECE_WIDTHS * self.width
    }

    /// Whether `in_middle` holds along a short piece, and `at_edge` all around it. That is given a
    /// point of the piece, and a vector from there outward that is as long as the pen is wide.
    fn holds_around(
        &self,
        piece: [Point; 2],
        in_middle: impl Fn(Point) -> bool,
        at_edge: impl Fn(Point, Vector) -> bool,
    ) -> bool {
        let [from, to] = piece;
        let ahead = if from == to { vector(1.0, 0.0) } else { heading(from, to) } * self.width;
        let aside = vector(-ahead.y, ahead.x);
        let mut along =
            (0..=SAMPLES).map(|step| from.lerp(to, f64::from(step) / f64::from(SAMPLES)));
        self.is_short(piece)
            && along.all(|at| in_middle(at) && at_edge(at, aside) && at_edge(at, -aside))
            && at_edge(from, -ahead)
            && at_edge(to, ahead)
    }
}

/// A dot is a line of no length.
pub(super) fn lines_of(stroke: &Stroke) -> impl Iterator<Item = [Point; 2]> {
    let dot = stroke.is_dot().then(|| [stroke.start(); 2]);
    stroke.points().windows(2).map(|pair| [pair[0], pair[1]]).chain(dot)
}
