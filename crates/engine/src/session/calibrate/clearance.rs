//! Finds how little the pen need rise, for low and overlapped lifts.

use penwalk_core::problem::ErrorKind;
use penwalk_machine::device::{Language, Profile};

use super::calibrator::{Calibrator, Result};
use crate::session::{Asking, Failure};

/// The height of each row's lifts, in tenths of the pen's stroke.
const ROWS: [u8; 6] = [7, 6, 5, 4, 3, 2];

/// Draws rows of dashes with ever lower lifts. The clearance is a tenth above the last clean one.
pub(super) fn find(calibrator: &mut Calibrator) -> Result<()> {
    let mut trial = calibrator.profile.clone();
    set(&mut trial, 10);
    if !trial.abilities().has_quick_lifts || calibrator.session.dialog.asking == Asking::Never {
        return Ok(());
    }
    trial.quicken_lifts(false, true);
    for (row, tenths) in (0_u8..).zip(ROWS) {
        set(&mut trial, tenths);
        let y = 30.0 + 3.0 * f64::from(row);
        let dash =
            |index: u8| [0.0, 3.0].map(|end| [62.0 + 6.0 * f64::from(index) + end, y]).into();
        let profile = std::mem::replace(&mut calibrator.profile, trial.clone());
        let drawn = calibrator.draw((0..4).map(dash).collect());
        calibrator.profile = profile;
        drawn?;
    }
    let question = "In each of these six rows the pen rose less than in the one before. How many rows have clean gaps between their four dashes? [do not change]";
    let answered = calibrator.ask(question, &|profile, answer| {
        let clean = answer.parse().ok().filter(|&rows: &usize| rows <= ROWS.len());
        let last = clean.ok_or("type a number from 0 to 6")?.checked_sub(1);
        set(profile, last.map_or(10, |row| ROWS[row] + 1));
        profile.unconfirmed.retain(|key| !key.ends_with(".clearance"));
        Ok(())
    });
    match answered {
        // This question comes last and may be left out, so that older lists of answers still do.
        Err(Failure { error, .. }) if error.kind() == ErrorKind::NeedsAnswer => Ok(()),
        other => other.map(drop),
    }
}

fn set(profile: &mut Profile, tenths: u8) {
    let clearance = f64::from(tenths) / 10.0;
    match &mut profile.language {
        Language::Hpgl(_) => {}
        Language::Gcode(gcode) => gcode.clearance = Some(clearance),
        Language::Ebb(ebb) => ebb.clearance = clearance,
    }
}
