//! Places and lines on a picture, and ways to tidy a line.

use std::collections::BTreeMap;

use lyon_geom::euclid::Vector2D;

/// A picture's pixels. Zero is the middle of the one at the top left.
pub(crate) enum Pixels {}

/// A place, or the way from one to another.
pub(crate) type Spot = Vector2D<f32, Pixels>;
pub(crate) type Path = Vec<Spot>;

/// A line may stray this far without anyone seeing it.
pub(crate) const UNSEEN: f32 = 0.08;

pub(crate) const fn spot(x: f32, y: f32) -> Spot {
    Spot::new(x, y)
}

/// The direction at this angle, clockwise from the right.
pub(crate) fn unit(radians: f32) -> Spot {
    let (sin, cos) = libm::sincosf(radians);
    spot(cos, sin)
}

/// The product of two complex numbers, which turns `one` by the angle of `other`.
#[inline]
pub(crate) fn turned(one: Spot, other: Spot) -> Spot {
    spot(one.x * other.x - one.y * other.y, one.x * other.y + one.y * other.x)
}

pub(crate) fn length(path: &[Spot]) -> f32 {
    path.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}

/// Where two lines meet, each through a place and along a direction, as the distance along the first.
pub(crate) fn meeting([from, along]: [Spot; 2], [other, other_along]: [Spot; 2]) -> Option<f32> {
    Some((other - from).cross(other_along) / along.cross(other_along)).filter(|it| it.is_finite())
}

/// Draws each point toward its neighbors, `times` over. The ends stay.
pub(crate) fn smoothed(mut path: Path, times: usize) -> Path {
    for _ in 0..times {
        let Some(&(mut before)) = path.first() else { break };
        for index in 1..path.len() - 1 {
            let own = path[index];
            path[index] = (before + own * 2.0 + path[index + 1]) / 4.0;
            before = own;
        }
    }
    path
}

/// Leaves out the points that lie within `tolerance` of the line without them.
pub(crate) fn simplified(path: &[Spot], tolerance: f32) -> Path {
    let (mut kept, mut from) = (Vec::from_iter(path.first().copied()), 0);
    let mut ends = Vec::from_iter((path.len() > 1).then(|| path.len() - 1));
    while let Some(&to) = ends.last() {
        let chord = path[to] - path[from];
        let away = |index: usize| {
            let offset = path[index] - path[from];
            let along = (offset.dot(chord) / chord.square_length().max(1e-9)).clamp(0.0, 1.0);
            ((offset - chord * along).square_length(), index)
        };
        match (from + 1..to).map(away).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((square, index)) if square > tolerance * tolerance => ends.push(index),
            _ => {
                kept.push(path[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept
}

/// Makes one line of those whose ends are no further apart than `reach` says, which is `most` at most.
pub(crate) fn joined(mut paths: Vec<Path>, most: f32, reach: impl Fn(Spot) -> f32) -> Vec<Path> {
    paths.retain(|path| !path.is_empty());
    let cell = |at: Spot| (at / most).floor().to_i32().to_array();
    let mut ends = BTreeMap::<_, Vec<(usize, Spot)>>::new();
    for (index, path) in paths.iter().enumerate() {
        for at in [path[0], path[path.len() - 1]] {
            ends.entry(cell(at)).or_default().push((index, at));
        }
    }
    let mut whole = Vec::new();
    for first in 0..paths.len() {
        let mut line = std::mem::take(&mut paths[first]);
        for _ in 0..2 {
            while let Some(&tip) = line.last() {
                let [x, y] = cell(tip);
                let cells = (x - 1..=x + 1).flat_map(|x| ends.range([x, y - 1]..=[x, y + 1]));
                let free = cells.flat_map(|it| it.1).filter(|end| !paths[end.0].is_empty());
                let gaps = free.map(|&(index, at)| ((at - tip).length(), index, at));
                let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0));
                let Some((_, index, at)) = nearest.filter(|it| it.0 <= reach(tip)) else { break };
                let mut next = std::mem::take(&mut paths[index]);
                if next[0] != at {
                    next.reverse();
                }
                line.append(&mut next);
            }
            line.reverse();
        }
        whole.extend((!line.is_empty()).then_some(line));
    }
    whole
}
