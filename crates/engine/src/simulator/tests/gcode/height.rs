//! The pen's height: on a screw, a spring, a homed axis, a printer or a servo.

use super::*;
use crate::session::{Adjustment, Event};

const HOMING: &str = "[gcode]\nhoming = true";

#[test]
fn a_homed_z_draws_nothing_until_it_is_shown_the_paper_and_then_remembers() {
    for (base, restarts_on_open) in [("grbl-z", true), ("grbl-z", false), ("fluidnc", false)] {
        let mut owner = Owner::new(base, HOMING, |setup| setup.settings.push((20, 1.0)));
        owner.restarts_on_open = restarts_on_open;
        owner.assert_refused(ErrorKind::NeedsAnswer, "paper's height");
        owner.run([jog(5.0, 5.0)]).unwrap();
        assert!(owner.run([rise(3.0)]).is_err() && owner.run([Command::SetPaper]).is_err());
        let plot = || vec![owner.task(PlotKind::New)];
        assert!(owner.attend(plot(), vec![Command::Continue]).is_err());
        owner.run([rise(-20.0), Command::SetPaper]).unwrap();
        assert_eq!(owner.machine().take_ink().len(), 1, "the tip has touched");
        owner.assert_plots();
        owner.machine().inject(sim::Glitch::Reboot);
        owner.assert_plots();
    }
}

/// The paper lies 20 mm below the top of Z, and 3 mm above its bottom.
fn owner_of_a_short_z() -> Owner {
    let owner =
        Owner::new("grbl-z", HOMING, |setup| setup.settings.extend([(20, 1.0), (132, 25.0)]));
    owner.run([jog(5.0, 5.0), rise(-20.0), Command::SetPaper]).unwrap();
    owner.machine().take_ink();
    owner
}

#[test]
fn a_height_that_is_changed_in_a_pause_stays_within_the_travel_of_z() {
    for (change, is_refused) in [
        (Adjustment::PenUp(30.0), true),
        (Adjustment::PenDown(-8.0), true),
        (Adjustment::PenUp(10.0), false),
    ] {
        let owner = owner_of_a_short_z();
        owner.presence.borrow_mut().mishap = Some(|_| Some(Command::Pause));
        owner.presence.borrow_mut().in_pause = [Command::Adjust(change), Command::Continue].into();
        owner.assert_plots();
        assert_eq!(owner.was_told("past the end of the Z axis"), is_refused, "{change:?}");
        let is_unchanged = |event: &Event| {
            matches!(event, Event::Adjusted { pen_up: Some(2.0), pen_down: Some(-0.5), .. })
        };
        assert_eq!(owner.presence.borrow().events.iter().any(is_unchanged), is_refused);
    }
}

#[test]
fn a_layer_s_own_height_stays_within_the_travel_of_z() {
    let mut owner = owner_of_a_short_z();
    owner.drawing.layers[0].control.pen_down = Some(-8.0);
    owner.assert_refused(ErrorKind::OutOfReach, "past the end of the Z axis");
}

#[test]
fn keys_find_the_paper_before_a_plot() {
    let owner = Owner::new("grbl-z", HOMING, |_| {});
    let keys = vec![
        jog(10.0, 10.0),
        rise(5.0),
        rise(-10.0),
        rise(-10.0),
        Command::Continue,
        Command::Continue,
    ];
    owner.attend(vec![owner.task(PlotKind::New)], keys).unwrap();
    assert_eq!(owner.asked(), [Topic::Height, Topic::Origin]);
    assert!(owner.was_told("Not moved"));
    // The tip left a dot where it was shown the paper.
    let ink = owner.machine().take_ink();
    assert_eq!(ink.len(), 1 + owner.drawing.strokes().count());
    owner.assert_plots();
}

#[test]
fn a_height_that_is_stored_in_the_controller_or_in_the_pen_s_commands_is_used() {
    let owner = Owner::new("grbl-z", HOMING, |_| {});
    owner.send("$X\nG10L2P1Z-21\n");
    owner.assert_plots();

    let mut owner = Owner::new("grbl-z", HOMING, |_| {});
    let own = "pen_up = 'G0 Z-19'\npen_down = 'G1 Z-21.5 F1500'";
    owner.profile = Owner::new("grbl-z", &format!("{HOMING}\n{own}"), |_| {}).profile;
    owner.assert_plots();
}

#[test]
fn a_restart_between_commands_does_not_move_the_paper() {
    for lift in ["screw", "spring"] {
        let mut owner = Owner::new("grbl-z", &format!("[gcode]\nz_lift = '{lift}'"), |_| {});
        owner.restarts_on_open = true;
        owner.run([owner.task(PlotKind::Frame)]).unwrap();
        owner.assert_plots();
        owner.assert_plots();
        owner.plot_until(stop);
        owner.resume().unwrap();
        owner.assert_drew_at([0.0; 2]);
    }
}

