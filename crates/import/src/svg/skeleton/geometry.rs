//! The outlines of paths and basic shapes, with arcs kept as arcs.

use std::f64::consts::{FRAC_PI_2, TAU};

use lyon_geom::{Angle, ArcFlags, SvgArc};
use penwalk_core::geom::{Arc, PathCommand, Point, Vector, point, vector};
use penwalk_core::limits::Limit;
use svgtypes::{PathParser, PathSegment, PointsParser};

use crate::scene::Figures;
use crate::svg::length::{PercentOf, parse_length};
use crate::svg::style::Styled;

/// Browsers count in single precision, so a larger number is a mistake to them too.
const LARGEST: f64 = f32::MAX as f64;

pub(super) const SHAPES: [&str; 7] =
    ["path", "line", "polyline", "polygon", "rect", "circle", "ellipse"];

pub(super) enum Flaw {
    /// The figure stands as far as it got.
    PathData,
    Length,
    Limit(Limit),
}

/// Pushes the steps of the shape element `name`.
pub(super) fn outline(name: &str, style: &Styled, figures: &mut Figures) -> Result<(), Flaw> {
    let mut push = |step: PathCommand| {
        if is_sane(step) { figures.push(step).map_err(Flaw::Limit) } else { Err(Flaw::PathData) }
    };
    match name {
        "path" => {
            let data = style.get("d").unwrap_or_default();
            let in_css =
                data.strip_prefix("path(").map(|rest| rest.trim_matches([')', '"', '\'', ' ']));
            if data == "none" { Ok(()) } else { path(in_css.unwrap_or(&data), &mut push) }
        }
        "polyline" | "polygon" => {
            let text = style.get("points").unwrap_or_default();
            let mut count = 0;
            for at in PointsParser::from(&*text) {
                push(if count == 0 {
                    PathCommand::Move(at.into())
                } else {
                    PathCommand::Line(at.into())
                })?;
                count += 1;
            }
            if name == "polygon" && count > 1 {
                push(PathCommand::Close)?;
            }
            // The parser stops without a word at a mistake, or at half a pair.
            let numbers = svgtypes::NumberListParser::from(&*text).take(2 * count + 1).count();
            if numbers == 2 * count { Ok(()) } else { Err(Flaw::PathData) }
        }
        _ => {
            let is_readable = std::cell::Cell::new(true);
            let steps = basic_shape(name, |name, axis| {
                let text = style.get(name).filter(|text| text != "auto")?;
                let length = parse_length(&text);
                is_readable.set(is_readable.get() && length.is_some());
                Some(style.measures.resolve(length?, axis))
            });
            steps.into_iter().try_for_each(push)?;
            if is_readable.get() { Ok(()) } else { Err(Flaw::Length) }
        }
    }
}

/// `None` if the path data has a mistake.
pub(in crate::svg) fn path_steps(data: &str) -> Option<Vec<PathCommand>> {
    let mut steps = Vec::new();
    let mut push = |step| {
        if is_sane(step) {
            steps.push(step);
            Ok(())
        } else {
            Err(Flaw::PathData)
        }
    };
    path(data, &mut push).ok()?;
    Some(steps)
}

fn is_sane(step: PathCommand) -> bool {
    let is_near = |at: Point| at.x.abs() <= LARGEST && at.y.abs() <= LARGEST;
    match step {
        PathCommand::Move(to) | PathCommand::Line(to) => is_near(to),
        PathCommand::Cubic(first, second, to) => [first, second, to].into_iter().all(is_near),
        PathCommand::Arc(arc, to) => [arc.at(0.0), arc.at(FRAC_PI_2), to].into_iter().all(is_near),
        PathCommand::Close => true,
    }
}

fn basic_shape(name: &str, length: impl Fn(&str, PercentOf) -> Option<f64>) -> Vec<PathCommand> {
    let position = |x, y| -> Point {
        point(
            length(x, PercentOf::Across).unwrap_or(0.0),
            length(y, PercentOf::Down).unwrap_or(0.0),
        )
    };
    let radii = || -> Vector {
        let [x, y] = [("rx", PercentOf::Across), ("ry", PercentOf::Down)]
            .map(|(name, axis)| length(name, axis).filter(|radius| *radius >= 0.0));
        vector(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0))
    };
    match name {
        "line" => {
            vec![PathCommand::Move(position("x1", "y1")), PathCommand::Line(position("x2", "y2"))]
        }
        "circle" => ellipse(
            position("cx", "cy"),
            Vector::splat(length("r", PercentOf::Diagonal).unwrap_or(0.0)),
        ),
        "ellipse" => ellipse(position("cx", "cy"), radii()),
        _ => rectangle(position("x", "y"), position("width", "height").to_vector(), radii()),
    }
}

fn upright_arc(center: Point, radii: Vector, start: f64, sweep: f64) -> Arc {
    Arc { center, axes: [vector(radii.x, 0.0), vector(0.0, radii.y)], start, sweep }
}

fn ellipse(center: Point, radii: Vector) -> Vec<PathCommand> {
    if radii.x <= 0.0 || radii.y <= 0.0 {
        return Vec::new();
    }
    let arc = upright_arc(center, radii, 0.0, TAU);
    vec![PathCommand::Move(arc.at(0.0)), PathCommand::Arc(arc, arc.at(0.0)), PathCommand::Close]
}

