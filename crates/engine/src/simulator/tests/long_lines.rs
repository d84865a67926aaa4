//! A drawing of one stroke is checked as it goes, and can be taken up again after a shift.

use std::cell::Cell;
use std::rc::Rc;

use penwalk_machine::driver::Family;

use super::*;

/// Two minutes of one line, in rows of square teeth that lie as close as a photograph's.
fn teeth() -> Sheet {
    one_stroke((0..3600_u32).map(|index| {
        let (row, along) = (index / 200, index % 200);
        let along = if row % 2 == 0 { along } else { 199 - along };
        let [x, y] = [along / 2, row * 2 + along.div_ceil(2) % 2].map(f64::from);
        point(60.0 + 0.7 * x, 100.0 + 0.7 * y)
    }))
}

/// Spoils the first line after 40 s that `spoil` can. Gives the seconds until the plot had stopped,
/// the proof, and what the machine knew of its origin.
fn plot_with_a_shift(
    rig: &VirtualPlotter,
    job: &Job,
    spoil: impl Fn(&str) -> Option<String> + 'static,
) -> (f64, JobPosition, SavedOrigin) {
    let (simulator, spoiled_at) = (rig.simulator.clone(), Rc::new(Cell::new(None)));
    let time = spoiled_at.clone();
    let link = rig.tampered(move |bytes| {
        let now = simulator.borrow().now().as_secs_f64();
        if let Some(text) = spoil(&String::from_utf8_lossy(bytes))
            && time.get().is_none()
            && now > 40.0
        {
            time.set(Some(now));
            *bytes = text.into_bytes();
        }
    });
    let mut machine = Machine::connect(link, job.profile(), IfBusy::Refuse).unwrap();
    machine.settle_origin(machine.origin_state(None), None).unwrap();
    let mut proof = Script::default();
    let stopped = machine.plot(job, JobPosition::default(), &mut proof).unwrap_err();
    assert!(stopped.pen_is_up && !rig.seen().pen_is_down(), "{}", stopped.fault);
    (rig.seconds() - spoiled_at.get().unwrap(), proof.proved, machine.saved_origin())
}

/// Takes the first digit from a count of steps.
fn lose_a_digit(line: &str) -> Option<String> {
    let mut fields = Vec::from_iter(line.split(','));
    let steps = fields.get_mut(2).filter(|steps| steps.len() == 2 && !steps.starts_with('-'))?;
    *steps = &steps[1..];
    (line.starts_with("LM") || line.starts_with("SM")).then(|| fields.join(","))
}

#[test]
fn a_lost_digit_on_an_axidraw_is_found_in_seconds_and_the_plot_resumes() {
    let drawing = teeth();
    for profile in machines().iter().filter(|profile| is_axidraw(profile)) {
        let (rig, job) = rig_for(profile, &drawing);
        let (seconds, place, origin) = plot_with_a_shift(&rig, &job, lose_a_digit);
        assert!(seconds < 8.0, "{}: {seconds}", profile.name);
        let whole = job.seconds_from(JobPosition::default());
        assert!(whole - job.seconds_from(place) > 20.0, "{}: {place:?}", profile.name);

        let mut machine = Machine::connect(rig.link(), profile, IfBusy::Wait).unwrap();
        let state = machine.origin_state(Some(&origin));
        assert!(matches!(state, OriginState::Counted(_)), "{}: {state:?}", profile.name);
        machine.settle_origin(state, Some(&origin)).unwrap();
        machine.plot(&job, place, &mut Script::default()).unwrap();
        assert!(farthest(&drawing, &rig.ink()) < 0.05, "{}", profile.name);
    }
}

#[test]
fn a_shifted_origin_on_grbl_is_found_in_seconds() {
    for name in ["grbl-servo", "grbl09-servo", "grblhal", "fluidnc"] {
        let (rig, job) = rig_for(&named(name), &teeth());
        let shift = |line: &str| {
            line.strip_prefix("G1")
                .map(|rest| format!("G92{}\n", rest.split(['F', '\n']).next().unwrap()))
        };
        let (seconds, place, _) = plot_with_a_shift(&rig, &job, shift);
        assert!(seconds < 15.0, "{name}: {seconds}");
        let done = job.seconds_from(JobPosition::default()) - job.seconds_from(place);
        assert!((15.0..40.0).contains(&done), "{name}: {done}");
    }
}

