//! The symbols as lines, from -1 to 1 each way, with y down.

use std::f64::consts::TAU;

use penwalk_core::geom::{Vector, vector};

use crate::patterns::grid::Symbol;
use crate::patterns::symbols::Symbols;

type IconLine = Vec<Vector>;

/// `None` for symbols that are lettered.
pub(super) fn lines(symbols: &Symbols, symbol: Symbol) -> Option<Vec<IconLine>> {
    let set: [fn() -> Vec<IconLine>; 4] = match symbols {
        Symbols::Sackson => [circle, plus, star, spots],
        Symbols::Shapes => [square, triangle, diamond, moon],
        Symbols::Suits => [heart, spade, diamond, club],
        Symbols::Own(_) => return None,
    };
    Some(set[symbol.index()]())
}

/// Angles are in turns, clockwise from the top.
fn polar(radius: f64, turns: f64) -> Vector {
    let (sin, cos) = libm::sincos(turns * TAU);
    vector(sin, -cos) * radius
}

pub(super) fn arc(center: Vector, radius: f64, from: f64, to: f64) -> IconLine {
    let steps = ((to - from).abs() * 36.0).ceil();
    (0..=steps as u32)
        .map(|step| center + polar(radius, from + (to - from) * f64::from(step) / steps))
        .collect()
}

fn through(corners: &[[f64; 2]]) -> IconLine {
    corners.iter().map(|&corner| corner.into()).collect()
}

/// Completes a shape from its right half.
fn mirrored(half: IconLine) -> IconLine {
    half.iter().copied().chain(half.iter().rev().map(|at| vector(-at.x, at.y))).collect()
}

fn circle() -> Vec<IconLine> {
    vec![arc(Vector::zero(), 0.88, 0.0, 1.0)]
}

fn plus() -> Vec<IconLine> {
    vec![through(&[[-0.92, 0.0], [0.92, 0.0]]), through(&[[0.0, -0.92], [0.0, 0.92]])]
}

fn star() -> Vec<IconLine> {
    let corner = |step: u8| polar([1.08, 0.43][usize::from(step % 2)], f64::from(step) / 10.0);
    vec![(0..=10).map(|step| corner(step) + vector(0.0, 0.08)).collect()]
}

/// Each spot is a spiral, which a pen fills in.
fn spots() -> Vec<IconLine> {
    let spot = |third: f64| {
        let center = polar(0.72, third / 3.0) + vector(0.0, 0.18);
        let turns = (0..=48).map(|step| f64::from(step) / 12.0);
        turns.map(|turns| center + polar(0.2 * (turns / 3.0).min(1.0), turns)).collect()
    };
    [0.0, 1.0, 2.0].map(spot).into()
}

fn square() -> Vec<IconLine> {
    vec![through(&[[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8], [-0.8, -0.8]])]
}

fn triangle() -> Vec<IconLine> {
    vec![through(&[[0.0, -0.88], [0.95, 0.8], [-0.95, 0.8], [0.0, -0.88]])]
}

fn diamond() -> Vec<IconLine> {
    vec![through(&[[0.0, -1.0], [0.72, 0.0], [0.0, 1.0], [-0.72, 0.0], [0.0, -1.0]])]
}

fn moon() -> Vec<IconLine> {
    let outer = arc(vector(0.2, 0.0), 0.92, 1.083, 0.417);
    let inner = arc(vector(0.66, 0.0), 0.797, 0.5, 1.0);
    vec![[&outer[..], &inner[1..inner.len() - 1], &outer[..1]].concat()]
}

fn heart() -> Vec<IconLine> {
    vec![mirrored([arc(vector(0.46, -0.4), 0.46, -0.25, 0.36), through(&[[0.0, 0.92]])].concat())]
}

fn spade() -> Vec<IconLine> {
    vec![on_a_stem([through(&[[0.0, -1.0]]), arc(vector(0.47, 0.2), 0.39, 0.13, 0.68)].concat())]
}

fn club() -> Vec<IconLine> {
    let top = arc(vector(0.0, -0.55), 0.41, 0.0, 0.38);
    vec![on_a_stem([top, arc(vector(0.49, 0.18), 0.41, -0.06, 0.68)].concat())]
}

fn on_a_stem(half: IconLine) -> IconLine {
    mirrored([half, through(&[[0.1, 0.6], [0.3, 0.98], [0.0, 0.98]])].concat())
}
