//! Chooses layers and gives them pens.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use super::{Color, Layer, LayerName, Stroke};
use crate::problem::{Error, ErrorKind, Message, Result};

/// A layer as a file has it, in which the strokes may differ in color.
#[derive(Clone, Debug)]
pub struct SourceLayer {
    pub layer: Layer,
    /// Which sheet of paper it is on, from 0.
    pub sheet: usize,
    /// Its place in the file, counted from 1, once layers have been picked.
    pub number: usize,
    /// Whether its name marks it as notes, which are drawn only on request.
    pub is_notes: bool,
    /// The color of each run of strokes, and how many strokes it has.
    runs: Vec<(Color, usize)>,
}

/// A pen that the user has, known by its color.
#[derive(Clone, Debug)]
pub struct OwnedPen {
    name: String,
    color: Color,
}

/// Which layers to plot, and how. A layer is meant by its name, its number in the list or its color.
#[derive(Clone, Debug, Default)]
pub struct LayerChoices {
    /// If there are any, only these, in this order.
    pub picked: Vec<String>,
    pub skipped: Vec<String>,
    /// More to leave out, by their indices.
    pub notes: Vec<usize>,
    /// Millimeters a second.
    pub speeds: Vec<(String, f64)>,
    /// The same for pens, by their numbers. A layer's own speed counts for more.
    pub pen_speeds: Vec<(u32, f64)>,
    /// If there are any, each stroke goes to the one nearest in color. The first is pen 1.
    pub pens: Vec<OwnedPen>,
}

impl SourceLayer {
    /// The strokes that `layer` has so far are all in its color.
    pub fn on_sheet(sheet: usize, layer: Layer) -> Self {
        let is_notes = LayerName::parse(&layer.name).is_notes;
        Self { runs: vec![(layer.color, layer.strokes.len())], sheet, number: 0, is_notes, layer }
    }

    pub fn push(&mut self, stroke: Stroke, color: Color) {
        self.layer.strokes.push(stroke);
        match self.runs.last_mut() {
            Some((last, count)) if *last == color => *count += 1,
            _ => self.runs.push((color, 1)),
        }
    }

    /// The color with the longest lines.
    pub fn main_color(&self) -> Color {
        let mut lengths = BTreeMap::new();
        if self.has_several_colors() {
            for (stroke, color) in self.layer.strokes.iter().zip(colors(&self.runs)) {
                *lengths.entry(color).or_insert(0.0) += stroke.length();
            }
        }
        let longest = lengths.into_iter().max_by(|a, b| f64::total_cmp(&a.1, &b.1));
        longest.map_or(self.layer.color, |(color, _)| color)
    }

    pub fn has_several_colors(&self) -> bool {
        self.runs.len() > 1
    }

    fn remove_color(&mut self, unwanted: Color) {
        let strokes = std::mem::take(&mut self.layer.strokes);
        let runs = std::mem::take(&mut self.runs);
        for (stroke, color) in strokes.into_iter().zip(colors(&runs)) {
            if color != unwanted {
                self.push(stroke, color);
            }
        }
        self.layer.color = self.runs.first().map_or(self.layer.color, |run| run.0);
        self.layer.color = self.main_color();
    }
}

fn colors(runs: &[(Color, usize)]) -> impl Iterator<Item = Color> {
    runs.iter().flat_map(|&(color, count)| std::iter::repeat_n(color, count))
}

impl FromStr for OwnedPen {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self { name: text.trim().to_owned(), color: text.parse()? })
    }
}

impl LayerChoices {
    /// Leaves the layers to plot, in order and with their speeds, or on an error all of them.
    /// A skipped color goes from every layer.
    pub fn pick(&mut self, layers: &mut Vec<SourceLayer>) -> Result<()> {
        (1..).zip(&mut *layers).for_each(|(number, source)| source.number = number);
        for (name, speed) in &self.speeds {
            let pen = self.pen_called(name, layers);
            self.pen_speeds.extend(pen.map(|pen| (pen, *speed)));
            let found = if pen.is_some() {
                find_named(name, layers)
            } else {
                find("layer_speed", name, layers)?
            };
            found.into_iter().for_each(|index| layers[index].layer.speed = Some(*speed));
        }
        let mut order: Vec<usize> = Vec::new();
        for name in &self.picked {
            order.extend(find("layer", name, layers)?);
        }
        if self.picked.is_empty() {
            order.extend(0..layers.len());
        }
        let (mut skipped, mut skipped_colors) = (self.notes.clone(), Vec::new());
        for name in &self.skipped {
            match name.parse().ok().filter(|&color| is_used(color, layers)) {
                Some(color) if find_named(name, layers).is_empty() => skipped_colors.push(color),
                _ => skipped.extend(find("skip_layer", name, layers)?),
            }
        }
        let mut left = Vec::from_iter(layers.drain(..).map(Some));
        skipped.into_iter().for_each(|index| left[index] = None);
        layers.extend(order.into_iter().filter_map(|index| left[index].take()));
        for source in &mut *layers {
            skipped_colors.iter().for_each(|&color| source.remove_color(color));
        }
        layers.retain(|source| !source.layer.strokes.is_empty());
        Ok(())
    }

