//! Fills a shape: one line for each island, touching nearly every point.

use penwalk_core::geom::{self, Point, Region};
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};

use super::anneal::{Annealer, Schedule};
use super::coverage::Coverage;
use super::grid::{MAX_POINTS, ShapeGrid};
use super::grown::Grown;
use super::loops::Loop;
use super::mesh::Junction;
use super::stencil::{CLEARANCE, Stencil};

/// Mending stops at this share of the points, and a warning is given below the second.
const COVERAGE_SOUGHT: f64 = 0.975;
const COVERAGE_PROMISED: f64 = 0.95;
/// A loop that cannot be joined is kept as a stroke of its own if it has this share of the ink.
const WORTH_A_STROKE: f64 = 0.02;

/// Attempts at mending that a shape may use beyond one for every 20 points. Small, thin shapes need them.
const SPARE_ATTEMPTS: usize = 8000;
const MENDING_RADIUS: usize = 4;

const ROUGH: Schedule = Schedule::new(100, [2.5, 0.8], [4.0, 3.0]);
const FINE: Schedule = Schedule::new(150, [0.8, 0.25], [3.0, 4.0]);
const MENDING: Schedule = Schedule::new(120, [1.5, 0.3], [3.0, 5.0]);

/// A low guess at how many corners [`fill`] gives, which takes no time.
pub fn corners_to_fill(shape: &Region, pitch: f64) -> usize {
    const CORNERS_TO_A_POINT: f64 = 0.3;
    let area: f64 = shape.rings().iter().map(|ring| geom::ring_area(ring)).sum();
    let area = area.abs().min(shape.bounds().unwrap_or_default().area());
    (CORNERS_TO_A_POINT * (area / (pitch * pitch)).min(MAX_POINTS)) as usize
}

pub fn fill(shape: &Region, pitch: f64, seed: u64, monitor: Monitor) -> Result<Grown> {
    grow(shape, pitch, seed, SPARE_ATTEMPTS, monitor)
}

/// For one of many shapes. It takes time in proportion to the area, and leaves more points untouched.
pub(crate) fn fill_quickly(
    shape: &Region,
    pitch: f64,
    seed: u64,
    monitor: Monitor,
) -> Result<Grown> {
    grow(shape, pitch, seed, 0, monitor)
}

fn grow(
    shape: &Region,
    pitch: f64,
    seed: u64,
    spare_attempts: usize,
    monitor: Monitor,
) -> Result<Grown> {
    let bounds = shape
        .bounds()
        .ok_or_else(|| Error::new(ErrorKind::NothingToDraw, "the shape has no area"))?;
    let inset = -1.5 * CLEARANCE * pitch;
    let grid = ShapeGrid::new(bounds.inflate(inset, inset), pitch)?;
    let stencil = Stencil::new(&grid, shape);
    let mesh = stencil.mesh(&grid);
    let mut islands = mesh.islands();
    islands.retain(|island| island.iter().any(|&at| stencil.counts[at]));
    if islands.is_empty() {
        let cause = format!("all of the shape is too thin for a pitch of {pitch} mm");
        return Err(Error::new(ErrorKind::BadDoodle, cause)
            .with_remedy(message!("give a smaller [pitch] or a larger [paper]")));
    }

    let mut annealer = Annealer::new(mesh, seed, monitor.cancel);
    let total: usize = islands.iter().map(Vec::len).sum();
    let (mut loops, mut done) = (Vec::new(), 0);
    for island in &islands {
        annealer.island.clone_from(island);
        let share = monitor.part(done as f64 / total as f64, island.len() as f64 / total as f64);
        let spare_effort = spare_attempts * island.len() / total;
        loops.extend(fill_island(&mut annealer, &stencil.counts, spare_effort, share));
        monitor.cancel.check()?;
        done += island.len();
    }
    loops.sort_by_key(|found| std::cmp::Reverse(found.length));

    let mesh = &annealer.mesh;
    let counted = || (0..grid.size()).filter(|&at| stencil.counts[at]);
    let mut grown = Grown {
        figure: grid.figure(mesh, &loops),
        placement: grid.placement(),
        points: counted().count(),
        touched: counted().filter(|&at| mesh.cells[at] != Junction::EMPTY).count(),
        thin_points: stencil.thin_points,
        warnings: Vec::new(),
    };
    grown.warnings = warnings(&grown, &stencil.out_of_reach(&grid, shape), islands.len(), pitch);
    Ok(grown)
}

