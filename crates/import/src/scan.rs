//! A traced picture as a scene, so that it gets pens and fills as any drawing does.

use penwalk_art::trace::Found;
use penwalk_core::geom::{FillRule, Transform};
use penwalk_core::problem::Result;
use penwalk_core::sheet::Page;

use crate::scene::{Document, Fill, Item, LineStyle, SceneBuilder, Traits};

pub fn scan(found: &Found, page: Page) -> Result<Document> {
    let (mut scene, plain) = (SceneBuilder::new(), Item::placed(Transform::identity()));
    for (color, rings) in found.solids.iter().filter(|solid| !solid.1.is_empty()) {
        rings.iter().try_for_each(|ring| scene.polyline(ring.iter().copied(), true))?;
        let fill = Some(Fill::solid(*color, FillRule::EvenOdd));
        scene.paint(Item { fill, ..plain.clone() }, Traits::default())?;
    }
    for (color, line) in &found.lines {
        // A dot needs its point twice.
        scene.polyline(line.iter().chain(line.last()).copied(), false)?;
        scene.paint(
            Item { line: Some(LineStyle::solid(*color, 0.0)), ..plain.clone() },
            Traits::default(),
        )?;
    }
    Ok(Document::new(vec![(0, scene.finish(page, &Transform::identity()))], Vec::new()))
}
