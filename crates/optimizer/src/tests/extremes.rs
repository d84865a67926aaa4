//! Inputs on which a careless method takes quadratic time or loses its arithmetic.

use super::*;

const MANY: u32 = 20_000;

/// Evenly spread from 0 to 1, in no order.
fn spread(index: u32) -> f64 {
    f64::from(index.wrapping_mul(2_654_435_761)) / f64::from(u32::MAX)
}

fn many(make: impl Fn(f64, f64) -> Stroke) -> Sheet {
    sheet((0..MANY).map(|index| make(spread(index), spread(index * index + 7))))
}

fn stroke_count(drawing: &Sheet, options: &Options) -> usize {
    optimized(drawing, options).0.strokes().count()
}

#[test]
fn identical_lines_are_one_stroke() {
    let pile = many(|_, _| stroke(&[(0.0, 0.0), (10.0, 0.0)]));
    for keep_doubles in [false, true] {
        let (result, _) = optimized(&pile, &Options { keep_doubles, ..Options::default() });
        let totals = result.totals(&Model::REFERENCE);
        let passes = if keep_doubles { MANY } else { 1 };
        assert_eq!((totals.strokes, totals.pen_down_mm), (1, 10.0 * f64::from(passes)));
    }
}

#[test]
fn overlapping_lines_are_one_stroke() {
    let along = |share: f64| (800.0 * share, 600.0 * share);
    let pile = many(|a, b| stroke(&[along(0.5 * a), along(0.51 + 0.49 * b)]));
    let totals = optimized(&pile, &Options::default()).0.totals(&Model::REFERENCE);
    assert_eq!((totals.strokes, totals.pen_down_mm.round()), (1, 1000.0));
}

#[test]
fn piled_hatching_is_drawn_once() {
    let line = |index: u32| {
        let (row, start) = (f64::from(index % 50), f64::from(index / 50) / 10.0);
        stroke(&[(start, start + row), (start + 30.0, start + 30.0 + row)])
    };
    let (result, outcome) = optimized(&sheet((0..110_000).map(line)), &Options::default());
    let totals = result.totals(&Model::REFERENCE);
    let [drawn, given] = [50.0 * 249.9, 110_000.0 * 30.0].map(|mm| mm * SQRT_2);
    assert_eq!((totals.strokes, totals.pen_down_mm.round()), (50, drawn.round()));
    assert_eq!(outcome.removed_mm.round(), (given - drawn).round());
}

#[test]
fn rays_from_one_point_are_joined_in_pairs() {
    let star = many(|turn, _| {
        let (sin, cos) = (turn * std::f64::consts::TAU).sin_cos();
        stroke(&[(0.0, 0.0), (1000.0 * cos, 1000.0 * sin)])
    });
    let fast = Options { effort: Effort::Fast, ..Options::default() };
    assert_eq!(stroke_count(&star, &fast), MANY as usize / 2);
    assert_eq!(stroke_count(&star, &Options { keep_directions: true, ..fast }), MANY as usize);
}

#[test]
fn a_speck_of_tiny_lines_is_still_drawn() {
    let speck = many(|a, b| stroke(&[(a * 1e-9, b * 1e-200), (b * 1e-300, a * 1e-3)]));
    assert_eq!(stroke_count(&speck, &Options::default()), 1);
}

#[test]
fn lines_beyond_any_plotter_are_left_alone() {
    let far = sheet([1e300, -1e12, 5.0].map(|x| stroke(&[(x, 0.0), (0.0, x)])));
    assert_eq!(optimized(&far, &Options::default()).0, far);
}
