//! Small drawings whose best result is known.

use penwalk_core::geom::vector;

use super::*;

fn strokes_of(strokes: impl IntoIterator<Item = Stroke>, options: &Options) -> Vec<Stroke> {
    optimized(&sheet(strokes), options).0.layers.remove(0).strokes
}

fn by_default(strokes: impl IntoIterator<Item = Stroke>) -> Vec<Stroke> {
    strokes_of(strokes, &Options::default())
}

fn ink_aware(strokes: impl IntoIterator<Item = Stroke>) -> Vec<Stroke> {
    strokes_of(strokes, &Options { ink_aware: true, ..Options::default() })
}

fn ink_mm(strokes: &[Stroke]) -> f64 {
    (strokes.iter().map(Stroke::length).sum::<f64>() * 1000.0).round() / 1000.0
}

fn square(x: f64, y: f64, side: f64) -> Stroke {
    stroke(&[(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)])
}

#[test]
fn lines_go_straight_through_a_crossing() {
    let tips = [(9.0, 0.0), (0.0, 9.0), (-9.0, 0.0), (0.0, -9.0)];
    let strokes = by_default(tips.map(|tip| stroke(&[(0.0, 0.0), tip])));
    assert_eq!(strokes.iter().map(|stroke| stroke.points().len()).collect::<Vec<_>>(), [2, 2]);
}

#[test]
fn partial_overlaps_become_one_line() {
    let spans = [(0.0, 30.0), (50.0, 20.0), (25.0, 26.0), (45.0, 80.0)];
    let strokes =
        by_default(spans.map(|(from, to)| stroke(&[(from, from * 0.75), (to, to * 0.75)])));
    assert_eq!((strokes.len(), strokes[0].points().len(), ink_mm(&strokes)), (1, 2, 100.0));
}

#[test]
fn a_heap_on_one_line_keeps_its_gap_and_draws_the_rest_once() {
    // A hundred spans cover 0 to 119, and as many 200 to 319. Every other one runs backward.
    let spans = || {
        (0..200).map(|index| {
            let start = f64::from(index + index / 100 * 100);
            let mut ends = [start, start + 20.0].map(|along| (0.8 * along, 7.0 - 0.6 * along));
            ends.rotate_left(index as usize % 2);
            stroke(&ends)
        })
    };
    let (drawing, outcome) = optimized(&sheet(spans()), &Options::default());
    let strokes = &drawing.layers[0].strokes;
    assert_eq!((strokes.len(), ink_mm(strokes)), (2, 238.0));
    assert!((outcome.removed_mm - (4000.0 - 238.0)).abs() < 0.01, "{}", outcome.removed_mm);

    // Each way is still drawn, but for the millimeter at each end that only the other way covers.
    let directed = strokes_of(spans(), &Options { keep_directions: true, ..Options::default() });
    let is_forward = |line: &&[Point; 2]| line[1].x > line[0].x;
    let forward =
        lines(&directed).iter().filter(is_forward).map(|[a, b]| a.distance_to(*b)).sum::<f64>();
    assert!(forward >= 235.999 && ink_mm(&directed) - forward >= 235.999, "{forward}");
}

#[test]
fn a_double_is_kept_only_where_it_saves_a_lift() {
    let row =
        |count: i32| by_default((0..count).map(|cell| square(2.0 * f64::from(cell), 0.0, 2.0)));
    assert_eq!((row(2).len(), ink_mm(&row(2))), (1, 14.0));
    assert_eq!((row(3).len(), ink_mm(&row(3))), (1, 22.0));
}

#[test]
fn loops_are_spliced_where_they_cross_or_touch() {
    assert_eq!(by_default([circle((0.0, 0.0), 5.0), circle((6.0, 1.0), 5.0)]).len(), 1);
    assert_eq!(by_default([circle((0.0, 5.0), 5.0), stroke(&[(-9.0, 0.0), (8.0, 0.0)])]).len(), 1);
    assert_eq!(by_default([circle((0.0, 0.0), 5.0), circle((0.0, 0.0), 4.0)]).len(), 2);
}

#[test]
fn loops_are_entered_at_their_nearest_corners() {
    let strokes = by_default([square(0.0, 0.0, 10.0), square(12.0, 12.0, 10.0)]);
    assert_eq!(
        strokes[1].start() - strokes[0].end(),
        vector(2.0, 2.0) * (strokes[1].start().x - 11.0)
    );
}

#[test]
fn shuffled_hatching_is_drawn_to_and_fro() {
    let hatching =
        (0..101).map(|index| f64::from(index * 37 % 101)).map(|y| stroke(&[(0.0, y), (50.0, y)]));
    assert_eq!(sheet(by_default(hatching)).totals(&Model::REFERENCE).pen_up_mm, 100.0);
}

#[test]
fn the_plot_starts_at_the_end_that_is_nearer_home() {
    for home in [point(0.0, 0.0), point(50.0, 0.0)] {
        let dashes = [20.0, 0.0, 40.0].map(|x| stroke(&[(x, 0.0), (x + 10.0, 0.0)]));
        let options = Options { home: Some(home), ..Options::default() };
        assert_eq!(strokes_of(dashes, &options)[0].start(), home);
    }
}

