//! How much of each ink a picture takes at each place.

use penwalk_core::geom::Rect;
use penwalk_core::parallel;

use super::Materials;
use super::attention::{attention, prices, thinned};
use super::inks::{Inks, Mix, Rgb, each};
use super::tones::{PlacedPhoto, Tones};
use crate::plane::Plane;

const STEPS: usize = 16;
const NODES: usize = STEPS + 1;

/// Just enough to choose the least ink among mixes that look alike.
const INK_PRICE: f32 = 0.002;
/// Paler pens take over tones up to this share of black, if that adds no more than the second to the error.
const LEFT_TO_PALER_PENS: f32 = 0.36;
const UNSEEN_ERROR: f32 = 0.0004;
/// They are not made fuller than this for it, or their lines would run together.
const PALER_PENS_FULLEST: f32 = 0.7;

/// All that a style starts from.
pub(super) struct Separated {
    pub(super) common: Common,
    /// The pens by their contrast with the paper.
    pub(super) boldest_first: Vec<usize>,
    /// For each pen, the share of the paper that it should cover at each pixel of the tones.
    pub(super) shares: Vec<Plane>,
}

/// What all pens share.
pub(super) struct Common {
    pub(super) tones: Tones,
    pub(super) inks: Inks,
    pub(super) pitch: f64,
    /// Where the pen's middle may go.
    pub(super) reach: Rect,
    /// The share of the paper that lines a pitch apart cover.
    pub(super) line_share: f32,
}

impl Separated {
    /// With a `thrift`, ink is spared where it matters least.
    pub(super) fn new(
        photo: &PlacedPhoto,
        materials: Materials,
        pitch: f64,
        thrift: Option<f32>,
    ) -> Self {
        let Materials { inks, paper, pen_width, .. } = materials;
        let line_share = (pen_width / pitch).min(1.0) as f32;
        let inks = Inks::new(inks, paper, line_share * (2.0 - line_share));
        let mut tones = Tones::new(photo, pitch, &inks);
        if let Some(thrift) = thrift.filter(|&thrift| thrift > 1.0 || tones.focus.is_some()) {
            let prices = prices(&tones, &attention(&tones), thrift);
            tones.fade(inks.paper, |depth| thinned(depth, &prices));
        }
        let mut boldest_first = Vec::from_iter(0..inks.count());
        boldest_first.sort_by(|&a, &b| inks.contrast(b).total_cmp(&inks.contrast(a)));
        let table = MixTable::new(&inks, &boldest_first);
        let shares = |pen| tones.plane(|_, at| table.share(tones.pixel(at), pen));
        let shares = (0..inks.count()).map(shares).collect();
        let reach = photo.frame.inflate(-pen_width / 2.0, -pen_width / 2.0);
        Self { common: Common { tones, inks, pitch, reach, line_share }, boldest_first, shares }
    }
}

/// The mix of inks for every color.
struct MixTable(Vec<Mix>);

impl MixTable {
    fn new(inks: &Inks, boldest_first: &[usize]) -> Self {
        let color =
            |node: usize| each(|c| (node / NODES.pow(c as u32) % NODES) as f32 / STEPS as f32);
        Self(parallel::map(0..NODES.pow(3), |node| best_mix(inks, boldest_first, color(node))))
    }

    fn share(&self, color: Rgb, pen: usize) -> f32 {
        let place = color.map(|channel| channel.clamp(0.0, 1.0) * STEPS as f32);
        let low = place.map(|place| (place as usize).min(STEPS - 1));
        let mut share = 0.0;
        for corner in 0..8 {
            let (mut node, mut weight) = (0, 1.0);
            for c in (0..3).rev() {
                let (is_high, part) = (corner >> c & 1, place[c] - low[c] as f32);
                node = node * NODES + low[c] + is_high;
                weight *= [1.0 - part, part][is_high];
            }
            share += weight * self.0[node][pen];
        }
        share
    }
}

/// The mix with the least ink, but for this: a few lines of a bold pen look like scratches, so
/// paler pens take their place as far as they can.
fn best_mix(inks: &Inks, boldest_first: &[usize], wanted: Rgb) -> Mix {
    let mut mix = Mix::default();
    inks.settle(&mut mix, boldest_first, wanted, 150, INK_PRICE);
    inks.settle(&mut mix, boldest_first, wanted, 20, 0.0);
    for (rank, &pen) in boldest_first.iter().enumerate() {
        let paler = &boldest_first[rank + 1..];
        let in_reach = PALER_PENS_FULLEST * inks.depth(paler) / inks.depth(&[pen]).max(1e-3);
        let start = in_reach.min(LEFT_TO_PALER_PENS * inks.contrast(pen).min(1.0));
        let mut thinned = mix;
        thinned[pen] = ((mix[pen] - start) / (1.0 - start)).max(0.0);
        inks.settle(&mut thinned, paler, wanted, 20, 0.0);
        let harm = (inks.error(&thinned, wanted) - inks.error(&mix, wanted)).max(0.0);
        let part = (2.0 - harm / UNSEEN_ERROR).clamp(0.0, 1.0);
        mix = std::array::from_fn(|pen| mix[pen] + part * (thinned[pen] - mix[pen]));
    }
    mix
}
