//! What a program needs from each language.

use penwalk_core::geom::{BedFrame, Vector};
use penwalk_core::motion::Model;

use super::Chunk;
use crate::device::{BedPoint, JobPen, JobPosition};

/// What the device at hand can do, beyond what its profile says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The EBB's `LM` command.
    pub accelerated_moves: bool,
    /// HP-GL's `OC` instruction.
    pub tells_position: bool,
}

/// A stroke, or the rest of one: `points[0]` is point `start.point` of step `start.step`.
pub(super) struct StrokePart<'a> {
    pub(super) points: &'a [BedPoint],
    pub(super) start: JobPosition,
    pub(super) model: &'a Model,
    /// From its end to the start of another stroke, if one follows at once.
    pub(super) hop: Option<Vector<BedFrame>>,
}

/// One language. The pen is up between calls, except after `lower`.
pub(super) trait Encoder {
    /// Sets the modes, whatever state the device was left in, and lifts the pen.
    fn begin(&mut self, out: &mut Vec<Chunk>);
    /// The same, but a pen on the Z axis stays where it is.
    fn set_modes(&mut self, out: &mut Vec<Chunk>) {
        self.begin(out);
    }
    fn move_z(&mut self, _z: f64, _out: &mut Vec<Chunk>) {}
    fn take_pen(&mut self, _pen: &JobPen, _out: &mut Vec<Chunk>) {}
    fn raise(&mut self, out: &mut Vec<Chunk>);
    fn lower(&mut self, out: &mut Vec<Chunk>);
    fn travel(&mut self, to: BedPoint, out: &mut Vec<Chunk>);
    /// Travels to the stroke, lowers the pen, draws, and lifts it as far as the next hop needs.
    fn stroke(&mut self, part: &StrokePart<'_>, out: &mut Vec<Chunk>);
    /// Stands still for at most a second, if the language can say that.
    fn stand_still(&mut self, _seconds: f64, _out: &mut Vec<Chunk>) {}
    /// Gets the pen out of the user's way.
    fn park(&mut self, out: &mut Vec<Chunk>) {
        self.travel(BedPoint::zero(), out);
    }
}