fn fill_island(
    annealer: &mut Annealer,
    counts: &[bool],
    spare_attempts: usize,
    monitor: Monitor,
) -> Vec<Loop> {
    let island = &annealer.island.clone();
    let mut texture = Coverage::CURLY;
    annealer.rough_in(island, &mut texture, ROUGH, &|part| monitor.tell(0.3 * part));
    annealer.refine(island, &mut texture, FINE, &|part| monitor.tell(0.3 + 0.35 * part));
    annealer.bridge_gaps();
    let ink: usize = annealer.survey().iter().map(|found| found.length).sum();
    annealer.erase(|stray| stray.is_scrap() || (stray.length as f64) < WORTH_A_STROKE * ink as f64);
    mend(annealer, counts, island.len() / 20 + spare_attempts, monitor.part(0.65, 0.35));
    annealer.survey()
}

/// Melts and regrows the surroundings of untouched points, and keeps each result that is no worse.
fn mend(annealer: &mut Annealer, counts: &[bool], attempts: usize, monitor: Monitor) {
    let mut left = attempts;
    while left > 0 && !annealer.cancel.is_canceled() {
        let counted = || annealer.island.iter().copied().filter(|&at| counts[at]);
        let untouched: Vec<usize> =
            counted().filter(|&at| annealer.mesh.cells[at] == Junction::EMPTY).collect();
        let tolerated = (counted().count() as f64 * (1.0 - COVERAGE_SOUGHT)) as usize;
        if untouched.len() <= tolerated {
            break;
        }
        for _ in 0..untouched.len().div_ceil(2).min(left) {
            let at = untouched[annealer.random_below(untouched.len())];
            annealer.attempt(
                &annealer.mesh.around(&[at], MENDING_RADIUS),
                Coverage::PLAIN,
                MENDING,
            );
            left -= 1;
            monitor.tell(1.0 - left as f64 / attempts as f64);
        }
    }
}

fn warnings(grown: &Grown, out_of_reach: &[Point], islands: usize, pitch: f64) -> Vec<Warning> {
    let falls_short = |cause: String| Warning::new(WarningKind::DoodleFallsShort, cause);
    let mut warnings = Vec::new();
    let thin = format!("too thin for a pitch of {pitch} mm");
    if let [first, ..] = out_of_reach {
        let outline_mm = (out_of_reach.len() as f64 * pitch).ceil();
        let warning = falls_short(format!(
            "parts of the shape are {thin} and are not counted (about {outline_mm:.0} mm of outline, the first at {:.0}, {:.0} mm on the page)",
            first.x, first.y
        ));
        let warning = warning.with_remedy(message!("a smaller [pitch] fills more"));
        warnings.push(warning.with_number("outline_mm", outline_mm));
    }
    let strokes = grown.figure.lines.len();
    if strokes > islands {
        let warning = falls_short(format!(
            "the shape narrows to necks that are {thin}, so it takes {strokes} strokes"
        ));
        let warning = warning.with_remedy(message!("a smaller [pitch] can join them"));
        warnings.push(warning.with_number("strokes", strokes as f64));
    }
    if grown.coverage() < COVERAGE_PROMISED {
        let warning = falls_short(format!(
            "the line touches only {:.0}% of the points, because much of the shape is almost {thin}",
            (grown.coverage() * 100.0).floor()
        ));
        let warning = warning.with_remedy(message!("a smaller [pitch] fills more"));
        warnings.push(warning.with_number("coverage", grown.coverage()));
    }
    warnings
}
