//! Tells ink from paper, however that is lit.

use std::array::from_fn as each;

use penwalk_core::geom::Rect;

use super::patches::patches;
use crate::axis::median;
use crate::plane::Plane;
use crate::raster::{Raster, scaled};

/// The paper's color is judged in so many blocks along the longer side, each by a pixel that is
/// lighter than this share of the others.
const BLOCKS: usize = 110;
const SMALLEST_BLOCK: usize = 12;
const PAPER_RANK: f32 = 0.8;

/// Light changes by less than this share from block to block, and ink by more.
const SMOOTH: f32 = 0.07;
/// A shadow leaves this much of the light.
const DEEPEST_SHADOW: f32 = 0.45;

/// How much of the light the ink takes at each pixel, from 0 on bare paper to 1.
pub(super) struct Stains {
    pub(super) colors: [Plane; 3],
    pub(super) darkness: Plane,
    /// Grain stays below this darkness, and the boldest lines reach that one.
    pub(super) noise: f32,
    pub(super) darkest: f32,
    pub(super) has_surroundings: bool,
}

impl Stains {
    pub(super) fn of(raster: &Raster, part: Rect, size: [usize; 2]) -> Self {
        let (colors, opacity) = scaled(raster, part, size);
        let mut colors = colors.map(|plane| {
            plane.zip(&opacity, |light, opacity| 1.0 - opacity * (1.0 - light)).blurred(0.7)
        });
        if is_light_on_dark(&colors[1]) {
            colors = colors.map(|plane| plane.map(|light| 1.0 - light));
        }
        let side = size[0].max(size[1]).div_ceil(BLOCKS).max(SMALLEST_BLOCK);
        let (paper, around) = paper(&lightest(&colors, side));
        let block = |column: usize, row: usize| {
            [column, row].map(|it| (it as f32 + 0.5) / side as f32 - 0.5)
        };
        let colors: [Plane; 3] = each(|channel| {
            Plane::from_fn(size[0], size[1], |column, row| {
                let (at, own) =
                    (block(column, row), colors[channel].values[row * size[0] + column]);
                let is_around = around.as_ref().is_some_and(|it| it.sample(at) > 0.5);
                if is_around { 0.0 } else { 1.0 - own / paper[channel].sample(at).max(0.05) }
            })
        });
        // Halfway between what the eye sees and the strongest channel, so that yellow counts too.
        let mut darkness = Plane::from_fn(size[0], size[1], |column, row| {
            let [red, green, blue] = each(|channel| colors[channel].values[row * size[0] + column]);
            (0.3 * red + 0.59 * green + 0.11 * blue + red.max(green).max(blue)) / 2.0
        });
        if grain(&darkness).1 > 0.02 {
            darkness = darkness.blurred(1.0);
        }
        let (level, spread) = grain(&darkness);
        let (darkness, noise) = (darkness.map(|it| it - level), (4.0 * spread).max(0.04));
        let inked = Vec::from_iter(darkness.values.iter().copied().filter(|&it| it > 2.0 * noise));
        let darkest =
            if inked.is_empty() { 1.0 } else { Plane { width: 1, values: inked }.rank(0.9) };
        Self { colors, darkness, noise, darkest, has_surroundings: around.is_some() }
    }
}

/// The paper's usual darkness, and its standard deviation. Only the light side is free of ink.
fn grain(darkness: &Plane) -> (f32, f32) {
    let some = || darkness.values.iter().copied().step_by(13).filter(|&it| it < 0.2 && it != 0.0);
    let is_flat = some().count() < darkness.values.len() / 130;
    let level = if is_flat { 0.0 } else { median(some()) };
    let below =
        median(darkness.values.iter().step_by(13).filter(|&&it| it <= level).map(|it| level - it));
    (level, 1.48 * below.min(median(some().filter(|&it| it <= level).map(|it| level - it))))
}

/// As chalk is on a board.
fn is_light_on_dark(light: &Plane) -> bool {
    let [width, height] = light.size();
    let rim = (0..width)
        .flat_map(|x| [x, (height - 1) * width + x])
        .chain((0..height).flat_map(|y| [y * width, y * width + width - 1]));
    median(rim.map(|at| light.values[at])).max(light.rank(0.7)) < 0.45 * light.rank(0.999)
}

