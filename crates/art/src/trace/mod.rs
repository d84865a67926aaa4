//! Finds the lines and the solid areas in a scanned or photographed drawing.
//!
//! 1. `paper` works out how the bare paper is lit, and so how much light the ink takes at each place.
//! 2. `contour` finds the ink's edges, and the medial axis between them gives the lines.
//! 3. `inks` sorts what was found by its color.

mod contour;
mod inks;
mod paper;
mod patches;

use penwalk_core::geom::{Point, Polyline, Rect, vector};
use penwalk_core::limits::too_large;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Result, message};
use penwalk_core::sheet::Color;

use crate::axis::{Axis, Disk, Line, median, tidied};
use crate::path::{Path, Spot, length, simplified, spot};
use crate::plane::Plane;
use crate::raster::Raster;
use inks::Inks;
use paper::Stains;

/// The longer side is scaled to lie between these. Thin lines need pixels, and more only cost time.
const WORKING_SIDES: [f64; 2] = [1600.0, 3000.0];
const MOST_ENLARGED: f64 = 4.0;
const MOST_EDGE_POINTS: usize = 2_500_000;

/// In pixels: how far a line may stray, and the largest hole in it that is only grain.
const UNSEEN: f32 = 0.25;
const LARGEST_PINHOLE: usize = 10;

/// Widths are judged as if the picture filled this, so that its lines are the same at any size.
const USUAL_PLACE_MM: [f64; 2] = [267.0, 180.0];

/// There, ink is a line up to the first width. Where most of it is wider than the second, as in a
/// bold logo, that is all. Elsewhere lines may be some times as wide as most are.
const LINE_WIDTHS_MM: [f64; 2] = [2.0, 5.0];
const WIDEST_TO_USUAL: f64 = 3.5;

/// A part of a picture, and its place on the page.
pub struct Scan<'a> {
    pub raster: &'a Raster,
    pub part: Rect,
    pub frame: Rect,
    /// The share of the darkest ink's darkness that a line needs.
    pub faintest: f32,
    /// On paper. What is wider is a solid area.
    pub widest_line_mm: Option<f64>,
}

pub struct Found {
    pub lines: Vec<(Color, Polyline)>,
    /// The rings round all that has one color.
    pub solids: Vec<(Color, Vec<Polyline>)>,
    /// How many small or pale marks were taken for dirt.
    pub specks: usize,
    pub widest_line_mm: f64,
    /// Whether a dark border was taken for what the paper lies on.
    pub has_surroundings: bool,
}

pub fn trace(scan: &Scan, monitor: Monitor) -> Result<Found> {
    let longer = scan.part.width().max(scan.part.height());
    let scale = (longer.clamp(WORKING_SIDES[0], WORKING_SIDES[1]) / longer).min(MOST_ENLARGED);
    let size = scan.part.size().to_array().map(|side| ((side * scale).round() as usize).max(4));
    let step = |done: f64| monitor.cancel.check().map(|()| monitor.tell(done));
    let stains = Stains::of(scan.raster, scan.part, size);
    step(0.3)?;
    let ink = excess(&stains, scan.faintest, (2.0 * scale).max(3.0) as usize);
    let edges = contour::rings(&ink);
    if edges.iter().map(Vec::len).sum::<usize>() > MOST_EDGE_POINTS {
        let remedy = message!("raise [faintest], or give a photograph to <photo>");
        return Err(too_large(
            "it has too much detail for a drawing of lines",
            MOST_EDGE_POINTS,
            remedy,
        ));
    }
    step(0.5)?;
    let mut axis = Axis::of(edges.into_iter().flatten(), |at| {
        ink.holds(at.to_array()) && ink.sample(at.to_array()) > 0.0
    });
    step(0.8)?;
    let pixel_mm =
        vector::<_, ()>(scan.frame.width() / size[0] as f64, scan.frame.height() / size[1] as f64);
    let usual_radius = axis.usual_radius();
    let [long, short] = [size[0].max(size[1]), size[0].min(size[1])].map(|side| side as f64);
    let usual_pixel_mm = (USUAL_PLACE_MM[0] / long).min(USUAL_PLACE_MM[1] / short);
    let widest_line_mm = scan.widest_line_mm.unwrap_or_else(|| {
        widest_line(2.0 * f64::from(usual_radius) * usual_pixel_mm) * pixel_mm.x / usual_pixel_mm
    });
    let widest_radius = (widest_line_mm / pixel_mm.x / 2.0) as f32;
    let solid = covered(&axis.take_solids(widest_radius), size).zip(&ink, f32::min);
    let mut lines = axis.lines(|at| stains.darkness.sample(at.to_array()) > stains.noise);
    let specks = drop_specks(&mut lines, &stains, scan.faintest);
    let inks = Inks::of(&stains, &lines, &solid);
    let on_page = |path: &[Spot]| -> Polyline {
        let place = |at: Spot| -> Point {
            scan.frame.min
                + vector(f64::from(at.x + 0.5) * pixel_mm.x, f64::from(at.y + 0.5) * pixel_mm.y)
        };
        simplified(path, UNSEEN).into_iter().map(place).collect()
    };
    let outlines = |(color, area): (Color, Plane)| {
        let rings = contour::rings(&area)
            .into_iter()
            .filter(|ring| length(ring) > (2.0 * widest_radius).min(30.0));
        (color, rings.map(|ring| on_page(&tidied(&ring, 1.5))).collect())
    };
    Ok(Found {
        lines: lines
            .iter()
            .flat_map(|line| inks.parts(&line.path))
            .map(|(color, part)| (color, on_page(part)))
            .collect(),
        solids: inks.areas(&solid).map(outlines).collect(),
        specks,
        widest_line_mm,
        has_surroundings: stains.has_surroundings,
    })
}

