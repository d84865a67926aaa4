//! Calibrates the pen: how high it goes, how low, how fast, and how long to wait for it.

use std::mem::replace;

use penwalk_core::geom::rounded;
use penwalk_core::interpret::gcode::{Extended, in_capitals};
use penwalk_machine::device::{Ebb, Language, Profile, Servo, ZLift, built_in_names};

use super::calibrator::{Calibrator, Result, number};
use crate::session::PenPosition;

/// The built-in commands swing a servo from end to end, which can strip its gears on a lift that
/// has less room. So the search starts from two values near the middle of its `range`.
pub(super) fn start_gently(profile: &mut Profile, range: Option<f64>) {
    let is_built_in = built_in_names().any(|name| name == profile.name);
    if let Some(gcode) = profile.gcode_mut()
        && let Some(power) = gcode.spindle_power().filter(|_| is_built_in && gcode.lifts_by_m5())
    {
        let command = |share: f64| {
            format!("M3 S{}", rounded((range.unwrap_or(power) * share * 10.0).round() / 10.0))
        };
        (gcode.pen_up, gcode.pen_down) = (command(0.45), command(0.55));
    }
}

/// Asked only at a terminal, so that answers which are piped in keep their order.
pub(super) fn z_lift(calibrator: &mut Calibrator) -> Result<()> {
    if !calibrator.machine.has_movable_paper() || !calibrator.session.is_watched() {
        return Ok(());
    }
    let springs = calibrator.profile.gcode().is_some_and(|it| it.z_lift == Some(ZLift::Spring));
    let set = |profile: &mut Profile, lift| {
        if let Some(gcode) = profile.gcode_mut() {
            gcode.z_lift = Some(lift);
        }
    };
    set(&mut calibrator.profile, if springs { ZLift::Spring } else { ZLift::Screw });
    calibrator.profile.unconfirmed.retain(|key| key != "gcode.z_lift");
    let question = format!(
        "Without power, does the pen stay at its height, as on a screw, or spring back or drop? [{}]",
        if springs { "spring" } else { "stay" }
    );
    calibrator.ask(&question, &|profile, answer| {
        let lift = match answer {
            "stay" | "screw" => ZLift::Screw,
            "spring" | "spring back" | "drop" => ZLift::Spring,
            _ => return Err("type stay, spring or drop".into()),
        };
        set(profile, lift);
        Ok(())
    })?;
    Ok(())
}

pub(super) fn heights(calibrator: &mut Calibrator) -> Result<()> {
    if let Some(ebb) = calibrator.profile.ebb_mut() {
        let kind = if ebb.servo == Servo::Standard { "standard" } else { "brushless" };
        calibrator
            .ask(&format!("Is the pen's servo standard or brushless? [{kind}]"), &set_servo)?;
    }
    for (is_up, goal) in [
        (true, "raised: is it well clear of the paper?"),
        (false, "lowered: does it rest on the paper?"),
    ] {
        while let Some(value) = height(&calibrator.profile, is_up) {
            calibrator
                .perform(if is_up { PenPosition::Up } else { PenPosition::Down }.actions())?;
            if !calibrator.ask(
                &format!("The pen is {goal} If not, try another number. [{value}]"),
                &|profile, answer| set_height(profile, is_up, answer),
            )? {
                break;
            }
        }
    }
    Ok(())
}

fn set_servo(profile: &mut Profile, answer: &str) -> Result<(), String> {
    let model = match answer {
        "s" | "standard" => "axidraw",
        "b" | "brushless" => "nextdraw-8511",
        _ => return Err("type standard or brushless".into()),
    };
    let mut model = Profile::built_in(model).map_err(|error| error.to_string())?;
    if let Some((ebb, usual)) = profile.ebb_mut().zip(model.ebb_mut()) {
        *ebb = Ebb { homing: ebb.homing, ..usual.clone() };
    }
    profile.pen = model.pen;
    Ok(())
}

/// `None` for plotters that see to their pens themselves.
fn height(profile: &Profile, is_up: bool) -> Option<String> {
    match &profile.language {
        Language::Hpgl(_) => None,
        Language::Gcode(gcode) => Some(if is_up { &gcode.pen_up } else { &gcode.pen_down }.clone()),
        Language::Ebb(ebb) => {
            Some(format!("{} percent", if is_up { ebb.up_percent } else { ebb.down_percent }))
        }
    }
}

