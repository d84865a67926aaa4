//! Ties each chunk of a foreign file to its place in a job, so that the plot can be resumed.

use penwalk_core::limits::check_count;
use penwalk_core::motion::Model;
use penwalk_core::problem::Result;
use penwalk_core::sheet::{Color, DEFAULT_PEN_WIDTH_MM};
use penwalk_import::plot_file::Waypoint;
use penwalk_machine::device::{BedPoint, JobPen, JobPosition, Step, Stop};
use penwalk_machine::encode::Chunk;

use crate::plot::{Tape, TapePart};

/// A chunk with more moves than this is one figure, such as an arc, and counts as one.
const MAX_MOVES: usize = 8;
/// Twice as many as the moves that a file may hold.
const MAX_CHUNKS: usize = 10_000_000;
const MAX_STOPS: usize = 100_000;

pub(super) struct Script {
    /// Millimeters a second with the pen down, once the file has chosen.
    pub(super) speed: Option<f64>,
    /// Whether the file's pen numbers are places in a carousel.
    pub(super) has_carousel: bool,
    model: Model,
    steps: Vec<Step>,
    parts: Vec<TapePart>,
    chunks: Tape,
    chunks_in_all: usize,
    at: BedPoint,
    pen: Option<u32>,
    /// The step that took the pen, until that has drawn a line.
    unused_pen: Option<usize>,
    /// The stroke in progress, and the chunk that draws each of its moves.
    stroke: Vec<BedPoint>,
    drawn_by: Vec<u32>,
}

impl Script {
    pub(super) fn new(model: Model) -> Self {
        Self {
            speed: None,
            has_carousel: false,
            model,
            steps: Vec::new(),
            parts: Vec::new(),
            chunks: Tape::default(),
            chunks_in_all: 0,
            at: BedPoint::zero(),
            pen: None,
            unused_pen: None,
            stroke: Vec::new(),
            drawn_by: Vec::new(),
        }
    }

    /// Adds a chunk that leads the pen through `waypoints`.
    pub(super) fn push(&mut self, mut chunk: Chunk, waypoints: &[Waypoint]) -> Result<()> {
        self.chunks_in_all += 1;
        check_count(self.chunks_in_all, MAX_CHUNKS, "10 million commands")?;
        let index = self.chunks.len();
        let (mut path, mut seconds, mut has_lifted) = (vec![self.at], 0.0, false);
        for waypoint in waypoints {
            if !waypoint.is_down {
                has_lifted |= !self.stroke.is_empty();
                seconds += self.end_stroke();
                seconds += self.model.travel(waypoint.to - self.at).seconds();
            } else if self.stroke.is_empty() {
                self.take_pen(waypoint.pen);
                self.stroke.push(self.at);
                seconds += self.model.lift_seconds();
            }
            if waypoint.to != self.at {
                self.at = waypoint.to;
                path.push(self.at);
                if waypoint.is_down {
                    // Until now, the file may have given only the speed of its travel.
                    if let Some(Step::Pen(pen)) =
                        self.unused_pen.take().map(|at| &mut self.steps[at])
                    {
                        pen.speed = self.speed;
                    }
                    self.stroke.push(self.at);
                    self.drawn_by.push(index as u32);
                }
            }
        }
        let (moves, step) = (path.len() - 1, self.steps.len());
        chunk.seconds += seconds;
        chunk.moves = if moves > MAX_MOVES { 1 } else { moves };
        chunk.path = if moves > 0 { path } else { Vec::new() };
        // A place at the start of a step tells the driver that it may pause, with the pen up.
        chunk.place = match self.stroke.len() {
            0 => has_lifted.then_some(JobPosition::start_of(step)),
            1 => None,
            length => Some(JobPosition { step, point: length - 1 }),
        };
        self.chunks.push(&chunk);
        Ok(())
    }

    /// The file itself waits for the user on this line.
    pub(super) fn stop(&mut self, line: usize) -> Result<()> {
        check_count(self.parts.len() + 1, MAX_STOPS, "100,000 stops")?;
        self.end_stroke();
        self.steps.push(Step::Stop(Stop::Asked { line }));
        self.parts.push((std::mem::take(&mut self.chunks).finished(), Some(Stop::Asked { line })));
        Ok(())
    }

    /// The job's steps, and the parts to send. `lift` follows them if they leave the pen down.
    pub(super) fn finish(mut self, lift: &[Chunk]) -> (Vec<Step>, Vec<TapePart>) {
        if !self.stroke.is_empty() {
            self.end_stroke();
            lift.iter().for_each(|chunk| self.chunks.push(chunk));
        }
        self.parts.push((self.chunks.finished(), None));
        (self.steps, self.parts)
    }

    fn take_pen(&mut self, number: u32) {
        if self.pen.replace(number) != Some(number) {
            self.unused_pen = Some(self.steps.len());
            self.steps.push(Step::Pen(JobPen {
                number,
                stall: if self.has_carousel { number } else { 1 },
                layer: format!("Pen {number}"),
                color: Color::of_pen(number).0,
                width_mm: DEFAULT_PEN_WIDTH_MM,
                speed: self.speed,
                down: None,
            }));
        }
    }

    /// Only now are the stroke's corner speeds known. Gives the time of the chunk that is in hand.
    fn end_stroke(&mut self) -> f64 {
        let mut stroke = std::mem::take(&mut self.stroke);
        if stroke.is_empty() {
            return 0.0;
        }
        stroke.shrink_to_fit();
        let mut in_hand = 0.0;
        let draw_speed =
            self.speed.map_or(self.model.draw_speed, |speed| speed.min(self.model.draw_speed));
        let model = Model { draw_speed, ..self.model.clone() };
        for (trapezoid, index) in model.plan(&stroke).zip(self.drawn_by.drain(..)) {
            match index as usize {
                index if index < self.chunks.len() => {
                    self.chunks.add_seconds(index, trapezoid.seconds())
                }
                _ => in_hand += trapezoid.seconds(),
            }
        }
        self.steps.push(Step::Stroke(stroke));
        in_hand
    }
}