fn widest_line(usual_mm: f64) -> f64 {
    let [least, bold] = LINE_WIDTHS_MM;
    if usual_mm > bold { least } else { (WIDEST_TO_USUAL * usual_mm).max(least) }
}

/// Positive where there is ink. Its edge lies at half the darkness that is within `reach`, however
/// pale that is.
fn excess(stains: &Stains, faintest: f32, reach: usize) -> Plane {
    let least = stains.noise.max(0.4 * faintest * stains.darkest);
    let mut excess = stains
        .darkness
        .zip(&stains.darkness.dilated(reach), |own, peak| own - least.max(peak / 2.0));
    let [width, height] = excess.size();
    let holes = patches::patches(
        excess.size(),
        |at| excess.values[at] <= 0.0,
        |_, _| true,
        LARGEST_PINHOLE,
    );
    holes.into_iter().flatten().for_each(|at| excess.values[at] = 0.01);
    // Every edge must close.
    for (row, values) in excess.values.chunks_mut(width).enumerate() {
        let step = if row == 0 || row == height - 1 { 1 } else { width - 1 };
        values.iter_mut().step_by(step).for_each(|value| *value = -value.abs() - 1e-3);
    }
    excess
}

/// Positive in the disks and a little beyond.
fn covered(disks: &[Disk], [width, height]: [usize; 2]) -> Plane {
    // At first, each row holds how many more disks there are at a pixel than before it.
    let mut counts = Plane::filled([width, height], 0.0);
    for &Disk { at, radius } in disks {
        let radius = radius + 2.0;
        for row in (at.y - radius).ceil() as usize..((at.y + radius) as usize + 1).min(height) {
            let half = (radius.powi(2) - (row as f32 - at.y).powi(2)).max(0.0).sqrt();
            let [from, to] = [(at.x - half).ceil(), at.x + half + 1.0]
                .map(|it| row * width + (it as usize).min(width - 1));
            counts.values[from] += 1.0;
            counts.values[to] -= 1.0;
        }
    }
    for row in counts.values.chunks_mut(width) {
        let mut count = 0.0;
        for value in row {
            count += *value;
            *value = if count > 0.5 { 1.0 } else { -1.0 };
        }
    }
    counts
}

/// A short mark by itself must be nearly as bold as the lines are, like the dot on an i. Gives how many are not.
fn drop_specks(lines: &mut Vec<Line>, stains: &Stains, faintest: f32) -> usize {
    let darkness =
        |path: &Path| median(path.iter().map(|at| stains.darkness.sample(at.to_array())));
    let weighted = |measure: &dyn Fn(&Line) -> f32| {
        median(lines.iter().flat_map(|it| std::iter::repeat_n(measure(it), it.path.len())))
    };
    let (radius, usual, before) =
        (weighted(&|line| line.radius), weighted(&|line| darkness(&line.path)), lines.len());
    lines.retain(|line| {
        let (own, size) = (darkness(&line.path), length(&line.path) / radius);
        let boldness = own / usual * (line.radius / radius).min(1.5);
        // Small print beside bold lines is no dirt, since it is as dark and too wide for grain.
        let is_letter =
            line.radius > 2.0 && own > 0.8 * usual && length(&line.path) > 4.0 * line.radius;
        let least = if !line.is_alone || size > 12.0 || is_letter {
            0.0
        } else if size > 3.0 {
            0.3
        } else {
            0.65
        };
        // A long line is plain to see, even where it is paler.
        let needed = faintest * stains.darkest * if size > 40.0 { 0.6 } else { 1.0 };
        own >= needed.max(1.3 * stains.noise) && boldness >= least
    });
    before - lines.len()
}

fn place_of(at: usize, width: usize) -> Spot {
    spot((at % width) as f32, (at / width) as f32)
}
