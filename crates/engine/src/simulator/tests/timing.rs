//! The estimate is true, and the sender never keeps a machine waiting.

use penwalk_machine::device::{Placement, built_in_names};

use super::*;

/// The time between the first ink and the start of the last stroke.
fn inking_seconds(simulator: &SimulatedMachine) -> f64 {
    (simulator.ink().last().unwrap().start - simulator.ink()[0].start).as_secs_f64()
}

/// Sends each line the moment that the buffer has room, with no thought for proof.
fn seconds_with_a_perfect_host(job: &Job) -> f64 {
    let chunks = Program::new(
        job,
        JobPosition::default(),
        BedPoint::zero(),
        Extras { accelerated_moves: job.profile().simulator != "ebb-2.4", ..Extras::default() },
    );
    let mut setup = setup(job.profile()).unwrap();
    let has_handshakes = job.profile().abilities().has_handshakes;
    setup.host_flow = if has_handshakes { sim::Flow::Hardware } else { sim::Flow::None };
    // This host neither homes nor asks for the paper.
    setup.settings.push((22, 0.0));
    let mut simulator = SimulatedMachine::new(setup);
    let openings = [("klipper", "G92 Z0\n"), ("makelangelo", "G28\n")];
    if let Some((_, opening)) = openings.iter().find(|it| it.0 == job.profile().simulator) {
        simulator.write(opening.as_bytes());
        simulator.run_until_rest();
        simulator.read();
    }
    let mut unanswered = std::collections::VecDeque::new();
    for chunk in chunks {
        let (line, room) = match job.profile().language {
            Language::Hpgl(_) => (chunk.bytes, usize::MAX),
            Language::Ebb(_) => ([&chunk.bytes[..], b"\r"].concat(), usize::MAX),
            Language::Gcode(_) => ([&chunk.bytes[..], b"\n"].concat(), 127),
        };
        while unanswered.iter().sum::<usize>() + line.len() > room {
            simulator.advance_until_output(Duration::MAX);
            unanswered.drain(..simulator.read().iter().filter(|&&byte| byte == b'k').count());
        }
        unanswered.extend((room < usize::MAX).then_some(line.len()));
        simulator.write(&line);
    }
    simulator.run_until_rest();
    assert_eq!(simulator.complaints(), [], "{}", job.profile().name);
    inking_seconds(&simulator)
}

#[test]
fn the_sender_keeps_every_machine_fed() {
    let spiral =
        |turn: f64| point(100.0, 150.0) + vector(turn.cos(), turn.sin()) * (5.0 + turn / 4.0);
    let fine =
        Stroke::new((0..3000).map(|index| spiral(f64::from(index) / 40.0)).collect()).unwrap();
    let fine = Sheet::in_black(Page::A4, "", vec![fine, Stroke::dot(point(100.0, 150.0))]);
    let mut slow = Vec::new();
    for profile in machines().iter().filter(|profile| profile.simulator != "cutter") {
        for drawing in [&scribble(3, 40), &fine] {
            let (rig, job) = rig_for(profile, drawing);
            rig.plot(&job);
            let ratio = inking_seconds(&rig.seen()) / seconds_with_a_perfect_host(&job);
            // A buffer of 60 bytes must be asked about so often that the questions slow a busy line.
            let allowed = if profile.name.starts_with("hp7440a") { 1.1 } else { 1.03 };
            slow.extend((ratio > allowed).then(|| {
                format!("{}, {} strokes: {ratio:.3}", profile.name, drawing.strokes().count())
            }));
        }
    }
    assert_eq!(slow, [""; 0]);
}

#[test]
fn the_estimate_is_within_three_percent_of_the_simulated_clock() {
    let turn = |step: u32| f64::from(step) / 5.0;
    let coil = (0..1200).map(|step| {
        point(60.0 + turn(step) / 4.0, 90.0) + vector(turn(step).cos(), turn(step).sin()) * 3.0
    });
    let coil = Sheet::in_black(Page::A4, "", Vec::from_iter(Stroke::new(coil.collect())));
    let mut profiles = Vec::from_iter(built_in_names().map(named));
    // Those that differ only in the size of their bed take the same time.
    profiles.sort_by(|a, b| a.simulator.cmp(&b.simulator));
    profiles.dedup_by(|a, b| a.simulator == b.simulator && a.model() == b.model());
    let quick = profiles
        .iter()
        .filter(|it| it.abilities().has_quick_lifts)
        .map(|it| lifts::quickened(it.clone(), true, true));
    let mut wrong = Vec::new();
    for profile in profiles.iter().cloned().chain(quick) {
        for parts in [[scribble(4, 60), lifts::specks()], [coil.clone(), coil.clone()]] {
            let strokes = parts.iter().flat_map(Sheet::strokes).cloned().collect();
            let mut drawing = Sheet::in_black(Page::A4, "", strokes);
            let reach = Placement::new(&profile, Page::A4).reach_on_page();
            if drawing.bounds().is_some_and(|ink| !reach.contains_box(&ink)) {
                drawing.fit_into(reach.inflate(-5.0, -5.0));
            }
            let (rig, job) = rig_for(&profile, &drawing);
            rig.plot(&job);
            let overhead =
                profile.overhead_seconds(std::slice::from_ref(&drawing)) - job.homing_saved(false);
            let (estimate, clock) =
                (drawing.totals(&profile.model()).seconds() + overhead, rig.seconds());
            wrong.extend(
                ((estimate / clock - 1.0).abs() > 0.03)
                    .then(|| format!("{}: {estimate:.1} s, not {clock:.1} s", profile.name)),
            );
        }
    }
    assert_eq!(wrong, [""; 0]);
}
