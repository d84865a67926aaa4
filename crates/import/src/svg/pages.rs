//! Inkscape's pages, each of which is a sheet.

use penwalk_core::geom::{Rect, Transform, vector};
use penwalk_core::limits::Limit;
use usvg::roxmltree::Node;

use super::xml;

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
        super::viewport::checked_page(size).ok().filter(|_| corner.is_finite())?;
        Some(Rect::new(corner.to_point(), (corner + size).to_point()))
    };
    let pages = Vec::from_iter(pages.filter_map(rect));
    Limit::Pages.check(pages.len())?;
    Ok(if pages.len() > 1 { pages } else { Vec::new() })
}
