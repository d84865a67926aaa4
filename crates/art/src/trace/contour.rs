//! The lines along which a plane is zero, by marching squares.

use super::place_of;
use crate::path::Path;
use crate::plane::Plane;

const NONE: u32 = u32::MAX;

/// Each ends where it begins. The plane must not be positive at its border.
pub(super) fn rings(plane: &Plane) -> Vec<Path> {
    let Plane { width, values } = plane;
    // Each point has two sides: to its right, and below it. This says on which the contour goes on.
    let mut sequels = vec![NONE; 2 * values.len()];
    for at in (0..values.len() - width).filter(|at| at % width < width - 1) {
        let is_in = [at, at + 1, at + width + 1, at + width].map(|it| values[it] > 0.0);
        let sides = [2 * at, 2 * (at + 1) + 1, 2 * (at + width), 2 * at + 1];
        for side in (0..4).filter(|&side| is_in[side] && !is_in[(side + 1) % 4]) {
            let next = (side + 1..side + 4).find(|it| is_in[(it + 1) % 4]).unwrap_or(side);
            sequels[sides[side]] = sides[next % 4] as u32;
        }
    }
    let crossing = |side: usize| {
        let (from, to) = (side / 2, side / 2 + if side.is_multiple_of(2) { 1 } else { *width });
        let share = values[from] / (values[from] - values[to]);
        place_of(from, *width).lerp(place_of(to, *width), share.clamp(0.02, 0.98))
    };
    let mut rings = Vec::new();
    for first in 0..sequels.len() {
        let (mut ring, mut side) = (Path::new(), first);
        while sequels[side] != NONE {
            ring.push(crossing(side));
            side = std::mem::replace(&mut sequels[side], NONE) as usize;
        }
        if let Some(&start) = ring.first() {
            ring.push(start);
            rings.push(ring);
        }
    }
    rings
}
