//! The answer key for a class: each pupil's doodle on the field's dots.

use penwalk_core::geom::{self, Rect, point, vector};
use penwalk_core::sheet::font::{self, Align};
use penwalk_core::sheet::{Page, Sheet};

use super::lettering::{TEXT, layers, slot, write};
use super::paper::PrintedField;
use crate::walker::{Doodle, Rules};

const TOP: f64 = 11.0;
const GAP: f64 = 5.0;
const CAPTION: f64 = 9.0;
const PLACE: [f64; 2] = [60.0, 64.0];
/// A doodle that is smaller than this many steps is not enlarged to fill its place.
const LEAST_STEPS: f64 = 10.0;

/// Each entry is a title and its doodle.
pub fn answer_key(
    rules: &Rules,
    entries: &[(String, &Doodle)],
    page: Page,
    area: Rect,
) -> Vec<Sheet> {
    let (columns, rows) = if area.width() > area.height() { (5, 3) } else { (3, 4) };
    let whole = slot(0.0, 0.0, PLACE[0] * columns as f64, TOP + PLACE[1] * rows as f64);
    let sheet = |entries: &[(String, &Doodle)]| {
        let mut text = write("Answer key", 4.5, point(0.0, 5.5), Align::Left);
        let (mut dots, mut lines) = (Vec::new(), Vec::new());
        for (index, (title, doodle)) in entries.iter().enumerate() {
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            let corner = point(PLACE[0] * column, TOP + PLACE[1] * row);
            let place = Rect::new(
                corner + vector(0.0, CAPTION),
                corner + vector(PLACE[0] - GAP, PLACE[1] - GAP),
            );
            let title = font::letter(title, 2.6).shrunk_to(place.width());
            text.extend(title.placed(corner + vector(0.0, 2.6), Align::Left));
            let story = format!("{} moves, {}", doodle.moves.len(), doodle.ending.name());
            text.extend(write(&story, TEXT, corner + vector(0.0, 6.8), Align::Left));
            let size = doodle.figure.bounds().size();
            let spare = ((LEAST_STEPS - size.width.max(size.height)) / 2.0).max(0.0) + 0.6;
            let paper =
                PrintedField::new(rules, doodle.figure.lines.concat().into_iter(), spare, place);
            dots.extend(paper.dots(place));
            text.extend(paper.starts().filter(|start| place.contains(start.start())));
            lines.extend(doodle.figure.strokes(&paper.placement));
        }
        let mut drawing = Sheet { page, layers: layers(dots, text, lines) };
        drawing.transform(&geom::fit(whole, area));
        drawing
    };
    entries.chunks(columns * rows).map(sheet).collect()
}
