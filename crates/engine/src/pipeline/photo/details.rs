//! What there is to tell about a photograph.

use penwalk_art::photo::PhotoStyle;
use penwalk_core::sheet::Color;
use serde::Serialize;

/// A photograph that was drawn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PhotoDetails {
    /// The same seed and settings draw it again.
    pub seed: u64,
    /// As it was asked for.
    pub style: PhotoStyle,
    /// The distance between a doodle's lattice points. In any style, it gives these lines again.
    pub pitch_mm: f64,
    /// The least and greatest x and y on the page of all of the picture that is not trimmed off.
    pub picture_mm: [f64; 4],
    /// The paper that the inks were reckoned for.
    pub paper_color: Color,
    /// A doodle's lines, in the order of plotting. A pen that the picture does not need has none.
    pub lines: Vec<PhotoLine>,
    /// What a contact sheet shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub styles: Vec<StyleSample>,
}

/// One style on a contact sheet, as it would be plotted at full size.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StyleSample {
    /// Which it is.
    pub style: PhotoStyle,
    /// The pitch that was given or found for it.
    pub pitch_mm: f64,
    /// Its plot's estimated time.
    pub seconds: f64,
}

/// A closed line of a doodle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PhotoLine {
    /// The pen's place in the list of pens, counted from 1.
    pub pen: u32,
    /// Its ink.
    pub color: Color,
    /// Points of the pen's own lattice, with y up. The first is repeated at the end.
    pub corners: Vec<[i32; 2]>,
    /// Where the lattice's zero lies on the page.
    pub origin_mm: [f64; 2],
    /// How far the lattice is turned clockwise on the page.
    pub angle_degrees: f64,
}