/// For G-code, a number replaces the Z or S of the command; anything else replaces the command.
fn set_height(profile: &mut Profile, is_up: bool, answer: &str) -> Result<(), String> {
    let before = profile.clone();
    match &mut profile.language {
        Language::Hpgl(_) => {}
        Language::Ebb(ebb) => {
            *if is_up { &mut ebb.up_percent } else { &mut ebb.down_percent } = number(answer)?
        }
        Language::Gcode(gcode) => {
            let command = match number(answer) {
                Ok(value) => {
                    let own =
                        if is_up { gcode.raising_to(value) } else { gcode.lowering_to(value) };
                    if gcode.has_extended_pen() && own.starts_with("M3 ") {
                        return Err(
                            "a macro takes no number; change it in printer.cfg, or name another"
                                .into(),
                        );
                    }
                    own
                }
                Err(_) if answer.contains('_') && Extended::parse(answer).is_some() => {
                    in_capitals(answer)
                }
                Err(_)
                    if answer.starts_with(['g', 'm'])
                        && answer[1..].starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    answer.to_uppercase()
                }
                Err(_) => return Err("type a number, or a whole command such as M3 S30".into()),
            };
            *if is_up { &mut gcode.pen_up } else { &mut gcode.pen_down } = command;
        }
    }
    profile.follow_calibration(&before)
}

/// Draws rows of dashes, which show a wait that is too short as a late start or a tail.
pub(super) fn delays(calibrator: &mut Calibrator) -> Result<()> {
    let abilities = calibrator.profile.abilities();
    if abilities.handles_own_pens || abilities.pen_is_on_an_axis {
        return Ok(());
    }
    for row in (0..8).cycle() {
        let dash = |index: u8| {
            [0.0, 5.0]
                .map(|end| [30.0 + 10.0 * f64::from(index) + end, 10.0 + 2.0 * f64::from(row)])
                .to_vec()
        };
        calibrator.draw((0..5).map(dash).collect())?;
        let pen = calibrator.profile.pen.clone();
        let mut changed = calibrator.ask(&format!("Five dashes should be 5 mm each. If they start late, wait longer for the pen to fall. [{} s]", pen.lower_seconds), &|profile, answer| {
            seconds(answer).map(|seconds| profile.pen.lower_seconds = seconds)
        })?;
        changed |= calibrator.ask(
            &format!("If they have tails, wait longer for it to rise. [{} s]", pen.raise_seconds),
            &|profile, answer| seconds(answer).map(|seconds| profile.pen.raise_seconds = seconds),
        )?;
        changed |= rates(calibrator)?;
        if !changed {
            break;
        }
    }
    Ok(())
}

fn seconds(answer: &str) -> Result<f64, String> {
    match answer.strip_suffix("ms") {
        Some(milliseconds) => number(milliseconds.trim()).map(|milliseconds| milliseconds / 1000.0),
        None => number(answer.trim_end_matches('s').trim()),
    }
}

fn rates(calibrator: &mut Calibrator) -> Result<bool> {
    let Some(ebb) = calibrator.profile.ebb_mut().cloned() else { return Ok(false) };
    let mut changed = false;
    for (is_up, hint, rate) in [
        (false, "If it bounces, let it fall more slowly.", ebb.lower_rate),
        (true, "If it flicks ink, let it rise more slowly.", ebb.raise_rate),
    ] {
        changed |=
            calibrator.ask(&format!("{hint} [{rate} percent a second]"), &|profile, answer| {
                let Some(ebb) = profile.ebb_mut() else { return Ok(()) };
                let (stroke, rate) = ((ebb.up_percent - ebb.down_percent).abs(), number(answer)?);
                let (before, wait) = match is_up {
                    true => (replace(&mut ebb.raise_rate, rate), &mut profile.pen.raise_seconds),
                    false => (replace(&mut ebb.lower_rate, rate), &mut profile.pen.lower_seconds),
                };
                // The wait grows by as much as the servo's journey does.
                *wait = rounded((*wait + stroke / rate.max(1.0) - stroke / before).max(0.0));
                Ok(())
            })?;
    }
    Ok(changed)
}
