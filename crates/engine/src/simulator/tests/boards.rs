//! EiBotBoards as other software, a power supply or a hand may have left them.

use penwalk_core::problem::{Error, ErrorKind};
use penwalk_machine::encode::Action;

use super::*;

fn board(base: &str, simulator: &str, drawing: &Sheet) -> (VirtualPlotter, Job) {
    rig_for(&changed(base, &format!("simulator = '{simulator}'")), drawing)
}

/// Leaves a NextDraw's carriage at `x` and `y`, and switches it off and on.
fn abandon_at(rig: &VirtualPlotter, x: i32, y: i32) {
    rig.tell(&format!("SM,3000,{},{}\r", 80 * (x + y), 80 * (x - y)));
    rig.machine().inject(sim::Glitch::Reboot);
    rig.tell("");
}

fn refusal(rig: &VirtualPlotter, job: &Job) -> Error {
    let plotted = rig.connect(job).and_then(|mut machine| {
        machine.plot(job, JobPosition::default(), &mut Script::default()).map_err(|stop| stop.fault)
    });
    plotted.unwrap_err().into()
}

#[test]
fn coarse_steps_that_were_left_behind_change_neither_size_nor_place() {
    let drawing = scribble(20, 4);
    for simulator in ["ebb-2.4", "ebb-2.8", "ebb-3"] {
        for (mode, moved) in [(2, "SM,900,3000,1\r"), (3, "SM,500,900,300\r"), (5, "")] {
            let (rig, job) = board("axidraw", simulator, &drawing);
            rig.tell(&format!("EM,{mode},{mode}\r{moved}"));
            // Neither a lift nor a short move may cost the next command its origin.
            let mut machine = rig.connect(&job).unwrap();
            let hop = Action::Travel(machine.pen_at() + vector(1.0, 1.0));
            let actions = &[Action::Begin, hop][..1 + mode % 2];
            machine.perform(job.profile(), actions, &mut Script::default()).unwrap();
            rig.plot(&job);
            rig.assert_drew(&job, &drawing, 0.05);
        }
    }
}

#[test]
fn a_count_from_before_the_motors_were_freed_is_not_believed() {
    let drawing = scribble(21, 3);
    for simulator in ["ebb-2.4", "ebb-2.8", "ebb-3"] {
        let (rig, job) = board("axidraw", simulator, &drawing);
        rig.tell(if simulator == "ebb-3" { "CU,50,0\r" } else { "" });
        rig.tell("EM,1,1\rSM,900,3000,1000\rEM,0,0\r");
        rig.machine().push_to_origin();
        rig.plot(&job);
        rig.assert_drew(&job, &drawing, 0.05);
    }
}

#[test]
fn the_supply_is_judged_as_the_maker_judges_it() {
    let warnings = |supply| {
        let (rig, job) = rig_with("axidraw", &scribble(22, 1), |setup| setup.supply = supply);
        rig.connect(&job).ok().map(|machine| machine.warnings().len())
    };
    assert_eq!([245, 170, 21].map(warnings), [Some(0), Some(1), None]);
}

#[test]
fn power_that_fails_in_one_long_stroke_stops_the_plot_soon_with_the_pen_up() {
    let zigzag =
        (0..80).map(|index| point(30.0 + f64::from(index), 40.0 + f64::from(index % 2) * 50.0));
    let drawing = one_stroke(zigzag);
    // Only firmware 3 remembers a failure that is over.
    for (simulator, until) in [("ebb-2.8", 1000.0), ("ebb-3", 10.2)] {
        let (rig, job) = board("axidraw", simulator, &drawing);
        let mut script = Script::new(|| {
            let is_off = (10.0..until).contains(&rig.seconds());
            rig.machine().set_supply(if is_off { 21 } else { 300 });
            None
        });
        let stopped = rig.plot_under(&job, &mut script).unwrap_err();
        assert!(stopped.fault.to_string().contains("lost their power"), "{}", stopped.fault);
        assert!(stopped.pen_is_up && rig.seconds() < 15.0, "{simulator}");
    }
}

#[test]
fn a_standard_servo_keeps_its_pace_after_a_brushless_one_was_set_up() {
    let first_ink = |left: &str| {
        let (rig, job) = rig_with("axidraw", &scribble(23, 1), |_| {});
        rig.tell(left);
        rig.plot(&job);
        rig.seen().ink()[0].start
    };
    assert_eq!(first_ink("SC,8,1\r"), first_ink("SC,8,8\r"));
}