    /// Drops what names nothing in these layers, as when they are of one file among several.
    pub fn keep_known(&mut self, layers: &[SourceLayer]) {
        let is_layer = |name: &String| find("layer", name, layers).is_ok();
        let mut speeds = std::mem::take(&mut self.speeds);
        speeds.retain(|(name, _)| is_layer(name) || self.pen_called(name, layers).is_some());
        self.speeds = speeds;
        self.picked.retain(is_layer);
        self.skipped
            .retain(|name| is_layer(name) || name.parse().is_ok_and(|it| is_used(it, layers)));
    }

    /// The pen that `name` means: one of the user's by its color, or any as in `pen 2`.
    fn pen_called(&self, name: &str, layers: &[SourceLayer]) -> Option<u32> {
        if let Ok(color) = name.parse::<Color>() {
            return self.pens.iter().position(|pen| pen.color == color).map(|at| at as u32 + 1);
        }
        let number = name.trim().to_lowercase().strip_prefix("pen")?.trim().parse().ok()?;
        let exists = match self.pens.len() as u32 {
            0 => layers.iter().any(|source| source.layer.pen == number),
            pens => (1..=pens).contains(&number),
        };
        (exists && find_named(name, layers).is_empty()).then_some(number)
    }

    fn speed(&self, of_layer: Option<f64>, pen: u32) -> Option<f64> {
        of_layer.or_else(|| self.pen_speeds.iter().rfind(|it| it.0 == pen).map(|it| it.1))
    }

    /// One layer for each pen and speed, in the order of the pens unless layers were picked.
    pub fn share_out(&self, layers: Vec<SourceLayer>) -> Vec<Layer> {
        if self.pens.is_empty() {
            let with_speed =
                |layer: Layer| Layer { speed: self.speed(layer.speed, layer.pen), ..layer };
            return layers.into_iter().map(|source| with_speed(source.layer)).collect();
        }
        let mut shared: Vec<Layer> = Vec::new();
        let mut nearest = HashMap::new();
        for (turn, SourceLayer { layer, runs, .. }) in layers.into_iter().enumerate() {
            // Picked layers keep their order, so only the one before can be joined.
            let keeps_order = !self.picked.is_empty() && turn > 0;
            let mut open = if keeps_order { shared.len().saturating_sub(1) } else { 0 };
            if layer.control.stops || layer.control.wait_seconds > 0.0 {
                open = shared.len();
            }
            for (stroke, color) in layer.strokes.into_iter().zip(colors(&runs)) {
                let index = *nearest.entry(color).or_insert_with(|| self.nearest_pen(color));
                let (pen, number) = (&self.pens[index], index as u32 + 1);
                let speed = self.speed(layer.speed, number);
                let is_alike = |it: &&mut Layer| {
                    (it.pen, it.speed, it.control) == (number, speed, layer.control)
                };
                match shared[open..].iter_mut().find(is_alike) {
                    Some(known) => known.strokes.push(stroke),
                    None => shared.push(Layer {
                        speed,
                        control: layer.control,
                        width_mm: layer.width_mm,
                        ..Layer::new(&pen.name, number, pen.color, vec![stroke])
                    }),
                }
            }
        }
        if self.picked.is_empty() {
            shared.sort_by_key(|layer| layer.pen);
        }
        shared
    }

    fn nearest_pen(&self, color: Color) -> usize {
        nearest(self.pens.iter().map(|pen| pen.color), color)
    }
}

