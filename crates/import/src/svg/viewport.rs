//! How large the drawing is on paper.

use penwalk_core::geom::{MM_PER_INCH, Transform, Vector, vector};
use penwalk_core::problem::{Result, Warning, WarningKind, message};
use penwalk_core::sheet::Page;
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};
use usvg::roxmltree::Node;

use super::length::{CSS_DPI, FONT_SIZE, Measures, PercentOf, parse_length};
use super::style::Styled;
use super::xml;
use crate::refusal::bad_drawing;

/// A kilometer leaves room for maps and plans that are drawn full size, to be fitted.
const LARGEST_PAGE_MM: f64 = 1e6;

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub(super) page: Page,
    pub(super) mm_per_pixel: f64,
    /// From the root's user space to millimeters on the page.
    pub(super) transform: Transform,
    /// False if the file gives no size at all. Then the page grows to hold the drawing.
    pub(super) is_sized: bool,
    /// How much of the page the viewBox covers, in square millimeters.
    pub(super) view_area: f64,
    /// For what is inside the root.
    pub(super) measures: Measures,
}

impl Viewport {
    /// Also gives any warning about the size.
    pub(super) fn of(root: &Styled, dpi: Option<f64>) -> Result<(Self, Option<Warning>)> {
        let inch = dpi.unwrap_or(CSS_DPI);
        let mm_per_pixel = MM_PER_INCH / inch;
        let view = view_box(root.node).map(|view| vector(view.w, view.h));
        let a4: Vector = vector(Page::A4.width, Page::A4.height) / mm_per_pixel;
        let outer =
            Measures { inch, font_size: root.measures.font_size, viewport: view.unwrap_or(a4) };
        let (width, height) = (side(root, "width")?, side(root, "height")?);
        let size = match (
            width.map(|width| outer.resolve(width, PercentOf::Across)),
            height.map(|height| outer.resolve(height, PercentOf::Down)),
            view,
        ) {
            (Some(width), Some(height), _) => vector(width, height),
            (Some(width), None, Some(view)) => view * (width / view.x),
            (None, Some(height), Some(view)) => view * (height / view.y),
            (None, None, Some(view)) => view,
            (width, height, None) => vector(width.unwrap_or(a4.x), height.unwrap_or(a4.y)),
        };
        let page = checked_page(size * mm_per_pixel)?;
        let is_sized = view.is_some() || (width.is_some() && height.is_some());
        let fitting = view_box(root.node)
            .map_or(Transform::identity(), |view| fitting(root.node, view, size));
        let shown = fitting.transform_vector(view.unwrap_or(size)).min(size);
        // The root's own transform is applied outside its viewBox, about the middle of the page.
        let own = root.transform(outer);
        let own = own.unwrap_or_default().pre_translate(-size / 2.0).then_translate(size / 2.0);
        let viewport = Self {
            page,
            mm_per_pixel,
            transform: fitting.then(&own).then_scale(mm_per_pixel, mm_per_pixel),
            is_sized,
            view_area: shown.x * shown.y * mm_per_pixel.powi(2),
            // Inside a viewBox an inch is 96 user units, however large they come out.
            measures: Measures {
                inch: if view.is_some() { CSS_DPI } else { inch },
                font_size: FONT_SIZE,
                viewport: view.unwrap_or(size),
            },
        };
        let in_pixels = |side: &Length| matches!(side.unit, LengthUnit::None | LengthUnit::Px);
        let page_in_pixels = [width, height].iter().flatten().all(in_pixels);
        let warning = if !is_sized {
            let cause = "the file gives no page size, so it is put on A4, or more if it needs it";
            Some(Warning::new(WarningKind::UnsureSize, cause))
        } else if dpi.is_none() && (page_in_pixels || view.is_none()) {
            dpi_warning(root.node, page_in_pixels.then_some(size))
        } else {
            let is_idle = dpi.is_some() && !page_in_pixels && view.is_some();
            is_idle.then(|| {
                let cause = message!("[dpi] changes nothing, since the file gives its real size");
                Warning::new(WarningKind::IdleSetting, cause).with_remedy(message!("try [scale]"))
            })
        };
        Ok((viewport, warning))
    }
}

pub(super) fn checked_page(size: Vector) -> Result<Page> {
    if ![size.x, size.y].iter().all(|side| (1e-3..=LARGEST_PAGE_MM).contains(side)) {
        let cause = format!(
            "its page is {:.3e} × {:.3e} mm, outside the limits of 0.001 mm and 1 km",
            size.x, size.y
        );
        return Err(bad_drawing(cause, "give the <svg> element a width, a height and a viewBox"));
    }
    Ok(Page { width: size.x, height: size.y })
}

