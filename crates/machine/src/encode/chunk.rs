//! One command for a machine, and what it means for the plot.

use crate::device::{BedPoint, JobPosition};

/// One command, and what it means for the plot.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    /// Without a line ending.
    pub bytes: Vec<u8>,
    /// How far the job has come once this is done, if that changes.
    pub place: Option<JobPosition>,
    /// Where the pen starts and each point that it passes, if it moves along the paper.
    pub path: Vec<BedPoint>,
    /// How many of the job's moves this completes.
    pub moves: usize,
    pub seconds: f64,
    pub kind: ChunkKind,
    /// The line of the file that this came from, if it was not encoded here.
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ChunkKind {
    #[default]
    Plain,
    /// The device answers it only when all before it is done.
    Barrier,
    /// It ends at full speed, so stopping after it could lose steps.
    MidFlight,
    /// It goes to zero, which looks like a restart afterward, so all ink must be proved before it.
    Homeward,
    /// Someone else wrote it, and the device should be asked whether it understood.
    Doubtful,
    /// It ends by asking an HP-GL plotter where it has been sent.
    Probe,
}

impl Chunk {
    pub fn new(text: impl Into<String>) -> Self {
        Self { bytes: text.into().into_bytes(), ..Self::default() }
    }

    pub(crate) fn barrier(text: impl Into<String>) -> Self {
        Self { kind: ChunkKind::Barrier, ..Self::new(text) }
    }

    pub(crate) fn ends_a_stroke(&self) -> bool {
        self.place.is_some_and(|place| place.point == 0)
    }

    /// Where the pen surely is afterward, given where it surely was.
    pub(crate) fn destination(&self, before: Option<BedPoint>) -> Option<BedPoint> {
        // Some machines lift their pen by running it against a stop.
        let moves_aside =
            || self.bytes.starts_with(b"G") && self.bytes.iter().any(|byte| b"XY".contains(byte));
        match self.path.last() {
            _ if self.line.is_some() || self.kind == ChunkKind::Doubtful => None,
            Some(&end) => Some(end),
            None => before.filter(|_| !moves_aside()),
        }
    }

    pub(super) fn moving(text: String, path: Vec<BedPoint>, seconds: f64) -> Self {
        Self { moves: path.len().saturating_sub(1), path, seconds, ..Self::new(text) }
    }

    /// Marks the chunk as drawing stroke `step` up to its point `point`.
    pub(super) fn reaching(self, step: usize, point: usize) -> Self {
        Self { place: Some(JobPosition { step, point }), ..self }
    }
}
