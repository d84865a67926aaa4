//! Where a viewer will look, and what is given up elsewhere when time is short.

use super::inks::{Rgb, lightness};
use super::tones::Tones;
use crate::plane::{Plane, ramp};

/// Detail is what lies between these shares of the picture's longer side: about a lash and an eye.
const DETAIL_SIZES: [f32; 2] = [0.002, 0.012];
/// This share of a picture counts as being as full of detail as can be.
const BUSIEST_SHARE: f32 = 0.06;
/// What the user has not marked is this much dearer, even when there is time enough.
const OUT_OF_FOCUS: f32 = 0.7;

/// From 0 to 1 for each pixel: high for fine detail, skin, the middle, and what the user has marked.
pub(super) fn attention(tones: &Tones) -> Plane {
    let gray = tones.plane(|_, at| lightness(tones.pixel(at)));
    let [width, height] = gray.size().map(|side| side as f32);
    let [fine, coarse] = DETAIL_SIZES.map(|share| share * width.max(height));
    let band = gray.softened(fine).zip(&gray.softened(coarse), |a, b| (a - b).abs());
    let detail = band.softened(coarse);
    let busiest = detail.rank(1.0 - BUSIEST_SHARE).max(0.01);
    // Eyes and mouths are not the color of skin, but they lie in it.
    let skin = tones.plane(|_, at| skin(tones.pixel(at))).softened(2.5 * coarse);
    let found = Plane::from_fn(gray.width, gray.height(), |column, row| {
        let at = row * gray.width + column;
        let [x, y] = [column as f32 / width - 0.5, row as f32 / height - 0.42];
        let central = 1.0 - 0.55 * ramp((x * x + y * y).sqrt(), 0.2, 0.65);
        let (detail, skin) = ((detail.values[at] / busiest).min(1.0), skin.values[at]);
        (central * (0.75 * detail + 0.7 * skin * (0.4 + detail))).min(1.0)
    });
    match &tones.focus {
        Some(focus) => found.zip(focus, |found, focus| 0.3 * found + focus * (1.0 - 0.3 * found)),
        None => found,
    }
}

/// How much a color is like that of skin, which is much the same hue however dark it is.
fn skin([red, green, blue]: Rgb) -> f32 {
    let (warmth, hue) = ((red - blue) / red.max(0.1), (green - blue) / (red - blue).max(0.01));
    ramp(warmth, 0.14, 0.24)
        * ramp(warmth, 0.66, 0.54)
        * ramp(hue, 0.05, 0.2)
        * ramp(hue, 0.72, 0.58)
}

/// How much dearer time is at each pixel, if it is `thrift` times as dear on the whole.
pub(super) fn prices(tones: &Tones, attention: &Plane, thrift: f32) -> Plane {
    let [dearest, cheapest] = [1.5, 0.4].map(|power| libm::powf(thrift, power));
    let prices = attention.map(|it| 1.0 / (it / cheapest + (1.0 - it) / dearest));
    match &tones.focus {
        Some(focus) => {
            prices.zip(focus, |price, focus| price * (1.0 + OUT_OF_FOCUS * (1.0 - focus)))
        }
        None => prices,
    }
}

/// `tone` with less ink where that is dear. Broad darks give up most, and details keep their contrast longest.
pub(super) fn thinned(tone: &Plane, prices: &Plane) -> Plane {
    let broad = tone.softened(9.0);
    Plane::from_fn(tone.width, tone.height(), |column, row| {
        let at = row * tone.width + column;
        let (tone, broad) = (tone.values[at], broad.values[at]);
        let kept = 1.0 / (1.0 + (prices.values[at] - 1.0) * (0.15 + 0.45 * broad));
        (broad * kept + (tone - broad) * kept.sqrt()).clamp(0.0, 1.0).min(tone)
    })
}
