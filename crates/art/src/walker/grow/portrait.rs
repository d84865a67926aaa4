//! Draws a picture with one line, whose density follows the tone.

use penwalk_core::geom::{self, Rect, point};
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};

use super::anneal::{Annealer, Schedule};
use super::grid::ShapeGrid;
use super::grown::Grown;
use super::loops::Loop;
use super::mesh::Junction;
use super::picture::Picture;
use super::tone::{Eye, Tone};
use super::toning::{Toning, ink_wanted};

/// A pen 0.4 pitch wide, seen under a blur of one pitch.
const EYE: Eye = Eye {
    ink: [0.0, 0.4, 0.64],
    overlap: [0.018, 0.105, 0.368, 0.779, 1.0, 0.779, 0.368, 0.105, 0.018],
    wide_overlap: None,
    corner_cost: 0.1,
    crossing_cost: 0.0,
};

const ROUGH: Schedule = Schedule::new(800, [2.3, 0.2], [2.5, 1.0]);
const JOINING: Schedule = Schedule::new(400, [0.8, 0.16], [3.2, 4.8]);
const THINNING: Schedule = Schedule::new(1500, [1.1, 0.16], [2.0, 2.0]);
const FETCHING: Schedule = Schedule::new(150, [0.5, 0.1], [0.8, 1.2]);
const FETCHING_ROUNDS: usize = 12;
const FINE: Schedule = Schedule::new(250, [0.2, 0.05], [1.0, 4.8]);

/// The share of the ink that may be lost in stray loops without a word.
const UNNOTICED_SHARE: f64 = 0.02;

pub fn portrait(
    picture: &Picture,
    toning: Toning,
    area: Rect,
    pitch: f64,
    seed: u64,
    monitor: Monitor,
) -> Result<Grown> {
    let pixels = Rect::new(point(0.0, 0.0), picture.size().into());
    let frame = geom::fit(pixels, area).outer_transformed_box(&pixels);
    let grid = ShapeGrid::new(frame, pitch)?;
    let everywhere: Vec<usize> = grid.points().collect();
    let mut target = vec![0.0; grid.size()];
    let wanted = ink_wanted(&picture.darkness(grid.columns, grid.rows), toning);
    everywhere.iter().zip(wanted.values).for_each(|(&at, ink)| target[at] = ink);
    let mut annealer = Annealer::new(grid.mesh(grid.squares()), seed, monitor.cancel);
    annealer.island.clone_from(&everywhere);
    draw(&mut annealer, &grid, &target, monitor);
    monitor.cancel.check()?;

    let (Some(longest), all_ink) = annealer.keep_longest() else {
        let cause = "the picture is blank or too faint to draw";
        return Err(Error::new(ErrorKind::NothingToDraw, cause)
            .with_remedy(message!("try [invert], or a smaller [pitch]")));
    };

    let lost = 1.0 - longest.length as f64 / all_ink as f64;
    let mesh = &annealer.mesh;
    Ok(Grown {
        figure: grid.figure(mesh, &[longest]),
        placement: grid.placement(),
        points: everywhere.len(),
        touched: everywhere.iter().filter(|&&at| mesh.cells[at] != Junction::EMPTY).count(),
        thin_points: 0,
        warnings: Vec::from_iter((lost > UNNOTICED_SHARE).then(|| lost_ink(lost))),
    })
}

fn lost_ink(share: f64) -> Warning {
    let percent = 100.0 * share;
    let cause = format!("{percent:.0}% of the ink could not be joined to the line and is left out");
    Warning::new(WarningKind::DoodleFallsShort, cause)
        .with_remedy(message!("try another [seed] or a smaller [pitch]"))
        .with_number("lost_share", share)
}

fn draw(annealer: &mut Annealer, grid: &ShapeGrid, target: &[f32], monitor: Monitor) {
    let wants_ink = |at: usize| target[at] > 0.0;
    let is_busy = |&at: &usize| wants_ink(at) || annealer.mesh.neighbors(at).any(wants_ink);
    let mut busy: Vec<usize> = grid.points().filter(is_busy).collect();
    let mut tone = Tone::new(EYE, grid, target, &annealer.mesh);
    annealer.rough_in(&busy, &mut tone, ROUGH, &|part| monitor.tell(0.75 * part));
    join_close_loops(annealer, &mut tone);

    // Across bare paper, tone joins nothing. A band of ink does, and is then thinned to two lines.
    let bands = annealer.bridge_gaps();
    let bands = annealer.mesh.around(&bands, 3);
    annealer.erase(Loop::is_scrap);
    let mut tone = Tone::new(EYE, grid, target, &annealer.mesh);
    annealer.refine(&bands, &mut tone, THINNING, &|part| monitor.tell(0.75 + 0.05 * part));

    // Lines also wander onto bare paper, and only a flip that starts out there can fetch them back.
    for _ in 0..FETCHING_ROUNDS {
        let is_astray =
            |at: &usize| annealer.mesh.cells[*at].is_corner() && busy.binary_search(at).is_err();
        let astray = annealer.mesh.around(&grid.points().filter(is_astray).collect::<Vec<_>>(), 2);
        annealer.refine(&astray, &mut tone, FETCHING, &|_| ());
    }
    busy.extend(bands);
    busy.sort_unstable();
    busy.dedup();
    annealer.refine(&busy, &mut tone, FINE, &|part| monitor.tell(0.8 + 0.2 * part));
    join_close_loops(annealer, &mut tone);
}

fn join_close_loops(annealer: &mut Annealer, tone: &mut Tone) {
    for _ in 0..3 {
        let gaps = annealer.gaps(4);
        annealer.refine(&gaps, tone, JOINING, &|_| ());
    }
}