pub(super) fn view_box(node: Node) -> Option<ViewBox> {
    let is_sane = |view: &ViewBox| [view.w, view.h].iter().all(|&side| (side as f32).is_normal());
    xml::attribute(node, "viewBox")?.parse().ok().filter(is_sane)
}

/// Takes `view` to a viewport of `size`, as `preserveAspectRatio` says.
fn fitting(node: Node, view: ViewBox, size: Vector) -> Transform {
    let aspect = xml::attribute(node, "preserveAspectRatio").and_then(|it| it.parse().ok());
    let AspectRatio { align, slice, .. } = aspect.unwrap_or_default();
    let stretch: Vector = vector(size.x / view.w, size.y / view.h);
    let scale = match (align, slice) {
        (Align::None, _) => stretch,
        (_, true) => Vector::splat(stretch.x.max(stretch.y)),
        (_, false) => Vector::splat(stretch.x.min(stretch.y)),
    };
    let share = match align {
        Align::None | Align::XMinYMin => (0.0, 0.0),
        Align::XMidYMin => (0.5, 0.0),
        Align::XMaxYMin => (1.0, 0.0),
        Align::XMinYMid => (0.0, 0.5),
        Align::XMidYMid => (0.5, 0.5),
        Align::XMaxYMid => (1.0, 0.5),
        Align::XMinYMax => (0.0, 1.0),
        Align::XMidYMax => (0.5, 1.0),
        Align::XMaxYMax => (1.0, 1.0),
    };
    let spare = size - scale.component_mul(vector(view.w, view.h));
    Transform::translation(-view.x, -view.y)
        .then_scale(scale.x, scale.y)
        .then_translate(spare.component_mul(share.into()))
}

/// `None` if the side is left to the window that shows the file, as a percentage is.
fn side(root: &Styled, name: &str) -> Result<Option<Length>> {
    let fixed = |text: &str| parse_length(text).filter(|side| side.unit != LengthUnit::Percent);
    // A style of `width: 100%` is for a web page, and the attribute still tells the true size.
    let attribute = xml::attribute(root.node, name).map(str::trim);
    if let Some(text) = attribute.filter(|text| !["", "auto"].contains(text))
        && parse_length(text).is_none()
    {
        return Err(bad_drawing(
            format!("its {name} of {text:?} is no length"),
            "write one such as 210mm or 8.5in",
        ));
    }
    Ok(root.get(name).and_then(|text| fixed(&text)).or_else(|| fixed(attribute?)))
}

/// `pixels` is the size of the page, if the file gives it in pixels.
fn dpi_warning(root: Node, pixels: Option<Vector>) -> Option<Warning> {
    let mentions = |maker: &str| {
        let comments = root.document().root().children().chain(root.children().take(8));
        comments.filter(Node::is_comment).filter_map(|it| it.text()).any(|it| it.contains(maker))
    };
    let is_old_inkscape = root.attribute((xml::INKSCAPE, "version")).is_some_and(|version| {
        let minor = version.strip_prefix("0.").and_then(|rest| rest.get(..2)?.parse::<u8>().ok());
        minor.is_some_and(|minor| minor < 92)
    });
    let paper_at = |dpi: f64| {
        let size = pixels? * MM_PER_INCH / dpi;
        Page::of_size(size.to_array()).paper_name()
    };
    let (dpi, clue) = if is_old_inkscape {
        (90.0, "Inkscape before 0.92 made it".to_owned())
    } else if pixels.is_some() && mentions("Illustrator") {
        (72.0, "Illustrator made it".to_owned())
    } else if paper_at(CSS_DPI).is_some() {
        return None;
    } else {
        let paper = |dpi| Some((dpi, format!("its page would then be {}", paper_at(dpi)?)));
        paper(72.0).or_else(|| paper(90.0))?
    };
    let cause = format!(
        "the file is read at 96 dpi but was probably made at {dpi} ({clue}); \
         if so, it comes out {:.0}% too small",
        100.0 * (1.0 - dpi / CSS_DPI)
    );
    let warning = Warning::new(WarningKind::UnsureSize, cause).with_number("likely_dpi", dpi);
    Some(warning.with_remedy(message!("add [dpi {}]", dpi)))
}
