//! Hatches: solid ones as fills, and patterns as the lines that the file defines.

use penwalk_core::geom::{self, Arc, FillRule, PathCommand, Rect, Vector, vector};
use penwalk_core::limits::Limit;
use penwalk_core::problem::Result;
use penwalk_core::problem::WarningKind::{DrawnDifferently, TooFine};

use super::curves::{self, Steps, Vertex, left, through};
use super::drafter::{Drafter, Place};
use super::tags::Fields;
use crate::losses::Loss;
use crate::scene::{LineStyle, Traits};

const GRADIENT: Loss = (DrawnDifferently, "gradients are drawn in one color", "");
const DENSE: Loss = (
    TooFine,
    "hatches that are too fine for the paper, or define no lines, are taken as solid fills",
    "",
);

/// On paper, lines that are closer would only soak it.
const CLOSEST_MM: f64 = 0.15;

/// The flags of a boundary.
const EXTERNAL: i32 = 1;
const POLYLINE: i32 = 2;
const OUTERMOST: i32 = 16;

/// Parallel lines, each of which lies `step` beyond the last.
struct Family<'t, 'a> {
    fields: Fields<'t, 'a>,
    along: Vector,
    step: Vector,
}

impl Family<'_, '_> {
    fn spacing(&self) -> f64 {
        self.along.cross(self.step).abs()
    }
}

impl<'a> Drafter<'_, 'a> {
    pub(super) fn hatch(&mut self, fields: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        let outline = self.boundaries(fields);
        let families = Vec::from_iter(fields.from(78).parts(53).map(|fields| Family {
            fields,
            along: geom::turning(fields.or(53, 0.0)).transform_vector(vector(1.0, 0.0)),
            step: vector(fields.or(45, 0.0), fields.or(46, 0.0)),
        }));
        let (is_solid, on_paper) = (fields.whole(70) == 1, self.on_paper(place));
        // Patterns of short dashes at odd angles have close lines, which are mostly gaps.
        let is_dense = |it: &Family| {
            let lengths = || it.fields.numbers(49);
            let inked = lengths().filter(|&it| it > 0.0).sum::<f64>()
                / lengths().map(f64::abs).sum::<f64>();
            it.spacing() * on_paper
                < CLOSEST_MM * if inked.is_nan() { 1.0 } else { inked.max(0.05) }
        };
        if is_solid || families.iter().all(is_dense) {
            (fields.whole(450) == 1).then(|| self.losses.add(GRADIENT));
            (!is_solid).then(|| self.losses.add(DENSE));
            let color =
                if is_solid { place.look.ink.for_fills() } else { place.look.ink.for_lines() };
            return self.fill(&outline, FillRule::EvenOdd, color, place);
        }
        let (Some(inside), Some(back)) =
            (self.clipped(&outline, place)?, place.transform.inverse())
        else {
            return Ok(());
        };
        let reach = inside.clip.map(|clip| clip.1).unwrap_or_default();
        let reach =
            back.outer_transformed_box(&reach.inflate(0.01 * reach.width(), 0.01 * reach.height()));
        families
            .iter()
            .filter(|it| it.spacing() > 0.0)
            .try_for_each(|it| self.family(it, reach, inside))
    }

    fn family(&mut self, family: &Family, reach: Rect, place: Place<'a>) -> Result<()> {
        let &Family { fields, along, step } = family;
        let (base, lengths) = (
            geom::point(fields.or(43, 0.0), fields.or(44, 0.0)),
            Vec::from_iter(fields.numbers(49)),
        );
        let period: f64 = lengths.iter().map(|length| length.abs()).sum();
        let span = |measure: &dyn Fn(Vector) -> f64| {
            let values = geom::corners(reach).map(|corner| measure(corner - base));
            [
                values.into_iter().fold(f64::MAX, f64::min),
                values.into_iter().fold(f64::MIN, f64::max),
            ]
        };
        let [first, last] = span(&|offset| along.cross(offset) / along.cross(step));
        let [from, to] = span(&|offset| along.dot(offset));
        Limit::HatchLines.check((last - first) as usize)?;
        self.spend((last - first) as usize)?;
        let lines = (first.ceil() as i64..=last.floor() as i64).flat_map(|row| {
            let (origin, shift) = (base + step * row as f64, along.dot(step) * row as f64);
            // The scene starts the dashes afresh on each line.
            let lead = if period > 0.0 { (from - shift).rem_euclid(period) } else { 0.0 };
            through([origin + along * (from - shift - lead), origin + along * (to - shift)], false)
        });
        let width = self.pen_width(place) / place.transform.determinant().abs().sqrt();
        let mut line = LineStyle::solid(place.look.ink.for_lines(), width);
        line.dashes = self.dashes(&lengths, 1.0, self.on_paper(place))?;
        self.paint(&Steps::from_iter(lines), place, (Some(line), None), Traits::default())
    }

    fn boundaries(&mut self, fields: Fields) -> Steps {
        let all = Vec::from_iter(fields.from(91).before(75).parts(92));
        // The style says which islands count.
        let wanted = [!0, EXTERNAL | OUTERMOST, EXTERNAL].get(fields.whole(75) as usize).copied();
        let wanted =
            wanted.filter(|&flags| flags != !0 && all.iter().any(|it| it.whole(92) & flags != 0));
        let mut steps = Steps::new();
        for path in
            all.into_iter().filter(|it| wanted.is_none_or(|flags| it.whole(92) & flags != 0))
        {
            if path.whole(92) & POLYLINE != 0 {
                let vertices = Vec::from_iter(path.parts(10).map(|it| Vertex::of(it, [0.0; 2])));
                steps.extend(curves::polyline(&vertices, true));
                continue;
            }
            let mut ring = Steps::new();
            for edge in path.parts(72) {
                let mut own = self.edge(edge, ring.first().map(|_| curves::end(&ring)));
                if let (Some(step), false) = (own.first_mut(), ring.is_empty()) {
                    *step = PathCommand::Line(curves::end(&[*step]));
                }
                ring.extend(own);
            }
            steps.extend(ring);
        }
        steps
    }

    /// `reached` is where the edge before it has ended.
    fn edge(&mut self, edge: Fields, reached: Option<geom::Point>) -> Steps {
        let (major, ratio) = match edge.whole(72) {
            1 => {
                let mut ends = [edge.at(10), edge.at(11)];
                if reached
                    .is_some_and(|at| at.distance_to(ends[1]) < 1e-3 * at.distance_to(ends[0]))
                {
                    ends.reverse();
                }
                return through(ends, false);
            }
            2 => (vector(edge.or(40, 0.0), 0.0), 1.0),
            3 => (edge.at(11).to_vector(), edge.or(40, 1.0)),
            _ => {
                return self.spline(edge, edge.whole(94), &Vec::from_iter(edge.numbers(42)), false);
            }
        };
        // A clockwise edge has its angles measured clockwise, and an ellipse's are not its parameters.
        let sense = if edge.or(73, 1.0) == 0.0 { -1.0 } else { 1.0 };
        let [start, end] = [50, 51]
            .map(|code| libm::sincos(edge.or(code, 0.0).to_radians()))
            .map(|(sin, cos)| libm::atan2(sin / ratio, cos));
        let axes = [major, left(major) * ratio * sense];
        curves::arc(Arc { center: edge.at(10), axes, start, sweep: curves::sweep(start, end) })
    }
}
