//! Cuts a stroke into pieces that one load of ink can draw.

use penwalk_core::geom;

use super::BedPoint;

/// A brush that comes back from the well starts this far back, or at this share of its load.
const OVERLAP_MM: f64 = 2.0;
const OVERLAP_SHARE: f64 = 0.1;

/// How a pen gets more ink.
#[derive(Clone, Copy, Debug)]
pub struct Reinking {
    /// How much one load draws.
    pub load_mm: f64,
    /// Where on the page the pen dips by itself. Without one, the plot stops for the user.
    pub well: Option<geom::Point>,
}

/// As few pieces as there can be, all of one length, each overlapping the one before.
pub(super) fn overlapping_pieces(points: Vec<BedPoint>, load_mm: f64) -> Vec<Vec<BedPoint>> {
    let length = geom::path_length(&points);
    if length <= load_mm {
        return vec![points];
    }
    let overlap = OVERLAP_MM.min(OVERLAP_SHARE * load_mm);
    let count = ((length - overlap) / (load_mm - overlap)).ceil();
    let advance = (length - overlap) / count;
    let mut along = vec![0.0];
    along.extend(points.windows(2).scan(0.0, |sum, pair| {
        *sum += pair[0].distance_to(pair[1]);
        Some(*sum)
    }));
    // The index of the next point, and the place that far along the stroke.
    let locate = |mm: f64| {
        let next = along.partition_point(|&reached| reached <= mm).clamp(1, points.len() - 1);
        let share = (mm - along[next - 1]) / (along[next] - along[next - 1]).max(1e-12);
        (next, points[next - 1].lerp(points[next], share.min(1.0)))
    };
    let piece = |index: usize| {
        let from = index as f64 * advance;
        let ((first, start), (last, end)) = (locate(from), locate(from + advance + overlap));
        let mut piece = [&[start], &points[first..last], &[end]].concat();
        piece.dedup();
        piece
    };
    (0..count as usize).map(piece).collect()
}
