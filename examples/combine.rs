//! Puts two doodles side by side on one sheet, with a red line round them.

use penwalk::{Drawing, Page, Rect, Sheet, Stroke};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut sheet = Sheet::new(Page::A4.landscape());
    for (seed, left) in [(7, 25.0), (8, 152.0)] {
        let mut doodle = Sheet::from(Drawing::doodle(seed)?);
        doodle.fit_into(Rect::new([left, 25.0].into(), [left + 120.0, 185.0].into()));
        sheet.merge(doodle);
    }
    let border = Stroke::outline(sheet.page.inside(15.0));
    sheet.add_layer("Border", "crimson".parse()?).strokes.push(border);
    Ok(Drawing::from(sheet).save("two-doodles.svg")?)
}
