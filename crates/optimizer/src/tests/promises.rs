//! What holds for every drawing.

use std::collections::BTreeMap;

use penwalk_core::geom::vector;
use penwalk_core::sheet::Color;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection, sample};

use super::*;

const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const GRBL: Model =
    Model { lookahead: Some(15), per_axis: true, travel_speed: 60.0, ..Model::REFERENCE };
const HP: Model = Model { junction_deviation: 0.0, ..Model::REFERENCE };

/// Walks with strides of several lengths on a small lattice: full of overlaps, touches and dots.
fn walks() -> impl Strategy<Value = Vec<Stroke>> {
    let strides = collection::vec((sample::select(&STEPS[..]), 1..4_i32), 0..6);
    let walk = (0..5_i32, 0..5_i32, strides, any::<bool>()).prop_map(
        |(mut x, mut y, strides, returns)| {
            let mut corners = vec![(x, y)];
            for ((dx, dy), length) in strides {
                (x, y) = (x + dx * length, y + dy * length);
                corners.push((x, y));
            }
            if returns {
                let (first_x, first_y) = corners[0];
                corners.extend([(first_x, y), (first_x, first_y)]);
            }
            stroke(&corners.iter().map(|&(x, y)| (x.into(), y.into())).collect::<Vec<_>>())
        },
    );
    collection::vec(walk, 0..16)
}

/// Walks and circles, at sizes and with tremors around the tolerance.
fn scribbles() -> impl Strategy<Value = Vec<Stroke>> {
    let circles = collection::vec((0.0..4.0, 0.0..4.0, 0.2..2.0), 0..3);
    let scale = sample::select(&[0.012, 0.03, 0.07, 0.3, 5.0][..]);
    let tremor = sample::select(&[0.0, 0.005, 0.015, 0.04][..]);
    let shakes = collection::vec((-1.0..1.0_f64, -1.0..1.0_f64), 31);
    (walks(), circles, scale, tremor, shakes).prop_map(|(walks, circles, scale, tremor, shakes)| {
        let mut shakes = shakes.into_iter().cycle().map(|(x, y)| vector(x, y) * tremor);
        let circles = circles.into_iter().map(|(x, y, radius)| circle((x, y), radius));
        let shake = |stroke: Stroke| {
            let points = stroke.points().iter().zip(&mut shakes);
            Stroke::new(points.map(|(&at, shake)| at * scale + shake).collect())
        };
        walks.into_iter().chain(circles).filter_map(shake).collect()
    })
}

/// Every choice that leaves the picture as it is.
fn faithful_options() -> impl Strategy<Value = Options> {
    let effort = sample::select(&[Effort::Fast, Effort::Default, Effort::Default][..]);
    (effort, any::<[bool; 3]>(), prop::bool::weighted(0.2)).prop_map(
        |(effort, [retrace, keep_directions, keep_doubles], scatter_seams)| Options {
            effort,
            retrace,
            keep_directions,
            keep_doubles,
            scatter_seams,
            ..Options::default()
        },
    )
}

