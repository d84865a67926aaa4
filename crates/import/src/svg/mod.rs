//! Reads SVG: what a browser shows, as far as a pen can draw it.
//!
//! 1. `xml` decodes and parses the file.
//! 2. `skeleton` applies the style sheets, keeps the geometry as `figures`, and writes what is left
//!    as a small SVG of groups and stand-ins.
//! 3. `resolve` has usvg work out that one's transforms, viewports, paints, markers and clips.
//! 4. The result is a `Scene`, which is traced into strokes once the final scale is known.

mod canvas;
mod css;
mod effort;
mod font_file;
mod length;
mod notes;
mod pages;
mod resolve;
mod shape;
mod skeleton;
mod style;
mod transform;
mod xml;

use anyhow::{Result, bail};
use penwalk_core::cancel::Cancel;
use penwalk_core::limits::Limit;
use penwalk_core::problem::{Message, Warning, WarningKind};
use penwalk_core::sheet::font::Font;
use penwalk_core::sheet::{Page, Sheet};

use super::refusal::{SAVE_PLAIN, bad_drawing, nothing_to_draw};
use crate::scene::{self, Scene, Traced, Tracing};

pub use font_file::read_font;
pub use length::CSS_DPI;
pub use shape::read_shape;

/// Parsing recurses once for each level of nesting, in frames too large for some main threads.
const STACK_BYTES: usize = 64 << 20;

/// A parsed file, ready to be traced at any scale.
pub struct Svg {
    /// One for each page, and at least one.
    scenes: Vec<Scene>,
    warnings: Vec<Warning>,
}

impl Svg {
    /// Parses an unpacked file. Without `dpi` there are 96 pixels to the inch, with a warning if the
    /// file seems to mean otherwise. A `font` takes the place of all that the file names.
    pub fn parse(bytes: Vec<u8>, dpi: Option<f64>, font: Option<Font>) -> Result<Self> {
        on_large_stack(move || {
            let (skeleton, doubt) =
                xml::parse(bytes, |document| skeleton::build(document, dpi, font))?;
            let mut warnings =
                Vec::from_iter(doubt.into_iter().chain(skeleton.warnings.iter().cloned()));
            let listed = skeleton.pages.clone();
            let (scenes, losses) = pages::split(resolve::resolve(skeleton)?, &listed)?;
            warnings.extend(losses);
            Ok(Self { scenes, warnings })
        })
    }

    pub fn page(&self) -> Page {
        pages::sheet(&self.scenes)
    }

    /// Whether tracing at a larger scale would find more detail.
    pub fn has_curves(&self) -> bool {
        self.scenes[0].figures.has_curves()
    }

    /// It is an error if nothing is drawn.
    pub fn trace(
        &self,
        tracing: &Tracing,
        progress: &(dyn Fn(f64) + Sync),
        cancel: &Cancel,
    ) -> Result<Traced> {
        let mut traced = Traced { layers: Vec::new(), fills: 0, warnings: self.warnings.clone() };
        let (mut sheets, mut points) = (Vec::new(), 0);
        for (index, scene) in self.scenes.iter().enumerate() {
            let progress = |part| progress((index as f64 + part) / self.scenes.len() as f64);
            let Traced { layers, fills, mut warnings } =
                scene::trace(scene, tracing, &progress, cancel)?;
            warnings.retain(|warning| !traced.warnings.contains(warning));
            traced.warnings.extend(warnings);
            traced.fills += fills;
            let strokes = layers.iter().flat_map(|source| &source.layer.strokes);
            points += strokes.map(|stroke| stroke.points().len()).sum::<usize>();
            Limit::Points.check(points)?;
            sheets.push(layers);
        }
        traced.layers = pages::bind(sheets);
        if traced.layers.is_empty() {
            let mut cause = Message::from("it has nothing to draw");
            for (index, warning) in traced.warnings.iter().enumerate() {
                cause = cause.then(if index == 0 { ": " } else { "; " }).then(warning.message());
            }
            bail!(nothing_to_draw(cause, "check that it has visible lines or shapes on its page"));
        }
        Ok(traced)
    }
}

fn on_large_stack<T: Send + 'static>(
    parse: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if cfg!(target_family = "wasm") {
        return parse();
    }
    let parser = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(parse)?;
    parser.join().map_err(|_| bad_drawing("the SVG parser failed on it", SAVE_PLAIN))?
}

/// Reads the first page of an SVG or SVGZ file at its true size, with its warnings.
pub fn read(bytes: &[u8]) -> Result<(Sheet, Vec<Warning>)> {
    let svg = Svg::parse(super::unpack(bytes.to_vec())?, None, None)?;
    let Traced { mut layers, mut warnings, .. } =
        svg.trace(&Tracing::default(), &|_| {}, &Cancel::default())?;
    if layers.iter().any(|source| source.sheet > 0) {
        layers.retain(|source| source.sheet == 0);
        warnings.push(Warning::new(WarningKind::NotDrawn, "only the file's first page is read"));
    }
    let layers =
        layers.into_iter().map(|source| source.layer).filter(|layer| !layer.is_notes()).collect();
    Ok((Sheet { page: svg.page(), layers }, warnings))
}
