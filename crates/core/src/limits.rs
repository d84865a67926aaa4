//! How much a drawing file may hold. Each limit is far above what plotters draw in a week, and is
//! checked before the memory that it guards is taken.

use crate::problem::{Error, ErrorKind, Message, Result};

pub const SAVE_PLAIN: &str = "save it again as plain SVG";

/// The largest file, after unzipping.
pub const MAX_BYTES: u64 = 256 << 20;

/// One thing that a drawing can have too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Elements,
    Attributes,
    /// The parser holds all tags and attributes at once, and a tag takes twice the room.
    Markup,
    /// The parser compares each with every other, and so too for namespaces.
    AttributesOfOne,
    Namespaces,
    Entities,
    EntityBytes,
    Nesting,
    Pages,
    /// What usvg is given. It refuses more than a million elements itself.
    StyledElements,
    StyleBytes,
    StyleSteps,
    /// In a format that lists them one by one.
    Shapes,
    /// Forms, blocks and patterns multiply each other.
    Copies,
    /// usvg compares every clip with every other.
    Clips,
    Points,
    AreaPoints,
    /// Shading holds each area in several forms.
    ShadedPoints,
    /// Finding the inner edge of an area takes over a kilobyte for each point.
    PointsOfOneFill,
    FillLines,
    Layers,
    Strokes,
    Dashes,
    HatchLines,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Elements | Self::Shapes => 3_000_000,
            Self::Copies => 10_000_000,
            Self::Attributes => 10_000_000,
            Self::Markup => 12_000_000,
            Self::AttributesOfOne => 500,
            Self::Namespaces => 100,
            Self::Entities => 2_000,
            Self::EntityBytes => 32 << 20,
            Self::Nesting | Self::Pages => 1_000,
            Self::StyledElements => 1_000_000,
            Self::StyleBytes => 96 << 20,
            Self::StyleSteps => 400_000_000,
            Self::Clips => 100_000,
            Self::Points => 20_000_000,
            Self::AreaPoints | Self::Strokes | Self::FillLines => 5_000_000,
            Self::ShadedPoints => 3_000_000,
            Self::PointsOfOneFill => 300_000,
            Self::Layers => 200_000,
            Self::Dashes => 2_000_000,
            Self::HatchLines => crate::geom::MAX_HATCH_LINES,
        }
    }

    pub fn check(self, count: usize) -> Result<(), Self> {
        if count <= self.most() { Ok(()) } else { Err(self) }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        const SPLIT: &str = "simplify the drawing, or split it into several files";
        let (what, remedy) = match limit {
            Limit::Elements => ("elements, counting each copy that <use> makes", SPLIT),
            Limit::Attributes => ("attributes", SPLIT),
            Limit::Markup => ("attributes, counting each tag as two", SPLIT),
            Limit::AttributesOfOne => ("attributes on one element", SAVE_PLAIN),
            Limit::Namespaces => ("namespace prefixes", SAVE_PLAIN),
            Limit::Entities => ("entity declarations", SAVE_PLAIN),
            Limit::EntityBytes => ("of text from entities", SAVE_PLAIN),
            Limit::Pages => ("pages", SPLIT),
            Limit::Nesting => ("levels of nesting", "ungroup the drawing"),
            Limit::StyledElements => ("groups, markers and differently styled elements", SPLIT),
            Limit::StyleBytes => ("of styles and transforms", SPLIT),
            Limit::StyleSteps => ("steps to work out its styles and references", SAVE_PLAIN),
            Limit::Shapes => ("differently painted shapes", SPLIT),
            Limit::Copies => ("parts, counting each copy of a block, a form or a pattern", SPLIT),
            Limit::Clips => ("clip paths, symbols and paths with markers", SPLIT),
            Limit::Points => ("points", SPLIT),
            Limit::AreaPoints => ("points in areas that clip, hide or are hatched", SPLIT),
            Limit::ShadedPoints => ("points in areas that are shaded or hold a doodle", SPLIT),
            Limit::PointsOfOneFill => (
                "points round one shaded area",
                "simplify its outline, or give [hatch] in place of [fill]",
            ),
            Limit::FillLines => ("lines of shading", "give a wider [hatch_spacing]"),
            Limit::Layers => ("layers or colors", "give the drawing fewer colors"),
            Limit::Strokes => ("strokes", SPLIT),
            Limit::Dashes => ("dashes", "make the dashes longer, or the lines solid"),
            Limit::HatchLines => ("hatch lines", "give a wider [hatch_spacing]"),
        };
        let most = match (limit, limit.most()) {
            (Limit::EntityBytes | Limit::StyleBytes, bytes) => format!("{} MB", bytes >> 20),
            (_, count @ 1_000_000..) => format!("{} million", count / 1_000_000),
            (_, count @ 1000..) => format!("{},000", count / 1000),
            (_, count) => count.to_string(),
        };
        too_large(
            format!("it is over the limit of {most} {what}"),
            limit.most(),
            Message::fill(remedy, &[]),
        )
    }
}

/// Refuses a plot file that has more than `most` of something, which `words` spell out.
#[inline]
pub fn check_count(count: usize, most: usize, words: &str) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(too_large(format!("it is over the limit of {words}"), most, "split it into several files"))
}

pub fn too_large(cause: impl Into<Message>, limit: usize, remedy: impl Into<Message>) -> Error {
    Error::new(ErrorKind::TooLarge, cause).with_remedy(remedy).with_number("limit", limit as f64)
}