#[test]
fn a_profile_that_does_not_say_how_its_z_lifts_is_not_guessed_at() {
    let mut owner = Owner::new("grbl-z", "", |_| {});
    let released = owner.profile.to_toml().unwrap().replace("z_lift = \"screw\"", "");
    (owner.profile, owner.restarts_on_open) = (Profile::from_toml(&released).unwrap(), true);
    owner.assert_plots();
    owner.assert_refused(ErrorKind::NeedsAnswer, "paper's height");
}

#[test]
fn a_servo_that_was_left_without_pulses_is_really_lifted() {
    for (name, changes) in [("grbl-servo", ""), ("grbl09-servo", ""), ("grbl-servo", HOMING)] {
        let owner = Owner::new(name, changes, |_| {});
        assert_eq!(owner.plot_until(stop).pen_is_up, Some(true));
        assert!(!owner.machine().pen_is_down());
        // It is lowered again, and must be lifted before homing too.
        owner.run([Command::Pen(PenPosition::Down)]).unwrap();
        owner.send("\x18");
        if changes == HOMING {
            owner.machine().inject(sim::Glitch::Reboot);
        }
        assert!(owner.machine().pen_is_down());
        owner.resume().unwrap();
        owner.assert_drew_at([0.0; 2]);
    }
}

#[test]
fn a_printer_never_homes_its_pen_into_the_bed() {
    for name in ["ender3", "klipper"] {
        for offset in [[0.0, 0.0], [35.0, -20.0], [-40.0, 10.0]] {
            let mut owner = Owner::new(name, &format!("[gcode]\npen_offset = {offset:?}"), |_| {});
            owner.restarts_on_open = name == "ender3" && offset[0] > 0.0;
            owner.run([rise(1.0)]).unwrap();
            owner.assert_refused(ErrorKind::NeedsAnswer, "paper's height");
            let above = owner.machine().pen_height();
            owner.run([rise(-above), Command::SetPaper]).unwrap();
            owner.machine().take_ink();
            owner.assert_plots();
            owner.assert_plots();
            assert_eq!(owner.profile.reach().unwrap()[2], 235.0 - f64::abs(offset[0]));
        }
    }
}

#[test]
fn a_z_that_the_endstops_hold_above_the_paper_stops_the_plot() {
    let owner = Owner::new("ender3", "", |setup| setup.pen = sim::PenWiring::Usual);
    owner.send("G28\n");
    owner.run([Command::SetPaper]).unwrap();
    let failure = owner.plot().unwrap_err();
    assert!(failure.to_string().contains("Z 0.00 where it was sent to Z -0.50"), "{failure}");
}

#[test]
fn calibration_starts_gently_and_takes_over_what_the_controller_says() {
    let calibrated = |owner: &Owner| match owner.run([Command::Calibrate("mine".into())]).unwrap() {
        Outcome::Calibrated(calibrated) => calibrated.profile,
        other => panic!("{other:?}"),
    };
    let profile =
        calibrated(&Owner::new("grbl-servo", "", |setup| setup.settings = vec![(30, 200.0)]));
    let gcode = profile.gcode().unwrap();
    assert_eq!([&gcode.pen_up, &gcode.pen_down], ["M3 S90", "M3 S110"]);

    let settings = vec![(100, 40.0), (110, 2400.0), (120, 300.0), (130, 180.0), (131, 170.0)];
    let profile = calibrated(&Owner::new("marlin", "", |setup| setup.settings = settings));
    let motion = &profile.motion;
    assert_eq!(
        [profile.bed.units_per_mm, motion.travel_speed, motion.draw_acceleration],
        [40.0, 40.0, 300.0]
    );
    assert_eq!(profile.bed.reach, Some([0.0, 0.0, 180.0, 170.0]));

    for name in ["idraw-a3", "grbl-z"] {
        let owner = Owner::new(name, "", |_| {});
        calibrated(&owner);
        assert!(owner.machine().ink().len() >= 3 && owner.machine().complaints().is_empty());
    }
}

#[test]
fn a_lost_origin_asks_for_the_tip_on_the_paper_only_if_the_height_is_lost_too() {
    let restart: Mishap = |machine| {
        machine.inject(sim::Glitch::Reboot);
        None
    };
    for (mishap, is_height_lost) in [(restart, true), (stop, false)] {
        let mut owner = Owner::new("grbl-z", "", |_| {});
        owner.plot_until(mishap);
        if !is_height_lost {
            owner.run([jog(5.0, 5.0)]).unwrap();
            owner.machine().inject(sim::Glitch::Reboot);
        }
        let refusal = owner.resume().unwrap_err().to_string();
        assert!(refusal.contains("move the pen over"), "{refusal}");
        assert_eq!(refusal.contains("touching"), is_height_lost, "{refusal}");
        match is_height_lost {
            true => owner.machine().push_to_origin(),
            false => owner.machine().slide_to_origin(),
        }
        owner.at_origin = true;
        owner.resume().unwrap();
        owner.assert_drew_at([0.0; 2]);
    }
}