#[test]
fn another_client_that_shifts_a_printer_s_origin_is_found_in_seconds() {
    let printers = ["ender3", "klipper", "klipper-servo"];
    for profile in machines().iter().filter(|profile| printers.contains(&&*profile.name)) {
        for script in ["G92 X0", "G92 X90 Y130"] {
            let drawing = teeth();
            let (rig, job) = rig_for(profile, &drawing);
            let mut machine = rig.connect(&job).unwrap();
            let mut shifted_at = None;
            let mut meddler = Script::new(|| {
                if rig.seconds() > 50.0 && shifted_at.is_none() {
                    shifted_at = Some(rig.seconds());
                    rig.machine().serve_other(sim::OtherClient::Sends(script));
                }
                None
            });
            machine.plot(&job, JobPosition::default(), &mut meddler).unwrap_err();
            let place = meddler.proved;
            drop((meddler, machine));
            let seconds = rig.seconds() - shifted_at.unwrap();
            assert!(seconds < 15.0, "{}, {script}: {seconds}", profile.name);
            let done = job.seconds_from(JobPosition::default()) - job.seconds_from(place);
            assert!((15.0..50.0).contains(&done), "{}, {script}: {done}", profile.name);
        }
    }
}

#[test]
fn the_checks_never_lift_the_pen_or_stop_it() {
    let drawing = teeth();
    for profile in machines().iter().filter(|profile| profile.answers()) {
        let (rig, job) = rig_for(profile, &drawing);
        rig.plot(&job);
        assert_eq!(rig.ink().strokes().count(), 1, "{}", profile.name);
        assert!(rig.seconds() < 1.03 * job.whole_seconds(), "{}", profile.name);
    }
}

#[test]
fn a_pen_that_never_came_down_on_an_axidraw_is_found_in_seconds() {
    let (rig, job) = rig_for(&named("axidraw"), &teeth());
    let link = rig.tampered(|bytes| {
        if bytes.starts_with(b"SP,0") {
            bytes[3] = b'1';
        }
    });
    let mut machine = Machine::connect(link, job.profile(), IfBusy::Refuse).unwrap();
    machine.settle_origin(machine.origin_state(None), None).unwrap();
    let mut proof = Script::default();
    machine.plot(&job, JobPosition::default(), &mut proof).unwrap_err();
    assert!(
        rig.seconds() < 8.0 && proof.proved.point == 0,
        "{}, {:?}",
        rig.seconds(),
        proof.proved
    );
}

#[test]
fn a_controller_that_was_cut_off_at_zero_still_knows_its_place_unless_it_restarted() {
    let drawing = scribble(3, 2);
    let is_counted = |it: &&Profile| is_axidraw(it) || Family::of(it) == Family::Grbl;
    for profile in machines().iter().filter(is_counted) {
        for (restarts, draws) in [(false, false), (false, true), (true, false), (true, true)] {
            let (rig, job) = rig_for(profile, &drawing);
            let mut machine = rig.connect(&job).unwrap();
            if draws {
                machine.plot(&job, JobPosition::default(), &mut Script::default()).unwrap();
            }
            // As the journal has it if the sender is killed as the pen sets out, or comes home.
            let origin = machine.saved_origin().outdated(true);
            std::mem::forget(machine);
            if restarts {
                rig.machine().inject(sim::Glitch::Reboot);
            }
            let machine = Machine::connect(rig.link(), profile, IfBusy::Wait).unwrap();
            let state = machine.origin_state(Some(&origin));
            let is_known = matches!(state, OriginState::Counted(_));
            assert!(is_known != restarts || origin.homed, "{}, {draws}: {state:?}", profile.name);
        }
    }
}
