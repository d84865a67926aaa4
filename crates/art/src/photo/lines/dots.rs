//! Scatters points as densely as asked, evenly but in no order.

use crate::path::{Spot, spot};
use crate::plane::Plane;
use crate::rng::Rng;

/// More rounds would settle them into rows.
const ROUNDS: usize = 7;
/// Each round goes this much further than to the middle, which saves rounds.
const OVERSHOOT: f32 = 1.6;
/// The side of the squares that a space-filling curve runs through, one after another.
const TILE: usize = 128;
/// No point claims the paper further away than this.
const WIDEST_CLAIM: f32 = 24.0;

/// `density` is the number of points to each pixel. The closest points find their places by so many
/// `samples` each. With few that is quick, but they lean toward the rows of those.
pub(crate) fn scatter(density: &Plane, samples: f32, rng: &mut Rng) -> Vec<Spot> {
    let densest = density.values.iter().copied().fold(0.0, f32::max);
    let zoom = (samples * density.rank(0.98).max(0.6 * densest)).sqrt().clamp(0.5, 3.0);
    let last = Spot::from(density.size().map(|side| (side - 1) as f32));
    let [width, height] = (last * zoom).to_array().map(|side| side as usize + 1);
    let samples = Plane::from_fn(width, height, |column, row| {
        density.sample([column as f32 / zoom, row as f32 / zoom]).max(0.0) / (zoom * zoom)
    });
    let mut points = dealt(&samples, rng);
    let mut claims = vec![(0.0, 0); samples.values.len()];
    for round in 1..=ROUNDS {
        relax(&mut points, &samples, &mut claims, if round < ROUNDS { OVERSHOOT } else { 1.0 });
    }
    points.into_iter().map(|at| (at / zoom).clamp(Spot::zero(), last)).collect()
}

/// Puts down a point each time that a Hilbert curve has gathered enough density for one.
fn dealt(density: &Plane, rng: &mut Rng) -> Vec<Spot> {
    let curve = Vec::from_iter((0..TILE * TILE).map(hilbert));
    let [width, height] = density.size();
    let (mut points, mut gathered) = (Vec::new(), rng.fraction() as f32);
    for top in (0..height).step_by(TILE) {
        for left in (0..width).step_by(TILE) {
            let pixels = curve.iter().map(|[x, y]| [left + x, top + y]);
            for [x, y] in pixels.filter(|&[x, y]| x < width && y < height) {
                gathered += density.values[y * width + x];
                if gathered >= 1.0 {
                    gathered -= 1.0;
                    points.push([x, y].map(|it| it as f32 + rng.fraction() as f32 - 0.5).into());
                }
            }
        }
    }
    points
}

fn hilbert(mut index: usize) -> [usize; 2] {
    let [mut x, mut y] = [0, 0];
    for side in (0..TILE.ilog2()).map(|level| 1 << level) {
        [x, y] = match index % 4 {
            0 => [y, x],
            1 => [x, y + side],
            2 => [x + side, y + side],
            _ => [2 * side - 1 - y, side - 1 - x],
        };
        index /= 4;
    }
    [x, y]
}

/// Moves each point toward the middle of the ink that is nearer to it than to any other.
fn relax(points: &mut [Spot], density: &Plane, claims: &mut [(f32, u32)], share: f32) {
    let [width, height] = density.size();
    claims.fill((f32::INFINITY, 0));
    for (index, at) in (0..).zip(&*points) {
        let reach = (1.1 / density.sample((*at).into()).sqrt()).min(WIDEST_CLAIM) + 0.5;
        let span = |middle: f32, side: usize| {
            ((middle - reach + 1.0) as usize).min(side)..((middle + reach + 1.0) as usize).min(side)
        };
        for row in span(at.y, height) {
            let (columns, down) = (span(at.x, width), row as f32 - at.y);
            for (column, claim) in columns.clone().zip(&mut claims[row * width..][columns]) {
                let square = (column as f32 - at.x).powi(2) + down * down;
                if square < claim.0 {
                    *claim = (square, index);
                }
            }
        }
    }
    let mut sums = vec![(Spot::zero(), 0.0); points.len()];
    for (row, (claims, values)) in
        claims.chunks(width).zip(density.values.chunks(width)).enumerate()
    {
        for (column, (&(square, index), value)) in claims.iter().zip(values).enumerate() {
            if square.is_finite() {
                // Points settle by the root of their weight.
                let (sum, weight) = (&mut sums[index as usize], value * value);
                sum.0 += (spot(column as f32, row as f32) - points[index as usize]) * weight;
                sum.1 += weight;
            }
        }
    }
    for (at, (pull, weight)) in points.iter_mut().zip(sums).filter(|it| it.1.1 > 1e-12) {
        *at += pull * (share / weight);
    }
}
