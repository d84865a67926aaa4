//! The connected parts of a grid.

/// The points that are `wanted`, in patches within which neighbors `belong` together. Those of more
/// than `largest` points are left out.
pub(super) fn patches(
    [width, height]: [usize; 2],
    is_wanted: impl Fn(usize) -> bool,
    belong: impl Fn(usize, usize) -> bool,
    largest: usize,
) -> Vec<Vec<usize>> {
    let (mut patches, mut is_seen) = (Vec::new(), vec![false; width * height]);
    let mut pending = std::collections::VecDeque::new();
    for first in (0..width * height).filter(|&at| is_wanted(at)) {
        let mut patch = Vec::new();
        pending.extend((!std::mem::replace(&mut is_seen[first], true)).then_some(first));
        while let Some(at) = pending.pop_front() {
            patch.extend((patch.len() <= largest).then_some(at));
            let (column, row) = (at % width, at / width);
            let sides = [
                (column > 0, at.wrapping_sub(1)),
                (column + 1 < width, at + 1),
                (row > 0, at.wrapping_sub(width)),
                (row + 1 < height, at + width),
            ];
            for (exists, next) in sides {
                if exists && !is_seen[next] && is_wanted(next) && belong(at, next) {
                    is_seen[next] = true;
                    pending.push_back(next);
                }
            }
        }
        patches.extend((1..=largest).contains(&patch.len()).then_some(patch));
    }
    patches
}
