//! The paper stays where it is, and every way of setting a height passes the same guards.

use super::lifts::{ink_of_dashes, quickened};
use super::*;

/// The profile with these heights, by each way that there is of giving them.
fn by_each_way(name: &str, up: Option<f64>, down: Option<f64>) -> [Result<Profile, String>; 3] {
    let usual = named(name);
    let (table, values) = match usual.gcode() {
        None => (
            "ebb",
            [("up_percent", up), ("down_percent", down)]
                .map(|(key, height)| Some(format!("{key}={}", height?))),
        ),
        Some(gcode) => (
            "gcode",
            [
                up.map(|up| format!("pen_up='{}'", gcode.raising_to(up))),
                down.map(|down| format!("pen_down='{}'", gcode.lowering_to(down))),
            ],
        ),
    };
    let values = Vec::from_iter(values.into_iter().flatten());
    let (mut by_flag, mut by_key) = (usual.clone(), usual);
    let keys = Vec::from_iter(values.iter().map(|pair| format!("{table}.{pair}")));
    let file = format!("version = 1\nbase = '{name}'\n[{table}]\n{}", values.join("\n"));
    [
        by_flag.set_pen_heights(up, down).map(|()| by_flag),
        by_key.set_keys(&keys).map(|()| by_key),
        Profile::from_toml(&file).map_err(|error| error.to_string()),
    ]
}

fn ink_mm(profile: &Profile) -> f64 {
    ink_of_dashes(profile).iter().sum()
}

#[test]
fn a_height_that_is_refused_one_way_is_refused_every_way() {
    for (name, up, down, words) in [
        ("grbl-z", Some(-0.2), None, "would drag"),
        ("grbl-z", Some(0.0), None, "would drag"),
        ("grbl-z", Some(-3.0), None, "would not lift"),
        ("grbl-z", None, Some(0.4), "would not reach"),
        ("grbl-z", None, Some(-50.0), "-"),
        ("grbl-z", Some(2.0), Some(-50.0), ""),
        ("ender3", Some(500.0), None, "must be from"),
        ("axidraw", Some(20.0), None, "would not lift"),
        ("nextdraw-8511", None, Some(70.0), "would not lift"),
    ] {
        for outcome in by_each_way(name, up, down) {
            let reason = outcome.expect_err(&format!("{name}, {up:?}, {down:?}"));
            assert!(reason.contains(words) || reason.contains("into the paper"), "{reason}");
        }
    }
}

#[test]
fn however_hard_the_pen_presses_a_quick_lift_clears_the_paper() {
    for (name, up, down) in [
        ("grbl-z", None, Some(-2.0)),
        ("grbl-z", None, Some(-1.5)),
        ("grbl-z", Some(0.5), None),
        ("grbl-z", Some(0.2), Some(-1.9)),
        ("fluidnc", None, Some(-2.0)),
        ("idraw-a4", None, Some(6.0)),
        ("axidraw", None, Some(5.0)),
        ("axidraw", Some(44.0), None),
        ("axidraw", Some(100.0), Some(0.0)),
        ("nextdraw-8511", None, Some(15.0)),
    ] {
        for profile in by_each_way(name, up, down) {
            for (overlap, low) in [(false, false), (true, false), (true, true)] {
                let ink = ink_of_dashes(&quickened(profile.clone().unwrap(), overlap, low));
                assert_eq!(ink.len(), 5, "{name}, {up:?}, {down:?}: {ink:?}");
                assert!(ink.iter().all(|mm| (mm - 4.0).abs() < 0.11), "{name}, {down:?}: {ink:?}");
            }
        }
    }
}

#[test]
fn no_clearance_takes_a_hop_under_a_paper_whose_height_is_known() {
    let changes = "[gcode]\npen_up = 'G0 Z2'\npen_down = 'G1 Z-2 F1500'\nclearance = 0.1";
    let ink = ink_mm(&quickened(changed("grbl-z", changes), true, true));
    assert!((ink - 20.0).abs() < 0.1, "{ink}");
}

#[test]
fn a_pen_that_is_too_high_draws_nothing_and_one_that_is_too_low_drags() {
    for (name, too_high, too_low, ways) in [
        ("axidraw", 45.0, 33.0, 3),
        ("nextdraw-8511", 50.0, 41.0, 3),
        ("idraw-a4", 3.0, 4.5, 3),
        // Only a profile can say how such a servo is mounted.
        ("grbl-servo", 500.0, 900.0, 2),
        ("marlin", 60.0, 35.0, 2),
    ] {
        for profile in by_each_way(name, None, Some(too_high)).into_iter().take(ways) {
            assert_eq!(ink_mm(&profile.unwrap()), 0.0, "{name}");
        }
        for profile in by_each_way(name, Some(too_low), None).into_iter().take(ways) {
            assert!(ink_mm(&profile.unwrap()) > 36.0, "{name}");
        }
    }
}

#[test]
fn a_pen_that_is_pressed_too_far_meets_the_bed() {
    let [profile, ..] = by_each_way("grbl-z", None, Some(-5.0));
    let (rig, job) = rig_for(&profile.unwrap(), &scribble(1, 1));
    rig.plot(&job);
    assert_eq!(rig.seen().complaints(), [sim::Complaint::PenRammed]);
}

#[test]
fn an_axidraw_s_servo_is_given_the_time_that_its_maker_gives_it() {
    // In milliseconds, by the formula of the maker's software.
    for (name, up, whole, low) in [
        ("axidraw", 60.0, [130.0, 146.0], [86.0, 90.0]),
        ("axidraw", 90.0, [222.0, 267.0], [130.0, 146.0]),
        ("nextdraw-8511", 60.0, [45.0, 47.0], [32.0, 33.0]),
    ] {
        for profile in by_each_way(name, Some(up), None) {
            let model = quickened(profile.unwrap(), true, true).model();
            for (hop, maker_s) in [(None, whole), (Some(vector::<f64, ()>(1.0, 0.0)), low)] {
                let lift = model.lift(hop);
                for (own, maker_s) in [lift.rising, lift.falling].into_iter().zip(maker_s) {
                    assert!((-0.01..2.0).contains(&(own * 1000.0 - maker_s)), "{name}: {lift:?}");
                }
            }
        }
    }
}

#[test]
fn the_simulated_servo_takes_that_time_too() {
    // From a low lift it has 3 of 15 percent to go, after the 45 of its 90 ms that any move costs.
    let (rig, _) = rig_for(&named("axidraw"), &scribble(1, 1));
    rig.tell("SC,5,15248\rSC,12,1079\rS2,17944,4,0,500\r");
    let start = rig.seen().now();
    rig.tell("SP,0,500\r");
    let ms = (rig.seen().ink()[0].start - start).as_secs_f64() * 1000.0;
    assert!((54.0..57.0).contains(&ms), "{ms}");
}
