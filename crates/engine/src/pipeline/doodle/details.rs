//! What there is to tell about a doodle.

use serde::Serialize;

/// The seeds among which the best were looked for.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchDetails {
    /// The first.
    pub from: u64,
    /// How many.
    pub tried: u64,
}

/// A doodle that was walked. Its points are those of its lattice, with y up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Walk {
    /// `None` if it was steered by given digits.
    pub seed: Option<u64>,
    /// The digits that it used.
    pub digits: String,
    /// `closed`, `trapped`, or `digits` if those ran out.
    pub ending: &'static str,
    /// How many straight lines it has.
    pub moves: usize,
    /// `square` or `triangular`.
    pub lattice: &'static str,
    /// The corners of its first line.
    pub corners: Vec<[i32; 2]>,
    /// The share of the field's points that it touches.
    pub coverage: f64,
    /// How evenly its ink lies, from 0 to 1.
    pub balance: f64,
    /// How many turned copies of its moves make up the doodle, the moves themselves among them.
    #[serde(skip)]
    pub arms: usize,
    /// How many of the given digits were left over.
    #[serde(skip)]
    pub unused_digits: usize,
    /// A move for each digit.
    #[serde(skip)]
    pub trace: Vec<TracedMove>,
    /// How many of the last moves were rubbed out to open a way home.
    #[serde(skip)]
    pub taken_back: usize,
    /// The corners of that way.
    #[serde(skip)]
    pub way_home: Vec<[i32; 2]>,
}

/// One move of a walk, and how it came about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TracedMove {
    /// Where it starts.
    pub from: [i32; 2],
    /// Which way it goes.
    pub heading: &'static str,
    /// The table that applies there.
    pub letter: char,
    /// The digit that steers it.
    pub digit: u8,
    /// The length that the table gives for that digit.
    pub wanted: i32,
    /// The length that is taken.
    pub length: i32,
    /// Where it ends.
    pub to: [i32; 2],
    /// What was wrong with the wanted length, if another was taken.
    pub reason: Option<&'static str>,
}

/// A doodle that was grown. Its points are those of its lattice, with y up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GrownDetails {
    /// The same seed and settings grow it again.
    pub seed: u64,
    /// Always `closed`.
    pub ending: &'static str,
    /// How many straight lines it has.
    pub moves: usize,
    /// Always `square`.
    pub lattice: &'static str,
    /// The corners of its longest line.
    pub corners: Vec<[i32; 2]>,
    /// The corners of each line, the longest first.
    pub islands: Vec<Vec<[i32; 2]>>,
    /// The share of `points` that it touches.
    pub coverage: f64,
    /// How many lattice points count.
    pub points: usize,
    /// How many more lie where the shape is too thin.
    pub thin_points: usize,
    /// The distance between lattice points.
    pub pitch_mm: f64,
    /// Where the lattice's zero lies on the page.
    pub origin_mm: [f64; 2],
    /// The bounds of the shape on the page, unless it follows a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape_mm: Option<[f64; 4]>,
}
