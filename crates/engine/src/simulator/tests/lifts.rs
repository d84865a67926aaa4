//! Low and overlapped lifts save time, and leave the same ink unless they are cut too fine.

use super::*;

/// Dots, dashes and bent lines, with hops of every length between them.
pub(super) fn specks() -> Sheet {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut at = point(100.0, 150.0);
    let mut step = |mm: f64| {
        let (sin, cos) = (fraction(&mut random) * std::f64::consts::TAU).sin_cos();
        at += vector(cos, sin) * mm;
        at
    };
    let hops = [1.0, 0.4, 3.0, 0.06, 1.5, 20.0, 8.0].into_iter().cycle();
    let lines: [&[f64]; 5] = [&[], &[0.2], &[4.0], &[0.04], &[2.0, 1.0, 3.0]];
    let stroke = |(hop, lengths): (f64, &[f64])| {
        Stroke::new([hop].iter().chain(lengths).map(|&mm| step(mm)).collect()).unwrap()
    };
    let strokes = hops.zip(lines.into_iter().cycle()).take(70).map(stroke);
    Sheet::in_black(Page::A4, "", strokes.collect())
}

pub(super) fn quickened(mut profile: Profile, overlap: bool, low: bool) -> Profile {
    profile.quicken_lifts(overlap, low);
    profile
}

fn plotted(profile: &Profile, drawing: &Sheet) -> (VirtualPlotter, Job) {
    let (rig, job) = rig_for(profile, drawing);
    rig.plot(&job);
    (rig, job)
}

#[test]
fn quick_lifts_save_time_and_leave_the_same_ink() {
    let drawing = specks();
    for profile in machines().into_iter().filter(|it| it.model().lifting.clearance < 1.0) {
        let ways = [(false, false), (true, false), (false, true), (true, true)];
        let [plain, overlapped, low, both] = ways.map(|(overlap, low)| {
            let (rig, job) = plotted(&quickened(profile.clone(), overlap, low), &drawing);
            rig.assert_drew(&job, &drawing, if low { 0.065 } else { 0.03 });
            assert_eq!(rig.ink().strokes().count(), 70, "{}", profile.name);
            rig.seconds()
        });
        let seconds = [plain, overlapped, low, both];
        assert!(overlapped.max(low) < plain, "{}: {seconds:?}", profile.name);
        assert!(both <= overlapped.min(low) + 0.1, "{}: {seconds:?}", profile.name);
    }
}

/// The ink that a row of five dashes leaves, each 4 mm long and 4 mm from the next.
pub(super) fn ink_of_dashes(profile: &Profile) -> Vec<f64> {
    let dash = |x: f64| Stroke::line(point(50.0 + 8.0 * x, 50.0), point(54.0 + 8.0 * x, 50.0));
    let dashes = Sheet::in_black(Page::A4, "", (0..5).map(f64::from).map(dash).collect());
    let (rig, _) = plotted(profile, &dashes);
    rig.ink().strokes().map(Stroke::length).collect()
}

#[test]
fn a_wait_that_is_too_short_leaves_a_gap_or_a_tail() {
    for name in ["axidraw", "nextdraw-8511", "grbl-servo"] {
        let middle_dash = |changes| ink_of_dashes(&changed(name, changes))[2];
        let [right, late, trailing] =
            ["", "[pen]\nlower_seconds = 0", "[pen]\nraise_seconds = 0"].map(middle_dash);
        assert!((right - 4.0).abs() < 0.02, "{name}: {right}");
        assert!(late < 3.5, "{name}: {late}");
        assert!(trailing > 4.1, "{name}: {trailing}");
    }
}

#[test]
fn a_clearance_that_is_too_low_drags_the_pen() {
    for (name, table) in [("axidraw", "ebb"), ("grbl-servo", "gcode")] {
        let ink = |clearance: f64| -> f64 {
            let changes = format!("[{table}]\nclearance = {clearance}\nlow_lifts = true");
            ink_of_dashes(&changed(name, &changes)).iter().sum()
        };
        assert!((ink(0.5) - 20.0).abs() < 0.1, "{name}: {}", ink(0.5));
        assert!(ink(0.1) > 20.3, "{name}: {}", ink(0.1));
    }
}

#[test]
fn a_plot_with_quick_lifts_can_be_paused_anywhere() {
    let drawing = specks();
    for name in ["axidraw", "grbl-servo", "grbl-z", "marlin"] {
        let (rig, job) = rig_for(&quickened(named(name), true, true), &drawing);
        let (mut next, mut is_paused, mut pauses) = (2.0, false, 0);
        let mut operator = Script::new(|| {
            if rig.seconds() < next {
                return None;
            }
            is_paused = !is_paused;
            pauses += usize::from(is_paused);
            next = rig.seconds() + if is_paused { 3.0 } else { 1.37 };
            Some(if is_paused { Wanted::Pause } else { Wanted::Continue })
        });
        rig.plot_under(&job, &mut operator).unwrap();
        drop(operator);
        assert!(pauses > 5, "{name}: {pauses}");
        rig.assert_drew(&job, &drawing, 0.065);
    }
}