pub(super) fn rectangle(corner: Point, size: Vector, radii: Vector) -> Vec<PathCommand> {
    if size.x <= 0.0 || size.y <= 0.0 {
        return Vec::new();
    }
    let is_rounded = radii.x > 0.0 && radii.y > 0.0;
    let radii = if is_rounded { radii.min(size / 2.0) } else { Vector::zero() };
    let (near, far) = (corner + radii, corner + size - radii);
    let mut steps = vec![PathCommand::Move(point(near.x, corner.y))];
    let centers = [point(far.x, near.y), far, point(near.x, far.y), near];
    for (center, quarter) in centers.into_iter().zip([-1.0, 0.0, 1.0, 2.0]) {
        let arc = upright_arc(center, radii, quarter * FRAC_PI_2, FRAC_PI_2);
        steps.push(PathCommand::Line(arc.at(arc.start)));
        if is_rounded {
            steps.push(PathCommand::Arc(arc, arc.at(arc.start + arc.sweep)));
        }
    }
    steps.push(PathCommand::Close);
    steps
}

/// The control point that a smooth curve would mirror.
#[derive(Clone, Copy)]
enum Handle {
    None,
    Cubic(Point),
    Quadratic(Point),
}

fn path(data: &str, push: &mut dyn FnMut(PathCommand) -> Result<(), Flaw>) -> Result<(), Flaw> {
    let (mut from, mut start, mut control) = (Point::zero(), Point::zero(), Handle::None);
    for segment in PathParser::from(data) {
        let segment = segment.map_err(|_| Flaw::PathData)?;
        let origin = if segment.is_abs() { Point::zero() } else { from };
        let at = |x: f64, y: f64| origin + vector(x, y);
        let cubic =
            |first, second, to| (PathCommand::Cubic(first, second, to), Handle::Cubic(second));
        let quadratic = |control: Point, to: Point| {
            let [first, second] = [from, to].map(|end| end.lerp(control, 2.0 / 3.0));
            (PathCommand::Cubic(first, second, to), Handle::Quadratic(control))
        };
        let step;
        (step, control) = match segment {
            PathSegment::MoveTo { x, y, .. } => {
                start = at(x, y);
                (PathCommand::Move(start), Handle::None)
            }
            PathSegment::LineTo { x, y, .. } => (PathCommand::Line(at(x, y)), Handle::None),
            PathSegment::HorizontalLineTo { x, .. } => {
                (PathCommand::Line(point(origin.x + x, from.y)), Handle::None)
            }
            PathSegment::VerticalLineTo { y, .. } => {
                (PathCommand::Line(point(from.x, origin.y + y)), Handle::None)
            }
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                cubic(at(x1, y1), at(x2, y2), at(x, y))
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                let last = if let Handle::Cubic(last) = control { last } else { from };
                cubic(from + (from - last), at(x2, y2), at(x, y))
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => quadratic(at(x1, y1), at(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => {
                let last = if let Handle::Quadratic(last) = control { last } else { from };
                quadratic(from + (from - last), at(x, y))
            }
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => {
                let arc = SvgArc {
                    from: from.to_untyped(),
                    to: at(x, y).to_untyped(),
                    radii: vector(rx.abs(), ry.abs()),
                    x_rotation: Angle::degrees(x_axis_rotation),
                    flags: ArcFlags { large_arc, sweep },
                };
                (centered(&arc).unwrap_or(PathCommand::Line(at(x, y))), Handle::None)
            }
            PathSegment::ClosePath { .. } => (PathCommand::Close, Handle::None),
        };
        push(step)?;
        from = match step {
            PathCommand::Move(to)
            | PathCommand::Line(to)
            | PathCommand::Cubic(.., to)
            | PathCommand::Arc(_, to) => to,
            PathCommand::Close => start,
        };
    }
    Ok(())
}

/// `None` if the arc is a straight line, or too flat to tell from one.
fn centered(arc: &SvgArc<f64>) -> Option<PathCommand> {
    let chord = arc.from.distance_to(arc.to);
    let is_flat = !arc.flags.large_arc && chord < 1e-7 * arc.radii.x.min(arc.radii.y);
    if arc.is_straight_line() || is_flat {
        return None;
    }
    let lyon_geom::Arc { center, radii, .. } = arc.to_arc();
    let (sin, cos) = libm::sincos(arc.x_rotation.radians);
    let axes: [Vector; 2] = [vector(cos, sin) * radii.x, vector(-sin, cos) * radii.y];
    // lyon's own angles come from an approximate arctangent.
    let [start, end] = [arc.from, arc.to].map(|at| {
        let [x, y] = axes.map(|axis| axis.dot((at - center).cast_unit()) / axis.square_length());
        libm::atan2(y, x)
    });
    let direction = if arc.flags.sweep { 1.0 } else { -1.0 };
    let turn = ((end - start) * direction).rem_euclid(TAU);
    let sweep = direction * if arc.flags.large_arc && turn < 1.0 { TAU } else { turn };
    let centered = Arc { center: center.cast_unit(), axes, start, sweep };
    sweep.is_finite().then_some(PathCommand::Arc(centered, arc.to.cast_unit()))
}
