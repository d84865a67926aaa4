//! HP-GL on a line that loses bytes or stands still.

use super::*;

#[test]
fn whichever_byte_is_lost_the_plot_is_right_or_says_so_and_no_ink_strays_far() {
    let drawing = scribble(30, 4);
    let moves = drawing.strokes().flat_map(|stroke| stroke.points().windows(2));
    let hops = drawing.strokes().zip(drawing.strokes().skip(1));
    let longest = moves
        .map(|pair| pair[0].distance_to(pair[1]))
        .chain(hops.map(|(one, next)| one.end().distance_to(next.points()[0])))
        .fold(0.0, f64::max);
    let (mut stopped, mut unnoticed) = (0, Vec::new());
    for lost in 0..700 {
        let (rig, job) = rig_with("hp7475a", &drawing, |_| {});
        let mut sent = 0;
        let link = rig.tampered(move |bytes| {
            let before = sent;
            sent += bytes.len();
            if (before..sent).contains(&lost) {
                bytes.remove(lost - before);
            }
        });
        let finished = Machine::connect(link, job.profile(), IfBusy::Refuse).is_ok_and(|mut it| {
            it.check(&job).is_ok()
                && it.plot(&job, JobPosition::default(), &mut Script::default()).is_ok()
        });
        let ink = rig.ink();
        assert!(farthest(&ink, &drawing) <= 2.0 * longest, "byte {lost}");
        stopped += usize::from(!finished);
        if finished && farthest(&drawing, &ink).max(farthest(&ink, &drawing)) > 0.05 {
            unnoticed.push(ink.strokes().count());
        }
    }
    assert!(stopped > 350);
    // `SP1;` becomes `SP;`, and no plotter tells whether it holds a pen.
    assert_eq!(unnoticed, [0]);
}

#[test]
fn a_plotter_that_is_not_asked_for_its_position_still_draws() {
    let drawing = scribble(31, 30);
    for base in ["hp7475a", "hp7440a"] {
        let (rig, job) = rig_for(&changed(base, "[hpgl]\nverify = false"), &drawing);
        rig.plot(&job);
        rig.assert_drew(&job, &drawing, 0.025);
    }
}
