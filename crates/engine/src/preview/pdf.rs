//! Vector PDF, true to size, one page for each sheet.

use std::io::{self, Write};

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{BlendMode, LineCapStyle, LineJoinStyle};
use pdf_writer::writers::ExtGraphicsState;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use penwalk_core::geom::MM_PER_INCH;
use penwalk_core::sheet::{Color, Sheet};

use super::tints;

const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;
const TINTING: Name = Name(b"Tinting");

pub fn write(title: &str, sheets: &[Sheet], paper: Color, out: &mut dyn Write) -> io::Result<()> {
    let mut pdf = Pdf::new();
    let mut ids = Ref::new(1);
    let (catalog, tree, info) = (ids.bump(), ids.bump(), ids.bump());
    let mut pages = Vec::new();
    for sheet in sheets {
        let (page_id, content_id) = (ids.bump(), ids.bump());
        let [width, height] =
            [sheet.page.width, sheet.page.height].map(|mm| (mm * POINTS_PER_MM) as f32);
        let mut page = pdf.page(page_id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        let mut resources = page.resources();
        if (0..sheet.layers.len()).any(|index| tints(sheet, index, paper)) {
            let mut states = resources.ext_g_states();
            states.insert(TINTING).start::<ExtGraphicsState>().blend_mode(BlendMode::Multiply);
        }
        resources.finish();
        page.finish();
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&content(sheet, paper, height))?;
        pdf.stream(content_id, &packed.finish()?).filter(Filter::FlateDecode);
        pages.push(page_id);
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    // Without this, print dialogs shrink the page to their own margins.
    pdf.catalog(catalog)
        .pages(tree)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("penwalk"));
    out.write_all(&pdf.finish())
}

fn content(sheet: &Sheet, paper: Color, height_points: f32) -> Vec<u8> {
    let scale = POINTS_PER_MM as f32;
    let rounded = |mm: f64| penwalk_core::geom::rounded(mm) as f32;
    let mut content = Content::new();
    content.transform([scale, 0.0, 0.0, -scale, 0.0, height_points]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    let channels = |color: Color| color.0.map(|channel| f32::from(channel) / 255.0);
    if paper != Color::WHITE {
        let [red, green, blue] = channels(paper);
        let (width, height) = (rounded(sheet.page.width), rounded(sheet.page.height));
        content.set_fill_rgb(red, green, blue).rect(0.0, 0.0, width, height).fill_nonzero();
    }
    for (index, layer) in sheet.layers.iter().enumerate() {
        let tints = tints(sheet, index, paper);
        if tints {
            content.save_state().set_parameters(TINTING);
        }
        let [red, green, blue] = channels(layer.color);
        content.set_stroke_rgb(red, green, blue).set_line_width(layer.width_mm as f32);
        for stroke in &layer.strokes {
            content.move_to(rounded(stroke.start().x), rounded(stroke.start().y));
            for point in stroke.points().iter().skip(usize::from(!stroke.is_dot())) {
                content.line_to(rounded(point.x), rounded(point.y));
            }
            content.stroke();
        }
        if tints {
            content.restore_state();
        }
    }
    content.finish().into_vec()
}
