//! The lines of each kind of entity.

use std::f64::consts::TAU;

use lyon_geom::euclid::default::Vector3D;
use penwalk_core::geom::{self, Arc, FillRule, Point, Rect, vector};
use penwalk_core::problem::{Result, WarningKind};
use penwalk_core::sheet::Color;

use super::curves::{self, Steps, Vertex, left, through};
use super::drafter::{Drafter, Place, UNDRAWN};
use super::tags::{Fields, Record};
use crate::losses::Loss;

pub(super) const BAD_SPLINE: Loss =
    (WarningKind::Unread, "splines whose knots do not suit their points are left out", "");

/// A polyline that is wider on paper is a band with two edges.
const WIDEST_LINE_MM: f64 = 0.5;

/// The flags of a polyline.
const CLOSED: i32 = 1;
const IN_SPACE: i32 = 8;
const GRID: i32 = 16;
const GRID_CLOSED: i32 = 32;
const FACES: i32 = 64;
/// The flag of a vertex that only steers a spline.
const STEERS: i32 = 16;

impl<'a> Drafter<'_, 'a> {
    /// `followers` are the vertices of a polyline.
    pub(super) fn entity(
        &mut self,
        kind: &[u8],
        fields: Fields<'_, 'a>,
        followers: &[Record<'a>],
        place: Place<'a>,
    ) -> Result<()> {
        let plane = || place.in_plane(fields, fields.or(38, fields.or(30, 0.0)));
        let corners =
            |codes: [i32; 4]| codes.map(|code| fields.point(code).unwrap_or(fields.at(12)));
        match kind {
            b"LINE" => self.line(&through([fields.at(10), fields.at(11)], false), place),
            b"POINT" => self.line(&through([fields.at(10); 2], false), place),
            b"CIRCLE" | b"ARC" => {
                let [from, to] = [50, 51].map(|code| fields.or(code, 0.0));
                let spoke = vector(fields.or(40, 0.0).abs(), 0.0);
                let (start, sweep) =
                    (from.to_radians(), curves::sweep(from.to_radians(), to.to_radians()));
                let is_empty = spoke.x == 0.0 || (kind == b"ARC" && from == to);
                let arc = Arc { center: fields.at(10), axes: [spoke, left(spoke)], start, sweep };
                if is_empty { Ok(()) } else { self.line(&curves::arc(arc), plane()) }
            }
            b"ELLIPSE" => self.line(&ellipse(fields), place),
            b"LWPOLYLINE" => {
                let widths = [fields.or(43, 0.0); 2];
                let vertices = fields.parts(10).map(|it| Vertex::of(it, widths));
                self.polyline(&Vec::from_iter(vertices), fields, plane())
            }
            b"POLYLINE" => self.old_polyline(fields, followers, place),
            b"SPLINE" => {
                let weights = Vec::from_iter(fields.numbers(41));
                let steps =
                    self.spline(fields, fields.whole(71), &weights, fields.whole(70) & CLOSED != 0);
                self.line(&steps, place)
            }
            b"SOLID" | b"TRACE" => {
                let outline = through(corners([10, 11, 13, 12]), true);
                self.fill(&outline, FillRule::EvenOdd, place.look.ink.for_fills(), plane())
            }
            b"3DFACE" => {
                let shown = corners([10, 11, 12, 13]).into_iter().zip(0..);
                self.line(
                    &face(&Vec::from_iter(
                        shown.map(|(at, side)| (at, fields.whole(70) >> side & 1 == 0)),
                    )),
                    place,
                )
            }
            b"MESH" => self.line(&mesh(fields), place),
            b"WIPEOUT" => self.fill(&wipeout(fields), FillRule::EvenOdd, Color::WHITE, place),
            b"MLINE" => self.line(&parallels(fields), place),
            b"LEADER" => {
                let [size, scale] = [("$DIMASZ", 2.5), ("$DIMSCALE", 1.0)]
                    .map(|it| self.index.variable(it.0).or(40, it.1));
                self.leader(
                    &Vec::from_iter(fields.points(10)),
                    fields.or(71, 1.0) * size * scale,
                    place,
                )
            }
            b"MULTILEADER" | b"MLEADER" => self.multileader(fields.from(300).before(301), place),
            b"HATCH" => self.hatch(fields, plane()),
            // Inside a block, only a constant attribute shows by its definition.
            b"ATTDEF" if place.depth > 0 && fields.whole(70) & 2 == 0 => Ok(()),
            b"ATTRIB" | b"ATTDEF" if fields.whole(70) & 1 != 0 => Ok(()),
            b"TEXT" => self.text(fields, 1, 73, plane()),
            b"ATTRIB" | b"ATTDEF" => self.text(
                fields,
                if kind == b"ATTDEF" && place.depth == 0 { 2 } else { 1 },
                74,
                plane(),
            ),
            b"MTEXT" => self.paragraphs(fields, place),
            b"DIMENSION" | b"ARC_DIMENSION" | b"LARGE_RADIAL_DIMENSION" => {
                self.dimension(fields, place)
            }
            b"ACAD_TABLE" => self.table(fields, place),
            b"SEQEND" | b"LIGHT" | b"SUN" => Ok(()),
            _ => {
                self.losses.add_named(UNDRAWN, &String::from_utf8_lossy(kind));
                Ok(())
            }
        }
    }

    fn polyline(&mut self, vertices: &[Vertex], fields: Fields, place: Place<'a>) -> Result<()> {
        let is_closed = fields.whole(70) & CLOSED != 0;
        let widest = vertices.iter().flat_map(|vertex| vertex.widths).fold(0.0, f64::max);
        if widest * self.on_paper(place) <= WIDEST_LINE_MM {
            return self.line(&curves::polyline(vertices, is_closed), place);
        }
        self.spend(10 * vertices.len())?;
        self.fill(
            &curves::band(vertices, is_closed),
            FillRule::NonZero,
            place.look.ink.for_lines(),
            place,
        )
    }

    fn old_polyline(
        &mut self,
        fields: Fields,
        followers: &[Record<'a>],
        place: Place<'a>,
    ) -> Result<()> {
        let (flags, widths) = (fields.whole(70), [fields.or(40, 0.0), fields.or(41, 0.0)]);
        let (mut vertices, mut faces) = (Vec::new(), Vec::new());
        for record in followers.iter().filter(|record| record.is("VERTEX")) {
            let tags = record.tags()?;
            match Fields(&tags) {
                own if flags & FACES != 0 && own.whole(70) & FACES == 0 => {
                    faces.push([71, 72, 73, 74].map(|code| own.whole(code)))
                }
                own if own.whole(70) & STEERS == 0 => vertices.push(Vertex::of(own, widths)),
                _ => {}
            }
        }
        if flags & (IN_SPACE | GRID | FACES) == 0 {
            return self.polyline(&vertices, fields, place.in_plane(fields, fields.or(30, 0.0)));
        }
        let points = Vec::from_iter(vertices.iter().map(|vertex| vertex.at));
        // A negative number hides the side that begins there.
        let corner = |number: i32| {
            Some((*points.get((number.unsigned_abs() as usize).checked_sub(1)?)?, number > 0))
        };
        let steps = if flags & FACES != 0 {
            faces
                .into_iter()
                .flat_map(|it| face(&Vec::from_iter(it.into_iter().filter_map(corner))))
                .collect()
        } else if flags & GRID != 0 {
            let across = (fields.whole(if fields.whole(75) == 0 { 72 } else { 74 }).max(1)
                as usize)
                .min(points.len().max(1));
            let rows =
                points.chunks(across).map(|row| through(row.to_vec(), flags & GRID_CLOSED != 0));
            let column = |first| {
                through(points.iter().copied().skip(first).step_by(across), flags & CLOSED != 0)
            };
            rows.chain((0..across).map(column)).flatten().collect()
        } else {
            through(points, flags & CLOSED != 0)
        };
        self.line(&steps, place)
    }

    pub(super) fn spline(
        &mut self,
        fields: Fields,
        degree: i32,
        weights: &[f64],
        is_closed: bool,
    ) -> Steps {
        let (controls, knots) =
            (Vec::from_iter(fields.points(10)), Vec::from_iter(fields.numbers(40)));
        let fit = Vec::from_iter(fields.points(11));
        curves::spline(degree as usize, &controls, weights, &knots).unwrap_or_else(|| {
            fit.is_empty().then(|| self.losses.add(BAD_SPLINE));
            curves::fitted(fit, [fields.point(12), fields.point(13)], is_closed)
        })
    }

    /// A line with an arrowhead of `size` at its start.
    pub(super) fn leader(&mut self, points: &[Point], size: f64, place: Place<'a>) -> Result<()> {
        self.line(&through(points.to_vec(), false), place)?;
        let [tip, next, ..] = *points else { return Ok(()) };
        if size <= 0.0 || size >= tip.distance_to(next) {
            return Ok(());
        }
        let shaft = (next - tip).with_length(size);
        let head =
            through([tip, tip + shaft + left(shaft) / 6.0, tip + shaft - left(shaft) / 6.0], true);
        self.fill(&head, FillRule::NonZero, place.look.ink.for_lines(), place)
    }

    fn multileader(&mut self, context: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        let content = context.before(302);
        for leader in context.parts(302) {
            let (own, landing) = (leader.before(304), leader.at(10));
            let shelf = [landing, landing + own.at(11).to_vector() * own.or(40, 0.0)];
            for line in leader.parts(304) {
                self.leader(
                    &Vec::from_iter(line.points(10).chain(shelf)),
                    content.or(140, 0.0),
                    place,
                )?;
            }
        }
        (content.whole(296) != 0)
            .then(|| self.losses.add_named(UNDRAWN, "the block of a MULTILEADER"));
        self.note(content, place)
    }
}

fn ellipse(fields: Fields) -> Steps {
    let spatial = |code, z| {
        Vector3D::new(fields.or(code, 0.0), fields.or(code + 10, 0.0), fields.or(code + 20, z))
    };
    let major = spatial(11, 0.0);
    let minor =
        spatial(210, 1.0).try_normalize().unwrap_or_default().cross(major) * fields.or(40, 1.0);
    let (start, axes) = (fields.or(41, 0.0), [major, minor].map(|axis| vector(axis.x, axis.y)));
    curves::arc(Arc {
        center: fields.at(10),
        axes,
        start,
        sweep: curves::sweep(start, fields.or(42, TAU)),
    })
}

/// Each corner says whether the side that begins there is shown.
fn face(corners: &[(Point, bool)]) -> Steps {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides
        .filter(|(from, to)| from.1 && from.0 != to.0)
        .flat_map(|(from, to)| through([from.0, to.0], false))
        .collect()
}

/// The faces as they are before any smoothing. Each is a count, and then so many vertices' numbers.
fn mesh(fields: Fields) -> Steps {
    let points = Vec::from_iter(fields.from(92).before(93).points(10));
    let mut numbers = fields.from(93).before(94).numbers(90).map(|number| number as usize);
    let mut steps = Steps::new();
    while let Some(count) = numbers.next() {
        let corners = numbers.by_ref().take(count).filter_map(|at| points.get(at).copied());
        steps.extend(through(corners, true));
    }
    steps
}

/// Its corners are given from the middle of a square, with y down.
fn wipeout(fields: Fields) -> Steps {
    let mut corners = Vec::from_iter(fields.points(14));
    if let [one, other] = corners[..] {
        corners = geom::corners(Rect::from_points([one, other])).into();
    }
    let [across, up] = [11, 12].map(|code| fields.at(code).to_vector());
    through(
        corners.into_iter().map(|at| fields.at(10) + across * (0.5 + at.x) + up * (0.5 - at.y)),
        true,
    )
}

/// At each vertex, every line of a multiline lies some way along the miter.
fn parallels(fields: Fields) -> Steps {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for vertex in fields.parts(11) {
        for (index, line) in vertex.parts(74).enumerate() {
            lines.resize(lines.len().max(index + 1), Vec::new());
            lines[index]
                .push(vertex.at(11) + vertex.before(74).at(13).to_vector() * line.or(41, 0.0));
        }
    }
    lines.into_iter().flat_map(|line| through(line, fields.whole(71) & 2 != 0)).collect()
}
