//! Inkscape's pages, each of which is a sheet.

use std::collections::HashMap;

use penwalk_core::geom::{Rect, Transform, point, vector};
use penwalk_core::limits::Limit;
use penwalk_core::problem::{Warning, WarningKind};
use penwalk_core::sheet::Page;
use penwalk_core::sheet::pens::SourceLayer;
use usvg::roxmltree::Node;

use super::xml;
use crate::scene::{Clip, Item, Scene};

/// Pages that were drawn by hand differ by this much, and lines on an edge miss it by less.
const SLACK_MM: f64 = 0.05;

/// The pages in millimeters from the corner of the root's viewport, if there are several.
pub(super) fn listed(root: Node, to_mm: &Transform) -> Result<Vec<Rect>, Limit> {
    let views = root.children().filter(|node| node.tag_name().name() == "namedview");
    let pages = views
        .flat_map(|view| view.children())
        .filter(|it| it.has_tag_name((xml::INKSCAPE, "page")));
    let rect = |page: Node| {
        let number = |name| xml::attribute(page, name)?.trim().parse::<f64>().ok();
        // Inkscape scales them as the viewBox says, but does not shift them.
        let corner = to_mm.transform_vector(vector(number("x")?, number("y")?));
        let size = to_mm.transform_vector(vector(number("width")?, number("height")?));
        super::canvas::checked_page(size).ok().filter(|_| corner.is_finite())?;
        Some(Rect::new(corner.to_point(), (corner + size).to_point()))
    };
    let pages = Vec::from_iter(pages.filter_map(rect));
    Limit::Pages.check(pages.len())?;
    Ok(if pages.len() > 1 { pages } else { Vec::new() })
}

/// A scene for each page that has anything on it, and what is lost on the way.
pub(super) fn split(whole: Scene, pages: &[Rect]) -> Result<(Vec<Scene>, Vec<Warning>), Limit> {
    if pages.is_empty() {
        return Ok((vec![whole], Vec::new()));
    }
    let mut items = Vec::from_iter(pages.iter().map(|_| Vec::<Item>::new()));
    let (mut points, mut is_cut) = (0, false);
    Limit::StyleSteps.check(Item::figures_of(&whole.items).count().saturating_mul(pages.len()))?;
    for (item, figure) in Item::figures_of(&whole.items) {
        let Some(extent) = whole.figures.extent(figure, &item.transform) else { continue };
        let mut is_whole = item.clip.is_some();
        for (page, items) in pages.iter().zip(&mut items) {
            let page = page.inflate(SLACK_MM, SLACK_MM);
            is_whole |= page.contains_inclusive(extent.min) && page.contains_inclusive(extent.max);
            if page.intersects(&extent) {
                points += whole.figures.step_count(figure);
                items.push(Item { figures: figure..figure + 1, ..item.clone() });
            }
        }
        Limit::Points.check(points)?;
        is_cut |= !is_whole;
    }
    let mut used = Vec::from_iter(pages.iter().zip(items).filter(|(_, items)| !items.is_empty()));
    if used.is_empty() {
        used.push((&pages[0], Vec::new()));
    }
    let clips = whole.clips.iter().map(|clip| 1 + clip.parts.len()).sum::<usize>();
    let copied = clips + whole.layer_names.len() + whole.dash_patterns.len();
    Limit::Elements.check(copied.saturating_mul(used.len()))?;

    let first = used[0].0.size();
    let scenes = Vec::from_iter(used.iter().map(|(page, items)| {
        let is_turned = (first.width - first.height) * (page.width() - page.height()) < -1.0;
        part(&whole, items, page, is_turned)
    }));
    let mut warnings = Vec::new();
    if used.iter().any(|(page, _)| (page.size() - first).to_vector().length() > 10.0 * SLACK_MM) {
        let cause = format!(
            "the file's pages differ in size or direction, so each lies as the first does, in the \
             top left corner of a sheet of {}",
            sheet(&scenes)
        );
        warnings.push(Warning::new(WarningKind::DrawnDifferently, cause));
    }
    if is_cut {
        let cause = "what lies beyond the edges of the file's pages is cut off";
        warnings.push(Warning::new(WarningKind::NotDrawn, cause));
    }
    Ok((scenes, warnings))
}

/// The smallest sheet that holds every page.
pub(super) fn sheet(scenes: &[Scene]) -> Page {
    let far = scenes.iter().fold(point(0.0, 0.0), |far, scene| scene.page.rect().max.max(far));
    Page { width: far.x, height: far.y }
}

/// Puts each page's layers on a sheet of their own, with one pen for a layer on all of them.
pub(super) fn bind(pages: Vec<Vec<SourceLayer>>) -> Vec<SourceLayer> {
    let (mut bound, mut pens) = (Vec::new(), HashMap::new());
    let has_several = pages.len() > 1;
    for (sheet, layers) in pages.into_iter().filter(|layers| !layers.is_empty()).enumerate() {
        for mut source in layers {
            if has_several {
                let (key, next) =
                    ((source.layer.name.clone(), source.layer.color), pens.len() as u32 + 1);
                (source.sheet, source.layer.pen) = (sheet, *pens.entry(key).or_insert(next));
            }
            bound.push(source);
        }
    }
    bound
}

/// `items`, seen from `page`.
fn part(whole: &Scene, items: &[Item], page: &Rect, is_turned: bool) -> Scene {
    let mut own = Page { width: page.width(), height: page.height() };
    let mut to_own = Transform::translation(-page.min.x, -page.min.y);
    if is_turned {
        to_own = to_own.then(&Transform::new(0.0, 1.0, -1.0, 0.0, own.height, 0.0));
        own = own.turned();
    }
    let moved = |items: &[Item]| -> Vec<Item> {
        items
            .iter()
            .map(|item| Item { transform: item.transform.then(&to_own), ..item.clone() })
            .collect()
    };
    // The clips of other pages keep their numbers and lose their parts. Each uses only earlier ones.
    let mut clips =
        Vec::from_iter(whole.clips.iter().map(|_| Clip { parts: Vec::new(), within: None }));
    let mut is_used = vec![false; clips.len()];
    items.iter().filter_map(|item| item.clip).for_each(|clip| is_used[clip] = true);
    for (index, Clip { parts, within }) in whole.clips.iter().enumerate().rev() {
        if is_used[index] {
            parts
                .iter()
                .filter_map(|part| part.clip)
                .chain(*within)
                .for_each(|clip| is_used[clip] = true);
            clips[index] = Clip { parts: moved(parts), within: *within };
        }
    }
    Scene {
        page: own,
        has_neighbors: true,
        view_area: page.area(),
        mm_per_pixel: whole.mm_per_pixel,
        figures: whole.figures.clone(),
        layer_names: whole.layer_names.clone(),
        dash_patterns: whole.dash_patterns.clone(),
        items: moved(items),
        clips,
    }
}
