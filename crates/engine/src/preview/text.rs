//! A small picture in Braille characters, each of which holds two by four dots.

use penwalk_core::geom::Point;
use penwalk_core::sheet::Sheet;

const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The ink, scaled to fit `columns` by `rows` characters.
pub fn picture(drawing: &Sheet, columns: usize, rows: usize) -> String {
    let (Some(bounds), true) = (drawing.bounds(), columns > 0 && rows > 0) else {
        return String::new();
    };
    let scale =
        ((columns * 2 - 1) as f64 / bounds.width()).min((rows * 4 - 1) as f64 / bounds.height());
    let scale = if scale.is_finite() { scale } else { 0.0 };
    let mut cells = vec![vec![0_u8; columns]; rows];
    let mut mark = |at: Point| {
        // The nudge keeps a line that lies between two rows of dots on one of them.
        let [x, y] = ((at - bounds.min) * scale).to_array().map(|dots| (dots + 0.499) as usize);
        if let Some(cell) = cells.get_mut(y / 4).and_then(|row| row.get_mut(x / 2)) {
            *cell |= DOT_BITS[y % 4][x % 2];
        }
    };
    for stroke in drawing.strokes() {
        mark(stroke.start());
        for pair in stroke.points().windows(2) {
            let steps = (pair[0].distance_to(pair[1]) * scale).ceil().max(1.0);
            (1..=steps as usize).for_each(|step| mark(pair[0].lerp(pair[1], step as f64 / steps)));
        }
    }
    let glyph =
        |&bits: &u8| char::from_u32(0x2800 + u32::from(bits)).filter(|_| bits != 0).unwrap_or(' ');
    let lines: Vec<String> = cells
        .iter()
        .map(|row| row.iter().map(glyph).collect::<String>().trim_end().to_owned())
        .collect();
    lines.join("\n").trim_end().to_owned()
}
