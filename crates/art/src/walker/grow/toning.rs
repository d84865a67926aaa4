//! From a picture's darkness to the ink that the line should put there.
//!
//! A line has few tones and a coarse texture, in which eyes and lips drown. So small dark features
//! are exaggerated, as a portraitist would, but only while the whole still looks like the picture.

use crate::plane::Plane;

/// The share of ink in the lightest tone and in the darkest, which is as dense as a line can be.
const LIGHTEST_INK: f32 = 0.07;
const DARKEST_INK: f32 = 0.55;
/// Less than no ink, so that lines keep off it.
const BARE_PAPER: f32 = -0.06;

/// Levels are stretched until this share of the picture is lightest and as much is darkest,
/// but no range narrower than the second is stretched to the whole.
const CLIPPED_SHARE: f32 = 0.01;
const NARROWEST_RANGE: f32 = 0.5;

/// A feature is at most twice this many pitches wide, and at least this much darker than its ground.
const FEATURE_RADIUS: usize = 4;
const FAINTEST_FEATURE: f32 = 0.04;

/// The correlation with the picture to keep, after a blur of two pitches, and the variance that
/// the line's own texture adds to the darkness at that blur.
const LIKENESS: f32 = 0.975;
const TEXTURE_VARIANCE: f32 = 0.0016;

#[derive(Clone, Copy)]
pub struct Toning {
    /// 1 leaves the contrast as it is.
    pub contrast: f32,
    /// How much small features are exaggerated: 0 not at all, 1 as usual.
    pub detail: f32,
}

pub(super) fn ink_wanted(darkness: &Plane, toning: Toning) -> Plane {
    let leveled = leveled(darkness);
    let middle = leveled.mean().clamp(0.35, 0.65);
    let plain = leveled.map(|value| (middle + (value - middle) * toning.contrast).clamp(0.0, 1.0));

    let features = features(&plain);
    // A target beyond what ink can do still pulls lines toward it.
    let stressed = |amount: f32| {
        plain.zip(&features, |value, extra| (value + amount * extra).clamp(-0.2, 1.2))
    };
    let from_afar = plain.blurred(2.0);
    let keeps_likeness = |&amount: &f32| {
        let seen = stressed(amount).blurred(2.0);
        let spread = (seen.covariance(&seen) + TEXTURE_VARIANCE) * from_afar.covariance(&from_afar);
        seen.covariance(&from_afar) > LIKENESS * spread.sqrt()
    };
    let amount = [3.0, 2.5, 2.1, 1.8, 1.5, 1.2, 0.9, 0.6].into_iter().find(keeps_likeness);

    stressed(amount.unwrap_or(0.3) * toning.detail).zip(darkness, |tone, original| {
        // What is white or transparent stays bare paper.
        let is_inked = (original * 40.0 - 0.5).clamp(0.0, 1.0);
        (LIGHTEST_INK + (DARKEST_INK - LIGHTEST_INK) * tone) * is_inked
            + BARE_PAPER * (1.0 - is_inked)
    })
}

fn leveled(darkness: &Plane) -> Plane {
    let mut sorted = darkness.values.clone();
    sorted.sort_unstable_by(f32::total_cmp);
    let clipped = (sorted.len() as f32 * CLIPPED_SHARE) as usize;
    let (light, dark) = (sorted[clipped], sorted[sorted.len() - 1 - clipped]);
    let range = dark - light;
    let widening =
        if range < NARROWEST_RANGE { (NARROWEST_RANGE - range) / (1.0 - range) } else { 0.0 };
    let (light, dark) = (light * (1.0 - widening), dark + (1.0 - dark) * widening);
    darkness.map(|value| (value - light) / (dark - light))
}

/// Positive at small dark features and on the dark side of edges, and negative beside them.
/// Both count for most on a light ground, and are capped, so that faint ones gain on strong ones.
fn features(darkness: &Plane) -> Plane {
    let smooth = darkness.blurred(0.7);
    let ground = smooth.eroded(FEATURE_RADIUS).dilated(FEATURE_RADIUS);
    let marks = smooth.zip(&ground, |value, ground| {
        (value - ground - FAINTEST_FEATURE).clamp(0.0, 0.3) * (1.0 - ground)
    });
    let haloed = marks.zip(&marks.blurred(4.0), |mark, around| mark - 0.3 * around);
    let edges = darkness.zip(&darkness.blurred(3.0), |value, around| {
        (value - around).clamp(-0.15, 0.15) * (1.0 - around)
    });
    haloed.zip(&edges, |mark, edge| mark + edge)
}
