//! A grown doodle, on a lattice whose pitch gives the tone.

use penwalk_core::geom::{self, Area, Polyline};
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{ErrorKind, Result, message};
use penwalk_core::sheet::Stroke;

use super::{Border, Shade, hatch, limbs};
use crate::walker::grow;

/// How many pitches of line a grown doodle has for each point of its lattice, less its crossings.
const LINE_TO_A_POINT: f64 = 1.16;

/// Tones are true up to the first coverage. Black gets the second, at which the line still shows.
const TRUE_UP_TO: f64 = 0.35;
const DARKEST: f64 = 0.68;

/// From this tone on, what is cut out of a doodle gets a rim.
const RIMMED: f64 = 0.5;

/// The lighter coverage that stands for a tone in a doodle.
pub(super) fn coverage(tone: f64) -> f64 {
    let excess = (tone - TRUE_UP_TO).max(0.0) / (1.0 - TRUE_UP_TO);
    tone.min(TRUE_UP_TO) + excess * (DARKEST - TRUE_UP_TO)
}

/// `None` if `reach` is too small or too thin to hold most of a doodle.
pub(super) fn lines(
    reach: &Area,
    shade: &Shade,
    monitor: Monitor,
) -> Result<Option<Vec<Polyline>>> {
    let pitch = LINE_TO_A_POINT * shade.closest / coverage(shade.coverage);
    let grown = match grow::fill_quickly(&reach.region(), pitch, shade.seed, monitor) {
        Ok(grown) => grown,
        Err(error) => {
            return match error.kind() {
                ErrorKind::Interrupted => Err(error),
                ErrorKind::TooLarge => {
                    Err(error.with_remedy(message!("give a wider [hatch_spacing]")))
                }
                _ => Ok(None),
            };
        }
    };
    let strokes = grown.figure.strokes(&grown.placement);
    let wanted = reach.size() * LINE_TO_A_POINT / pitch;
    if strokes.iter().map(Stroke::length).sum::<f64>() < 0.5 * wanted {
        return Ok(None);
    }
    // The lattice is too coarse to show the shape of a white letter.
    let is_rimmed = shade.edge == Border::Cut && shade.coverage >= RIMMED;
    let holes = reach.rings().filter(|ring| is_rimmed && geom::ring_area(ring) < 0.0);
    let rims = holes.map(|ring| geom::closed(ring));
    let mut lines = Vec::from_iter(strokes.into_iter().map(Stroke::into_points));
    // Necks and tails have no room for it.
    let hatched = Shade { coverage: coverage(shade.coverage), edge: Border::Cut, ..*shade };
    for rest in limbs::far_from(&lines, reach, pitch).islands() {
        lines.extend(hatch::lines(&rest, &rest, &hatched)?);
    }
    Ok(Some(lines.into_iter().chain(rims).collect()))
}