/// The place among `pens` of the one that a person would choose for `color`.
pub fn nearest(pens: impl Iterator<Item = Color>, color: Color) -> usize {
    let distance = |pen: Color| -> f64 {
        let pairs = appearance(pen).into_iter().zip(appearance(color));
        pairs.map(|(pen, wanted)| (pen - wanted).powi(2)).sum()
    };
    pens.map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |pen| pen.0)
}

/// Numbers the pens from 1 in the order of their first use.
pub fn renumber(layers: &mut [SourceLayer]) {
    let mut numbers = HashMap::new();
    for SourceLayer { layer, .. } in layers {
        let next = numbers.len() as u32 + 1;
        layer.pen = *numbers.entry(layer.pen).or_insert(next);
    }
}

fn indices(layers: &[SourceLayer], test: impl Fn(usize, &Layer) -> bool) -> Vec<usize> {
    (0..layers.len()).filter(|&index| test(index, &layers[index].layer)).collect()
}

fn is_used(color: Color, layers: &[SourceLayer]) -> bool {
    layers.iter().flat_map(|it| &it.runs).any(|run| run.0 == color)
}

fn find_named(wanted: &str, layers: &[SourceLayer]) -> Vec<usize> {
    let exact = indices(layers, |_, layer| layer.name == wanted);
    let loose = wanted.trim().to_lowercase();
    if exact.is_empty() {
        indices(layers, |_, layer| layer.name.to_lowercase() == loose)
    } else {
        exact
    }
}

/// For each layer, the plainest text that means it and no other.
pub fn keys(layers: &[SourceLayer]) -> Vec<String> {
    let mut names: HashMap<String, usize> = HashMap::new();
    layers.iter().for_each(|it| *names.entry(it.layer.name.to_lowercase()).or_default() += 1);
    let key = |(number, source): (usize, &SourceLayer)| {
        let name = &source.layer.name;
        let can_be_typed = !name.is_empty() && !name.contains(char::is_control);
        if can_be_typed && names[&name.to_lowercase()] == 1 {
            return name.clone();
        }
        let mut key = number.to_string();
        while names.contains_key(&key) {
            key.insert(0, '@');
        }
        key
    };
    (1..).zip(layers).map(key).collect()
}

fn find(setting: &'static str, wanted: &str, layers: &[SourceLayer]) -> Result<Vec<usize>> {
    let mut found = find_named(wanted, layers);
    if found.is_empty() {
        let (number, color) = (wanted.trim().trim_start_matches('@').parse(), wanted.parse());
        found = indices(layers, |index, layer| number == Ok(index + 1) || color == Ok(layer.color));
    }
    let cause = || {
        Message::from(format!("there is no layer {wanted:?} for ")).then(Message::setting(setting))
    };
    let unknown = || Error::new(ErrorKind::UnknownLayer, cause());
    if found.is_empty() { Err(unknown()) } else { Ok(found) }
}

/// Björn Ottosson's Oklab, bent so that hue counts for most: people give a pale or dull blue to the
/// blue pen and any gray to the black one, though other pens are nearer in lightness.
fn appearance(color: Color) -> [f64; 3] {
    let mix = |weights: [f64; 3], parts: [f64; 3]| -> f64 {
        weights.into_iter().zip(parts).map(|(weight, part)| weight * part).sum()
    };
    let linear = color.0.map(|channel| libm::pow(f64::from(channel) / 255.0, 2.2));
    let cones =
        [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]]
            .map(|weights| libm::cbrt(mix(weights, linear)));
    let [lightness, a, b] =
        [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80867]]
            .map(|weights| mix(weights, cones));
    let boost = (0.2 / libm::hypot(a, b).max(0.02)).sqrt();
    [0.2 * lightness, a * boost, b * boost]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_go_to_the_pen_that_a_person_would_choose() {
        let pens = ["black", "red", "green", "blue"];
        let choices = LayerChoices {
            pens: pens.map(|pen| pen.parse().unwrap()).into(),
            ..LayerChoices::default()
        };
        for (pen, colors) in pens.into_iter().zip([
            ["#222233", "gray", "lightgray", "#111"],
            ["darkred", "#d62728", "salmon", "#ff7f0e"],
            ["lime", "#2ca02c", "darkgreen", "olive"],
            ["navy", "#1f77b4", "cornflowerblue", "steelblue"],
        ]) {
            for color in colors {
                assert_eq!(pens[choices.nearest_pen(color.parse().unwrap())], pen, "{color}");
            }
        }
    }
}
