//! Controllers that are slow to start, that refuse, or that have a button.

use super::*;

#[test]
fn a_refusal_is_passed_on_in_the_firmware_s_words_with_a_remedy_that_fits() {
    type Habit = fn(&mut Setup);
    let other_servo = "[gcode]\npen_up = 'M280 P1 S90'\npen_down = 'M280 P1 S30'";
    let cases: [(&str, &str, Habit, [&str; 2]); 6] = [
        ("grblhal", "", |it| it.build.door_is_open = true, ["Check Door", "close it"]),
        ("grblhal", "", |it| it.build.limit_is_engaged = true, ["Check Limits", "off the switch"]),
        ("marlin", "", |it| it.build.lacks_servo = true, ["Unknown command: M280", "ender3"]),
        ("marlin", other_servo, |_| {}, ["Servo 1 out of range", "servo that exists"]),
        ("marlin", "", |it| it.build.insists_on_homing = true, ["Home XY First", "gcode.homing"]),
        ("klipper", "", |it| it.build.insists_on_homing = true, ["Must home axis", "pen out"]),
    ];
    for (name, changes, habit, [words, remedy]) in cases {
        let owner = Owner::new(name, changes, habit);
        let kind = if words.contains("Door") { ErrorKind::NotReady } else { ErrorKind::Refused };
        owner.assert_refused(kind, words);
        let failure = owner.plot().unwrap_err();
        assert!(failure.to_string().contains(remedy), "{failure}");
    }
}

#[test]
fn a_controller_that_is_slow_to_start_is_waited_for() {
    for name in ["grbl-servo", "marlin", "fluidnc"] {
        let mut owner = Owner::new(name, "", |setup| match name {
            "fluidnc" => setup.build.wifi_seconds = 20.0,
            _ => setup.build.is_mega = true,
        });
        owner.restarts_on_open = true;
        owner.assert_plots();
    }
}

#[test]
fn an_idraw_s_button_pauses_with_the_pen_up_and_goes_on() {
    let drawing = scribble(7, 20);
    let (rig, job) = rig_with("idraw-a4", &drawing, |_| {});
    // A press from before the plot does not count.
    rig.machine().press_button();
    let mut machine = rig.connect(&job).unwrap();
    let start = rig.seconds();
    let mut presses = vec![start + 60.0, start + 5.0];
    let mut script = Script::new(|| {
        presses.pop_if(|time| rig.seconds() > *time)?;
        let mut simulator = rig.machine();
        assert!(simulator.ink().len() < 20 && (!presses.is_empty() || !simulator.pen_is_down()));
        simulator.press_button();
        None
    });
    machine.plot(&job, JobPosition::default(), &mut script).unwrap();
    assert!(script.reasons == [Hold::Paused] && rig.seconds() > start + 60.0);
    rig.assert_drew(&job, &drawing, 0.05);
}
