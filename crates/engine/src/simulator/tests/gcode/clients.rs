//! penwalk is not the only client of FluidNC and grblHAL.

use sim::OtherClient::{Errs, RunsFile, Sends, TakesOver};

use super::*;

fn owners() -> impl Iterator<Item = Owner> {
    let links = [("fluidnc", false), ("fluidnc", true), ("grblhal", false), ("grblhal", true)];
    links
        .into_iter()
        .map(|(name, is_networked)| Owner::new(name, "", |it| it.is_networked = is_networked))
}

fn wait(machine: &mut SimulatedMachine, seconds: f64) {
    machine.advance_to(machine.now() + Duration::from_secs_f64(seconds));
}

#[test]
fn another_s_job_is_left_alone_whatever_it_is_doing() {
    let dashes = "G91G1X1F600\nG4P0.3\n".repeat(50);
    let jobs = [
        (Sends("G1X50F100"), ""),
        (Sends(&dashes), ""),
        (Sends("G4P20\nG0X50"), ""),
        (Sends("G1X50F100"), "!"),
        (RunsFile("G4P20\nG0X50"), ""),
        (RunsFile("G1X50F100\nG4P1"), "!"),
    ];
    for (job, interruption) in jobs {
        for owner in owners() {
            owner.machine().serve_other(job);
            wait(&mut owner.machine(), 0.5);
            owner.machine().serve_other(Sends(interruption));
            let fault = Machine::connect(owner.rig.link(), &owner.profile, IfBusy::Refuse).err();
            assert!(fault.is_some_and(|it| it.to_string().contains("job")), "{job:?}");
            let checkup = owner.examine();
            assert!(!checkup.suits, "{checkup:?} during {job:?}");
            owner.machine().serve_other(Sends("~"));
            owner.machine().run_until_rest();
            assert!((owner.machine().position().x - 50.0).abs() < 0.01, "{job:?}");
        }
    }
}

#[test]
fn resuming_does_not_end_another_s_file() {
    let owner = Owner::new("fluidnc", "", |_| {});
    owner.machine().serve_other(RunsFile("G4P20\nG0X50"));
    let fault = Machine::connect(owner.rig.link(), &owner.profile, IfBusy::Wait).err().unwrap();
    owner.machine().run_until_rest();
    assert!(fault.to_string().contains("file") && owner.machine().position().x == 50.0);
}

#[test]
fn a_feed_hold_is_waited_out_and_others_errors_are_not_ours() {
    for name in ["fluidnc", "fluidnc-wall", "grblhal", "grbl-servo"] {
        let drawing = scribble(6, 8);
        let (rig, job) = rig_with(name, &drawing, |_| {});
        let mut machine = rig.connect(&job).unwrap();
        let (mut due, mut turns) =
            (rig.seconds() + 1.0, [("!", 9.0), ("~", 0.7)].into_iter().cycle());
        let mut script = Script::new(|| {
            let (bytes, seconds) = (rig.seconds() > due).then(|| turns.next())??;
            due = rig.seconds() + seconds;
            [Errs, Sends(bytes)].into_iter().for_each(|it| rig.machine().serve_other(it));
            None
        });
        machine.plot(&job, JobPosition::default(), &mut script).unwrap();
        assert!(
            script.reasons.len() > 3 && script.reasons.iter().all(|it| *it == Hold::Controller)
        );
        rig.assert_drew(&job, &drawing, 1.0 / job.profile().bed.units_per_mm);
    }
}

#[test]
fn another_s_reset_at_rest_is_named_and_costs_no_ink() {
    for owner in owners() {
        let job = job(&owner.profile, &owner.drawing);
        let mut machine = owner.rig.connect(&job).unwrap();
        let mut turns =
            Vec::from([(4.0, "\x18"), (2.0, "!")].map(|(at, it)| (owner.rig.seconds() + at, it)));
        let mut script = Script::new(|| {
            let (_, bytes) = turns.pop_if(|(at, _)| owner.rig.seconds() > *at)?;
            owner.machine().serve_other(Sends(bytes));
            None
        });
        let stopped = machine.plot(&job, JobPosition::default(), &mut script).unwrap_err();
        assert!(stopped.fault.to_string().contains("another program reset"), "{}", stopped.fault);
        assert!(stopped.pen_is_up && !machine.saved_origin().is_lost);
        machine.plot(&job, JobPosition::default(), &mut Script::default()).unwrap();
        owner.assert_drew_at([0.0; 2]);
    }
}

#[test]
fn what_another_client_does_in_mid_plot_is_not_blamed_on_the_cable() {
    let cases: [(&str, Mishap, &str); 3] = [
        ("fluidnc", |machine| acts(machine, Sends("\x18")), "reset"),
        ("fluidnc", |machine| acts(machine, RunsFile("G4P30")), "started a file"),
        ("grblhal", |machine| acts(machine, TakesOver), "taken over"),
    ];
    for (name, mishap, words) in cases {
        let failure = Owner::new(name, "", |_| {}).plot_until(mishap).to_string();
        assert!(failure.contains(words) && !failure.contains("cable"), "{failure}");
    }
}

fn acts(machine: &mut SimulatedMachine, client: sim::OtherClient) -> Option<Command> {
    machine.serve_other(client);
    None
}

#[test]
fn a_jog_by_another_during_a_pause_is_not_cut_short() {
    let owner = Owner::new("fluidnc", "", |_| {});
    let job = job(&owner.profile, &owner.drawing);
    let mut machine = owner.rig.connect(&job).unwrap();
    let mut jog_at = Some(owner.rig.seconds() + 20.0);
    let mut script = Script::new(|| {
        if jog_at.take_if(|at| owner.rig.seconds() > *at).is_some() {
            owner.machine().serve_other(Sends("$J=X200F3000"));
        }
        Some(Wanted::Pause)
    });
    let stopped = machine.plot(&job, JobPosition::default(), &mut script).unwrap_err();
    owner.machine().run_until_rest();
    assert!(stopped.fault.to_string().contains("another program"), "{}", stopped.fault);
    assert!(owner.machine().position().x == 200.0 && !machine.saved_origin().is_lost);
}
