//! What ends up on the paper.

use super::{machine, machine_with};
use crate::{Complaint, Flow, PenWiring};

const CORNER: [[f64; 2]; 3] = [[10.0, 10.0], [30.0, 10.0], [30.0, 20.0]];

#[test]
fn every_language_draws_the_same_corner() {
    let gcode = |down, up| format!("G0 X10 Y10 F3000\n{down}\nG1 X30\nG1 Y20\n{up}\nG0 X0 Y0\n");
    for (name, program) in [
        ("hp7475a", "SP1;PU402,402;PD1206,402,1206,804;PU0,0;".into()),
        ("dxy", "SP1;PU400,400;PR;PD800,0,0,400;PU;".into()),
        ("grbl", gcode("M3 S1000", "M5")),
        ("fluidnc", gcode("G1 Z-0.5", "G0 Z2")),
        ("marlin", gcode("M400\nM280 P0 S30", "M400\nM280 P0 S90")),
    ] {
        let mut plotter = machine(name);
        plotter.blurt(&program);
        assert_eq!(plotter.picture(), [CORNER], "{name}");
        assert_eq!(plotter.complaints(), [], "{name}");
    }
}

#[test]
fn an_axidraw_draws_toward_the_front() {
    let mut board = machine("ebb-2.8");
    board.blurt("XM,500,800,800\rSP,0,500\rSM,500,1600,1600\rSM,500,800,-800\rSP,1,500\r");
    assert_eq!(board.picture(), [CORNER.map(|[x, y]| [x, -y])]);
}

#[test]
fn a_sender_that_ignores_flow_control_spoils_the_picture() {
    let zigzag = |line: fn(u32, u32) -> String| {
        (0..400).map(|i| line(i / 2, i % 2 * 50)).collect::<String>()
    };
    let hpgl = format!("SP1;{}", zigzag(|x, y| format!("PD{},{};", x * 40, y * 40)));
    let gcode = format!("M3S1000F3000\n{}", zigzag(|x, y| format!("G1X{x}Y{y}\n")));
    let (mut by_wire, mut by_count) =
        (machine_with("hp7475a", |setup| setup.host_flow = Flow::Hardware), machine("grbl"));
    let mut by_xoff = machine_with("cutter", |setup| setup.host_flow = Flow::Software);
    by_wire.blurt(&hpgl);
    by_xoff.blurt(&hpgl);
    by_count.stream(&gcode);
    by_count.run_until_rest();
    for (name, program, careful) in
        [("hp7475a", &hpgl, by_wire), ("cutter", &hpgl, by_xoff), ("grbl", &gcode, by_count)]
    {
        assert_eq!((careful.picture()[0].len(), careful.complaints()), (400, &[][..]), "{name}");
        let mut careless = machine(name);
        careless.blurt(program);
        assert!(careless.complaints().contains(&Complaint::Overflow), "{name}");
        assert_ne!(careless.picture(), careful.picture(), "{name}");
    }
}

#[test]
fn an_hp_plotter_clips_and_needs_a_pen() {
    let mut plotter = machine("dxy");
    plotter.blurt("PD400,400;PU;SP2;PU400,400;PD-400,400,400,1200;PU;");
    assert_eq!(plotter.picture(), [[[10.0, 10.0], [0.0, 10.0]], [[0.0, 20.0], [10.0, 30.0]]]);
    assert_eq!(plotter.ink()[0].pen, 2);
}

#[test]
fn marlins_servo_does_not_wait_for_the_carriage() {
    let mut plotter = machine("marlin");
    plotter.blurt("G0 X50 F3000\nM280 P0 S30\n");
    assert_eq!(plotter.picture(), [[[0.0, 0.0], [50.0, 0.0]]]);
}

#[test]
fn in_laser_mode_the_pen_acts_late_and_rapids_lift_it() {
    let mut plotter = machine_with("grbl", |setup| setup.settings.push((32, 1.0)));
    for (line, is_down) in [("M3S500\n", false), ("G1X5F3000\n", true), ("G0X10\n", false)] {
        plotter.blurt(line);
        assert_eq!(plotter.pen_is_down(), is_down, "{line}");
    }
}

#[test]
fn a_pen_can_be_wired_any_way() {
    for (name, down, up) in [
        ("grbl", "M3 S30\nG4 P0.2", "M3 S20\nG4 P0.1"),
        ("grbl", "M5\nG4 P0.15", "M3 S255\nG4 P0.1"),
        ("grbl", "G1 Z0.5", "G0 Z-2"),
        ("marlin", "M400\nM280 P0 S140", "M400\nM280 P0 S70"),
    ] {
        let mut plotter =
            machine_with(name, |setup| setup.pen = PenWiring::from_commands(down, up));
        plotter.blurt(&format!("{up}\nG1 X10 Y10 F3000\n{down}\nG1 X30\nG1 Y20\n{up}\nG0 X0\n"));
        assert_eq!(plotter.picture(), [CORNER], "{down}");
    }
}

#[test]
fn an_axidraw_drags_a_pen_that_was_given_no_time_to_rise() {
    let mut board = machine("ebb-3");
    // The ten pulses take 240 ms, and the maker's formula makes that 243.6. After the first 45 the
    // pen has 48.1% of its way to go to leave the paper. That is 140.5 ms, or 14 mm of travel.
    board.blurt("SC,4,20000\rSC,5,15000\rSC,10,500\rSP,0,500\rSP,1\rXM,200,1600,0\r");
    let dragged = board.picture()[0][1][0];
    assert!((dragged - 14.05).abs() < 0.15, "{dragged}");
}

#[test]
fn a_rate_that_falls_below_zero_wraps_in_firmware_2_and_reverses_in_3() {
    // The motors stop after 46 of the 60 steps.
    let command = "LM,20000000,60,-2000,20000000,60,-2000,3\r";
    let [old, new] = ["ebb-2.8", "ebb-3"].map(|name| {
        let mut board = machine(name);
        board.blurt(command);
        board.gauges().unwrap()
    });
    assert!(old.steps == [60, 60] && old.traveling.speed > 300.0);
    assert_eq!(new.steps, [32, 32]);
}

#[test]
fn motors_without_power_count_steps_but_do_not_turn() {
    let mut board = machine_with("ebb-2.8", |setup| setup.motor_power = false);
    assert_eq!(board.blurt("XM,100,800,0\rQC\r"), "OK\r\n0394,0021\r\nOK\r\n");
    assert_eq!((board.position().x, board.gauges().unwrap().steps), (0.0, [800, 800]));
}

#[test]
fn the_frame_stops_the_carriage_and_steps_are_lost() {
    let mut plotter = machine("grbl");
    plotter.blurt("G0X-11\nG0X0\n");
    assert_eq!(plotter.complaints(), [Complaint::HitFrame]);
    assert!((plotter.position().x - 10.0).abs() < 1e-6);
}
