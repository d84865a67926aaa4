//! Cuts a scene that spreads over several pages into a scene for each.

use penwalk_core::geom::{Rect, Transform};
use penwalk_core::limits::Limit;
use penwalk_core::sheet::Page;

use super::texts::TextBounds;
use super::{Clip, Item, Scene};

/// Pages that were drawn by hand differ by this much, and lines on an edge miss it by less.
pub(super) const SLACK_MM: f64 = 0.05;

/// A scene, and the place of its page in the file, from 0.
pub(super) type Paged = (usize, Scene);

/// A scene for each of the `picked` pages that has anything on it, and whether anything is cut off.
pub(super) fn split(
    whole: &Scene,
    pages: &[Rect],
    picked: &[usize],
) -> Result<(Vec<Paged>, bool), Limit> {
    let mut items = Vec::from_iter(pages.iter().map(|_| Vec::<Item>::new()));
    let (mut points, mut is_cut, mut texts) = (0, false, TextBounds::default());
    Limit::StyleSteps.check(Item::figures_of(&whole.items).count().saturating_mul(pages.len()))?;
    for (item, figure) in Item::figures_of(&whole.items) {
        let is_lettering = whole.figures.traits(figure).is_lettering;
        let extent = match is_lettering {
            true => texts.of(&whole.figures, figure, &item.transform),
            false => whole.figures.extent(figure, &item.transform),
        };
        let Some(extent) = extent else { continue };
        let mut is_whole = item.clip.is_some();
        for (page, items) in pages.iter().zip(&mut items) {
            let page = page.inflate(SLACK_MM, SLACK_MM);
            is_whole |= page.contains_inclusive(extent.min) && page.contains_inclusive(extent.max);
            if page.intersects(&extent) {
                is_whole |= is_lettering;
                points += whole.figures.step_count(figure);
                items.push(Item { figures: figure..figure + 1, ..item.clone() });
            }
        }
        Limit::Points.check(points)?;
        is_cut |= !is_whole;
    }
    let used = picked.iter().map(|&place| (place, std::mem::take(&mut items[place])));
    let mut used = Vec::from_iter(used.filter(|it| !it.1.is_empty()));
    if used.is_empty() {
        used.push((0, Vec::new()));
    }
    let clips = whole.clips.iter().map(|clip| 1 + clip.parts.len()).sum::<usize>();
    let copied = clips + whole.layer_names.len() + whole.dash_patterns.len() + whole.groups.len();
    Limit::Elements.check(copied.saturating_mul(used.len()))?;
    Ok((used.iter().map(|(at, items)| (*at, part(whole, items, &pages[*at]))).collect(), is_cut))
}

/// `items`, seen from `page`.
fn part(whole: &Scene, items: &[Item], page: &Rect) -> Scene {
    let to_own = Transform::translation(-page.min.x, -page.min.y);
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
        page: Page::of_size(page.size().to_array()),
        ground: whole.ground,
        has_neighbors: true,
        view_area: page.area(),
        mm_per_pixel: whole.mm_per_pixel,
        figures: whole.figures.clone(),
        layer_names: whole.layer_names.clone(),
        dash_patterns: whole.dash_patterns.clone(),
        items: moved(items),
        clips,
        groups: whole.groups.clone(),
        has_pens_by_color: whole.has_pens_by_color,
    }
}
