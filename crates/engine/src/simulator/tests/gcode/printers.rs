//! Klipper's pens and files, and Marlin on a wall.

use penwalk_machine::encode::{file_origin, write_file};

use super::shared::{other, wait};
use super::*;

const PULSES: &str = "[gcode]\npen_up = 'set_servo servo=Z_lift width=0.0018'\n\
    pen_down = 'SET_SERVO SERVO=Z_lift WIDTH=0.0012'";

#[test]
fn a_servo_or_a_macro_works_the_pen_and_an_unhomed_klipper_is_homed() {
    for (name, changes) in [("klipper-servo", ""), ("klipper-servo", PULSES), ("klipper-macro", "")]
    {
        let mut owner = Owner::new(name, changes, |_| {});
        owner.assert_plots();
        owner.profile.quicken_lifts(true, true);
        assert_eq!(owner.profile.abilities().has_quick_lifts, name == "klipper-servo");
        owner.plot().unwrap();
        assert!(farthest(&owner.drawing, &owner.rig.ink()) < 0.1, "{name}");
        assert!(farthest(&owner.rig.ink(), &owner.drawing) < 0.1, "{name}");

        let owner = Owner::new(name, changes, |_| {});
        owner.plot_until(stop);
        wait(&mut owner.machine(), 1000);
        owner.machine().knock();
        owner.resume().unwrap();
        assert!(farthest(&owner.drawing, &owner.rig.ink()) < 0.05, "{name}");
        assert!(farthest(&owner.rig.ink(), &owner.drawing) < 0.05, "{name}");
    }
}

#[test]
fn the_heights_of_klipper_s_servo_can_be_set_in_its_own_units() {
    for (changes, [up, down], commands) in [
        ("", [80.0, 35.0], ["pen ANGLE=80", "pen ANGLE=35"]),
        (PULSES, [0.0017, 1250.0], ["Z_lift WIDTH=0.0017", "Z_lift WIDTH=0.00125"]),
    ] {
        let mut profile = changed("klipper-servo", changes);
        profile.set_pen_heights(Some(up), Some(down)).unwrap();
        let gcode = profile.gcode().unwrap();
        let expected = commands.map(|it| format!("SET_SERVO SERVO={it}"));
        assert_eq!([gcode.pen_up.clone(), gcode.pen_down.clone()], expected);
    }
    assert!(named("klipper-macro").set_pen_heights(Some(80.0), None).is_err());
    let refusal = |base: &str, up: &str, down: &str| {
        let text =
            format!("version = 1\nbase = '{base}'\n[gcode]\npen_up = '{up}'\npen_down = '{down}'");
        Profile::from_toml(&text).err().map(|error| error.to_string()).unwrap_or_default()
    };
    assert!(refusal("klipper", "PEN_UP", "pen_up").contains("the same"));
    assert!(refusal("klipper", "PEN_UP A=#", "PEN_DOWN").contains("'#'"));
    assert!(refusal("grbl-servo", "PEN_UP", "PEN_DOWN").contains("klipper-macro"));
    assert_eq!(refusal("marlin", "PEN_UP", "PEN_DOWN"), "");
}

#[test]
fn a_macro_or_a_servo_that_klipper_lacks_is_an_error() {
    type Habit = fn(&mut Setup);
    let cases: [(&str, &str, Habit, &str); 4] = [
        ("klipper-macro", "[gcode]\npen_down = 'LOWER'", |_| {}, "define that macro"),
        ("klipper-macro", "[commands]\nstart = 'WIPE_PEN TIMES=2'", |_| {}, "define that macro"),
        ("klipper-servo", "", |it| it.build.lacks_servo = true, "a servo named pen"),
        ("klipper-servo", "", |it| it.servo_name = "lift".into(), "your servo's name"),
    ];
    for (name, changes, habit, remedy) in cases {
        Owner::new(name, changes, habit).assert_refused(ErrorKind::Refused, remedy);
    }
}

