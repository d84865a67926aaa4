//! What color a set of inks makes on a paper, and how much of each comes closest to a color.
//!
//! Colors are mixed as sRGB values and not as light, which allows for the light that paper spreads
//! under a thin line. The lattices are turned against each other, so inks overlap as if by chance.

use penwalk_core::sheet::Color;

pub const MAX_PENS: usize = 8;

/// In fine detail, hue counts only this much of what it does in broad areas.
const FINE_HUE: f32 = 0.15;
/// Keeps a pen from heaping up ink where it makes little difference.
const INERTIA: f32 = 0.03;

/// Red, green and blue, from 0 to 1.
pub(super) type Rgb = [f32; 3];
/// For each ink, the share of the paper that it covers.
pub(super) type Mix = [f32; MAX_PENS];

pub(super) fn rgb(color: Color) -> Rgb {
    color.0.map(|channel| f32::from(channel) / 255.0)
}

pub(super) fn lightness([red, green, blue]: Rgb) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

#[inline]
pub(super) fn each(channel: impl Fn(usize) -> f32) -> Rgb {
    [channel(0), channel(1), channel(2)]
}

/// The product of two differences of color, in lightness and in hue.
fn products(one: Rgb, other: Rgb) -> [f32; 2] {
    let (light, other_light) = (lightness(one), lightness(other));
    let hue = each(|c| (one[c] - light) * (other[c] - other_light));
    [light * other_light, 0.5 * hue[0] + hue[1] + 0.35 * hue[2]]
}

/// An ink turns the color `under` it into `under * passes + adds`.
#[derive(Clone, Copy)]
struct InkFilter {
    passes: Rgb,
    adds: Rgb,
}

impl InkFilter {
    /// What a full cover of it adds to the color `under` it.
    #[inline]
    fn change(&self, under: Rgb) -> Rgb {
        each(|c| under[c] * (self.passes[c] - 1.0) + self.adds[c])
    }
}

/// Inks in the order in which they are laid down, and their paper.
pub(super) struct Inks {
    pub(super) paper: Rgb,
    inks: Vec<InkFilter>,
    /// The most of the paper that one pen can cover.
    pub(super) fullest: f32,
    /// How much an error of hue counts beside one of lightness.
    hue_weight: f32,
}

impl Inks {
    pub(super) fn new(colors: &[Color], paper: Color, fullest: f32) -> Self {
        let ink = |&color: &Color| match color.hides(paper) {
            true => InkFilter { passes: [0.0; 3], adds: rgb(color) },
            false => InkFilter { passes: rgb(color), adds: [0.0; 3] },
        };
        // Few inks cannot match hues, and trying would spoil the tones.
        let hue_weight = match colors.len() {
            1 => 0.0,
            2 => 0.03,
            _ => 1.0,
        };
        Self { paper: rgb(paper), inks: colors.iter().map(ink).collect(), fullest, hue_weight }
    }

    pub(super) fn count(&self) -> usize {
        self.inks.len()
    }

    pub(super) fn color(&self, mix: &Mix) -> Rgb {
        self.inks.iter().zip(mix).fold(self.paper, |under, (ink, share)| {
            let change = ink.change(under);
            each(|c| under[c] + share * change[c])
        })
    }

    /// The product of two differences of color. That of one with itself is how much it shows.
    fn product(&self, one: Rgb, other: Rgb) -> f32 {
        let [light, hue] = products(one, other);
        light + self.hue_weight * hue
    }

    pub(super) fn error(&self, mix: &Mix, wanted: Rgb) -> f32 {
        let color = self.color(mix);
        let error = each(|c| color[c] - wanted[c]);
        self.product(error, error)
    }

    /// How much a line of this pen stands out from bare paper, from 0 to about 1.
    pub(super) fn contrast(&self, pen: usize) -> f32 {
        let mut mix = Mix::default();
        mix[pen] = 1.0;
        self.error(&mix, self.paper).sqrt()
    }

    /// How far from the paper these pens together can take the lightness.
    pub(super) fn depth(&self, pens: &[usize]) -> f32 {
        let mut mix = Mix::default();
        pens.iter().for_each(|&pen| mix[pen] = self.fullest);
        (lightness(self.color(&mix)) - lightness(self.paper)).abs()
    }

    /// How much a line of this pen stands out where the picture has this color.
    pub(super) fn standing_out(&self, pen: usize, ground: Rgb) -> f32 {
        let change = self.inks[pen].change(ground);
        self.product(change, change).sqrt()
    }

    /// What a full share of `pen` does to `mix`, and what is to be done.
    fn effect_and_lack(&self, mix: &Mix, pen: usize, wanted: Rgb) -> (Rgb, Rgb) {
        let (mut color, mut effect) = (self.paper, [0.0; 3]);
        for (index, (ink, share)) in self.inks.iter().zip(mix).enumerate() {
            let change = ink.change(color);
            let dimmed = each(|c| effect[c] * (1.0 + share * (ink.passes[c] - 1.0)));
            effect = if index == pen { change } else { dimmed };
            color = each(|c| color[c] + share * change[c]);
        }
        (effect, each(|c| wanted[c] - color[c]))
    }

    /// What to add to the share of `pen` to match `wanted`: in broad areas, and in fine detail,
    /// where the eye sees little but lightness. It is small where the pen makes little difference.
    pub(super) fn corrections(&self, mix: &Mix, pen: usize, wanted: Rgb) -> [f32; 2] {
        let (effect, lack) = self.effect_and_lack(mix, pen, wanted);
        let (need, power) = (products(effect, lack), products(effect, effect));
        let correction =
            |hue: f32| (need[0] + hue * need[1]) / (power[0] + hue * power[1] + INERTIA);
        [correction(self.hue_weight), correction(FINE_HUE * self.hue_weight)]
    }

    /// Brings the shares of `pens` closer to the best, with ink at this price.
    pub(super) fn settle(
        &self,
        mix: &mut Mix,
        pens: &[usize],
        wanted: Rgb,
        rounds: usize,
        price: f32,
    ) {
        for _ in 0..rounds {
            for &pen in pens {
                let (effect, lack) = self.effect_and_lack(mix, pen, wanted);
                let step =
                    (self.product(effect, lack) - price) / (self.product(effect, effect) + 1e-3);
                mix[pen] = (mix[pen] + step).clamp(0.0, self.fullest);
            }
        }
    }

    /// The darkest color that the inks can make, and the lightest.
    pub(super) fn range(&self) -> [Rgb; 2] {
        let solids = (0..1 << self.count()).map(|chosen: usize| {
            self.color(&std::array::from_fn(|pen| (chosen >> pen & 1) as f32 * self.fullest))
        });
        solids.fold([self.paper; 2], |[dark, light], color| {
            let darker = if lightness(color) < lightness(dark) { color } else { dark };
            [darker, if lightness(color) > lightness(light) { color } else { light }]
        })
    }
}
