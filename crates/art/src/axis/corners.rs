//! Smooths a traced line, and gives it back the corners that a blur or a round pen has rounded.

use crate::path::{Path, Spot, length, meeting, smoothed};

/// In radians, the least turn that counts as a corner.
const BLUNTEST: f32 = 0.55;

/// A curve turns twice as far on twice the length, and a corner turns no further. This lies between.
const CORNER_SHARE: f32 = 0.72;

/// The points of the result lie about a pixel apart. `radius` is how much the line was rounded.
pub(crate) fn tidied(path: &[Spot], radius: f32) -> Path {
    if length(path) < radius.max(1.5) {
        return vec![path[0].lerp(path[path.len() - 1], 0.5)];
    }
    let reach = (2.5 * radius).max(5.0) as usize;
    let mut path = evenly(path);
    if path[0] == path[path.len() - 1] && path.len() > 4 * reach {
        // A ring begins where it is straightest, so that no corner lies at its seam.
        let bend = |&at: &usize| turn(&path, at, reach) + turn(&path, at, 2 * reach);
        let start = (2 * reach..path.len() - 2 * reach)
            .min_by(|a, b| bend(a).total_cmp(&bend(b)))
            .unwrap_or(0);
        path = [&path[start..], &path[1..=start]].concat();
    }
    let times = (1.3 * radius * radius).clamp(6.0, 200.0) as usize;
    let (mut tidy, mut piece, mut from) = (Path::new(), Path::new(), 0);
    for (at, corner) in corners(&path, reach, radius) {
        let rounded = reach / 2;
        piece.extend(path.get(from..=at - rounded).unwrap_or_default().iter().chain([&corner]));
        tidy.extend(smoothed(evenly(&std::mem::replace(&mut piece, vec![corner])), times));
        from = at + rounded;
    }
    piece.extend(&path[from..]);
    tidy.extend(smoothed(evenly(&piece), times));
    tidy.dedup();
    tidy
}

/// With more points on its long steps.
fn evenly(path: &[Spot]) -> Path {
    let steps = path.windows(2).flat_map(|ends| {
        let count = (ends[1] - ends[0]).length().round().max(1.0);
        (1..count as usize)
            .map(move |step| ends[0].lerp(ends[1], step as f32 / count))
            .chain([ends[1]])
    });
    path.first().copied().into_iter().chain(steps).collect()
}

fn turn(path: &[Spot], at: usize, reach: usize) -> f32 {
    let (before, after) = (
        path[at] - path[at.saturating_sub(reach)],
        path[(at + reach).min(path.len() - 1)] - path[at],
    );
    libm::atan2f(before.cross(after), before.dot(after)).abs()
}

/// The number of the point at each corner, and where its two legs meet.
fn corners(path: &[Spot], reach: usize, radius: f32) -> Vec<(usize, Spot)> {
    let turns = Vec::from_iter((0..path.len()).map(|at| turn(path, at, reach)));
    let (mut found, last) = (Vec::<(usize, Spot)>::new(), path.len() - 1);
    for at in reach * 2 / 3..path.len().saturating_sub(reach * 2 / 3) {
        let is_peak = || {
            turns[at.saturating_sub(reach)..=last.min(at + reach)].iter().all(|&it| it <= turns[at])
        };
        let is_new = found.last().is_none_or(|before| at > before.0 + reach);
        if turns[at] < BLUNTEST
            || turns[at] < CORNER_SHARE * turn(path, at, 2 * reach)
            || !is_new
            || !is_peak()
        {
            continue;
        }
        let leg = |near: usize, far: usize| [path[near], path[near] - path[far]];
        let before = leg(at - reach / 2, at.saturating_sub(2 * reach));
        let after = leg(at + reach / 2, last.min(at + 2 * reach));
        let meeting = meeting(before, after).map(|distance| before[0] + before[1] * distance);
        found.push((
            at,
            meeting.filter(|it| (*it - path[at]).length() < 1.5 * radius + 1.0).unwrap_or(path[at]),
        ));
    }
    found
}
