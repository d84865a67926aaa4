//! Lines that shade one area to a tone.

mod concentric;
mod doodle;
mod hatch;
mod kind;
mod limbs;
mod shade;

pub use kind::FillKind;
use penwalk_core::geom::{self, Area, Polyline};
use penwalk_core::limits::Limit;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;
pub use shade::{Border, Shade};

/// A shape that is too thin for the pen still gets a line if it is at least this dark.
const WORTH_A_LINE: f64 = 0.25;

#[derive(Default)]
pub struct Filled {
    pub lines: Vec<Polyline>,
    /// Whether some of the area is narrower than the pen.
    pub is_too_thin: bool,
    /// Whether some of it is so small and pale that no line falls in it.
    pub is_too_pale: bool,
    /// Whether some of it has no room for a doodle, and is hatched.
    pub lacks_doodle: bool,
}

/// About how many straight lines shade `area`.
pub fn line_count(area: &Area, shade: &Shade) -> f64 {
    match shade.kind {
        // On average, an edge meets the rows at a slant, and a line has two ends.
        FillKind::Hatch | FillKind::Cross => {
            let (angles, spacing) = hatch::rows(shade);
            angles.len() as f64 * area.perimeter() / spacing / std::f64::consts::PI
        }
        FillKind::Outline | FillKind::Concentric | FillKind::Doodle => 0.0,
    }
}

/// The ink stays inside `area`, but for a shape that is thinner than the pen, or whose edge is drawn.
pub fn fill(area: &Area, shade: &Shade, monitor: Monitor) -> Result<Filled> {
    let mut filled = Filled::default();
    let (total, mut done, mut points) = (area.size(), 0.0, 0);
    for island in area.islands() {
        monitor.cancel.check()?;
        Limit::PointsOfOneFill.check(island.rings().map(Vec::len).sum())?;
        let (size, first) = (island.size(), filled.lines.len());
        fill_island(&island, shade, &mut filled, monitor.part(done / total, size / total))?;
        done += size;
        filled.lines[first..].iter_mut().for_each(Vec::shrink_to_fit);
        points += filled.lines[first..].iter().map(Vec::len).sum::<usize>();
        Limit::Points.check(points)?;
    }
    Ok(filled)
}

/// A line along each part of a shape that is thinner than the pen, so far as that lies in `shown`.
pub fn limbs_within(shown: &Area, whole: &Area, shade: &Shade) -> Vec<Polyline> {
    let lines = limb_lines(whole, &whole.inset(shade.pen_width / 2.0), shade);
    let (shown, mut kept) = (shown.region(), Vec::new());
    for line in lines {
        let Ok(()) = geom::cut(
            &line,
            |from, to| shown.inside(from, to),
            |piece| {
                kept.push(piece);
                Ok::<_, std::convert::Infallible>(())
            },
        );
    }
    kept
}

fn limb_lines(area: &Area, reach: &Area, shade: &Shade) -> Vec<Polyline> {
    let parts = (shade.coverage >= WORTH_A_LINE)
        .then(|| limbs::narrow_parts(area, reach, shade.pen_width / 2.0));
    parts.iter().flatten().flat_map(limbs::middle_lines).collect()
}

fn fill_island(island: &Area, shade: &Shade, filled: &mut Filled, monitor: Monitor) -> Result<()> {
    let radius = shade.pen_width / 2.0;
    // Where the middle of the pen may go.
    let mut reach = island.inset(radius);
    let reached = reach.size() + reach.perimeter() * radius + 3.0 * radius * radius;
    let is_thin = reach.is_empty() || reached < 0.8 * island.size();
    let is_all_thin =
        is_thin && 0.35 * island.thickness() < radius && island.inset(3.0 * radius).is_empty();
    if shade.edge == Border::Own && !is_all_thin {
        let limbs = limb_lines(island, &reach, shade);
        filled.is_too_thin |= !limbs.is_empty();
        filled.lines.extend(limbs);
    }
    if is_thin {
        let thickness = island.thickness();
        match shade.edge {
            // The outline fills it.
            Border::Drawn => {}
            // Shapes that were meant to meet leave hairs between them.
            Border::Cut => filled.is_too_thin |= thickness > radius / 2.0,
            Border::Own => filled.is_too_thin = true,
        }
        if shade.edge == Border::Own && shade.coverage >= WORTH_A_LINE && is_all_thin {
            let middle = island.inset(0.35 * thickness);
            if reach.is_empty() || !shade.is_solid() {
                filled.lines.extend(middle.outlines());
                return Ok(());
            }
            reach = middle;
        }
        if reach.is_empty() {
            return Ok(());
        }
    }
    let lines = match shade.kind {
        FillKind::Outline => island.outlines().collect(),
        FillKind::Hatch | FillKind::Cross => hatch::lines(island, &reach, shade)?,
        FillKind::Concentric => concentric::lines(&reach, shade, monitor)?,
        FillKind::Doodle => match doodle::lines(&reach, shade, monitor)? {
            Some(lines) => lines,
            None => {
                filled.lacks_doodle |= shade.edge != Border::Cut;
                hatch::lines(
                    island,
                    &reach,
                    &Shade { coverage: doodle::coverage(shade.coverage), ..*shade },
                )?
            }
        },
    };
    filled.is_too_pale |= lines.is_empty() && shade.edge == Border::Own;
    filled.lines.extend(lines);
    Ok(())
}

#[cfg(test)]
mod tests;
