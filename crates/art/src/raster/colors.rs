//! Brings a picture's colors to sRGB, as a browser does.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// A conversion that changes no sample by more is left out, so that a picture gives the same
/// lines with and without a profile that says sRGB.
const UNSEEN: u8 = 2;

/// PNG's gamma for sRGB, and how far files round it.
const USUAL_GAMMA: f32 = 0.45455;
const GAMMA_LEEWAY: f32 = 0.02;

const PIXELS_AT_A_TIME: usize = 4096;

/// A profile that cannot be read, or does not suit the pixels, is passed over.
pub(super) fn apply_profile(samples: &mut Vec<u8>, channels: usize, profile: &[u8]) {
    let layout = [Layout::Gray, Layout::GrayAlpha, Layout::Rgb, Layout::Rgba][channels - 1];
    let mut goal = ColorProfile::new_srgb();
    let mut space = DataColorSpace::Rgb;
    if channels < 3 {
        let curve = goal.red_trc;
        (goal, space) = (ColorProfile::new_gray_with_gamma(2.2), DataColorSpace::Gray);
        goal.gray_trc = curve;
    }
    let Some(conversion) = conversion(profile, space, [layout; 2], &goal) else { return };
    let probes = (0..216 * channels)
        .map(|at| 20 + 42 * (at / channels / 6_usize.pow((at % channels) as u32) % 6) as u8);
    let probes = Vec::from_iter(probes);
    let mut converted = probes.clone();
    convert(&mut converted, [channels; 2], &*conversion);
    if probes.iter().zip(converted).any(|(before, after)| before.abs_diff(after) > UNSEEN) {
        convert(samples, [channels; 2], &*conversion);
    }
}

/// From amounts of cyan, magenta, yellow and black, if `profile` is for those.
pub(super) fn from_inks(profile: &[u8]) -> Option<Arc<Transform8BitExecutor>> {
    conversion(
        profile,
        DataColorSpace::Cmyk,
        [Layout::Rgba, Layout::Rgb],
        &ColorProfile::new_srgb(),
    )
}

fn conversion(
    profile: &[u8],
    space: DataColorSpace,
    [from, to]: [Layout; 2],
    goal: &ColorProfile,
) -> Option<Arc<Transform8BitExecutor>> {
    let own = ColorProfile::new_from_slice(profile).ok().filter(|it| it.color_space == space)?;
    own.create_transform_8bit(from, goal, to, TransformOptions::default()).ok()
}

/// In place, from pixels of so many channels to ones of no more.
pub(super) fn convert(
    samples: &mut Vec<u8>,
    [from, to]: [usize; 2],
    conversion: &Transform8BitExecutor,
) {
    let (count, mut converted) = (samples.len() / from, vec![0; PIXELS_AT_A_TIME * to]);
    for first in (0..count).step_by(PIXELS_AT_A_TIME) {
        let end = count.min(first + PIXELS_AT_A_TIME);
        let converted = &mut converted[..(end - first) * to];
        if conversion.transform(&samples[first * from..end * from], converted).is_ok() {
            samples[first * to..end * to].copy_from_slice(converted);
        }
    }
    samples.truncate(count * to);
}

/// A sample is the light to the power of `gamma`.
pub(super) fn apply_gamma(samples: &mut [u8], channels: usize, gamma: f32) {
    if (gamma - USUAL_GAMMA).abs() <= GAMMA_LEEWAY || gamma < 0.01 {
        return;
    }
    let table: [u8; 256] = std::array::from_fn(|sample| {
        let light = libm::powf(sample as f32 / 255.0, 1.0 / gamma);
        let curved = 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055;
        (255.0 * if light < 0.003_130_8 { 12.92 * light } else { curved }).round() as u8
    });
    let colors = if channels < 3 { 1 } else { 3 };
    for pixel in samples.chunks_mut(channels) {
        pixel[..colors].iter_mut().for_each(|sample| *sample = table[usize::from(*sample)]);
    }
}
