//! Shapes that need no file. They use no trigonometry, whose last digits differ between platforms.

use lyon_geom::CubicBezierSegment;
use penwalk_core::geom::{self, FillRule, Point, Rect, Region, Vector, point, vector};
use penwalk_core::sheet::Stroke;
use penwalk_core::sheet::font::{self, Align};
use unicode_normalization::UnicodeNormalization;

/// The width of a letter's strokes, the space added after it and the distance between baselines, in cap heights.
const LETTER_WEIGHT: f64 = 0.22;
const TRACKING: f64 = 0.12;
const LINE_SPACING: f64 = 1.6;
const CAP_HEIGHT: f64 = 100.0;

pub fn rectangle(area: Rect) -> Region {
    Region::new(vec![Stroke::outline(area).into_points()], FillRule::NonZero)
}

pub fn circle(area: Rect) -> Region {
    let ring = [1.0, -1.0].into_iter().flat_map(|side| half_circle(vector(side, 0.0), 8));
    fitted(vec![ring.map(|spoke| spoke.to_point()).collect()], area).0
}

pub fn heart(area: Rect) -> Region {
    const RIGHT_HALF: [[(f64, f64); 4]; 3] = [
        [(0.0, 19.0), (4.0, 8.0), (13.0, 0.0), (25.0, 0.0)],
        [(25.0, 0.0), (40.0, 0.0), (50.0, 11.0), (50.0, 27.0)],
        [(50.0, 27.0), (50.0, 54.0), (20.0, 70.0), (0.0, 92.0)],
    ];
    let right = RIGHT_HALF.iter().flat_map(|controls| {
        let [from, ctrl1, ctrl2, to] = controls.map(Into::into);
        let curve = CubicBezierSegment { from, ctrl1, ctrl2, to };
        (0..=100).map(move |step| curve.sample(f64::from(step) / 100.0))
    });
    let left = right.clone().rev().map(|at| point(-at.x, at.y));
    fitted(vec![right.map(|at| at.cast_unit()).chain(left).collect()], area).0
}

pub struct Words {
    pub shape: Region,
    /// The width of the letters' strokes.
    pub weight_mm: f64,
    /// The characters that the font lacks.
    pub missing: Vec<char>,
}

/// Bold letters, broken into the lines that let them be largest. `None` if the text is blank.
pub fn words(text: &str, area: Rect) -> Option<Words> {
    let text = &text.nfc().collect::<String>();
    let one_line = font::width(text, CAP_HEIGHT);
    let layout = |line_count: u32| {
        let mut rings = Vec::new();
        let lines = font::wrap(text, CAP_HEIGHT, 1.01 * one_line / f64::from(line_count));
        for (index, line) in lines.iter().enumerate() {
            let advance = |letter| font::advance(letter, CAP_HEIGHT) + TRACKING * CAP_HEIGHT;
            let width: f64 = line.chars().map(advance).sum();
            let mut pen = point(-width / 2.0, index as f64 * LINE_SPACING * CAP_HEIGHT);
            for letter in line.chars() {
                let strokes =
                    font::letter(&letter.to_string(), CAP_HEIGHT).placed(pen, Align::Left);
                let segments = strokes.iter().flat_map(|stroke| stroke.points().windows(2));
                rings.extend(segments.map(|ends| bold(ends[0], ends[1])));
                pen.x += advance(letter);
            }
        }
        (!rings.is_empty()).then(|| fitted(rings, area))
    };
    let (shape, scale) = (1..=8).filter_map(layout).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let missing = font::letter(text, CAP_HEIGHT).missing;
    Some(Words { shape, weight_mm: LETTER_WEIGHT * CAP_HEIGHT * scale, missing })
}

/// The outline that a round brush leaves along a segment.
fn bold(from: Point, to: Point) -> Vec<Point> {
    let along = (to - from).normalize();
    let aside = vector(along.y, -along.x);
    let cap = |end: Point, start: Vector| {
        let radius = LETTER_WEIGHT * CAP_HEIGHT / 2.0;
        half_circle(start, 3).into_iter().map(move |spoke| end + spoke * radius)
    };
    cap(to, aside).chain(cap(from, -aside)).collect()
}

/// Unit vectors from `start` clockwise to its opposite, by halving a right angle again and again.
fn half_circle(start: Vector, halvings: usize) -> Vec<Vector> {
    (0..halvings).fold(vec![start, vector(-start.y, start.x), -start], |spokes, _| {
        let halved = spokes.windows(2).flat_map(|pair| [pair[0], (pair[0] + pair[1]).normalize()]);
        halved.chain([-start]).collect()
    })
}

/// The rings' area fitted to `area`, and the scale that it took.
fn fitted(rings: Vec<Vec<Point>>, area: Rect) -> (Region, f64) {
    let fit = geom::fit(geom::bounds(rings.iter().flatten().copied()).unwrap_or_default(), area);
    (Region::new(rings, FillRule::NonZero).transformed(&fit), fit.m11)
}
