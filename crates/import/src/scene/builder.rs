//! Puts a scene together, one painted figure at a time and within the limits.

use std::collections::HashMap;

use penwalk_core::geom::{Dashes, FillRule, PathCommand, Point, Transform};
use penwalk_core::limits::Limit;
use penwalk_core::sheet::{Color, Page};

use super::{Clip, Figures, Fill, Group, Item, Scene, Traits};

pub(crate) struct SceneBuilder {
    pub(crate) figures: Figures,
    pub(crate) items: Vec<Item>,
    clips: Vec<Clip>,
    groups: Vec<Group>,
    layers: HashMap<String, usize>,
    dash_patterns: Vec<Dashes>,
    /// The place of each pattern, by the bits of its lengths.
    known_dashes: HashMap<Vec<u64>, Option<usize>>,
    dash_lengths: usize,
}

impl SceneBuilder {
    pub(crate) fn new() -> Self {
        Self {
            figures: Figures::new(),
            items: Vec::new(),
            clips: Vec::new(),
            groups: Vec::new(),
            layers: HashMap::new(),
            dash_patterns: Vec::new(),
            known_dashes: HashMap::new(),
            dash_lengths: 0,
        }
    }

    /// Adds a subpath to the figure that is under way.
    pub(crate) fn polyline(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        is_closed: bool,
    ) -> Result<(), Limit> {
        let mut step: fn(Point) -> PathCommand = PathCommand::Move;
        for at in points {
            self.figures.push(std::mem::replace(&mut step, PathCommand::Line)(at))?;
        }
        if is_closed { self.figures.push(PathCommand::Close) } else { Ok(()) }
    }

    /// Ends the figure that is under way, and paints it as `item` says.
    pub(crate) fn paint(&mut self, mut item: Item, traits: Traits) -> Result<(), Limit> {
        let figure = self.figures.finish(traits);
        Limit::Strokes.check(figure)?;
        if let Some(last) = self.items.last_mut().filter(|last| last.figures.end == figure) {
            item.figures = last.figures.clone();
            if *last == item {
                last.figures.end += 1;
                return Ok(());
            }
        }
        self.items.push(Item { figures: figure..figure + 1, ..item });
        Limit::Shapes.check(self.items.len())
    }

    /// Ends the figure that is under way as a clip.
    pub(crate) fn clip(
        &mut self,
        transform: Transform,
        rule: FillRule,
        within: Option<usize>,
    ) -> Result<usize, Limit> {
        let figure = self.figures.finish(Traits::default());
        let (figures, fill) = (figure..figure + 1, Some(Fill::solid(Color::BLACK, rule)));
        self.clips
            .push(Clip { parts: vec![Item { figures, fill, ..Item::placed(transform) }], within });
        Limit::Clips.check(self.clips.len())?;
        Ok(self.clips.len() - 1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(crate) fn clip_count(&self) -> usize {
        self.clips.len()
    }

    pub(crate) fn group(&mut self, group: Group) -> Result<usize, Limit> {
        self.groups.push(group);
        Limit::Shapes.check(self.groups.len())?;
        Ok(self.groups.len() - 1)
    }

    pub(crate) fn layer(&mut self, name: &str) -> Result<usize, Limit> {
        let next = self.layers.len();
        if let Some(&known) = self.layers.get(name) {
            return Ok(known);
        }
        self.layers.insert(name.into(), next);
        Limit::Layers.check(next).map(|()| next)
    }

    /// `None` if the line is solid.
    pub(crate) fn dashes(&mut self, lengths: &[f64]) -> Result<Option<usize>, Limit> {
        if lengths.is_empty() {
            return Ok(None);
        }
        let key = lengths.iter().map(|length| length.to_bits()).collect();
        let place = *self.known_dashes.entry(key).or_insert_with(|| {
            self.dash_lengths += lengths.len();
            self.dash_patterns.push(Dashes::new(lengths)?);
            Some(self.dash_patterns.len() - 1)
        });
        Limit::Dashes.check(self.dash_lengths).map(|()| place)
    }

    /// `to_page` takes all that was added to millimeters on `page`.
    pub(crate) fn finish(mut self, page: Page, to_page: &Transform) -> Scene {
        let parts = self.clips.iter_mut().flat_map(|clip| &mut clip.parts);
        for item in self.items.iter_mut().chain(parts) {
            item.transform = item.transform.then(to_page);
        }
        let mut layers = Vec::from_iter(self.layers);
        layers.sort_by_key(|&(_, place)| place);
        Scene {
            page,
            ground: None,
            has_neighbors: false,
            view_area: page.rect().area(),
            mm_per_pixel: to_page.determinant().abs().sqrt(),
            figures: self.figures.into(),
            layer_names: layers.into_iter().map(|(name, _)| name).collect(),
            dash_patterns: self.dash_patterns,
            items: self.items,
            clips: self.clips,
            groups: self.groups,
            has_pens_by_color: true,
        }
    }
}
