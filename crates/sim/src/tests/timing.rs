//! The simulators' clocks against times measured on real firmware or worked out by its makers.

use super::{machine, machine_with};

fn programs() -> [String; 7] {
    let path = |count: u32, at: fn(f64) -> (f64, f64)| -> String {
        let points = (1..=count).map(|index| at(f64::from(index)));
        points.map(|(x, y)| format!("G1X{x:.3}Y{y:.3}\n")).collect()
    };
    let dash = |index| format!("G0X{0}Y0\nM3S1000\nG4P0.15\nG1X{0}Y10\nM5\nG4P0.15\n", 20 * index);
    [
        "G1X200\n".into(),
        "G1X50Y0\nG1X50Y50\nG1X0Y50\nG1X0Y0\n".into(),
        path(360, |i| (25.0 * i.to_radians().cos() - 25.0, 25.0 * i.to_radians().sin())),
        path(100, |i| (0.6 * i, 0.8 * (i % 2.0))),
        (1..=5).map(dash).collect(),
        "G0X100Y100\n".into(),
        path(500, |i| (0.1 * i, 0.0)),
    ]
}

fn grbl_seconds(program: &str, settings: &[(u16, f64)]) -> f64 {
    let mut grbl = machine_with("grbl", |setup| setup.settings = settings.into());
    grbl.blurt("G1F3000\n");
    let start = grbl.now();
    grbl.stream(&format!("{program}G4P0\n"));
    (grbl.now() - start).as_secs_f64()
}

#[test]
fn grbl_takes_as_long_as_the_real_firmware() {
    let gentle = [(120, 100.0), (121, 100.0), (11, 0.05)];
    // The last program's time depends on how fast the processor is, and varied by itself.
    let tolerances = [0.01, 0.01, 0.015, 0.01, 0.01, 0.01, 0.06];
    for (settings, measured) in [
        (&[][..], [4.107, 4.364, 3.282, 7.187, 5.036, 1.205, 1.497]),
        (&gentle, [4.508, 5.770, 4.582, 14.082, 9.180, 2.006, 3.195]),
    ] {
        for ((program, measured), tolerance) in programs().iter().zip(measured).zip(tolerances) {
            let seconds = grbl_seconds(program, settings);
            assert!((seconds / measured - 1.0).abs() < tolerance, "{seconds} s, not {measured} s");
        }
    }
}

#[test]
fn each_stop_costs_the_idle_delay() {
    let dashes = &programs()[4];
    let extra = grbl_seconds(dashes, &[(1, 25.0)]) - grbl_seconds(dashes, &[]);
    assert!((extra - 0.25).abs() < 0.005, "{extra}");
}

#[test]
fn acknowledgements_run_twenty_moves_ahead_of_the_pen() {
    let mut grbl = machine("grbl");
    let program: String =
        (1..=200).map(|index| format!("G1X{}F1500\n", f64::from(index) / 10.0)).collect();
    grbl.stream(&program);
    assert_eq!(((20.0 - grbl.position().x) * 10.0).ceil(), 20.0);
}

#[test]
fn the_line_carries_ten_bits_for_a_byte() {
    let mut plotter = machine("hp7475a");
    plotter.blurt(&";".repeat(960));
    assert!((plotter.now().as_secs_f64() - 1.0).abs() < 1e-3);
}

#[test]
fn a_chosen_speed_halves_an_hp_plotters_acceleration() {
    for (speed, acceleration) in [("", 9800.0), ("38.1", 4900.0)] {
        let mut plotter = machine("hp7475a");
        plotter.blurt(&format!("VS{speed};PD;PA8040,0"));
        let start = plotter.now();
        plotter.blurt(";");
        let expected = 200.0 / 381.0 + 381.0 / acceleration;
        assert!(((plotter.now() - start).as_secs_f64() - expected).abs() < 0.002);
    }
}

#[test]
fn lm_matches_the_worked_example_of_its_reference() {
    // 60 steps, from 45 to 250 steps a second, take 0.4068 s.
    for name in ["ebb-2.8", "ebb-3"] {
        let mut board = machine(name);
        board.blurt("LM,3865471,60,1732,3865471,60,1732,3\r");
        assert!((board.now().as_secs_f64() - 0.4068).abs() < 0.002, "{:?}", board.now());
        let gauges = board.gauges().unwrap();
        assert_eq!(gauges.steps, [60, 60]);
        assert!((gauges.traveling.speed - 250.0 / 80.0).abs() < 0.01);
        assert!((gauges.traveling.acceleration - 205.0 / 0.4068 / 80.0).abs() < 0.01);
        assert!((gauges.traveling.speed_jump - 45.0 / 80.0).abs() < 0.01);
        assert_eq!(gauges.drawing.speed, 0.0);
    }
}
