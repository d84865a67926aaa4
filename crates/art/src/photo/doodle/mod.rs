//! Grows the pens' lines one after another, the boldest first. Each makes up for what those before
//! it drew, and at the end each is touched up once more in view of all the others.

mod lattice;
mod plan;
mod routes;
mod size;

pub(super) use size::check_size;

use penwalk_core::cancel::Cancel;
use penwalk_core::monitor::Monitor;
use penwalk_core::parallel;
use penwalk_core::problem::Result;

use super::inks::Mix;
use super::separation::{Common, Separated};
use super::{Materials, PenLines};
use crate::plane::Plane;
use crate::walker::grow::Halftone;
use lattice::TurnedLattice;
use plan::{InkPlan, Leftovers, WAY_TONE};

/// The sweeps for each of one, two, three and more pens. Several pens hide each other's faults.
const SWEEPS: [usize; 4] = [160, 64, 36, 24];
/// Less than no ink, so that lines keep off the places where they are not planned.
const UNWANTED: f32 = -0.08;
/// The share of the time that goes into growing. The rest is for touching up.
const GROWING_SHARE: f64 = 0.82;

/// A line that is under way.
struct Growing {
    plan: InkPlan,
    halftone: Halftone,
    /// The share of the paper that it covers at each point of its lattice.
    inked: Plane,
    lost_share: f64,
}

pub(super) fn draw(
    separated: Separated,
    materials: Materials,
    monitor: Monitor,
) -> Result<Vec<PenLines>> {
    let Separated { common, boldest_first: pens, mut shares } = separated;
    let count = pens.len();
    let mut begun: Vec<Growing> = Vec::new();
    for rank in 0..=count {
        // Each of these keeps mostly to one core.
        let (next, _) = rayon::join(
            || {
                (rank < count)
                    .then(|| common.start(&pens, rank, &mut shares, materials, monitor.cancel))
            },
            || begun.last_mut().map(|line| common.join(line, materials.may_lift)),
        );
        monitor.cancel.check()?;
        let Some(mut line) = next else { break };
        line.halftone.aim_at(&common.tone(&line.plan, &begun, &shares, &pens[rank + 1..]));
        let step = monitor.part(0.0, GROWING_SHARE).nth(rank, count);
        line.halftone.grow(SWEEPS[count.min(SWEEPS.len()) - 1], step);
        begun.push(line);
    }
    for rank in 0..count {
        let mut line = begun.remove(0);
        let mut tone = common.tone(&line.plan, &begun, &shares, &[]);
        if count > 1 {
            // Making up for the others asks for an uneven tone, which a line draws too dark.
            let excess = line.inked.zip(&tone, |inked, tone| inked / common.line_share - tone);
            tone = tone.zip(&excess.softened(9.0), |tone, excess| tone - excess.clamp(0.0, 0.1));
        }
        line.halftone.aim_at(&tone);
        line.halftone.touch_up(monitor.part(GROWING_SHARE, 1.0 - GROWING_SHARE).nth(rank, count));
        line.inked = common.inked(&line.halftone);
        begun.push(line);
        monitor.cancel.check()?;
    }
    begun.sort_by_key(|line| line.plan.pen);
    let lines = parallel::map(begun, |mut line| {
        let lost_share = line.halftone.join_without_gaps(materials.may_lift).max(line.lost_share)
            + line.plan.lost_share;
        let (figure, placement) = (line.halftone.figure(), line.plan.lattice.placement());
        drop(line);
        PenLines {
            strokes: figure.strokes(&placement),
            lost_share,
            on_lattice: Some((figure, placement)),
        }
    });
    monitor.cancel.check().map(|()| lines)
}

impl Common {
    /// Plans the ink of one pen, and changes the shares of the later ones to suit it.
    fn start(
        &self,
        pens: &[usize],
        rank: usize,
        shares: &mut [Plane],
        Materials { seed, may_lift, .. }: Materials,
        cancel: &Cancel,
    ) -> Growing {
        let &Self { ref tones, ref inks, line_share, .. } = self;
        let (pen, later) = (pens[rank], &pens[rank + 1..]);
        let lattice = TurnedLattice::new(tones.frame, self.pitch, rank);
        let (plan, Leftovers { room, plain, departure }) =
            InkPlan::plan(self, pen, lattice, &shares[pen], later, may_lift);
        let departure = tones.plane(|at, _| departure.sample(plan.lattice.place(at)));
        for (at, change) in departure.values.iter().enumerate().filter(|(_, it)| it.abs() > 0.01) {
            let mut mix = Mix::default();
            mix.iter_mut().zip(&*shares).for_each(|(share, plane)| *share = plane.values[at]);
            mix[pen] += change;
            inks.settle(&mut mix, later, tones.pixel(at), 3, 0.0);
            shares.iter_mut().zip(mix).for_each(|(plane, share)| plane.values[at] = share);
        }
        let seed = seed.wrapping_mul(pens.len() as u64).wrapping_add(pen as u64);
        let mut halftone = Halftone::new(&room, line_share, seed, cancel);
        halftone.plain = plain;
        Growing { inked: halftone.ink(), plan, halftone, lost_share: 0.0 }
    }

    fn join(&self, line: &mut Growing, may_lift: bool) {
        line.lost_share = line.halftone.join(may_lift);
        line.inked = self.inked(&line.halftone);
    }

    /// It is blurred a little, or another lattice would sample it into a pattern.
    fn inked(&self, halftone: &Halftone) -> Plane {
        halftone.ink().convolved(&[0.15, 0.7, 0.15], 1).map(|tone| tone * self.line_share)
    }

    /// The tone that best suits each point of `plan`, given what the `others` drew and the
    /// `shares` of the pens that are still `to_come`.
    fn tone(
        &self,
        plan: &InkPlan,
        others: &[Growing],
        shares: &[Plane],
        to_come: &[usize],
    ) -> Plane {
        let &Self { ref tones, ref inks, line_share, .. } = self;
        let width = plan.planned.width;
        let corrected = |(index, &planned): (usize, &f32)| {
            if planned <= 0.0 {
                return (UNWANTED * line_share, 0.0);
            }
            let at = plan.lattice.point(index % width, index / width);
            let mut mix = Mix::default();
            mix[plan.pen] = planned;
            to_come.iter().for_each(|&pen| mix[pen] = shares[pen].sample(tones.place(at)));
            for Growing { plan, inked, .. } in others {
                mix[plan.pen] = inked.sample(plan.lattice.place(at));
            }
            let [broad, fine] = inks.corrections(&mix, plan.pen, tones.color(at));
            (planned + fine, broad - fine)
        };
        let planned = &plan.planned.values;
        let (mut fine, mut broad) = (vec![0.0; planned.len()], vec![0.0; planned.len()]);
        let rows = fine.chunks_mut(width).zip(broad.chunks_mut(width)).enumerate();
        parallel::map(rows, |(row, (fine, broad))| {
            for (at, (fine, broad)) in (row * width..).zip(fine.iter_mut().zip(broad)) {
                (*fine, *broad) = corrected((at, &planned[at]));
            }
        });
        let (fine, broad) = (Plane { width, values: fine }, Plane { width, values: broad });
        let mut tone = fine.zip(&broad.softened(2.0), |fine, broad| {
            ((fine + broad) / line_share).clamp(-0.5, 2.0)
        });
        plan.ways.iter().for_each(|&at| tone.values[at] = tone.values[at].max(WAY_TONE));
        tone
    }
}
