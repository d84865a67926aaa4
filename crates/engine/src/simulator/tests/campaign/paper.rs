//! The drawing of a run, and how the ink compares with it.

use penwalk_core::geom::{self, Point, Rect, point, vector};
use penwalk_core::sheet::{Color, Layer, Page, Sheet, Stroke};
use penwalk_machine::device::{Job, JobPosition, Step};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::fate::Fate;
use crate::simulator::tests::fraction;

pub(super) const TOLERANCE_MM: f64 = 0.05;
const CELL_MM: f64 = 16.0;
const COLUMNS: usize = 6;
pub(super) const WELL: Point = point(60.0, 60.0);

/// Dots, zigzags, fine spirals and long lines, by three pens.
///
/// Each has a cell of its own and never meets itself, so ink at a point shows which move drew it.
pub(super) fn drawing(random: &mut Xoshiro256PlusPlus, strokes: usize) -> Sheet {
    let mut stroke = |cell: usize| {
        let corner: Point = point((cell % COLUMNS) as f64, (cell / COLUMNS) as f64) * CELL_MM;
        let middle = corner + vector(50.0 + fraction(random), 90.0 + fraction(random));
        let (kind, size) = (random.next_u64() % 6, 3.0 + 4.0 * fraction(random));
        let count = match kind {
            0 => 0,
            1 => 1,
            2 | 3 => 4 + random.next_u64() % 16,
            _ => 30 + random.next_u64() % 90,
        };
        let at = |index: u64| {
            let (share, turn) = (index as f64 / count.max(1) as f64, index as f64 / 8.0);
            middle
                + match kind {
                    0..4 => vector(
                        14.0 * share - 7.0,
                        size * if index.is_multiple_of(2) { 1.0 } else { -1.0 },
                    ),
                    _ => vector(turn.cos(), turn.sin()) * (1.5 + (size - 1.5) * share),
                }
        };
        Stroke::new((0..=count).map(at).collect()).unwrap()
    };
    let layer = |pen: u32| {
        let cells = (0..strokes).filter(|cell| cell * 3 / strokes + 1 == pen as usize);
        Layer::new("Ink", pen, Color::BLACK, cells.map(&mut stroke).collect())
    };
    Sheet { page: Page::A4, layers: (1..=3).map(layer).collect() }
}

/// A stroke on the page, and the number of its pen.
struct InkedLine {
    pen: u32,
    points: Vec<Point>,
    bounds: Rect,
}

impl InkedLine {
    fn new(pen: u32, points: Vec<Point>) -> Self {
        Self { pen, bounds: Rect::from_points(&points).inflate(0.1, 0.1), points }
    }

    /// A dot is one move of no length.
    fn moves(&self) -> impl Iterator<Item = [Point; 2]> {
        let pairs = self.points.windows(2).map(|pair| [pair[0], pair[1]]);
        pairs.chain((self.points.len() == 1).then(|| [self.points[0]; 2]))
    }
}

fn covers(lines: &[InkedLine], pen: u32, at: Point) -> bool {
    let mut near = lines.iter().filter(|line| line.pen == pen && line.bounds.contains(at));
    near.any(|line| {
        line.moves().any(|[from, to]| geom::distance_to_segment(at, from, to) <= TOLERANCE_MM)
    })
}

fn covers_move(lines: &[InkedLine], pen: u32, [from, to]: [Point; 2]) -> bool {
    let pieces = (from.distance_to(to) / 0.5).ceil().max(1.0);
    (0..=pieces as usize).all(|index| covers(lines, pen, from.lerp(to, index as f64 / pieces)))
}

/// What is wrong with a sheet. Ink of the wrong pen is both stray and missing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Damage {
    pub(super) strokes_with_gaps: usize,
    pub(super) stray_lines: usize,
    /// A dot counts as a very short line.
    pub(super) stray_mm: f64,
}

pub(super) struct InkedPaper {
    /// The job's strokes, and the step of each.
    wanted: Vec<InkedLine>,
    steps: Vec<usize>,
    ink: Vec<InkedLine>,
    touches: usize,
    dips: usize,
}

impl InkedPaper {
    pub(super) fn of(job: &Job, fate: &Fate) -> Self {
        let (from_bed, from_table) =
            (job.placement().bed_to_page(), job.placement().table_to_page());
        let wanted = job.steps().iter().enumerate().filter_map(|(index, step)| {
            let Step::Stroke(points) = step else { return None };
            let points = points.iter().map(|&point| from_bed.transform_point(point));
            Some((
                InkedLine::new(job.pen_at(JobPosition::start_of(index))?.number, points.collect()),
                index,
            ))
        });
        let (wanted, steps) = wanted.unzip();
        let simulator = fate.simulator.borrow();
        let ink = simulator.ink().iter().map(|ink| {
            let put_in =
                fate.pens.iter().rfind(|(time, stall, _)| *time <= ink.start && *stall == ink.pen);
            let points = ink.points.iter().map(|&point| from_table.transform_point(point));
            InkedLine::new(put_in.map_or(ink.pen, |pen| pen.2), points.collect())
        });
        let is_a_dip = |line: &InkedLine| {
            job.dips() > 0 && line.points.iter().all(|at| at.distance_to(WELL) <= TOLERANCE_MM)
        };
        let (dips, ink): (Vec<_>, _) = ink.partition(is_a_dip);
        Self { wanted, steps, ink, touches: fate.touches, dips: dips.len() }
    }

    pub(super) fn dips(&self) -> usize {
        self.dips
    }

    fn is_drawn(&self, line: &InkedLine) -> bool {
        line.moves().all(|pair| covers_move(&self.ink, line.pen, pair))
    }

    pub(super) fn damage(&self) -> Damage {
        let strays = self.ink.iter().flat_map(|line| {
            line.moves().filter(|&pair| !covers_move(&self.wanted, line.pen, pair))
        });
        let (dots, mut strays): (Vec<_>, Vec<_>) = strays.partition(|[from, to]| from == to);
        strays.extend(dots.into_iter().skip(self.touches));
        Damage {
            strokes_with_gaps: self.wanted.iter().filter(|line| !self.is_drawn(line)).count(),
            stray_lines: strays.len(),
            stray_mm: strays.iter().map(|[from, to]| from.distance_to(*to).max(TOLERANCE_MM)).sum(),
        }
    }

    /// The moves after `place` that are inked already, and so will be drawn twice.
    pub(super) fn inked_after(&self, place: JobPosition) -> Vec<JobPosition> {
        let moves = self.wanted.iter().zip(&self.steps).flat_map(|(line, &step)| {
            line.moves()
                .enumerate()
                .map(move |(point, pair)| (JobPosition { step, point }, line.pen, pair))
        });
        let is_inked = |pen, [from, to]: [Point; 2]| covers(&self.ink, pen, from.lerp(to, 0.5));
        moves.filter(|&(at, pen, pair)| at >= place && is_inked(pen, pair)).map(|it| it.0).collect()
    }
}