#[test]
fn firmware_3_rides_out_a_busy_computer() {
    let circle = |index: u32| {
        let turn = f64::from(index) / 40.0;
        point(80.0, 80.0) + vector(turn.cos(), turn.sin()) * 30.0
    };
    let drawing = one_stroke((0..500).map(circle));
    let (rig, job) = board("axidraw", "ebb-3", &drawing);
    let mut next = 3.0;
    let mut script = Script::new(|| {
        if rig.seconds() > next {
            next += 0.7;
            rig.machine().inject(sim::Glitch::Stall(Duration::from_millis(60)));
        }
        None
    });
    rig.plot_under(&job, &mut script).unwrap();
    let jump = rig.seen().gauges().unwrap().drawing.speed_jump;
    // A line begins with a jump of 15.2 mm/s, and a dead stop would make one of 50.
    assert!(jump < 15.5, "the motors stopped dead, and started at {jump} mm/s");
}

#[test]
fn a_nextdraw_finds_its_corner_from_anywhere_with_the_pen_up() {
    let drawing = scribble(24, 3);
    for (x, y) in [(0, 0), (150, 20), (20, 150), (0, 218), (300, 218), (300, 0), (1, 4), (40, 42)] {
        let (rig, job) = rig_with("nextdraw-8511", &drawing, |_| {});
        abandon_at(&rig, x, y);
        rig.plot(&job);
        rig.assert_drew(&job, &drawing, 0.05);
    }
}

#[test]
fn a_nextdraw_homes_once_and_keeps_its_origin_where_the_maker_s_software_does() {
    let (rig, job) = rig_with("nextdraw-8511", &scribble(25, 1), |_| {});
    let mut machine = rig.connect(&job).unwrap();
    let hop = [Action::Begin, Action::Travel(point(10.0, 0.0))];
    machine.perform(job.profile(), &hop, &mut Script::default()).unwrap();
    machine.set_origin_here().unwrap();
    // 800 steps are 800,000 thousandths, or 00 0C 35 00.
    assert_eq!(rig.tell("QL,12\rQL,25\rQL,26\r").replace("\r\nOK\r\n", " "), "1 12 53 ");
    let before = rig.seconds();
    assert_eq!(rig.connect(&job).unwrap().pen_at(), BedPoint::zero());
    assert!(rig.seconds() < before + 1.0 && (rig.seen().position().x - 10.0).abs() < 0.02);

    // While its motors had no power, the carriage could be pushed.
    [21, 300].into_iter().for_each(|reading| rig.machine().set_supply(reading));
    rig.connect(&job).unwrap();
    assert!(rig.seen().position().to_vector().length() < 0.03);
}

#[test]
fn a_nextdraw_s_pen_is_down_before_its_line_begins() {
    let line = Stroke::line(point(20.0, 20.0), point(20.0, 30.0));
    let (rig, job) = rig_with("nextdraw-8511", &Sheet::in_black(Page::A4, "", vec![line]), |_| {});
    rig.plot(&job);
    // Speed is gauged as drawing only if the pen was down when the move began.
    assert!(rig.seen().gauges().unwrap().drawing.acceleration > 0.0);
    rig.assert_drew(&job, &job.remainder(JobPosition::default())[0], 0.03);
}

#[test]
fn a_nextdraw_and_an_axidraw_are_never_taken_for_each_other() {
    let drawing = scribble(26, 3);
    // At home the switch is pressed, which looks like none until the carriage has moved.
    for (x, left, may_move) in [(50, "", false), (0, "SL,162,10\r", false), (0, "", true)] {
        let (rig, job) = board("axidraw", "nextdraw", &drawing);
        abandon_at(&rig, x, 0);
        rig.tell(left);
        let before = rig.seen().position();
        let error = refusal(&rig, &job);
        assert_eq!(error.kind(), ErrorKind::WrongDevice);
        assert!(error.to_string().contains("nextdraw-8511"), "{error}");
        assert_eq!(rig.seen().position() != before, may_move);
    }
    for (simulator, words) in
        [("ebb-2.8", "answers like an AxiDraw"), ("ebb-3", "no sign of a home switch")]
    {
        let (rig, job) = board("nextdraw-8511", simulator, &drawing);
        assert!(refusal(&rig, &job).to_string().contains(words), "{simulator}");
        assert!(rig.seen().complaints().is_empty() && rig.seen().ink().is_empty());
    }
}
