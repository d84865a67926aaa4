//! The origin and the limits: homed by penwalk, by another program, or not at all.

use super::*;

#[test]
fn the_page_lies_within_the_travel_however_the_machine_homes_and_counts() {
    type Numbering = fn(&mut Setup);
    let numberings: [(&str, Numbering); 7] = [
        ("grbl-servo", |_| {}),
        ("grbl09-servo", |_| {}),
        ("grbl-servo", |setup| setup.build.forces_origin = true),
        ("grblhal", |setup| setup.settings.push((13, 1.0))),
        ("grblhal", |setup| setup.settings.push((22, 9.0))),
        ("fluidnc", |_| {}),
        ("fluidnc", |setup| setup.build.homed_mm = 150.0),
    ];
    for (index, (base, numbering)) in (0..).zip(numberings) {
        for corner in 0..4 {
            let (pull_off, soft_limits) =
                (f64::from(1 + index % 3), f64::from((index + corner) % 2));
            let mut owner = Owner::new(base, "", |setup| {
                setup.settings = vec![(22, 1.0), (23, corner.into()), (27, pull_off)];
                setup.settings.extend([(20, soft_limits), (130, 120.0), (131, 130.0)]);
                numbering(setup);
            });
            owner.restarts_on_open = corner == 1;
            owner.assert_plots();
            owner.assert_plots();
            owner.draws_across(121.0);
            owner.assert_refused(ErrorKind::OutOfReach, "end of the X axis");
        }
    }
}

#[test]
fn what_another_program_did_to_a_machine_with_switches_is_never_guessed_at() {
    let programs = [
        ("$H\n", [0.0, 0.0]),
        ("$X\nG0X30Y20\n", [0.0, 0.0]),
        ("$H\nG91G0X-250Y-200\nG92X0Y0\nG0X5\n", [50.0, 20.0]),
        ("$H\nG10L2P1X-281Y-211\n", [20.0, 10.0]),
        // Whoever sets an origin without homing means to work without.
        ("$X\nG0X30Y20\nG92X0Y0\n", [30.0, 20.0]),
    ];
    for (program, origin) in programs {
        let owner = Owner::new("grbl-servo", "", |setup| setup.settings = vec![(22, 1.0)]);
        owner.send(program);
        for _ in 0..2 {
            owner.plot().unwrap();
            owner.assert_drew_at(origin);
        }
    }
}

#[test]
fn after_a_hard_limit_the_count_is_not_trusted() {
    let trip: Mishap = |machine| {
        machine.knock();
        None
    };
    let owner = Owner::new("grbl-servo", "", |setup| setup.settings = vec![(21, 1.0), (22, 1.0)]);
    assert!(owner.plot_until(trip).to_string().contains("limit switch"));
    // The dot that the slip itself left.
    let mut ink = owner.machine().take_ink();
    ink.pop();
    owner.run([Command::Pen(PenPosition::Up)]).unwrap();
    owner.resume().unwrap();
    let rest = owner.rig.ink();
    assert!(
        ink.len() == 3 && rest.strokes().count() >= 3 && farthest(&rest, &owner.drawing) < 0.05
    );

    let owner = Owner::new("grbl-servo", "", |setup| setup.settings = vec![(21, 1.0)]);
    owner.plot_until(trip);
    for failure in [owner.resume(), owner.plot()].map(Result::unwrap_err) {
        assert_eq!(failure.error.kind(), ErrorKind::NeedsAnswer);
        assert!(!failure.to_string().contains("restart"), "{failure}");
    }
}

#[test]
fn the_reach_is_checked_from_the_origin_in_use() {
    for name in ["grbl-servo", "grblhal", "marlin", "axidraw", "idraw-a4", "nextdraw-8511"] {
        let has_ebb = ["axidraw", "nextdraw-8511"].contains(&name);
        for restarts_on_open in [false, true].into_iter().filter(|&restarts| !(restarts && has_ebb))
        {
            let mut owner = Owner::new(name, "", |_| {});
            owner.restarts_on_open = restarts_on_open;
            owner.run([jog(0.0, 0.0)]).unwrap();
            let left = owner.machine().position();
            let back = if name == "idraw-a4" { -left.y } else { 0.0 };
            owner.run([jog(150.0 - left.x, back), Command::SetOrigin]).unwrap();
            owner.plot().unwrap();
            owner.assert_drew_at([150.0, 0.0]);
            owner.draws_across(250.0);
            let excess = if name == "idraw-a4" { "103 mm past" } else { "100 mm past" };
            owner.assert_refused(ErrorKind::OutOfReach, excess);
            assert!(!owner.was_told("restarted"));
        }
    }
}

#[test]
fn grblhal_is_left_without_our_origin() {
    let owner = Owner::new("grblhal", "", |_| {});
    owner.run([jog(20.0, 10.0), Command::SetOrigin]).unwrap();
    owner.plot().unwrap();
    owner.assert_drew_at([20.0, 10.0]);
    assert!(owner.send("$#\n").contains("[G92:0.000,0.000,0.000]"));
}

#[test]
fn marlin_s_endstops_are_read_before_they_can_clamp() {
    let small: fn(&mut Setup) = |setup| setup.settings = vec![(130, 200.0), (131, 200.0)];
    for changes in ["", "[gcode]\nhoming = true"] {
        let owner = Owner::new("marlin", changes, small);
        owner.send("G28 X Y\n");
        owner.assert_plots();
        assert!(owner.was_told("200 × 200"));
        owner.run([jog(20.0, 0.0), Command::SetOrigin]).unwrap();
        assert!(owner.run([jog(-30.0, 0.0)]).is_err() && owner.run([jog(205.0, 0.0)]).is_err());
    }
    for changes in ["", "[gcode]\nhoming = true"] {
        let mut owner = Owner::new("marlin", changes, small);
        owner.draws_across(250.0);
        owner.assert_refused(ErrorKind::OutOfReach, "50 mm past");
    }
}

#[test]
fn marlin_holds_its_motors_through_a_long_change_of_pens() {
    let owner = Owner::new("marlin", "", |_| {});
    owner.assert_plots();
    let later = owner.machine().now() + Duration::from_secs(600);
    owner.machine().advance_to(later);
    owner.machine().knock();
    owner.assert_plots();
}

#[test]
fn an_idraw_of_any_size_homes_draws_and_sleeps() {
    for name in ["idraw-a4", "idraw-a3", "idraw-a0"] {
        let owner = Owner::new(name, "", |_| {});
        owner.assert_plots();
        owner.run([Command::FreeMotors]).unwrap();
        assert!(owner.send("?").contains("Sleep"));
        owner.machine().knock();
        owner.assert_plots();
    }
    let mut owner = Owner::new("idraw-a4", "", |_| {});
    owner.profile = named("grbl-z");
    owner.assert_refused(ErrorKind::WrongDevice, "idraw-a4");
}
