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
        let changes = format!("simulator = '{simulator}'\n[ebb]\noverlap_lifts = {overlap}");
        let profile = changed(base, &changes);
        let (rig, job) = rig_for(&profile, &drawing);
        rig.plot(&job);
        rig.assert_drew(&job, &drawing, 0.05);
        let gauges = rig.seen().gauges().unwrap();
        assert_eq!(gauges.steps, [0, 0]);
        // Steady slices last whole milliseconds, and one step in the shortest is 3.2 mm/s.
        let slack = if simulator == "ebb-2.4" { 3.2 } else { 0.05 };
        let motion = &profile.motion;
        for (gauge, speed, acceleration) in [
            (&gauges.drawing, motion.draw_speed, motion.draw_acceleration),
            (&gauges.traveling, motion.travel_speed, motion.travel_acceleration),
        ] {
            assert!(gauge.speed <= speed + slack, "{simulator}: {gauges:?}");
            assert!(gauge.acceleration <= acceleration * 1.001, "{simulator}: {gauges:?}");
        }
    }
}

#[test]
fn an_axidraw_starts_no_more_abruptly_than_with_its_maker_s_software() {
    let dash = |y: f64| Stroke::line(point(50.0, y), point(70.0, y));
    let drawing = Sheet::in_black(Page::A4, "", [50.0, 51.0, 90.0].map(dash).into());
    let (rig, job) = rig_for(&named("axidraw"), &drawing);
    rig.plot(&job);
    // That software reaches 50 mm/s in three steps, and 151 mm/s in six.
    let gauges = rig.seen().gauges().unwrap();
    assert!((14.0..50.2 / 3.0).contains(&gauges.drawing.speed_jump), "{gauges:?}");
    assert!((21.0..151.0 / 6.0).contains(&gauges.traveling.speed_jump), "{gauges:?}");
}

#[test]
fn after_a_million_segments_an_axidraw_is_back_at_step_zero() {
    let wobble = |index: u32| {
        point(100.0, 150.0)
            + vector((f64::from(index) / 97.3).cos(), (f64::from(index) / 61.7).sin()) * 7.31
    };
    let drawing = one_stroke((0..=1_000_000).map(wobble));
    let job = job(&named("axidraw"), &drawing);
    let mut steps = [0_i64; 2];
    let extras = Extras { accelerated_moves: true, ..Extras::default() };
    for chunk in Program::new(&job, JobPosition::default(), BedPoint::zero(), extras) {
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
        let drawing = one_stroke((0..5 * sides).map(corner));
        let (rig, job) = rig_with("axidraw", &drawing, |_| {});
        rig.plot(&job);

        assert!(farthest(&rig.ink(), &drawing) < 0.04, "{sides} sides");
    }
}
