//! Arcs, circles, curves, rectangles, wedges and polygons, outlined or filled.

use lyon_geom::CubicBezierSegment;

use super::line_type::LineType;
use super::pen::HpglPen;
use super::polygon::Polygon;
use super::{HpglError, Mnemonic, Spot, UNITS_PER_MM, Units};
use crate::geom::{self, FillRule, Region, Vector, vector};

const USUAL_CHORD_DEGREES: f64 = 5.0;

/// What `FT`, `PT` and `CT` have set.
#[derive(Clone, Copy, Default)]
pub(super) struct ShapeStyle {
    fill: u8,
    hatch_spacing: Option<f64>,
    hatch_degrees: f64,
    pen_thickness_mm: Option<f64>,
    chords_by_deviation: bool,
}

/// Carries out the instructions for shapes.
pub(super) struct Shapes<'a> {
    pub(super) pen: &'a mut HpglPen,
    pub(super) style: &'a mut ShapeStyle,
}

impl Shapes<'_> {
    /// `None` if the instruction is of another kind.
    pub(super) fn execute(
        &mut self,
        mnemonic: Mnemonic,
        parameters: &[f64],
    ) -> Option<Result<(), HpglError>> {
        let [first, second] = mnemonic;
        match (&mnemonic, parameters) {
            (b"CI", &[radius, ref chord @ ..]) => self.circle(radius, chord.first()),
            (b"AA" | b"AR", &[x, y, sweep, ref chord @ ..]) => {
                let center = self.pen.target(x, y, second == b'R');
                let start = (self.pen.at - center).component_div(self.pen.frame.unit());
                self.plot_all(self.arc(center, start, sweep, chord.first()));
            }
            (b"AT" | b"RT", &[x1, y1, x2, y2, ref chord @ ..]) => {
                let [via, end] =
                    [(x1, y1), (x2, y2)].map(|(x, y)| self.pen.target(x, y, first == b'R'));
                self.arc_through(via, end, chord.first());
            }
            (b"BZ" | b"BR", _) => self.curves(parameters, second == b'R'),
            (b"EA" | b"ER" | b"RA" | b"RR", &[x, y]) => {
                let (near, far) = (self.pen.at, self.pen.target(x, y, second == b'R'));
                let ring = [near, Spot::new(far.x, near.y), far, Spot::new(near.x, far.y), near];
                self.figure(ring.into(), first == b'E');
            }
            (b"EW" | b"WG", &[radius, start, sweep, ref chord @ ..]) => {
                let (sin, cos) = libm::sincos(start.to_radians());
                let sweep = sweep.clamp(-360.0, 360.0);
                let rim = self.arc(self.pen.at, vector(cos, sin) * radius, sweep, chord.first());
                let hub = (sweep.abs() < 360.0).then_some(self.pen.at);
                self.figure(hub.into_iter().chain(rim).chain(hub).collect(), first == b'E');
            }
            (b"PM", [] | [0.0]) => self.pen.polygon = Polygon::opened_at(self.pen.at),
            (b"PM", &[mode]) if self.pen.polygon.is_open => {
                self.pen.polygon.close_ring(self.pen.is_down);
                self.pen.polygon.is_open = mode == 1.0;
                if self.pen.polygon.has_overflowed() {
                    return Some(Err(HpglError::TooMuch));
                }
            }
            (b"EP", _) => self.edge_polygon(),
            (b"FP", _) => {
                let ring = |ring: &Vec<(Spot, bool)>| ring.iter().map(|&(at, _)| at).collect();
                let rule = if parameters == [1.0] { FillRule::NonZero } else { FillRule::EvenOdd };
                self.fill(self.pen.polygon.rings.iter().map(ring).collect(), rule);
            }
            (b"FT", _) => self.set_fill(parameters),
            (b"PT", _) => {
                self.style.pen_thickness_mm = parameters.first().map(|mm| mm.clamp(0.1, 5.0))
            }
            (b"CT", _) => self.style.chords_by_deviation = parameters == [1.0],
            (
                b"CI" | b"AA" | b"AR" | b"AT" | b"RT" | b"EA" | b"ER" | b"RA" | b"RR" | b"EW"
                | b"WG" | b"PM",
                _,
            ) => {
                return Some(Err(HpglError::ParameterCount));
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    /// The points of an arc, its start included. `start` is in user units, so it may be an ellipse.
    fn arc(
        &self,
        center: Spot,
        start: Vector<Units>,
        sweep: f64,
        chord: Option<&f64>,
    ) -> Vec<Spot> {
        let chord = match chord {
            Some(deviation) if self.style.chords_by_deviation => {
                2.0 * libm::acos(1.0 - (deviation.abs() / start.length()).min(1.0)).to_degrees()
            }
            Some(degrees) => (degrees.abs() % 360.0).min(360.0 - degrees.abs() % 360.0),
            None => USUAL_CHORD_DEGREES,
        };
        // Further turns would only go over the same line.
        let sweep =
            if sweep.abs() > 720.0 { sweep % 360.0 + 360_f64.copysign(sweep) } else { sweep };
        let count = (sweep.abs() / chord.max(0.5) - 1e-9).ceil().max(1.0);
        let at = |index: u32| {
            let (sin, cos) = libm::sincos((sweep * f64::from(index) / count % 360.0).to_radians());
            center
                + self
                    .pen
                    .frame
                    .offset(start.x * cos - start.y * sin, start.x * sin + start.y * cos)
        };
        (0..=count as u32).map(at).collect()
    }

    /// Goes along a path that starts where the pen is.
    fn plot_all(&mut self, path: Vec<Spot>) {
        path.into_iter().skip(1).for_each(|to| self.pen.plot(to));
    }

    fn circle(&mut self, radius: f64, chord: Option<&f64>) {
        let ring = self.arc(self.pen.at, vector(radius, 0.0), 360.0, chord);
        if self.pen.polygon.is_open {
            self.pen.polygon.close_ring(self.pen.is_down);
            ring.iter().enumerate().for_each(|(index, &to)| self.pen.polygon.push(to, index > 0));
            self.pen.polygon.close_ring(true);
        } else {
            self.figure(ring, true);
        }
    }

    fn arc_through(&mut self, via: Spot, end: Spot, chord: Option<&f64>) {
        let [a, b] =
            [via, end].map(|spot| (spot - self.pen.at).component_div(self.pen.frame.unit()));
        let turn = a.cross(b);
        let center = if end == self.pen.at {
            a / 2.0
        } else if turn.abs() > 1e-9 * a.length() * b.length() {
            let skew = a * b.square_length() - b * a.square_length();
            vector(-skew.y, skew.x) / (2.0 * turn)
        } else {
            return self.pen.plot(end);
        };
        let angle = geom::turn(-center, b - center).to_degrees();
        let sweep = if turn < 0.0 {
            -(-angle).rem_euclid(360.0)
        } else {
            360.0 - (-angle).rem_euclid(360.0)
        };
        self.plot_all(self.arc(
            self.pen.at + self.pen.frame.offset(center.x, center.y),
            -center,
            sweep,
            chord,
        ));
    }

    fn curves(&mut self, parameters: &[f64], is_relative: bool) {
        for six in parameters.chunks_exact(6) {
            let [ctrl1, ctrl2, to] = [0, 2, 4]
                .map(|index| self.pen.target(six[index], six[index + 1], is_relative).cast_unit());
            let curve = CubicBezierSegment { from: self.pen.at.cast_unit(), ctrl1, ctrl2, to };
            // This many pieces keep within a fifth of a plotter unit.
            let size = curve.fast_bounding_box().size().to_vector().length();
            let count = (size * 8.0).sqrt().ceil().clamp(1.0, 1000.0);
            let at = |index: u32| curve.sample(f64::from(index) / count).cast_unit();
            self.plot_all((0..=count as u32).map(at).collect());
        }
    }

    /// Draws a figure whether the pen is up or down, and leaves the pen as it was.
    fn figure(&mut self, ring: Vec<Spot>, is_outline: bool) {
        if is_outline {
            self.pen.stroke(&ring, self.pen.line_type);
            self.pen.come_back();
        } else {
            self.fill(vec![ring], FillRule::EvenOdd);
        }
    }

    fn edge_polygon(&mut self) {
        let rings = std::mem::take(&mut self.pen.polygon.rings);
        for run in rings.iter().flat_map(|ring| ring.chunk_by(|_, &(_, is_down)| is_down)) {
            self.pen.carriage.effort += 1;
            if run.len() > 1 {
                self.pen
                    .stroke(&run.iter().map(|&(at, _)| at).collect::<Vec<_>>(), self.pen.line_type);
            }
        }
        self.pen.polygon.rings = rings;
        self.pen.come_back();
    }

    fn set_fill(&mut self, parameters: &[f64]) {
        let (unit, style) = (self.pen.frame.unit().x.abs(), &mut *self.style);
        style.fill = parameters.first().map_or(1, |&kind| kind as u8);
        if let (3 | 4, &[_, spacing, ref degrees @ ..]) = (style.fill, parameters) {
            style.hatch_spacing = Some(spacing * unit).filter(|&spacing| spacing > 0.0);
            style.hatch_degrees = degrees.first().copied().unwrap_or(style.hatch_degrees);
        }
    }

    fn fill(&mut self, rings: Vec<Vec<Spot>>, rule: FillRule) {
        let style = *self.style;
        let (spacing, line_type) = match style.fill {
            3 | 4 => (
                style.hatch_spacing.unwrap_or(self.pen.frame.span().length() / 100.0),
                self.pen.line_type,
            ),
            _ => (style.pen_thickness_mm.unwrap_or(0.3) * UNITS_PER_MM, LineType::Solid),
        };
        self.pen.carriage.effort += rings.iter().map(Vec::len).sum::<usize>() as u64;
        let rings = rings.into_iter().map(|ring| ring.into_iter().map(Spot::cast_unit).collect());
        let region = Region::new(rings.collect(), rule);
        let turns: &[f64] = if style.fill == 4 { &[0.0, 90.0] } else { &[0.0] };
        for turn in turns {
            // The hatcher's y points down, so its angles turn the other way.
            let Some(lines) = geom::hatch(&region, spacing.max(1.0), -style.hatch_degrees - turn)
            else {
                return self.pen.carriage.exhaust();
            };
            for (index, mut line) in lines.into_iter().enumerate() {
                line.rotate_left(index % 2);
                self.pen.stroke(&line.map(|end| end.cast_unit()), line_type);
            }
        }
        self.pen.come_back();
    }
}
