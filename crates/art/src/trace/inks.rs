//! Sorts traced lines and areas into the few inks that drew them.

use std::array::from_fn as each;

use penwalk_core::sheet::Color;

use super::paper::Stains;
use crate::axis::{Line, median};
use crate::path::{Spot, spot};
use crate::plane::Plane;

/// The color of a line is judged in pieces of about so many pixels, and that of an area at every so many.
const PIECE: usize = 40;
const AREA_STEP: usize = 61;

/// Ink that takes the colors of the light more evenly than this is black.
const LEAST_SATURATION: f32 = 0.27;
/// Hues belong to one ink if the cosine of the angle between them is above this.
const SAME_HUE: f32 = 0.88;
/// Brown has the hue of orange. One ink varies by this much, and any more counts against the hue.
const SAME_SATURATION: f32 = 0.28;
const MOST_INKS: usize = 8;

/// A thin line looks paler than its ink, which is taken to be at least this strong.
const FULL_STRENGTH: f32 = 0.85;

/// The shares of red, green and blue that ink takes away.
type Stain = [f32; 3];

struct Ink {
    /// `None` for black.
    hue: Option<Spot>,
    color: Color,
    /// The color of its areas, if it has any.
    solid: Option<Color>,
}

pub(super) struct Inks<'a> {
    stains: &'a Stains,
    inks: Vec<Ink>,
}

impl<'a> Inks<'a> {
    /// `solid` is positive in the solid areas.
    pub(super) fn of(stains: &'a Stains, lines: &[Line], solid: &Plane) -> Self {
        let long = lines.iter().filter(|line| line.path.len() >= PIECE / 2);
        let mut samples = Vec::from_iter(
            long.flat_map(|line| pieces(&line.path)).map(|piece| (along(stains, piece), false)),
        );
        let inner = solid.eroded(3);
        let places =
            (0..inner.values.len()).step_by(AREA_STEP).filter(|&at| inner.values[at] > 0.0);
        samples.extend(places.map(|at| (each(|channel| stains.colors[channel].values[at]), true)));
        let (mut inks, least) = (Vec::new(), (samples.len() / 500).max(2));
        while inks.len() < MOST_INKS {
            // The next ink is the hue that most of the remaining samples are near to.
            let trials = samples.iter().step_by(samples.len() / 100 + 1).map(|it| hue(it.0));
            let near = |own: &Option<Spot>| {
                samples
                    .iter()
                    .map(|it| nearness(*own, hue(it.0)) - SAME_HUE)
                    .filter(|&it| it > 0.0)
                    .sum::<f32>()
            };
            let Some(own) = trials.max_by(|a, b| near(a).total_cmp(&near(b))) else { break };
            let members =
                Vec::from_iter(samples.extract_if(.., |it| nearness(own, hue(it.0)) > SAME_HUE));
            if members.len() < least && !inks.is_empty() {
                break;
            }
            inks.push(Ink::of(own, &members));
        }
        Self { stains, inks }
    }

    fn nearest(&self, stain: Stain, is_wanted: fn(&Ink) -> bool) -> Option<usize> {
        let near = |ink: &usize| nearness(self.inks[*ink].hue, hue(stain));
        (0..self.inks.len())
            .filter(|&it| is_wanted(&self.inks[it]))
            .max_by(|a, b| near(a).total_cmp(&near(b)))
    }

