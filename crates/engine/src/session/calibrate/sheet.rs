//! Calibrates the bed: which way the axes run, how far they reach, and whether size is true.

use penwalk_core::geom::{Length, point, rounded};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{BedPoint, Corner, Direction, Firmware, Profile};
use penwalk_machine::driver::warning;
use penwalk_machine::encode::Action;

use super::calibrator::{Calibrator, Result};

const RULER_MM: f64 = 80.0;
const DIRECTIONS: [(Direction, &str); 4] = [
    (Direction::Right, "right"),
    (Direction::Left, "left"),
    (Direction::Up, "back"),
    (Direction::Down, "front"),
];

pub(super) fn directions(calibrator: &mut Calibrator) -> Result<()> {
    if !calibrator.profile.abilities().is_home_built {
        return Ok(());
    }
    for (is_x, to) in [(true, point(10.0, 0.0)), (false, point(10.0, 10.0))] {
        calibrator.perform(&[Action::Begin, Action::Travel(to)])?;
        let present =
            if is_x { calibrator.profile.bed.x_axis } else { calibrator.profile.bed.y_axis };
        let name = DIRECTIONS
            .iter()
            .find(|(direction, _)| *direction == present)
            .map_or("", |(_, name)| name);
        let question = format!(
            "Seen from the front, did the pen just move right, left, back or front? [{name}]"
        );
        calibrator.ask(&question, &|profile, answer| set_direction(profile, is_x, answer))?;
    }
    calibrator.perform(&[Action::Travel(BedPoint::zero())])?;
    calibrator.say(format!("Plots start at the page's {}.", calibrator.profile.bed.origin.name()));
    Ok(())
}

fn set_direction(profile: &mut Profile, is_x: bool, answer: &str) -> Result<(), String> {
    let &(direction, _) = DIRECTIONS
        .iter()
        .find(|(_, name)| name.starts_with(answer))
        .ok_or("type right, left, back or front")?;
    let bed = &mut profile.bed;
    if !is_x {
        bed.y_axis = direction;
    } else if std::mem::replace(&mut bed.x_axis, direction).runs_across() != direction.runs_across()
    {
        bed.y_axis = if direction.runs_across() { Direction::Up } else { Direction::Right };
    }
    if bed.origin == Corner::Center {
        return Ok(());
    }
    // The page lies where both axes are positive.
    let runs = |direction| bed.x_axis == direction || bed.y_axis == direction;
    bed.origin = match (runs(Direction::Right), runs(Direction::Up)) {
        (true, true) => Corner::LowerLeft,
        (true, false) => Corner::UpperLeft,
        (false, true) => Corner::LowerRight,
        (false, false) => Corner::UpperRight,
    };
    Ok(())
}

pub(super) fn reach(calibrator: &mut Calibrator) -> Result<()> {
    let Some([x0, y0, x, y]) =
        calibrator.profile.bed.reach.filter(|_| calibrator.profile.abilities().is_home_built)
    else {
        return Ok(());
    };
    let is_centered = calibrator.profile.bed.origin == Corner::Center;
    let question = match is_centered {
        true => {
            format!("How large an area can the pen reach around it? [{}x{} mm]", x - x0, y - y0)
        }
        false => format!("How far can the pen go from there, along X and Y? [{x}x{y} mm]"),
    };
    calibrator.ask(&question, &|profile, answer| {
        let size = answer
            .parse::<Page>()
            .ok()
            .filter(|size| size.width.min(size.height) >= RULER_MM + 10.0)
            .ok_or("type a size of at least 90x90")?;
        let [x0, y0] =
            [size.width, size.height].map(|it| if is_centered { -it / 2.0 } else { 0.0 });
        profile.bed.reach = Some([x0, y0, x0 + size.width, y0 + size.height]);
        Ok(())
    })?;
    Ok(())
}

/// Draws two rulers and a letter F. Gives advice on what only the controller can correct.
pub(super) fn size(calibrator: &mut Calibrator) -> Result<()> {
    let far = 5.0 + RULER_MM;
    let wiring = calibrator.profile.bed.wiring();
    let inward = calibrator.inward();
    let upright = |[right, back]: [f64; 2]| {
        (point(45.0, 55.0) + wiring.transform_vector([right, back].into()) * inward).to_array()
    };
    let letter = [&[[-8.0, -15.0], [-8.0, 15.0], [10.0, 15.0]][..], &[[-8.0, 2.0], [5.0, 2.0]]]
        .map(|line| line.iter().copied().map(upright).collect());
    calibrator.draw(
        [vec![vec![[far, 8.0], [far, 5.0], [5.0, 5.0], [5.0, far], [8.0, far]]], letter.to_vec()]
            .concat(),
    )?;
    calibrator.say("The F should read the right way round. If it is mirrored, an axis in the profile runs the wrong way.");
    let units_per_mm = calibrator.profile.bed.units_per_mm;
    for (axis, name, setting) in
        [(calibrator.profile.bed.x_axis, 'X', 100), (calibrator.profile.bed.y_axis, 'Y', 101)]
    {
        let side = if axis.runs_across() { "from left to right" } else { "from front to back" };
        let measured = calibrator.ask(
            &format!("How long is the long line that runs {side}? [{RULER_MM} mm]"),
            &|profile, answer| {
                let length = answer.parse::<Length>()?.mm();
                profile.bed.units_per_mm = rounded(units_per_mm * RULER_MM / length.max(1e-3));
                Ok(())
            },
        )?;
        // A G-code controller turns millimeters into steps itself, each axis on its own.
        let Some(firmware) = calibrator.profile.firmware() else { break };
        let steps = calibrator.profile.bed.units_per_mm;
        if measured && (steps / units_per_mm - 1.0).abs() > 0.002 {
            let sending = |command: String| {
                format!(
                    "if the controller has {units_per_mm} steps to the millimeter there, send it `{command}`"
                )
            };
            let remedy = match firmware {
                Firmware::Grbl | Firmware::DrawCore => sending(format!("${setting}={steps}")),
                Firmware::Marlin => sending(format!("M92 {name}{steps}")),
                Firmware::Klipper => format!(
                    "multiply its `rotation_distance` in printer.cfg by {:.4}",
                    units_per_mm / steps
                ),
            };
            calibrator
                .session
                .dialog
                .warn([warning(format!("{name} is not true to size"), remedy)]);
        }
    }
    Ok(())
}