#[test]
fn a_jitter_is_smoothed_but_a_curve_keeps_its_points() {
    let jitter = (0..=200).map(|step| point(0.05 * f64::from(step), 0.03 * f64::from(step % 2)));
    assert_eq!(by_default(Stroke::new(jitter.collect()))[0].points().len(), 2);
    assert_eq!(by_default([circle((0.0, 0.0), 1.0)])[0].points().len(), 25);
}

#[test]
fn a_pen_that_stops_at_each_point_gets_points_on_both_sides_of_a_curve() {
    let at = |step: i32| f64::from(step).to_radians().sin_cos();
    let arc = (0..=300).map(|step| point(20.0 * at(step).1, 20.0 * at(step).0));
    // It ends in a square corner and a long straight line, which must both stay where they are.
    let tail = [point(0.0, 0.0), point(-9.0, 0.0)];
    let before = sheet(Stroke::new(arc.chain(tail).collect()));
    let stopping = Model { junction_deviation: 0.0, ..Model::REFERENCE };
    let (after, _) = optimize(before.clone(), &Options::default(), &stopping, &|_| {});
    let points = after.layers[0].strokes[0].points();
    // Chords with their ends on the arc would have to number 38, and no line can do with 26.
    assert!((27..=29).contains(&(points.len() - 3)), "{points:?}");
    assert!(tail.iter().all(|corner| points.contains(corner)));
    assert!(distance_both_ways(&before.layers[0], &after.layers[0]) <= TOLERANCE_MM);
}

#[test]
fn a_pen_steps_between_lines_that_almost_touch() {
    let hatching = |gap: f64| {
        let line = |y: f64| stroke(&[(y, y), (y + 9.0, y)]);
        let options = Options { ink_aware: true, retrace: true, ..Options::default() };
        strokes_of((0..6).map(|row| line(gap * f64::from(row))), &options).len()
    };
    assert_eq!([hatching(0.32), hatching(0.4)], [1, 6]);
}

#[test]
fn a_speck_becomes_a_dot_but_a_dash_stays() {
    let dashes = [0.06, 0.2].map(|mm| ink_aware([stroke(&[(0.0, 0.0), (mm, 0.0)])]));
    assert_eq!(dashes.map(|strokes| strokes[0].points().len()), [1, 2]);
}

#[test]
fn a_pen_that_lifts_at_once_does_not_retrace() {
    let comb = sheet((0..5).map(f64::from).flat_map(|x| {
        [stroke(&[(x * 9.0, 0.0), (x * 9.0 + 9.0, 0.0)]), stroke(&[(x * 9.0, 0.0), (x * 9.0, 6.0)])]
    }));
    let options = Options { retrace: true, ..Options::default() };
    let quick_pen = Model { lower_seconds: 0.0, raise_seconds: 0.0, ..Model::REFERENCE };
    let retraced = [Model::REFERENCE, quick_pen]
        .map(|model| optimize(comb.clone(), &options, &model, &|_| {}).1.retraced_mm);
    assert_eq!(retraced, [24.0, 0.0]);
}

#[test]
fn ink_hides_a_narrow_gap_but_not_a_wide_one() {
    let broken =
        |gap: f64| [stroke(&[(0.0, 0.0), (9.0, 0.0)]), stroke(&[(9.0 + gap, 0.0), (20.0, 0.0)])];
    assert_eq!([ink_aware(broken(0.2)).len(), ink_aware(broken(0.35)).len()], [1, 2]);
}

#[test]
fn a_line_is_left_out_only_if_others_cover_it() {
    let three = |gap: f64| {
        [(0.0, 20.0), (gap, 18.0), (2.0 * gap, 20.0)]
            .map(|(y, length)| stroke(&[(-length / 2.0, y), (length / 2.0, y)]))
    };
    assert!(ink_mm(&ink_aware(three(0.12))) < 41.0);
    assert!(ink_mm(&ink_aware(three(0.28))) >= 58.0);
}

#[test]
fn eased_corners_are_quicker_and_stay_inside_the_line() {
    let zigzag = Stroke::new(
        (0..20).map(|step| point(2.0 * f64::from(step), f64::from(step % 2))).collect(),
    );
    let [before, after] = [sheet(zigzag.clone()), sheet(ink_aware(zigzag))];
    assert!(distance_both_ways(&before.layers[0], &after.layers[0]) <= 0.3 * ink::LEEWAY + 1e-9);
    assert!(
        after.totals(&Model::REFERENCE).seconds()
            < 0.8 * before.totals(&Model::REFERENCE).seconds()
    );
}

#[test]
fn progress_rises_to_one() {
    let reports = std::sync::Mutex::new(Vec::new());
    let squares = sheet((0..9).map(|cell| square(3.0 * f64::from(cell), 0.0, 2.0)));
    let options = Options { effort: Effort::Best, ..Options::default() };
    optimize(squares, &options, &Model::REFERENCE, &|share| reports.lock().unwrap().push(share));
    let reports = reports.into_inner().unwrap();
    assert!(reports.is_sorted() && reports.len() > 10, "{reports:?}");
    assert_eq!(reports.last(), Some(&1.0));
}