    /// A line, cut where one ink takes over from another.
    pub(super) fn parts<'p>(&self, path: &'p [Spot]) -> Vec<(Color, &'p [Spot])> {
        let color = |piece: &[Spot]| {
            self.nearest(along(self.stains, piece), |_| true)
                .map_or(Color::BLACK, |it| self.inks[it].color)
        };
        let mut colors = Vec::from_iter(pieces(path).map(|piece| (color(piece), piece.len())));
        // One odd piece is where another line crosses or ends.
        for index in (0..colors.len()).filter(|_| path.len() > 2 * PIECE) {
            let [before, after] =
                [index.checked_sub(1), Some(index + 1)].map(|it| Some(colors.get(it?)?.0));
            if before != Some(colors[index].0) && after != Some(colors[index].0) {
                colors[index].0 = before.or(after).unwrap_or(Color::BLACK);
            }
        }
        let mut end = 0;
        let part = |run: &[(Color, usize)]| {
            let start = end;
            end += run.iter().map(|piece| piece.1).sum::<usize>();
            (run[0].0, &path[start..path.len().min(end + 1)])
        };
        colors.chunk_by(|a, b| a.0 == b.0).map(part).collect()
    }

    /// For each color of the solid areas, a plane that is positive in them.
    pub(super) fn areas(&self, solid: &Plane) -> impl Iterator<Item = (Color, Plane)> {
        let colors = Vec::from_iter(
            self.inks.iter().enumerate().filter_map(|(index, ink)| Some((index, ink.solid?))),
        );
        let owners = (colors.len() > 1).then(|| {
            Plane::from_fn(solid.width, solid.height(), |column, row| {
                let at = row * solid.width + column;
                let stain = each(|channel| self.stains.colors[channel].values[at]);
                let owner = (solid.values[at] > 0.0)
                    .then(|| self.nearest(stain, |ink| ink.solid.is_some()));
                owner.flatten().map_or(-1.0, |it| it as f32)
            })
        });
        // Areas too narrow to be sampled are still drawn.
        let colors = if colors.is_empty() {
            vec![(0, self.inks.first().map_or(Color::BLACK, |it| it.color))]
        } else {
            colors
        };
        colors.into_iter().map(move |(index, color)| {
            let votes = owners.as_ref().map(|it| {
                it.map(|owner| {
                    if owner < 0.0 {
                        0.0
                    } else if owner == index as f32 {
                        1.0
                    } else {
                        -1.0
                    }
                })
            });
            (
                color,
                votes.map_or_else(
                    || solid.clone(),
                    |votes| votes.softened(2.0).zip(solid, f32::min),
                ),
            )
        })
    }
}

impl Ink {
    /// Each of the `samples` says whether it is from an area.
    fn of(hue: Option<Spot>, samples: &[(Stain, bool)]) -> Self {
        let usual = |are_solid: bool| {
            let own = || samples.iter().filter(move |it| it.1 == are_solid);
            own().next().map(|_| each(|channel| median(own().map(|it| it.0[channel]))))
        };
        let strength = |stain: Stain| stain.into_iter().fold(1e-3, f32::max);
        let color = |stain: Stain| Color(stain.map(|it| (255.0 * (1.0 - it)).round() as u8));
        let stain = usual(true)
            .filter(|&it| strength(it) > 0.7)
            .or(usual(false))
            .or(usual(true))
            .unwrap_or([1.0; 3]);
        let full = hue.map_or(Color::BLACK, |_| {
            color(stain.map(|it| it * (FULL_STRENGTH / strength(stain)).max(1.0)))
        });
        // A blot is of the ink that drew the lines, and only an area by itself has a pale color.
        let is_alone = samples.iter().filter(|it| it.1).count() > samples.len() * 9 / 10;
        let solid =
            usual(true).map(|own| if strength(own) <= 0.7 && is_alone { color(own) } else { full });
        Self { hue, color: full, solid }
    }
}

fn pieces(path: &[Spot]) -> impl Iterator<Item = &[Spot]> {
    path.chunks(path.len().div_ceil((path.len() / PIECE).max(1)))
}

fn along(stains: &Stains, piece: &[Spot]) -> Stain {
    each(|channel| median(piece.iter().map(|at| stains.colors[channel].sample(at.to_array()))))
}

/// A direction in the plane of colors, as long as the ink is saturated. `None` for a gray.
fn hue([red, green, blue]: Stain) -> Option<Spot> {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    spot(red - (green + blue) / 2.0, 0.866 * (green - blue))
        .try_normalize()
        .filter(|_| most - least > LEAST_SATURATION * most)
        .map(|direction| direction * (1.0 - least.max(0.0) / most))
}

fn nearness(one: Option<Spot>, other: Option<Spot>) -> f32 {
    match (one, other) {
        (Some(one), Some(other)) => {
            let unlike = ((one.length() - other.length()).abs() - SAME_SATURATION).max(0.0);
            one.normalize().dot(other.normalize()) - unlike
        }
        (None, None) => 1.0,
        // Gray is as near as a quite different hue.
        _ => 0.5,
    }
}
