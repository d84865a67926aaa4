//! Compares ink, however it is cut into strokes.

use std::collections::HashMap;

use penwalk::{Page, Point, Rect, Sheet};
use penwalk_core::geom::distance_to_segment;

/// `Err` says what is wrong.
pub(super) type Verdict = Result<(), String>;

pub(super) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn segments(sheet: &Sheet) -> impl Iterator<Item = [Point; 2]> {
    sheet.strokes().map(|stroke| stroke.points()).flat_map(|points| {
        let dot = (points.len() == 1).then(|| [points[0]; 2]);
        points.windows(2).map(|pair| [pair[0], pair[1]]).chain(dot)
    })
}

fn along([from, to]: [Point; 2], step: f64) -> impl Iterator<Item = Point> {
    let count = (from.distance_to(to) / step).ceil().max(1.0);
    (0..=count as usize).map(move |index| from.lerp(to, index as f64 / count))
}

/// A place where `sheet` has ink and `other` has none within `tolerance`.
fn stray(sheet: &Sheet, other: &Sheet, tolerance: f64) -> Option<Point> {
    let side = (2.0 * tolerance).max(1.0);
    let cell = |at: Point| [at.x, at.y].map(|mm| (mm / side).floor() as i32);
    let mut cells: HashMap<[i32; 2], Vec<[Point; 2]>> = HashMap::new();
    for segment in segments(other) {
        along(segment, side).for_each(|at| cells.entry(cell(at)).or_default().push(segment));
    }
    let is_inked = |at: Point| {
        let [x, y] = cell(at);
        let around = [0, -1, 1].into_iter().flat_map(|dx| [0, -1, 1].map(|dy| [x + dx, y + dy]));
        let mut near = around.filter_map(|cell| cells.get(&cell)).flatten();
        near.any(|&[from, to]| distance_to_segment(at, from, to) <= tolerance)
    };
    segments(sheet).flat_map(|segment| along(segment, side)).find(|&at| !is_inked(at))
}

pub(super) fn same_count(found: usize, shown: usize) -> Verdict {
    require(found == shown, || format!("there are {found} sheets, and {shown} are shown"))
}

pub(super) fn same_page(found: Page, shown: Page, tolerance: f64) -> Verdict {
    let is_same = found.rect().max.distance_to(shown.rect().max) <= tolerance;
    require(is_same, || format!("the page is {found:?}, and {shown:?} is shown"))
}

pub(super) fn same_bounds(found: Option<Rect>, shown: Option<Rect>, tolerance: f64) -> Verdict {
    let is_near = |(a, b): (Rect, Rect)| {
        let gap = (a.min - b.min).abs().max((a.max - b.max).abs());
        gap.x.max(gap.y) <= tolerance
    };
    let is_same = found.zip(shown).map_or(found == shown, is_near);
    require(is_same, || format!("the ink's bounds are {found:?}, and {shown:?} are shown"))
}

/// In number, in the size of the page, and in the place of all the ink.
pub(super) fn same_sheets(found: &[Sheet], shown: &[Sheet], tolerance: f64) -> Verdict {
    same_count(found.len(), shown.len())?;
    for (number, (found, shown)) in (1..).zip(found.iter().zip(shown)) {
        same_page(found.page, shown.page, tolerance)?;
        for (one, other, what) in [(found, shown, "is not shown"), (shown, found, "is only shown")]
        {
            if let Some(at) = stray(one, other, tolerance) {
                return Err(format!("the ink at {at:.3?} of sheet {number} {what}"));
            }
        }
    }
    Ok(())
}