#[test]
fn a_head_that_a_pause_has_raised_comes_down_again_for_a_servo() {
    for ending in ["RESUME", "CANCEL_PRINT", ""] {
        let owner = Owner::new("klipper-servo", "", |_| {});
        owner.send("G1 X1\n");
        let level = owner.machine().pen_height();
        owner.pause_with(
            |it| other(it, "PAUSE"),
            match ending {
                "RESUME" => |it| it.serve_other(sim::OtherClient::Sends("RESUME")),
                "CANCEL_PRINT" => |it| it.serve_other(sim::OtherClient::Sends("CANCEL_PRINT")),
                _ => |it| assert!(!it.pen_is_down()),
            },
        );
        owner.presence.borrow_mut().in_pause.extend(ending.is_empty().then_some(Command::Continue));
        owner.plot().or_else(|_| owner.resume()).unwrap();
        assert!((owner.machine().pen_height() - level).abs() < 0.01, "{ending}");
        assert!(farthest(&owner.drawing, &owner.rig.ink()) < 0.05, "{ending}");
    }
}

#[test]
fn a_file_for_klipper_draws_where_a_plot_would_and_shifts_nothing() {
    for name in ["klipper", "klipper-servo", "klipper-macro"] {
        let owner = Owner::of_printer(name, "[gcode]\npen_offset = [-20, 5]");
        owner.run([jog(0.0, 0.0)]).unwrap();
        let left = owner.machine().position();
        owner.run([jog(12.0 - left.x, 7.0 - left.y), Command::SetOrigin]).unwrap();
        let (job, mut file) = (job(&owner.profile, &owner.drawing), Vec::new());
        let (_, set) = owner.store().set_on_klipper(&owner.profile, None).unwrap();
        write_file(&job, file_origin(&job, set).unwrap(), &mut file).unwrap();
        owner.send(&String::from_utf8(file).unwrap());
        owner.assert_drew_at([12.0, 7.0]);
        assert!(owner.send("GET_POSITION\n").contains("base: X:0.000000 Y:0.000000 Z:0.000000"));
    }
}

#[test]
fn a_printer_s_paper_is_trusted_for_an_hour() {
    let owner = Owner::of_printer("klipper", "");
    let (saved, _) = owner.store().machine_file(PORT, &owner.profile).read().unwrap();
    for (age, is_trusted) in [(3000.0, true), (4000.0, false)] {
        let mut machine =
            Machine::connect(owner.rig.link(), &owner.profile, IfBusy::Refuse).unwrap();
        machine.remember(Some(saved), age, Box::new(|_| {}));
        machine.stay_put(machine.origin_state(None)).unwrap();
        assert_eq!(
            [machine.knows_paper(), saved.for_a_file(age).z_zero.is_some()],
            [is_trusted; 2]
        );
    }
}

#[test]
fn a_wall_plotter_homes_at_the_bottom_and_draws_around_the_middle() {
    let mut owner = Owner::new("makelangelo", "", |_| {});
    let corners = [[1.0, 1.0], [419.0, 1.0], [419.0, 593.0], [1.0, 593.0], [30.0, 40.0]];
    owner.drawing = Sheet {
        page: Page { width: 420.0, height: 594.0 },
        ..one_stroke(corners.map(Point::from))
    };
    owner.rig = VirtualPlotter::new(&owner.profile, owner.drawing.page).unwrap();
    owner.run([jog(0.0, 0.0)]).unwrap();
    assert!(owner.machine().position().distance_to(point(0.0, -482.65)) < 0.02);
    owner.assert_plots();
    assert!(owner.machine().position().distance_to(Point::zero()) < 0.02);

    // Its motors are freed after two minutes, and it then moves only once it is homed again.
    wait(&mut owner.machine(), 200);
    assert!(owner.plot().unwrap_err().to_string().contains("try again"));
    owner.plot().unwrap();
    assert!(farthest(&owner.drawing, &owner.rig.ink()) < 0.05);
}

#[test]
fn marlin_is_homed_again_once_its_motors_may_have_been_freed() {
    let owner = Owner::of_printer("ender3", "");
    owner.assert_plots();
    let (saved, _) = owner.store().machine_file(PORT, &owner.profile).read().unwrap();
    for (age, homes) in [(30.0, false), (130.0, true)] {
        let mut machine =
            Machine::connect(owner.rig.link(), &owner.profile, IfBusy::Refuse).unwrap();
        machine.remember(Some(saved), age, Box::new(|_| {}));
        machine.check(&job(&owner.profile, &owner.drawing)).unwrap();
        for resumed in [None, Some(&saved)] {
            assert_eq!(machine.origin_state(resumed) == OriginState::ByHoming, homes);
        }
    }
}
