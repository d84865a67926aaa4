//! Shades all the faces of a scene, on every core.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use penwalk_art::fill::{self, Border, Filled, Shade};
use penwalk_core::geom::{Area, Polyline};
use penwalk_core::limits::Limit;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;
use rayon::prelude::*;

use super::choice::FillChoices;
use super::faces::{Coat, Faces};
use super::notes::{Note, Notes};

/// Each further ink on a face is turned so far from the first, so that its lines show.
const TURNS: [f64; 4] = [0.0, 60.0, 120.0, 30.0];

/// Neighbors on a map overlap by less than this where they were meant to meet.
const OVERLAP_MM: f64 = 0.05;

/// Shapes with more points are shaded one at a time, because each takes hundreds of megabytes.
const HEAVY_POINTS: usize = 100_000;

/// The lines that shade each figure, by its height, with the ink of each set.
pub(super) type Shading = BTreeMap<usize, Vec<(Color, Vec<Polyline>)>>;

struct Shader<'a> {
    faces: &'a Faces<'a>,
    choices: &'a FillChoices<'a>,
    points: AtomicUsize,
    /// These are counted before they are made, so that many cores cannot overshoot together.
    lines: AtomicUsize,
}

pub(super) fn shade(
    faces: &Faces,
    choices: &FillChoices,
    notes: &mut Notes,
    monitor: Monitor,
) -> Result<Shading> {
    const STEPS: f64 = 1e12;
    const STEPS_TO_A_REPORT: u64 = STEPS as u64 / 200;
    let shader = Shader { faces, choices, points: AtomicUsize::new(0), lines: AtomicUsize::new(0) };
    let total: f64 = faces.coats.iter().map(|coat| coat.area.size()).sum();
    let done = AtomicU64::new(0);
    let shade_coat = |(number, coat): (usize, &Coat)| {
        let (steps, counted) = (STEPS * coat.area.size() / total, AtomicU64::new(0));
        let progress = |part: f64| {
            let now = (part.min(1.0) * steps) as u64;
            let more = now.saturating_sub(counted.fetch_max(now, Relaxed));
            let before = done.fetch_add(more, Relaxed);
            if before / STEPS_TO_A_REPORT < (before + more) / STEPS_TO_A_REPORT {
                monitor.tell((before + more) as f64 / STEPS);
            }
        };
        let filled = shader.coat(number, Monitor::new(monitor.cancel, &progress));
        progress(1.0);
        filled
    };
    let is_light = |coat: &Coat| coat.area.rings().map(Vec::len).sum::<usize>() <= HEAVY_POINTS;
    let if_light = |coat: (usize, &Coat)| is_light(coat.1).then(|| shade_coat(coat)).transpose();
    let light: Vec<_> = faces.coats.par_iter().enumerate().map(if_light).collect::<Result<_>>()?;

    let mut shading = Shading::new();
    for (coat, sets) in faces.coats.iter().enumerate().zip(light) {
        let sets = sets.map_or_else(|| shade_coat(coat), Ok)?;
        let has = |fault: fn(&Filled) -> bool| sets.iter().any(|(.., filled)| fault(filled));
        let faults = [
            (has(|it| it.is_too_thin), Note::ThinFill),
            (has(|it| it.is_too_pale), Note::PaleFill),
            (has(|it| it.lacks_doodle), Note::NoDoodle),
        ];
        faults.into_iter().filter(|fault| fault.0).for_each(|(_, note)| notes.add(note));
        for (height, ink, filled) in sets {
            shading.entry(height).or_default().push((ink, filled.lines));
        }
    }
    Ok(shading)
}

impl Shader<'_> {
    /// The faces in which a coat is the foremost: for each ink, the height of the figure that it is for.
    fn coat(&self, number: usize, monitor: Monitor) -> Result<Vec<(usize, Color, Filled)>> {
        let (own, faces) = (&self.faces.coats[number], self.faces.of(number, monitor.cancel)?);
        let total: f64 = faces.iter().map(|it| it.area.size() * it.tones.len() as f64).sum();
        let (mut sets, mut done) = (Vec::new(), 0.0);
        for face in &faces {
            let size = face.area.size();
            for (&(coat, tone), turn) in face.tones.iter().zip(TURNS.iter().cycle()) {
                let coat = &self.faces.coats[coat];
                let angles =
                    Vec::from_iter(self.choices.angles(coat.item).iter().map(|it| it + turn));
                let shade = Shade {
                    kind: self.choices.kind(coat.item),
                    angles: &angles,
                    coverage: tone.coverage,
                    pen_width: self.choices.filling.pen_width_mm,
                    closest: self.choices.filling.spacing_mm,
                    edge: self.edge(&face.area, coat, tone.ink),
                    seed: coat.height as u64,
                };
                // The most that is counted for one face is enough to refuse it, and cannot overflow.
                let lines = (fill::line_count(&face.area, &shade) as usize)
                    .min(Limit::FillLines.most() + 1);
                Limit::FillLines.check(self.lines.fetch_add(lines, Relaxed) + lines)?;
                let mut filled =
                    fill::fill(&face.area, &shade, monitor.part(done / total, size / total))?;
                if shade.edge == Border::Cut
                    && faces.len() == 1
                    && coat.item.line.is_none()
                    && coat.height == own.height
                {
                    filled.lines.extend(fill::limbs_within(&face.area, &coat.area, &shade));
                }
                let points: usize = filled.lines.iter().map(Vec::len).sum();
                Limit::Points.check(self.points.fetch_add(points, Relaxed) + points)?;
                sets.push((coat.height, tone.ink, filled));
                done += size;
            }
        }
        Ok(sets)
    }

    fn edge(&self, face: &Area, coat: &Coat, ink: Color) -> Border {
        let whole = &coat.area;
        let lost = whole.size() - face.size();
        let loses_only_a_hair = || {
            lost < OVERLAP_MM * whole.perimeter()
                && lost < whole.size() / 4.0
                && whole.inset(OVERLAP_MM).without([face]).is_empty()
        };
        if lost > 1e-6 * whole.size() && !loses_only_a_hair() {
            return Border::Cut;
        }
        let line = coat.item.line.as_ref().filter(|line| line.dashes.is_none() && coat.is_ringed);
        match line.map(|line| self.choices.pen_for(line.color)) {
            Some(color) if color == ink => Border::Drawn,
            _ => Border::Own,
        }
    }
}
