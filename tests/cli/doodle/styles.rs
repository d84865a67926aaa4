//! Rounded corners, weaves, checkers and several pens.

use std::f64::consts::PI;

use serde_json::Value;

use super::checker::{corners, points};
use super::{command, drawn, list, number};
use crate::support::Desk;

/// A closed doodle that turns right at its start.
const KNOT: &str = "--rules rosette --seed 2 --optimize off";

fn length(json: &Value) -> f64 {
    number(&json["pen_down_mm"])
}

/// The plain doodle's JSON, its one stroke, and the length of a step.
fn plain(desk: &Desk, doodle: &str) -> (Value, Vec<[f64; 2]>, f64) {
    let (json, mut strokes) = drawn(desk, doodle);
    let step = length(&json) / (points(&corners(&json["corners"])).len() - 1) as f64;
    (json, strokes.remove(0), step)
}

#[test]
fn rounding_puts_a_quarter_circle_at_every_corner() {
    let desk = Desk::new();
    let (sharp, _, step) = plain(&desk, KNOT);
    let (rounded, strokes) = drawn(&desk, &format!("{KNOT} --style rounded"));
    let saved = number(&sharp["moves"]) * step * (1.0 - PI / 4.0);
    assert!(((length(&sharp) - length(&rounded)) / saved - 1.0).abs() < 0.02);
    assert!(strokes.len() == 1 && strokes[0].first() == strokes[0].last());
}

#[test]
fn a_weave_goes_over_and_under_by_turns() {
    let desk = Desk::new();
    let (json, line, step) = plain(&desk, KNOT);
    let (_, pieces) = drawn(&desk, &format!("{KNOT} --style weave"));
    let path = points(&corners(&json["corners"]));
    let is_crossing =
        |point: &&[i64; 2]| path[1..].iter().filter(|other| other == point).count() == 2;
    let is_inked = |index: usize| {
        let (here, next) = (path[index], path[index + 1]);
        let [x, y] =
            [0, 1].map(|i| (here[i] - path[0][i]) as f64 + (next[i] - here[i]) as f64 * 0.1);
        let at = [line[0][0] + x * step, line[0][1] - y * step];
        let holds = |ends: &[[f64; 2]]| {
            (0..2).all(|i| {
                ends[0][i].min(ends[1][i]) - 0.01 < at[i]
                    && at[i] < ends[0][i].max(ends[1][i]) + 0.01
            })
        };
        pieces.iter().any(|piece| piece.windows(2).any(holds))
    };
    let overs: Vec<bool> =
        (0..path.len() - 1).filter(|&index| is_crossing(&&path[index])).map(is_inked).collect();
    assert!(overs.len() > 100 && overs.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_ribbon_has_two_sides_and_keeps_within_the_margin() {
    let desk = Desk::new();
    let woven = desk.json(&command(&format!("{KNOT} --style weave")));
    let ribbon = desk.json(&command(&format!("{KNOT} --style ribbon")));
    assert_eq!(number(&ribbon["strokes"]), 2.0 * number(&woven["strokes"]));
    assert_eq!((number(&ribbon["bounds_mm"][0]), number(&ribbon["bounds_mm"][2])), (15.0, 195.0));
}

#[test]
fn the_checker_hatches_just_the_regions_behind_an_odd_number_of_lines() {
    let desk = Desk::new();
    let (_, line, step) = plain(&desk, KNOT);
    let (json, strokes) = drawn(&desk, &format!("{KNOT} --style checker --pen-width 0.01"));
    let is_odd = |x: f64, y: f64| {
        line.windows(2)
            .filter(|ends| ends[0][0] < x && (ends[0][1] < y) != (ends[1][1] < y))
            .count()
            % 2
            == 1
    };
    let is_within_a_square =
        |hatch: &&Vec<[f64; 2]>| (0.1..step * 0.9).contains(&(hatch[0][0] - hatch[1][0]).abs());
    for hatch in strokes[1..].iter().filter(is_within_a_square) {
        assert!(is_odd((hatch[0][0] + hatch[1][0]) / 2.0, (hatch[0][1] + hatch[1][1]) / 2.0));
    }
    let cells =
        (0..60).flat_map(|x| (0..60).map(move |y| [x, y].map(|i| (f64::from(i) - 29.5) * step)));
    let area = cells.filter(|[x, y]| is_odd(105.0 + x, 148.5 + y)).count() as f64 * step * step;
    assert!((length(&json["layers"][1]) * step / 6.0 / area - 1.0).abs() < 0.02);
    assert_eq!(number(&json["layers"][1]["pen"]), 2.0);
}

#[test]
fn pens_share_the_line_equally_and_take_over_where_the_last_stopped() {
    let desk = Desk::new();
    let (whole, _, step) = plain(&desk, KNOT);
    let (json, strokes) = drawn(&desk, &format!("{KNOT} --colors navy,teal,#c03020"));
    assert!(
        list(&json["layers"])
            .iter()
            .all(|layer| (length(layer) - length(&whole) / 3.0).abs() < step)
    );
    assert!(
        strokes.len() == 3
            && (0..3).all(|pen| strokes[pen].last() == strokes[(pen + 1) % 3].first())
    );
    assert_eq!(json["layers"][2]["color"], "#c03020");
    desk.fails(&command("--pens 1 --colors red,blue"), 2, &["--colors"]);
}

#[test]
fn every_style_suits_every_kind_of_doodle() {
    let desk = Desk::new();
    for doodle in [
        "--digits 7",
        "--seed 2",
        "--rules trefoil --digits 31415",
        "--shape circle --pitch 9",
        "--sheet 2",
    ] {
        desk.ok(&command(&format!(
            "{doodle} --style ribbon,checker --pens 3 --optimize off -o styled.hpgl"
        )));
    }
}
