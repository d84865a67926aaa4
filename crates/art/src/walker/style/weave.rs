//! Decides which line passes under at each crossing.

use std::collections::HashMap;

use crate::walker::figure::{Figure, points_along};
use crate::walker::lattice::Spot;

/// For each line, the steps from its start at which it passes under another.
/// A closed line goes over and under by turns, except where three lines meet.
pub(super) fn underpasses(figure: &Figure) -> Vec<Vec<usize>> {
    let visits = |line| points_along(line).enumerate().skip(1);
    let mut lines_left: HashMap<Spot, u8> = HashMap::new();
    for (_, spot) in figure.lines.iter().flat_map(|line| visits(line)) {
        *lines_left.entry(spot).or_default() += 1;
    }
    lines_left.retain(|_, lines| *lines > 1);

    let mut was_over = false;
    let mut passes_under = |spot: Spot| {
        let Some(left) = lines_left.get_mut(&spot) else { return false };
        // Once a line has gone over, none is left that may. The last must, if none has.
        was_over = *left == 1 || (*left > 1 && !was_over);
        *left = if was_over { 0 } else { left.saturating_sub(1) };
        !was_over
    };
    let mut of_line = |line| {
        visits(line).filter(|&(_, spot)| passes_under(spot)).map(|(steps, _)| steps).collect()
    };
    figure.lines.iter().map(|line| of_line(line)).collect()
}
