//! The parts of a shape that its shading cannot get into.

use penwalk_core::geom::{self, Area, Point, Polyline, Rect, point, vector};

use crate::axis::Axis;
use crate::path::{Spot, simplified, spot};

/// A part that is shorter than so many times the width that it lacks is only a sharp corner.
const SHORTEST: f64 = 3.0;
/// Anything thinner was not meant to be there.
const THINNEST_MM: f64 = 0.01;
const MOST_POINTS: f64 = 200_000.0;

/// The pieces of `area` that a disk of `radius` cannot touch. `reach` is where its center may go.
pub(super) fn narrow_parts(area: &Area, reach: &Area, radius: f64) -> Vec<Area> {
    // Insetting shortens a smooth shore by a circle, and lengthens the edge of a hole by as much.
    let circles: f64 = area.rings().map(|ring| geom::ring_area(ring).signum()).sum();
    let lost = area.perimeter() - reach.perimeter() - circles * std::f64::consts::TAU * radius;
    if lost < 2.0 * SHORTEST * radius {
        return Vec::new();
    }
    let is_limb = |part: &Area| {
        part.bounds().size().to_vector().length() > 2.0 * SHORTEST * radius
            && part.thickness() > THINNEST_MM
    };
    area.without([&reach.inset(-1.05 * radius)]).islands().filter(is_limb).collect()
}

pub(super) fn middle_lines(part: &Area) -> Vec<Polyline> {
    let (step, corner) =
        ((part.thickness() / 3.0).max(part.perimeter() / MOST_POINTS), part.bounds().min);
    let to_spot =
        |at: Point| spot(((at.x - corner.x) / step) as f32, ((at.y - corner.y) / step) as f32);
    let to_point = |at: Spot| corner + vector(f64::from(at.x), f64::from(at.y)) * step;
    let edge = part.rings().flat_map(|ring| geom::ring_edges(ring)).flat_map(|(from, to)| {
        let count = (from.distance_to(to) / step).ceil();
        (0..count as usize).map(move |index| to_spot(from.lerp(to, index as f64 / count)))
    });
    let region = part.region();
    let lines = Axis::of(edge, |at| region.contains(to_point(at))).lines(|_| false);
    lines
        .iter()
        .map(|line| simplified(&line.path, 0.15).into_iter().map(to_point).collect())
        .collect()
}

/// What `lines` leave bare of `area`, where those of a doodle lie `pitch` apart.
pub(super) fn far_from(lines: &[Polyline], area: &Area, pitch: f64) -> Area {
    let frame = area.bounds().inflate(2.0 * pitch, 2.0 * pitch);
    let [width, height] = frame.size().to_array().map(|side| (side / pitch) as usize + 1);
    let mut is_near = vec![false; width * height];
    for ends in lines.iter().flat_map(|line| line.windows(2)) {
        let count = (geom::path_length(ends) / pitch).ceil().max(1.0);
        for at in (0..=count as usize).map(|step| ends[0].lerp(ends[1], step as f64 / count)) {
            let [column, row] = ((at - frame.min) / pitch).to_array().map(|it| it as usize);
            for row in row.saturating_sub(1)..height.min(row + 2) {
                is_near[row * width..][column.saturating_sub(1).min(width)..width.min(column + 2)]
                    .fill(true);
            }
        }
    }
    let mut strips = Vec::new();
    for (row, cells) in is_near.chunks(width).enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            let [left, top, right, bottom] =
                [column, row, column + run.len(), row + 1].map(|it| it as f64 * pitch);
            let strip = Rect::new(point(left, top), point(right, bottom));
            strips.extend(
                run[0].then(|| geom::corners(strip.translate(frame.min.to_vector())).to_vec()),
            );
            column += run.len();
        }
    }
    let bare = area.without([&Area::of(&geom::Region::new(strips, geom::FillRule::NonZero))]);
    let is_long = |part: &Area| part.bounds().size().to_vector().length() > SHORTEST * pitch;
    // Each goes on to where the doodle begins.
    Area::union(&Vec::from_iter(bare.islands().filter(is_long))).inset(-pitch).within([area])
}
