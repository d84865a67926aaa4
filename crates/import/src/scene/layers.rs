//! Sorts strokes into layers: the file's own, or else one for each color.

use std::collections::{BTreeMap, HashMap};

use penwalk_core::limits::Limit;
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Color, Layer, LayerName, Stroke};

use super::Scene;
use super::pile::Piled;

/// A line width in this range is taken as the width of the pen that the author had in mind.
const PEN_WIDTHS_MM: std::ops::RangeInclusive<f64> = 0.05..=1.5;

#[derive(Clone, Copy)]
pub(super) struct LineInk {
    pub(super) color: Color,
    pub(super) width_mm: Option<f64>,
}

impl LineInk {
    pub(super) fn plain(color: Color) -> Self {
        Self { color, width_mm: None }
    }
}

/// The file's layer, the color, or both.
type LayerKey = (Option<usize>, Option<Color>);

struct Sorted {
    source: SourceLayer,
    /// How many of its points there are in lines of each width, in microns.
    widths: BTreeMap<u32, usize>,
    /// That of the figure that its first stroke is for.
    height: usize,
}

pub(super) struct LayerSorter<'a> {
    names: &'a [String],
    /// What each name says.
    codes: Vec<LayerName>,
    by_color: bool,
    /// Whether each color of a layer is a layer of the same name.
    parts_colors: bool,
    places: HashMap<LayerKey, usize>,
    layers: Vec<Sorted>,
    strokes: usize,
    points: usize,
}

impl<'a> LayerSorter<'a> {
    /// A stroke in none of the named layers goes by its color, and so do all if that is asked for.
    pub(super) fn new(scene: &'a Scene, by_color: bool) -> Self {
        let names = &scene.layer_names;
        let codes = names.iter().map(|name| LayerName::parse(name)).collect();
        Self {
            names,
            codes,
            by_color,
            parts_colors: scene.has_pens_by_color && !by_color,
            places: HashMap::new(),
            layers: Vec::new(),
            strokes: 0,
            points: 0,
        }
    }

    pub(super) fn add(
        &mut self,
        subject: Piled,
        ink: LineInk,
        stroke: Stroke,
    ) -> Result<(), Limit> {
        self.strokes += 1;
        self.points += stroke.points().len();
        Limit::Strokes.check(self.strokes)?;
        Limit::Points.check(self.points)?;
        let layer = subject.item.layer.filter(|&layer| layer < self.names.len());
        let key = match layer {
            Some(_) if self.parts_colors => (layer, Some(ink.color)),
            Some(layer) if !self.by_color || self.codes[layer].is_notes => (Some(layer), None),
            _ => (layer.filter(|&layer| self.codes[layer].sets_it_apart()), Some(ink.color)),
        };
        let place = *self.places.entry(key).or_insert_with(|| {
            let name = match key {
                (Some(layer), color) if color.is_none() || self.parts_colors => {
                    self.names[layer].clone()
                }
                _ => ink.color.to_string(),
            };
            let layer = Layer::new(&name, 1, ink.color, Vec::new());
            let source = SourceLayer::on_sheet(0, layer);
            self.layers.push(Sorted { source, widths: BTreeMap::new(), height: subject.height });
            self.layers.len() - 1
        });
        Limit::Layers.check(self.layers.len())?;
        let Sorted { source, widths, .. } = &mut self.layers[place];
        if let Some(width) = ink.width_mm.filter(|width| PEN_WIDTHS_MM.contains(width)) {
            *widths.entry((width * 1000.0).round() as u32).or_default() += stroke.points().len();
        }
        source.push(stroke, ink.color);
        Ok(())
    }

    /// Layers take their commonest width and color, and one pen for each name or leading number.
    pub(super) fn finish(mut self) -> Vec<SourceLayer> {
        self.apply_codes();
        // Notes are traced last, but are counted where the file has them.
        self.layers.sort_by_key(|layer| layer.height);
        let mut pens = HashMap::new();
        let settle = |Sorted { mut source, widths, .. }| {
            if let Some((microns, _)) = widths.into_iter().max_by_key(|&(_, points)| points) {
                source.layer.width_mm = f64::from(microns) / 1000.0;
            }
            source.layer.color = source.main_color();
            let next_pen = pens.len() as u32 + 1;
            let Layer { name, color, .. } = &source.layer;
            let kind = LayerName::parse(name).number.ok_or_else(|| (name.clone(), *color));
            source.layer.pen = *pens.entry(kind).or_insert(next_pen);
            source
        };
        self.layers.into_iter().map(settle).collect()
    }

    /// A layer that draws nothing hands its stop and its wait on to the next that does.
    fn apply_codes(&mut self) {
        let mut named =
            Vec::from_iter(self.places.iter().filter_map(|(key, &place)| Some((key.0?, place))));
        named.sort_unstable();
        let mut next = 0;
        for (index, place) in named {
            let (layer, code) = (&mut self.layers[place].source.layer, &self.codes[index]);
            (layer.speed, layer.control.pen_down) = (code.speed, code.control.pen_down);
            if !code.is_notes {
                self.codes[next..index + 1]
                    .iter()
                    .for_each(|code| layer.control.follow(code.control));
                next = index + 1;
            }
        }
    }
}
