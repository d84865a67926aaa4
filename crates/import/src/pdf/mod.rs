//! Reads PDF. The crate `hayro-interpret` runs each page, and a [`Canvas`] takes down what it paints.

mod canvas;
mod clips;
mod filters;
mod layers;
mod paint;
mod streams;
mod text;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name};
use hayro_interpret::hayro_syntax::page::Page as PdfPage;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RenderContent, TransformExt,
};
use penwalk_core::geom::{MM_PER_INCH, Transform};
use penwalk_core::limits::Limit;
use penwalk_core::problem::{Error, Result, WarningKind};
use penwalk_core::sheet::Page;

use crate::ReadOptions;
use crate::losses::Loss;
use crate::refusal::{COPY_AGAIN, bad_drawing};
use crate::scene::{Document, Scene};
use crate::stack::on_large_stack;
use canvas::{Canvas, Shared};

const MM_PER_POINT: f64 = MM_PER_INCH / 72.0;
const LARGEST_PAGE_MM: f64 = 1e6;

const DAMAGED_PART: Loss =
    (WarningKind::Unread, "damaged parts of the file may be missing", COPY_AGAIN);
const BAD_FONT: Loss = (
    WarningKind::Unread,
    "text in a font that cannot be read may be missing",
    "convert it to outlines",
);

const COMMENTS: Loss =
    (WarningKind::NotDrawn, "comments that come without their lines are not drawn", "flatten them");

/// Viewers look this far for the header.
pub(super) fn is_pdf(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(1024)];
    start.windows(7).any(|it| matches!(it, [b'%', b'P', b'D', b'F', b'-', b'1' | b'2', b'.']))
}

pub(super) fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Document> {
    on_large_stack(damaged(), move || {
        let streams = streams::survey(&bytes)?;
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(_) => bad_drawing(
                "it is encrypted, and needs a password",
                "open it and save a copy without one",
            ),
            LoadPdfError::Invalid => damaged(),
        })?;
        streams.check_encrypted(&pdf)?;
        let has_bad_font = Arc::new(AtomicBool::new(false));
        let told = has_bad_font.clone();
        let warning_sink = Arc::new(move |warning| {
            told.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Relaxed);
        });
        let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
        let (cache, mut shared) = (InterpreterCache::new(), Shared::new(options));
        let (mut scenes, mut points, mut shapes) = (Vec::new(), 0, 0);
        for place in options.pages.among(pdf.pages().len())? {
            let page = &pdf.pages()[place];
            let on_page = |error: Error| error.within(format_args!("page {}", place + 1));
            streams.check_page(page, &pdf).map_err(on_page)?;
            let scene = scene(page, &cache, &settings, &mut shared).map_err(on_page)?;
            (points, shapes) = (points + scene.figures.point_count(), shapes + scene.items.len());
            Limit::Points.check(points).and(Limit::Shapes.check(shapes))?;
            scenes.push((place, scene));
        }
        scenes.retain(|(_, scene)| !scene.items.is_empty());
        if has_bad_font.load(Relaxed) {
            shared.losses.add(BAD_FONT);
        }
        (0..streams.damaged.len()).for_each(|_| shared.losses.add(DAMAGED_PART));
        Ok(Document::new(scenes, shared.warnings()))
    })
}

fn damaged() -> Error {
    bad_drawing("it is a damaged PDF file", COPY_AGAIN)
}

/// The kinds of those that leave their look to the viewer. Links and empty fields have none.
fn bare_comments<'a>(page: &PdfPage<'a>) -> Vec<Name<'a>> {
    let all = page.raw().get::<Array>(b"Annots").unwrap_or_default();
    let bare = all.filter_iter::<Dict>().filter(|it| !it.contains_key(b"AP"));
    let kinds = bare.filter_map(|it| it.get::<Name>(b"Subtype"));
    kinds.filter(|kind| !matches!(&**kind, b"Link" | b"Popup" | b"Widget")).collect()
}

fn scene<'a>(
    page: &PdfPage<'a>,
    cache: &InterpreterCache<'a>,
    settings: &InterpreterSettings,
    shared: &mut Shared,
) -> Result<Scene> {
    let unit =
        MM_PER_POINT * page.raw().get::<f64>(b"UserUnit").filter(|&it| it > 0.0).unwrap_or(1.0);
    let size = <[f32; 2]>::from(page.render_dimensions()).map(f64::from);
    if !size.iter().all(|side| (1e-3..=LARGEST_PAGE_MM).contains(&(side * unit))) {
        return Err(bad_drawing("its size is outside the limits of 0.001 mm and 1 km", COPY_AGAIN));
    }
    let (window, to_window): (_, Affine) =
        (Rect::new(0.0, 0.0, size[0], size[1]), page.initial_transform(true).to_kurbo());
    let settings =
        InterpreterSettings { render_content: RenderContent::ANNOTATIONS, ..settings.clone() };
    let context = &mut Context::new(to_window, window, cache, page.xref(), settings);
    bare_comments(page)
        .into_iter()
        .for_each(|kind| shared.losses.add_named(COMMENTS, &String::from_utf8_lossy(&kind)));
    let mut canvas = Canvas::new(window, shared);
    let content =
        layers::with_forms_marked(page.page_stream().unwrap_or_default(), page.resources());
    hayro_interpret::interpret(TypedIter::new(&content), page.resources(), context, &mut canvas);
    hayro_interpret::interpret_page(page, context, &mut canvas);
    // The size has come in single precision.
    let page = Page::of_size(size.map(|side| (side * unit * 1e3).round().max(1.0) / 1e3));
    Ok(canvas.finish().finish(page, &Transform::scale(unit, unit)))
}
