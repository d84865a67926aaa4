//! Grows the pens' lines one after another, the boldest first. Each makes up for what those before
//! it drew, and at the end each is touched up once more in view of all the others.

use penwalk_core::cancel::Cancel;
use penwalk_core::geom::Transform;
use penwalk_core::parallel;
use penwalk_core::problem::Error;

use super::inks::Mix;
use super::plate::{Ground, Leftovers, Plate, WAY_TONE};
use super::screen::Screen;
use super::separation::Separation;
use crate::walker::Figure;
use crate::walker::grow::{Halftone, Plane};

/// The sweeps for each of one, two, three and more pens. Several pens hide each other's faults.
const SWEEPS: [usize; 4] = [160, 64, 36, 24];
/// Less than no ink, so that lines keep off the places where they are not planned.
const UNWANTED: f32 = -0.08;
/// The share of the time that goes into growing. The rest is for touching up.
const GROWING_SHARE: f64 = 0.82;

pub(super) struct Press<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) pitch: f64,
    pub(super) seed: u64,
    pub(super) cancel: &'a Cancel,
}

/// One pen's line.
pub struct Line {
    /// It has no line if the pen is not needed.
    pub figure: Figure,
    pub placement: Transform,
    /// The share of its ink that could not be joined to it.
    pub lost_share: f64,
}

/// A line that is under way.
struct Proof {
    plate: Plate,
    halftone: Halftone,
    /// The share of the paper that it covers at each point of its screen.
    inked: Plane,
    lost_share: f64,
}

impl Press<'_> {
    /// A line for each ink.
    pub(super) fn run(&self, progress: &dyn Fn(f64)) -> Result<Vec<Line>, Error> {
        let Ground { print, inks, .. } = self.ground;
        let count = inks.count();
        let mut pens = Vec::from_iter(0..count);
        pens.sort_by(|&a, &b| inks.contrast(b).total_cmp(&inks.contrast(a)));
        let separation = Separation::new(inks, &pens);
        let shares = |pen| print.plane(|_, at| separation.share(print.pixel(at), pen));
        let mut shares = Vec::from_iter((0..count).map(shares));

        let mut proofs: Vec<Proof> = Vec::new();
        for rank in 0..=count {
            // Each of these keeps mostly to one core.
            let (next, _) = rayon::join(
                || (rank < count).then(|| self.start(&pens, rank, &mut shares)),
                || proofs.last_mut().map(|proof| self.join(proof)),
            );
            self.cancel.check()?;
            let Some(mut proof) = next else { break };
            proof.halftone.aim_at(&self.tone(&proof.plate, &proofs, &shares, &pens[rank + 1..]));
            let step = |done: f64| progress(GROWING_SHARE * (rank as f64 + done) / count as f64);
            proof.halftone.grow(SWEEPS[count.min(SWEEPS.len()) - 1], &step);
            proofs.push(proof);
        }
        for rank in 0..count {
            let mut proof = proofs.remove(0);
            proof.halftone.aim_at(&self.tone(&proof.plate, &proofs, &shares, &[]));
            let share = |done: f64| (1.0 - GROWING_SHARE) * (rank as f64 + done) / count as f64;
            proof.halftone.touch_up(&|done| progress(GROWING_SHARE + share(done)));
            proof.inked = self.inked(&proof.halftone);
            proofs.push(proof);
            self.cancel.check()?;
        }
        proofs.sort_by_key(|proof| proof.plate.pen);
        let lines = parallel::map(proofs, |mut proof| Line {
            lost_share: proof.halftone.join().max(proof.lost_share),
            figure: proof.halftone.figure(),
            placement: proof.plate.screen.placement(),
        });

        self.cancel.check()?;
        Ok(lines)
    }

    /// Plans the plate of one pen, and changes the shares of the later ones to suit it.
    fn start(&self, pens: &[usize], rank: usize, shares: &mut [Plane]) -> Proof {
        let Ground { print, inks, line_share, .. } = self.ground;
        let (pen, later) = (pens[rank], &pens[rank + 1..]);
        let screen = Screen::new(print.frame, self.pitch, rank);
        let (plate, Leftovers { room, departure }) =
            Plate::plan(&self.ground, pen, screen, &shares[pen], later);
        let departure = print.plane(|at, _| departure.sample(plate.screen.place(at)));
        for (at, change) in departure.values.iter().enumerate().filter(|(_, it)| it.abs() > 0.01) {
            let mut mix = Mix::default();
            mix.iter_mut().zip(&*shares).for_each(|(share, plane)| *share = plane.values[at]);
            mix[pen] += change;
            inks.settle(&mut mix, later, print.pixel(at), 3, 0.0);
            shares.iter_mut().zip(mix).for_each(|(plane, share)| plane.values[at] = share);
        }
        let seed = self.seed.wrapping_mul(pens.len() as u64).wrapping_add(pen as u64);
        let halftone = Halftone::new(&room, line_share, seed, self.cancel);
        Proof { inked: halftone.ink(), plate, halftone, lost_share: 0.0 }
    }

    fn join(&self, proof: &mut Proof) {
        proof.lost_share = proof.halftone.join();
        proof.inked = self.inked(&proof.halftone);
    }

    /// It is blurred a little, or another lattice would sample it into a pattern.
    fn inked(&self, halftone: &Halftone) -> Plane {
        halftone.ink().convolved(&[0.15, 0.7, 0.15], 1).map(|tone| tone * self.ground.line_share)
    }

    /// The tone that best suits each point of `plate`, given what the `others` drew and the
    /// `shares` of the pens that are still `to_come`.
    fn tone(&self, plate: &Plate, others: &[Proof], shares: &[Plane], to_come: &[usize]) -> Plane {
        let Ground { print, inks, line_share, .. } = self.ground;
        let width = plate.planned.width;
        let corrected = |(index, &planned): (usize, &f32)| {
            if planned <= 0.0 {
                return (UNWANTED * line_share, 0.0);
            }
            let at = plate.screen.point(index % width, index / width);
            let mut mix = Mix::default();
            mix[plate.pen] = planned;
            to_come.iter().for_each(|&pen| mix[pen] = shares[pen].sample(print.place(at)));
            for Proof { plate, inked, .. } in others {
                mix[plate.pen] = inked.sample(plate.screen.place(at));
            }
            let [broad, fine] = inks.corrections(&mix, plate.pen, print.color(at));
            (planned + fine, broad - fine)
        };
        let planned = &plate.planned.values;
        let both = parallel::flat_map(planned.len(), |at| [corrected((at, &planned[at]))]);
        let (fine, broad) = both.into_iter().unzip();
        let (fine, broad) = (Plane { width, values: fine }, Plane { width, values: broad });
        let mut tone = fine.zip(&broad.softened(2.0), |fine, broad| {
            ((fine + broad) / line_share).clamp(-0.5, 2.0)
        });
        plate.ways.iter().for_each(|&at| tone.values[at] = tone.values[at].max(WAY_TONE));
        tone
    }
}