/// How often each step of the lattice is drawn. Without `directed`, both ways count as one.
fn passes(drawing: &Sheet, directed: bool) -> BTreeMap<[i32; 4], usize> {
    let mut passes = BTreeMap::new();
    for [from, to] in lines(&drawing.layers[0].strokes) {
        // Diagonals cross halfway, so the lattice is counted in half steps.
        let (from, to) = ((from * 2.0).round().to_i32(), (to * 2.0).round().to_i32());
        let count = (to - from).abs().x.max((to - from).abs().y);
        for index in 0..count {
            let mut ends =
                [index, index + 1].map(|index| (from + (to - from) / count * index).to_array());
            if !directed {
                ends.sort_unstable();
            }
            *passes.entry([ends[0][0], ends[0][1], ends[1][0], ends[1][1]]).or_default() += 1;
        }
    }
    passes
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_layer_keeps_its_picture_and_its_dots(
        first in scribbles(),
        second in scribbles(),
        options in faithful_options(),
        model in sample::select(&[Model::REFERENCE, GRBL, HP][..]),
    ) {
        let mut before = sheet(first);
        before.layers.push(Layer { speed: Some(20.0), ..Layer::new("slow", 2, Color::BLACK, second) });
        let (after, _) = optimize(before.clone(), &options, &model, &|_| {});
        prop_assert_eq!(after.layers.len(), 2);
        for (before, after) in before.layers.iter().zip(&after.layers) {
            prop_assert_eq!((&before.name, before.pen, before.speed), (&after.name, after.pen, after.speed));
            let distance = distance_both_ways(before, after);
            prop_assert!(distance <= TOLERANCE_MM - 0.001, "{distance} mm apart");
            let mut dots = before.strokes.iter().filter(|stroke| stroke.is_dot());
            prop_assert!(dots.all(|dot| after.strokes.contains(dot)));
        }
        let seconds = [&before, &after].map(|drawing| drawing.totals(&model).seconds());
        prop_assert!(options.scatter_seams || seconds[1] <= seconds[0] + 1e-6);
    }

    #[test]
    fn lines_are_drawn_as_often_and_the_way_that_the_options_say(
        strokes in walks(),
        options in faithful_options(),
    ) {
        // A scattered seam would lie off the lattice.
        let options = Options { scatter_seams: false, ..options };
        let before = sheet(strokes);
        let (after, outcome) = optimized(&before, &options);
        let [given, drawn] = [&before, &after].map(|drawing| passes(drawing, options.keep_directions));
        prop_assert!(given.keys().eq(drawn.keys()));
        for (given, drawn) in given.values().zip(drawn.values()) {
            prop_assert!(options.retrace || drawn <= given);
            prop_assert!(!options.keep_doubles || drawn >= given);
        }
        let [before, after] = [before, after].map(|drawing| drawing.totals(&GRBL).pen_down_mm);
        prop_assert!((before + outcome.retraced_mm - outcome.removed_mm - after).abs() < 1e-6);
    }

    #[test]
    fn bridges_stay_within_their_length(strokes in scribbles(), options in faithful_options()) {
        let before = sheet(strokes);
        let (after, _) = optimized(&before, &Options { bridge_mm: 0.6, ..options });
        let [before, after] = [&before, &after].map(|drawing| &drawing.layers[0].strokes);
        prop_assert!(farthest(before, after) <= TOLERANCE_MM);
        prop_assert!(farthest(after, before) <= 0.3 + TOLERANCE_MM);
    }

    #[test]
    fn a_drawing_that_touches_its_limits_stays_inside(
        strokes in scribbles(),
        options in faithful_options(),
        radius in 1.0..40.0_f64,
        ink_aware in any::<bool>(),
        model in sample::select(&[Model::REFERENCE, GRBL, HP][..]),
    ) {
        let smooth = (0..=720).map(|step| f64::from(step % 720) / 2.0).map(|degrees| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            point(radius * cos, radius * sin)
        });
        let before = sheet(strokes.into_iter().chain(Stroke::new(smooth.collect())));
        let limits = before.bounds().unwrap();
        let options = Options { limits: Some(limits), ink_aware, bridge_mm: 0.6, ..options };
        let ink = optimize(before, &options, &model, &|_| {}).0.bounds().unwrap();
        prop_assert!(limits.inflate(1e-9, 1e-9).contains_box(&ink), "{ink:?} in {limits:?}");
    }

    #[test]
    fn ink_aware_lines_stay_within_the_pens_width(strokes in scribbles(), options in faithful_options()) {
        let before = sheet(strokes);
        let (after, _) = optimized(&before, &Options { ink_aware: true, ..options });
        let distance = distance_both_ways(&before.layers[0], &after.layers[0]);
        prop_assert!(distance <= before.layers[0].width_mm, "{distance} mm apart");
    }
}

/// Enough short lines to be ordered in several districts.
fn crowd(count: u32) -> Sheet {
    let at = |index: u32, prime: u32| f64::from(index * index % prime) / 50.0;
    sheet((0..count).map(|index| {
        let (x, y) = (at(index, 9973), at(index, 10_007));
        stroke(&[(x, y), (x + at(index, 101), y + 1.0)])
    }))
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let drawing = crowd(9000);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| optimized(&drawing, &Options { retrace: true, ..Options::default() }))
    });
    assert!(one == five);
}

#[test]
fn more_effort_gives_a_quicker_plot() {
    let drawing = crowd(300);
    let seconds = [Effort::Best, Effort::Default, Effort::Fast, Effort::Off].map(|effort| {
        let (result, _) = optimized(&drawing, &Options { effort, ..Options::default() });
        result.totals(&Model::REFERENCE).seconds()
    });
    assert!(seconds.is_sorted_by(|a, b| a < b), "{seconds:?}");
}
