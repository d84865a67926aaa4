//! FluidNC's own habits: its words, its line editor, its motors, its servo and its wall plotter.

use penwalk_core::problem::Warning;
use penwalk_machine::driver::Examiner;
use sim::Flaw;

use super::*;
use crate::session::{Checkup, check_up};

impl Owner {
    pub(super) fn examine(&self) -> Checkup {
        check_up(Examiner::new(self.rig.link(), 115_200), &self.profile, true).unwrap()
    }
}

#[test]
fn a_refusal_counts_whatever_acknowledgment_follows() {
    type Habit = fn(&mut Setup);
    let cases: [(Habit, ErrorKind, &str); 5] = [
        (|it| it.build.hangs = true, ErrorKind::Refused, "cannot home"),
        (|it| it.build.unhomed = [true; 2], ErrorKind::Refused, "No homing cycles"),
        (|it| it.build.flaw = Some(Flaw::AmbiguousSwitch), ErrorKind::Refused, "Ambiguous"),
        (|it| it.build.flaw = Some(Flaw::MissingSwitch), ErrorKind::Halted, "no limit switches"),
        (|it| it.build.flaw = Some(Flaw::InvalidConfiguration), ErrorKind::NotReady, "output pin"),
    ];
    for (habit, kind, words) in cases {
        let owner = Owner::new("fluidnc", "", |setup| {
            setup.settings = vec![(22, 1.0)];
            habit(setup);
        });
        owner.assert_refused(kind, words);
        assert!(owner.machine().position() == Point::zero() && owner.send("?").contains("Alarm"));
    }
    let owner = Owner::new("fluidnc-wall", "", |it| it.build.flaw = Some(Flaw::MissingSpindlePin));
    owner.assert_refused(ErrorKind::Refused, "output_pin not defined");
}

#[test]
fn the_doctor_names_an_invalid_configuration_and_leaves_it_locked() {
    let owner = Owner::new("fluidnc", "", |it| it.build.flaw = Some(Flaw::InvalidConfiguration));
    let checkup = owner.examine();
    assert!(checkup.state[0].contains("configuration"), "{checkup:?}");
    assert!(!checkup.suits && format!("{:?}", checkup.warnings).contains("No output pin"));
    assert!(owner.send("$T\n").contains("ConfigAlarm"));
}

#[test]
fn the_doctor_says_that_a_machine_cannot_home() {
    let owner = Owner::new("fluidnc", "", |setup| {
        (setup.settings, setup.build.unhomed) = (vec![(22, 1.0)], [true; 2])
    });
    assert!(format!("{:?}", owner.examine().warnings).contains("no axis has a homing cycle"));
}

#[test]
fn the_doctor_leaves_no_echo_and_no_half_line() {
    for name in ["fluidnc", "fluidnc-servo", "fluidnc-wall", "grblhal", "grbl-servo", "idraw-a4"] {
        let owner = Owner::new(name, "", |_| {});
        owner.send("$X\nG0X-0.5\nG92X7\nG91G20\n");
        let before = owner.send("$G\n$#\n");
        assert_eq!(owner.examine().suggested_device, name);
        assert_eq!(owner.send("$G\n$#\n"), before, "{name}");
    }
    let owner = Owner::new("fluidnc", "", |_| {});
    owner.machine().serve_other(sim::OtherClient::RunsFile("G1X100F300\nG4P1"));
    assert_eq!(owner.examine().state[0], "running a file");
    owner.machine().run_until_rest();
    assert_eq!(owner.send("G21\n"), "ok\r\n");
}

#[test]
fn a_line_editor_that_someone_left_on_is_no_hindrance() {
    for typed in ["\x05", "\x05G0X50", "G0X50", "\x1b"] {
        let owner = Owner::new("fluidnc", "", |_| {});
        owner.send(typed);
        owner.assert_plots();
    }
}

