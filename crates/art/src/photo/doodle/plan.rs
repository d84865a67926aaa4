//! One pen's part of the picture: where it is to draw, and how much.

use super::lattice::TurnedLattice;
use super::routes::{self, Routes};
use crate::photo::inks::{Mix, lightness};
use crate::photo::separation::Common;
use crate::plane::Plane;

/// A pen leaves out tones below this, in lines' worth of ink: its lines would lie so far apart that
/// they read as scratches. The second holds for a bold pen for which others can stand in.
const FAINTEST_TONE: f32 = 0.04;
const FAINTEST_BOLD_TONE: f32 = 0.1;
const BOLD_CONTRAST: f32 = 0.85;
/// To stand in, the later pens must together reach this share of its depth.
const STAND_IN_DEPTH: f32 = 0.85;

/// A step of a way across bare paper costs as much as this many points of solid ink are worth.
const TOLL: f32 = 6.0;
/// A patch on bare paper is plain to see if it is this dark, and as much ink as the second lies
/// around each of its points. It is worth any way.
const PLAIN_ON_PAPER: [f32; 2] = [0.12, 0.045];
const PLAIN_WORTH: f32 = 1e4;
const MAIN_INK: f32 = 0.55;
/// Paper counts as bare if it has no more than this tone, somewhere within so many pitches.
const BARE_TONE: f32 = 0.04;
const BARE_WITHIN: usize = 5;
/// A line of the picture stands out if it is this much darker than its surroundings.
const STANDING_OUT: f32 = 0.2;
/// A bold pen's patch is worth only this share, since the others can stand in and its ways show most.
const BOLD_WORTH: f32 = 0.15;
/// A way is a band of this tone, and reaches this many pitches to each side. That is about two
/// lines, with room to turn.
pub(super) const WAY_TONE: f32 = 0.27;
const WAY_RADIUS: usize = 3;

/// The line may go this many pitches beyond its patches, to turn. Bare paper further out stays bare.
const ELBOW_ROOM: usize = 3;

/// Each plane has a value for each point of the lattice.
pub(super) struct InkPlan {
    pub(super) pen: usize,
    pub(super) lattice: TurnedLattice,
    /// The share of the paper that the pen is to cover.
    pub(super) planned: Plane,
    /// The points at which it is to draw whatever the picture says, to get from patch to patch.
    pub(super) ways: Vec<usize>,
    /// The share of its ink that lies in specks too far off to reach.
    pub(super) lost_share: f64,
}

/// What is needed of a plan only once.
pub(super) struct Leftovers {
    /// Above 0 where the line may go.
    pub(super) room: Plane,
    /// Whether each point's ink stands out, so that it would be missed.
    pub(super) plain: Vec<bool>,
    /// How the plan departs from what was asked.
    pub(super) departure: Plane,
}

impl InkPlan {
    /// Comes as close to `shares`, which has a value for each pixel of the tones, as one line can.
    pub(super) fn plan(
        common: &Common,
        pen: usize,
        lattice: TurnedLattice,
        shares: &Plane,
        later: &[usize],
        may_lift: bool,
    ) -> (Self, Leftovers) {
        let &Common { ref tones, ref inks, reach, line_share, .. } = common;
        let within_reach = |outside: f32, value: &(dyn Fn(_) -> f32 + Sync)| {
            lattice.plane(|at| if reach.contains(at) { value(at) } else { outside })
        };
        let asked = within_reach(0.0, &|at| shares.sample(tones.place(at)));
        let around = asked.softened(4.0);

        let contrast = inks.contrast(pen).max(1e-3);
        let depth = inks.depth(&[pen]);
        let is_bold = contrast > BOLD_CONTRAST && inks.depth(later) > STAND_IN_DEPTH * depth;
        let faintest = line_share * if is_bold { FAINTEST_BOLD_TONE } else { FAINTEST_TONE };
        let mut planned = asked.zip(&around, |share, around| {
            let is_drawn = share > 4.0 * faintest || (around > faintest && share > faintest / 4.0);
            if is_drawn { share } else { 0.0 }
        });

        let toll = within_reach(f32::INFINITY, &|at| {
            let shows = inks.standing_out(pen, tones.color(at)) / contrast;
            TOLL * (0.05 + shows * shows) * (3.0 - 2.0 * tones.presence(at))
        });
        let depth = |at| (lightness(tones.color(at)) - lightness(inks.paper)).abs();
        let palest = within_reach(1.0, &depth).eroded(BARE_WITHIN);
        let [dark, broad] = PLAIN_ON_PAPER.map(|it| it * line_share);
        let weight = if is_bold { BOLD_WORTH } else { 1.0 };
        let (mut worth, mut plain) = (planned.clone(), vec![false; planned.values.len()]);
        for (at, (worth, plain)) in worth.values.iter_mut().zip(&mut plain).enumerate() {
            let (share, around) = (*worth, around.values[at]);
            let color = || tones.color(lattice.point(at % planned.width, at / planned.width));
            // A pen that only tints another's ink need not follow it everywhere.
            let is_plain = palest.values[at] < BARE_TONE
                && contrast * share > dark
                && around > broad
                && contrast * share > MAIN_INK * inks.error(&Mix::default(), color()).sqrt();
            *plain = is_plain && contrast * (share - around) > STANDING_OUT * line_share;
            *worth = if is_plain {
                PLAIN_WORTH
            } else {
                weight * share / line_share * (around.max(1e-3) / line_share).sqrt()
            };
        }
        // Planes go as soon as they can, since this is where one pen takes the most memory.
        drop((around, palest));
        let routes = if may_lift { Routes::default() } else { routes::plan(&worth, &toll) };
        drop(worth);
        // What a paler pen leaves out is faint, and others make up for a bold one.
        let lost: f32 = routes.abandoned.iter().map(|&at| planned.values[at]).sum();
        let is_missed = contrast > BOLD_CONTRAST && !is_bold && lost > 0.0;
        let all = planned.mean() * planned.values.len() as f32;
        let lost_share = if is_missed { f64::from(lost / all) } else { 0.0 };
        routes.abandoned.into_iter().for_each(|at| planned.values[at] = 0.0);

        let mut room = planned
            .dilated(ELBOW_ROOM)
            .zip(&within_reach(0.0, &|at| tones.presence(at)), |near, presence| {
                f32::from(near > 0.0 && presence > 0.0)
            });
        let mut band = planned.map(|_| 0.0);
        routes.ways.iter().for_each(|&at| band.values[at] = 1.0);
        let band = band.dilated(WAY_RADIUS);
        let is_way = |&at: &usize| band.values[at] > 0.0 && toll.values[at].is_finite();
        let ways = Vec::from_iter((0..band.values.len()).filter(is_way));
        for &at in &ways {
            planned.values[at] = planned.values[at].max(WAY_TONE * line_share);
            room.values[at] = 1.0;
        }
        let departure = planned.zip(&asked, |planned, asked| planned - asked);
        (Self { pen, lattice, planned, ways, lost_share }, Leftovers { room, plain, departure })
    }
}
