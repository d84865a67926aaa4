//! What is found out about a machine before it moves.

use super::*;

#[test]
fn a_wrong_device_or_baud_rate_is_named_within_seconds_and_nothing_moves() {
    let drawing = scribble(9, 3);
    let kinds = [
        ("hp7475a", "HP-GL"),
        ("grbl-servo", "GRBL"),
        ("marlin", "Marlin"),
        ("axidraw", "EiBotBoard"),
    ];
    for (expected, _) in kinds {
        let job = job(&named(expected), &drawing);
        for (present, name) in kinds {
            let (rig, _) = rig_with(present, &drawing, |setup| {
                setup.host_baud = (present == expected).then_some(38400)
            });
            if (expected, present) == ("axidraw", "axidraw") {
                continue;
            }
            let message = rig
                .connect(&job)
                .err()
                .unwrap_or_else(|| panic!("{present} passed for {expected}"))
                .to_string();
            // Marlin and the EBB say nothing until they get a line ending, and none is risked.
            let stays_silent =
                ["marlin", "axidraw"].contains(&present) && message.contains("`device`");
            assert!(
                message.contains(if present == expected { "`baud`" } else { name }) || stays_silent,
                "{expected} on {present}: {message}"
            );
            assert!(
                rig.seconds() < 10.0 && rig.seen().position() == Point::zero(),
                "{expected} on {present}"
            );
        }
    }
}

#[test]
fn trouble_that_can_be_seen_beforehand_is_reported_beforehand() {
    let wide = one_stroke([point(20.0, 20.0), point(100.0, 280.0)]);
    let (rig, job) = rig_with("axidraw", &wide, |setup| setup.motor_power = false);
    assert!(rig.connect(&job).err().unwrap().to_string().contains("no power"));

    let (rig, job) = rig_with("grbl-servo", &wide, |setup| {
        setup.settings = vec![(32, 1.0), (130, 200.0), (110, 500.0)]
    });
    let mut machine = rig.connect(&job).unwrap();
    let warnings = format!("{:?} {:?}", machine.check(&job).unwrap(), machine.warnings());
    assert!(["$32", "$130", "$110"].iter().all(|setting| warnings.contains(setting)), "{warnings}");

    let (mut rig, job) = rig_with("hp7475a", &wide, |_| {});
    let mut set_for_letter = setup(job.profile()).unwrap();
    set_for_letter.paper = sim::LoadedPaper::Letter;
    rig.simulator = std::rc::Rc::new(SimulatedMachine::new(set_for_letter).into());
    assert!(rig.connect(&job).err().unwrap().to_string().contains("`paper`"));
}

#[test]
fn a_controller_that_is_busy_with_another_job_is_left_alone() {
    let (rig, job) = rig_with("grbl-servo", &scribble(10, 2), |_| {});
    rig.link().write(b"G1X100F300\n").unwrap();
    assert!(rig.connect(&job).err().unwrap().to_string().contains("busy"));
    rig.machine().run_until_rest();
    assert_eq!(rig.seen().position(), point(100.0, 0.0));
}

#[test]
fn quirks_of_a_controller_s_settings_do_not_move_the_ink() {
    let drawing = scribble(11, 8);
    type Quirk = fn(&mut Setup);
    let quirks: [(&str, Quirk); 5] = [
        ("nextdraw-8511", |setup| setup.newer_replies = true),
        ("grblhal", |setup| setup.settings = vec![(10, 0.0)]),
        ("grblhal", |setup| setup.settings = vec![(13, 1.0)]),
        ("grbl-servo", |setup| setup.settings = vec![(22, 1.0), (23, 3.0)]),
        ("grbl-z", |setup| setup.settings = vec![(1, 25.0), (10, 2.0)]),
    ];
    for (name, quirk) in quirks {
        let (rig, job) = rig_with(name, &drawing, quirk);
        rig.machine().inject(sim::Glitch::Reboot);
        let mut machine = Machine::connect(rig.link(), job.profile(), IfBusy::Refuse).unwrap();
        let homes = machine.origin_state(None) == OriginState::ByHoming;
        assert_eq!(homes, ["grbl-servo", "nextdraw-8511"].contains(&name));
        machine.settle_origin(machine.origin_state(None), None).unwrap();
        machine.plot(&job, JobPosition::default(), &mut Script::default()).unwrap();
        assert!(farthest(&drawing, &rig.ink()) < 0.05, "{name}");
    }
}