#[test]
fn the_doctor_tries_no_rate_that_calls_a_boot_loader() {
    let owner = Owner::new("fluidnc", "", |setup| {
        (setup.build.has_native_usb, setup.baud, setup.host_baud) = (true, 921_600, Some(115_200));
    });
    assert!(check_up(Examiner::new(owner.rig.link(), 115_200), &owner.profile, true).is_err());
    assert_eq!(owner.machine().complaints(), []);
}

#[test]
fn motors_that_are_called_free_can_be_pushed() {
    let owner = Owner::new("fluidnc-servo", "", |_| {});
    owner.assert_plots();
    owner.run([Command::FreeMotors]).unwrap();
    let before = owner.machine().position();
    owner.machine().knock();
    assert_ne!(owner.machine().position(), before);
    owner.assert_plots();
}

#[test]
fn a_height_beyond_the_servo_s_range_is_refused_homed_or_not() {
    let refusal = named("fluidnc-servo").set_pen_heights(Some(7.0), None).unwrap_err();
    assert!(refusal.contains("from 0 to 5"), "{refusal}");
    for at_origin in [false, true] {
        let mut owner = Owner::new("fluidnc-servo", "", |_| {});
        owner.profile = changed(
            "fluidnc-servo",
            "[gcode]\npen_up = 'G0 Z9'\npen_down = 'G0 Z5.5'\nz_range = [5, 10]",
        );
        owner.at_origin = at_origin;
        owner.assert_refused(ErrorKind::OutOfReach, "from 0 to 5");
    }
}

#[test]
fn a_wall_plotter_draws_around_its_zero_in_the_estimated_time() {
    let mut drawing = scribble(8, 12);
    // The travel between these two is a move of no length.
    let corners = [point(40.0, 40.0), point(50.0, 40.0), point(50.0, 50.0)];
    drawing.layers[0].strokes.extend(corners.windows(2).map(|it| Stroke::line(it[0], it[1])));
    let (rig, job) = rig_with("fluidnc-wall", &drawing, |_| {});
    let mut machine = rig.connect(&job).unwrap();
    let start = rig.seconds();
    machine.plot(&job, JobPosition::default(), &mut Script::default()).unwrap();
    let (seconds, estimate) = (rig.seconds() - start, job.seconds_from(JobPosition::default()));
    assert!(seconds > 48.0 && (seconds / estimate - 1.0).abs() < 0.05, "{seconds} for {estimate}");
    rig.assert_drew(&job, &drawing, 0.0125);
}

#[test]
fn a_profile_for_another_kind_of_plotter_is_named_by_the_doctor_and_on_connecting() {
    for (machine, wrong) in [
        ("fluidnc-servo", "grbl-servo"),
        ("fluidnc-servo", "fluidnc-wall"),
        ("fluidnc-wall", "grbl-servo"),
    ] {
        let mut owner = Owner::new(machine, "", |_| {});
        let names_it = |it: &Warning| it.to_string().contains(machine);
        assert!(!owner.examine().warnings.iter().any(names_it));
        owner.profile = Profile::built_in(wrong).unwrap();
        assert!(owner.examine().warnings.iter().any(names_it), "{wrong} on {machine}");
        match owner.rig.connect(&job(&owner.profile, &owner.drawing)) {
            Ok(it) => assert!(it.warnings().iter().any(names_it), "{wrong} on {machine}"),
            Err(fault) => assert!(format!("{fault:?}").contains("cannot home"), "{fault:?}"),
        }
    }
}

#[test]
fn a_wall_plotter_is_stopped_with_its_pen_up_however_long_that_takes() {
    let owner = Owner::new("fluidnc-wall", "[gcode]\npen_delay = 6", |setup| {
        setup.build.spindle_seconds = 6.0;
        // The steps of FluidNC's example.
        setup.settings.extend([(100, 8.25), (101, 8.25)]);
    });
    let failure = owner.plot_until(stop);
    assert_eq!((failure.error.kind(), failure.pen_is_up), (ErrorKind::Interrupted, Some(true)));
    owner.resume().unwrap();
    owner.rig.assert_drew(&job(&owner.profile, &owner.drawing), &owner.drawing, 0.13);
}
