//! Millions of chunks in little memory: one entry for each, and all their bytes and points in a row.

use penwalk_machine::device::{BedPoint, JobPosition};
use penwalk_machine::encode::{Chunk, ChunkKind};

#[derive(Clone, Default)]
pub(crate) struct Tape {
    entries: Vec<PackedChunk>,
    bytes: Vec<u8>,
    /// Where each move leads. A move starts where the one before it ended.
    points: Vec<BedPoint>,
    /// Where the first move starts.
    start: BedPoint,
}

/// The limits on a file keep every number within its field.
#[derive(Clone)]
struct PackedChunk {
    bytes: u16,
    points: u32,
    moves: u8,
    kind: ChunkKind,
    line: u32,
    /// A step and a point, or `NOWHERE`.
    place: [u32; 2],
    seconds: f32,
}

const NOWHERE: [u32; 2] = [u32::MAX; 2];

impl Tape {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn push(&mut self, chunk: &Chunk) {
        let ends = chunk.path.get(1..).unwrap_or_default();
        if self.points.is_empty() {
            self.start = chunk.path.first().copied().unwrap_or_default();
        }
        self.bytes.extend(&chunk.bytes);
        self.points.extend(ends);
        self.entries.push(PackedChunk {
            bytes: chunk.bytes.len() as u16,
            points: ends.len() as u32,
            moves: chunk.moves as u8,
            kind: chunk.kind,
            line: chunk.line.unwrap_or(0) as u32,
            place: chunk.place.map_or(NOWHERE, |place| [place.step as u32, place.point as u32]),
            seconds: chunk.seconds as f32,
        });
    }

    pub(crate) fn add_seconds(&mut self, index: usize, seconds: f64) {
        self.entries[index].seconds += seconds as f32;
    }

    /// Gives back the room that was kept for more.
    pub(crate) fn finished(mut self) -> Self {
        self.entries.shrink_to_fit();
        self.bytes.shrink_to_fit();
        self.points.shrink_to_fit();
        self
    }

    /// The chunks, made one at a time.
    pub(crate) fn play(self) -> impl Iterator<Item = Chunk> {
        let (mut bytes, mut points) = (self.bytes.into_iter(), self.points.into_iter());
        let mut at = self.start;
        self.entries.into_iter().map(move |entry| {
            let from = (entry.points > 0).then_some(at);
            let path =
                Vec::from_iter(from.into_iter().chain(points.by_ref().take(entry.points as usize)));
            at = path.last().copied().unwrap_or(at);
            let [step, point] = entry.place.map(|number| number as usize);
            Chunk {
                bytes: bytes.by_ref().take(entry.bytes.into()).collect(),
                place: (entry.place != NOWHERE).then_some(JobPosition { step, point }),
                path,
                moves: entry.moves.into(),
                seconds: entry.seconds.into(),
                kind: entry.kind,
                line: (entry.line > 0).then_some(entry.line as usize),
            }
        })
    }
}
