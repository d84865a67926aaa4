//! The figures that may hide each other, tint each other and stand for each other's paper.

use penwalk_core::sheet::LayerName;

use super::{Item, Scene};

/// Items from the back, each with the height of its first figure.
#[derive(Default)]
pub(super) struct Pile<'a>(Vec<(usize, &'a Item)>);

/// One figure of an item, at its place from the back of the scene.
#[derive(Clone, Copy)]
pub(super) struct Piled<'a> {
    pub(super) item: &'a Item,
    pub(super) figure: usize,
    pub(super) height: usize,
}

impl<'a> Pile<'a> {
    pub(super) fn of(items: &'a [Item]) -> Self {
        let mut height = 0;
        let placed = items.iter().map(|item| {
            let first = height;
            height += item.figures.len();
            (first, item)
        });
        Self(placed.collect())
    }

    /// A scene's drawing and then its notes, as far as it has them. Notes are not meant for the
    /// paper, so they must leave no holes in the drawing. The layers and colors that are `apart`
    /// count among them.
    pub(super) fn all_in(
        scene: &'a Scene,
        apart: &[String],
    ) -> impl Iterator<Item = Self> + use<'a> {
        let names = scene.layer_names.iter();
        let are_notes = Vec::from_iter(names.map(|name| LayerName::parse(name).is_notes));
        let is_note = |item: &Item| {
            item.layer.is_some_and(|it| are_notes.get(it) == Some(&true))
                || scene.name_among(apart, item).is_some()
        };
        let (notes, drawing) = Self::of(&scene.items).0.into_iter().partition(|it| is_note(it.1));
        [Self(drawing), Self(notes)].into_iter().filter(|pile| !pile.0.is_empty())
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &'a Item> {
        self.0.iter().map(|&(_, item)| item)
    }

    pub(super) fn subjects(&self) -> impl Iterator<Item = Piled<'a>> {
        self.0.iter().flat_map(|&(first, item)| {
            let heights = item.figures.clone().zip(first..);
            heights.map(move |(figure, height)| Piled { item, figure, height })
        })
    }

    pub(super) fn figure_count(&self) -> usize {
        self.items().map(|item| item.figures.len()).sum()
    }
}