fn lightest(colors: &[Plane; 3], side: usize) -> [Plane; 3] {
    let [width, height] = colors[0].size();
    let [across, down] = [width, height].map(|it| it.div_ceil(side));
    let places = (0..across * down).map(|block| {
        let span =
            |first: usize, end: usize| (first * side..end.min((first + 1) * side)).step_by(2);
        let rows = span(block / across, height);
        let mut pixels = Vec::from_iter(
            rows.flat_map(|y| span(block % across, width).map(move |x| y * width + x)),
        );
        let light = |at: &usize| colors.iter().map(|plane| plane.values[*at]).sum::<f32>();
        let rank = ((pixels.len() - 1) as f32 * PAPER_RANK) as usize;
        *pixels.select_nth_unstable_by(rank, |a, b| light(a).total_cmp(&light(b))).1
    });
    let places = Vec::from_iter(places);
    each(|channel| Plane {
        width: across,
        values: places.iter().map(|&at| colors[channel].values[at]).collect(),
    })
}

/// The color that bare paper would have in each block, and which blocks show what it lies on.
fn paper(blocks: &[Plane; 3]) -> ([Plane; 3], Option<Plane>) {
    let size @ [width, height] = blocks[0].size();
    let color = |at: usize| -> [f32; 3] { each(|channel| blocks[channel].values[at]) };
    let are_alike = |a: usize, b: usize| {
        color(a).into_iter().zip(color(b)).all(|(a, b)| (a - b).abs() <= SMOOTH * a.max(b))
    };
    let smooth = patches(size, |_| true, are_alike, usize::MAX);
    let mean = |patch: &[usize]| -> [f32; 3] {
        each(|channel| patch.iter().map(|&at| color(at)[channel]).sum::<f32>() / patch.len() as f32)
    };
    let merit =
        |patch: &[usize]| patch.len() as f32 * mean(patch).into_iter().fold(1.0, f32::min).powi(6);
    let main = smooth.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).map_or(&[][..], |it| it);
    let (usual, on_rim) = (mean(main), |at: &&usize| {
        [0, width - 1].contains(&(**at % width)) || [0, height - 1].contains(&(**at / width))
    });
    // A picture from a drawing program has neither shadows nor a table.
    let is_photographed =
        main.iter().filter(|&&at| (color(at)[1] - color(main[0])[1]).abs() > 0.004).count()
            > main.len() / 3;
    let mut is_paper = Plane::filled(size, 0.0);
    for patch in &smooth {
        let mut shares = each::<_, 3, _>(|channel| mean(patch)[channel] / usual[channel].max(0.01));
        shares.sort_by(f32::total_cmp);
        let is_shadow = is_photographed
            && shares[0] > DEEPEST_SHADOW.max(0.8 * shares[2])
            && patch.iter().any(|at| on_rim(&at));
        if shares[0] > 1.0 - SMOOTH || is_shadow {
            patch.iter().for_each(|&at| is_paper.values[at] = 1.0);
        }
    }
    let others =
        patches(size, |at| is_paper.values[at] == 0.0 && is_photographed, |_, _| true, usize::MAX);
    let mut around = Plane::filled(size, 0.0);
    let wide = others
        .into_iter()
        .filter(|patch| patch.iter().filter(on_rim).count() > (width + height) / 5);
    wide.flatten().for_each(|at| around.values[at] = 1.0);
    // Paper that is taken too dark only makes lines a little paler, but too light makes false ones.
    let paper = each(|channel| filled_in(&blocks[channel], &is_paper).eroded(1).blurred(0.7));
    (paper, around.values.contains(&1.0).then(|| around.dilated(2)))
}

/// The values that are `known`, and elsewhere the mean of the nearest of those.
fn filled_in(values: &Plane, known: &Plane) -> Plane {
    let (sums, mut filled, mut sigma) = (
        values.zip(known, |a, b| a * b),
        values.zip(known, |a, b| if b > 0.0 { a } else { f32::NAN }),
        1.0,
    );
    while filled.values.iter().any(|it| it.is_nan()) && sigma < 4.0 * BLOCKS as f32 {
        let mean = sums.softened(sigma).zip(&known.softened(sigma), |sum, weight| {
            if weight > 1e-3 { sum / weight } else { f32::NAN }
        });
        (filled, sigma) =
            (filled.zip(&mean, |own, mean| if own.is_nan() { mean } else { own }), 2.0 * sigma);
    }
    filled.map(|it| if it.is_nan() { 1.0 } else { it })
}
