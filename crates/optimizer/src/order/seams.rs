//! Where the pen enters and leaves each closed stroke.

use penwalk_core::geom::Point;
use penwalk_core::sheet::Stroke;

use super::districts::Leg;
use super::pricing::Pricing;
use crate::cost::{corner_share_at, stop_seconds};
use crate::simplify::rotate_loop;

/// Steps of this share of a round never fall in line with each other.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

pub(super) fn is_loop(stroke: &Stroke) -> bool {
    !stroke.is_dot() && stroke.start() == stroke.end()
}

/// Moves each seam to the point that suits the strokes before and after it. A corner is
/// preferred, since the pen has to slow down there anyway.
pub(super) fn place(strokes: &mut [Stroke], leg: Leg, pricing: &Pricing) {
    let mut from = leg.from;
    for index in 0..strokes.len() {
        let to = strokes.get(index + 1).map(Stroke::start).or(leg.to);
        if is_loop(&strokes[index]) {
            let points = strokes[index].points();
            let count = points.len() - 1;
            let seconds = |seam: usize| {
                let [before, at, after] =
                    [count - 1, 0, 1].map(|step| points[(seam + step) % count]);
                let model = pricing.model;
                let corner = corner_share_at(model, before, at, after)
                    * stop_seconds(model, before.distance_to(at) + at.distance_to(after));
                pricing.price(from, Some(at)) + pricing.price(Some(at), to) - corner
            };
            let best =
                (0..count).map(|seam| (seconds(seam), seam)).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, seam @ 1..)) = best {
                restart(&mut strokes[index], seam, None);
            }
        }
        from = Some(strokes[index].end());
    }
}

/// Moves each seam to a different share of the way round, so that the marks do not line up.
pub(super) fn scatter(strokes: &mut [Stroke]) {
    for (stroke, number) in strokes.iter_mut().filter(|stroke| is_loop(stroke)).zip(1_u32..) {
        let mut left = (f64::from(number) * GOLDEN_SECTION).fract() * stroke.length();
        let seam = stroke.points().windows(2).enumerate().find_map(|(index, pair)| {
            let length = pair[0].distance_to(pair[1]);
            left -= length;
            (left < 0.0).then(|| (index + 1, pair[1].lerp(pair[0], -left / length)))
        });
        if let Some((index, at)) = seam {
            restart(stroke, index, Some(at));
        }
    }
}

/// Makes a loop start at the point with this index, which is first inserted if it is given.
fn restart(stroke: &mut Stroke, index: usize, inserted: Option<Point>) {
    let mut points = stroke.points().to_vec();
    points.splice(index..index, inserted);
    rotate_loop(&mut points, index);
    if let Some(restarted) = Stroke::new(points) {
        *stroke = restarted;
    }
}
