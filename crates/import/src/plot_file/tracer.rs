//! Collects pen movements into layers, within the limits.

use std::collections::BTreeMap;

use penwalk_core::geom::{self, BedFrame, FARTHEST_MM, Point, Rect};
use penwalk_core::limits::check_count;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;

use super::traced::{PenLayer, PlotFile, Reach, Waypoint};
use crate::refusal::bad_line;

const MAX_POINTS: usize = 20_000_000;
const MAX_STROKES: usize = 5_000_000;
const MAX_WAYPOINTS: usize = 5_000_000;
const MAX_LAYERS: usize = 10_000;
/// Counts the moves that leave no ink as well.
const MAX_MOVES: usize = 50_000_000;

#[derive(Default)]
pub(super) struct Tracer {
    /// The line of the file that is being read.
    pub(super) line: usize,
    pub(super) offset: usize,
    /// Whether the file will be sent as it is, so that every move matters.
    pub(super) is_for_machine: bool,
    pub(super) names: BTreeMap<u32, String>,
    colors: BTreeMap<u32, Color>,
    file: PlotFile,
    /// Where each page's pens are among the layers, in each color that they are given.
    indexes: BTreeMap<(usize, u32, Color), usize>,
    page: usize,
    pen: u32,
    at: Point<BedFrame>,
    /// Empty while the pen is up.
    stroke: Vec<Point<BedFrame>>,
    points: usize,
    strokes: usize,
}

impl Tracer {
    pub(super) fn for_machine() -> Self {
        Self { is_for_machine: true, ..Self::default() }
    }

    pub(super) fn is_down(&self) -> bool {
        !self.stroke.is_empty()
    }

    pub(super) fn pen(&self) -> u32 {
        self.pen.max(1)
    }

    pub(super) fn set_down(&mut self, is_down: bool) -> Result<()> {
        match (self.is_down(), is_down) {
            (false, true) => {
                self.stroke.push(self.at);
                self.go(self.at)
            }
            (true, false) => self.end_stroke().and_then(|()| self.go(self.at)),
            _ => Ok(()),
        }
    }

    pub(super) fn go(&mut self, to: Point<BedFrame>) -> Result<()> {
        if !(to.x.abs() <= FARTHEST_MM && to.y.abs() <= FARTHEST_MM) {
            let cause = "the pen goes more than 100 m from the origin";
            return Err(bad_line(self.line, cause, "check the units and the scale"));
        }
        self.note_reach(to);
        if self.is_for_machine {
            let (line, offset, is_down, pen) = (self.line, self.offset, self.is_down(), self.pen());
            self.file.waypoints.push(Waypoint { line, offset, to, is_down, pen });
            check_count(self.file.waypoints.len(), MAX_WAYPOINTS, "5 million moves")?;
        }
        if self.is_down() && to != self.at {
            self.stroke.push(to);
            check_count(self.points + self.stroke.len(), MAX_POINTS, "20 million points")?;
        }
        self.at = to;
        Ok(())
    }

    pub(super) fn select(&mut self, pen: u32) -> Result<()> {
        if pen != self.pen() {
            self.set_down(false)?;
            self.pen = pen;
        }
        Ok(())
    }

    /// Gives a pen a color for the strokes to come, or its usual one.
    pub(super) fn recolor(&mut self, pen: u32, color: Option<Color>) -> Result<()> {
        let color = color.unwrap_or(Color::of_pen(pen));
        if pen == self.pen() && color != self.color() {
            self.set_down(false)?;
        }
        self.colors.insert(pen, color);
        Ok(())
    }

    fn color(&self) -> Color {
        self.colors.get(&self.pen()).copied().unwrap_or(Color::of_pen(self.pen()))
    }

    /// Blank pages are not kept.
    pub(super) fn next_page(&mut self) -> Result<()> {
        self.set_down(false)?;
        self.page = self.file.layers.last().map_or(0, |layer| layer.page + 1);
        Ok(())
    }

    pub(super) fn check_effort(moves: u64) -> Result<()> {
        check_count(moves.try_into().unwrap_or(usize::MAX), MAX_MOVES, "50 million moves")
    }

    pub(super) fn finish(mut self) -> Result<PlotFile> {
        if self.is_down() {
            self.end_stroke()?;
        }
        // Some programs draw every color with one pen number. Its further colors need further pens.
        let mut last = self.file.layers.iter().map(|layer| layer.pen).max().unwrap_or(0);
        let (mut first_colors, mut further_pens) = (BTreeMap::new(), BTreeMap::new());
        for layer in &mut self.file.layers {
            if *first_colors.entry(layer.pen).or_insert(layer.color) != layer.color {
                layer.pen = *further_pens.entry((layer.pen, layer.color)).or_insert_with(|| {
                    last = last.saturating_add(1);
                    last
                });
                layer.name = format!("Pen {}", layer.pen);
            }
            if let Some(name) = self.names.get(&layer.pen) {
                layer.name.clone_from(name);
                if !self.colors.contains_key(&layer.pen) {
                    layer.color = name.parse().unwrap_or(layer.color);
                }
            }
        }
        Ok(self.file)
    }

    fn end_stroke(&mut self) -> Result<()> {
        let (page, pen, color, layers) =
            (self.page, self.pen(), self.color(), &mut self.file.layers);
        let index = *self.indexes.entry((page, pen, color)).or_insert_with(|| {
            let name = format!("Pen {pen}");
            layers.push(PenLayer { page, pen, name, color, strokes: Vec::new() });
            layers.len() - 1
        });
        (self.points, self.strokes) = (self.points + self.stroke.len(), self.strokes + 1);
        check_count(self.strokes, MAX_STROKES, "5 million strokes")?;
        check_count(layers.len(), MAX_LAYERS, "10,000 pens and pages")?;
        // A copy has no spare capacity.
        layers[index].strokes.push(self.stroke.clone());
        self.stroke.clear();
        Ok(())
    }

    fn note_reach(&mut self, to: Point<BedFrame>) {
        let first = Reach { bounds: Rect::new(to, to), lines: [self.line; 4] };
        let Reach { bounds, lines } = self.file.reach.get_or_insert(first);
        let beyond =
            [to.x < bounds.min.x, to.y < bounds.min.y, to.x > bounds.max.x, to.y > bounds.max.y];
        for (line, _) in lines.iter_mut().zip(beyond).filter(|&(_, is_beyond)| is_beyond) {
            *line = self.line;
        }
        *bounds = geom::enclosing(*bounds, first.bounds);
    }
}
