//! The motion that is planned for an AxiDraw.

use super::*;

#[test]
fn an_axidraw_keeps_to_its_limits_with_and_without_overlapped_lifts() {
    let drawing = scribble(5, 60);
    for (base, simulator, overlap) in [
        ("axidraw", "ebb-2.4", false),
        ("axidraw", "ebb-2.8", false),
        ("axidraw", "ebb-2.8", true),
        ("axidraw", "ebb-2.4", true),
        ("nextdraw-8511", "nextdraw", true),
        ("axidraw", "ebb-3", false),
    ] {
        let profile = Profile::from_toml(&format!("version = 1\nbase = '{base}'\nsimulator = '{simulator}'\n[ebb]\noverlap_lifts = {overlap}")).unwrap();
        let job = job(&profile, &drawing);
        let rig = Rig::new(&job).unwrap();
        rig.plot(&job);
        rig.assert_drew(&job, &drawing, 0.05);
        let gauges = rig.simulator.borrow().gauges().unwrap();
        assert_eq!(gauges.steps, [0, 0]);
        // Steady slices last whole milliseconds, and one step in the shortest is 3.2 mm/s.
        let slack = if simulator == "ebb-2.4" { 3.2 } else { 0.05 };
        assert!(
            gauges.drawing.speed <= profile.motion.draw_speed + slack,
            "{simulator}: {gauges:?}"
        );
        assert!(
            gauges.traveling.speed <= profile.motion.travel_speed + slack,
            "{simulator}: {gauges:?}"
        );
        assert!(
            gauges.drawing.acceleration <= profile.motion.draw_acceleration * 1.001,
            "{simulator}: {gauges:?}"
        );
        assert!(
            gauges.traveling.acceleration <= profile.motion.travel_acceleration * 1.001,
            "{simulator}: {gauges:?}"
        );
    }
}

#[test]
fn after_a_million_segments_an_axidraw_is_back_at_step_zero() {
    let wobble = |index: u32| {
        point(100.0, 150.0)
            + vector((f64::from(index) / 97.3).cos(), (f64::from(index) / 61.7).sin()) * 7.31
    };
    let drawing = Sheet::in_black(
        Page::A4,
        "",
        vec![Stroke::new((0..=1_000_000).map(wobble).collect()).unwrap()],
    );
    let job = job(&Profile::built_in("axidraw").unwrap(), &drawing);
    let mut steps = [0_i64; 2];
    for chunk in Program::new(
        &job,
        JobPosition::default(),
        BedPoint::zero(),
        Abilities { accelerated_moves: true, ..Abilities::default() },
    ) {
        let fields: Vec<_> = str::from_utf8(&chunk.bytes).unwrap().split(',').collect();
        if let ["LM", _, first, _, _, second, ..] | ["SM", _, first, second] = fields[..] {
            steps = [
                steps[0] + first.parse::<i64>().unwrap(),
                steps[1] + second.parse::<i64>().unwrap(),
            ];
        }
    }
    assert_eq!(steps, [0, 0]);
}

#[test]
fn corners_that_are_too_close_for_a_slice_each_are_cut_only_a_little() {
    for sides in 12..40 {
        let corner = |index: u32| {
            let turn = std::f64::consts::TAU * f64::from(index) / f64::from(sides);
            point(50.0, 50.0) + vector(turn.cos(), turn.sin()) * 0.7
        };
        let drawing = Sheet::in_black(
            Page::A4,
            "",
            vec![Stroke::new((0..5 * sides).map(corner).collect()).unwrap()],
        );
        let (rig, job) = rig_with("axidraw", &drawing, |_| {});
        rig.plot(&job);

        assert!(farthest(&rig.ink(&job), &drawing) < 0.04, "{sides} sides");
    }
}
