//! The doctor, against every simulated machine.

use penwalk_core::problem::{Error, ErrorKind};
use penwalk_machine::driver::Examiner;

use super::*;
use crate::session::{Checkup, check_up};

pub(super) fn examine(rig: &VirtualPlotter, chosen: Option<&Profile>) -> Result<Checkup, Error> {
    let profile = chosen.cloned().unwrap_or_else(|| named("grbl-servo"));
    let mut link = rig.link();
    link.set_baud(profile.serial.baud).unwrap();
    check_up(Examiner::new(link, profile.serial.baud), &profile, chosen.is_some())
}

#[test]
fn every_machine_is_named_at_any_usual_rate_and_nothing_moves() {
    let names = [
        "hp7475a",
        "hp7470a",
        "hp7440a",
        "draftmaster",
        "dxy",
        "grbl-servo",
        "grbl09-servo",
        "grblhal",
        "fluidnc",
        "idraw-a4",
        "marlin",
        "klipper",
        "axidraw",
    ];
    let mut wrong = Vec::new();
    for name in names {
        for (baud, has_just_started) in [(115_200, true), (19_200, false), (250_000, true)] {
            let (rig, _) = rig_with(name, &scribble(50, 1), |setup| setup.baud = baud);
            if has_just_started {
                rig.machine().inject(sim::Glitch::Reboot);
            }
            let found =
                examine(&rig, None).map(|it| (it.suggested_device, it.baud.unwrap_or(baud)));
            wrong.extend(
                (found != Ok((name.into(), baud))).then(|| format!("{name} at {baud}: {found:?}")),
            );
            let simulator = rig.seen();
            assert!(simulator.position() == Point::zero() && simulator.ink().is_empty(), "{name}");
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn each_profile_suits_its_own_machine() {
    let drawing = scribble(51, 2);
    for profile in machines().iter().filter(|profile| profile.answers()) {
        let (rig, job) = rig_for(profile, &drawing);
        let checkup = examine(&rig, Some(profile)).unwrap();
        let usual = rig.connect(&job).unwrap().warnings().to_vec();
        assert_eq!(checkup.warnings, usual, "{}", profile.name);
        assert!(checkup.firmware.is_some(), "{}", profile.name);
    }
}

#[test]
fn what_contradicts_a_profile_is_named() {
    type Quirk = fn(&mut Setup);
    let cases: [(&str, Quirk, &str, &str); 7] = [
        ("grbl-servo", |setup| setup.settings = vec![(32, 1.0)], "grbl-servo", "laser mode"),
        ("grbl-servo", |setup| setup.baud = 57_600, "grbl-servo", "`baud = 57600`"),
        ("grbl-servo", |_| {}, "axidraw", "`device = grbl-servo`"),
        ("idraw-a4", |_| {}, "grbl-z", "DrawCore"),
        ("hp7470a", |_| {}, "hp7475a", "calls itself 7470A"),
        ("axidraw", |setup| setup.motor_power = false, "axidraw", "no power"),
        ("nextdraw-8511", |_| {}, "axidraw", "NextDraw's home switch"),
    ];
    for (present, quirk, chosen, words) in cases {
        let (rig, _) = rig_with(present, &scribble(52, 1), quirk);
        rig.tell(if present == "nextdraw-8511" { "SM,200,800,800\r" } else { "" });
        let checkup = examine(&rig, Some(&named(chosen))).unwrap();
        assert!(!checkup.suits && format!("{:?}", checkup.warnings).contains(words), "{checkup:?}");
        assert_eq!(checkup.suggested_device, present);
    }
}

#[test]
fn neither_a_running_job_nor_half_a_command_is_disturbed() {
    for (name, sent, state, x) in [
        ("grbl-servo", "G1X100F600\n", "moving", 100.0),
        ("grbl-servo", "G0X50", "idle", 0.0),
        ("hp7475a", "VS1;PD2010,0,4020,0;PU;", "drawing", 100.0),
        ("hp7475a", "PU2010,20", "idle", 0.0),
        ("axidraw", "SM,9000,8000,8000\r", "moving", 100.0),
        ("axidraw", "SM,900,800,80", "idle", 0.0),
    ] {
        let (rig, job) = rig_with(name, &scribble(53, 1), |_| {});
        rig.machine().write(sent.as_bytes());
        assert_eq!(examine(&rig, Some(job.profile())).unwrap().state[0], state, "{sent}");
        rig.tell("");
        assert!((rig.seen().position().x - x).abs() < 0.05, "{sent}");
    }
}

#[test]
fn a_cutter_is_sent_nothing_if_its_profile_is_given_and_otherwise_stays_silent() {
    let (rig, job) = rig_with("cutter", &scribble(54, 1), |_| {});
    assert!(!examine(&rig, Some(job.profile())).unwrap().suits && rig.seconds() == 0.0);
    assert_eq!(examine(&rig, None).unwrap_err().kind(), ErrorKind::NoAnswer);
    assert!(rig.seconds() < 17.0 && rig.seen().ink().is_empty());
}
