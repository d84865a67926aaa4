//! Keeps count of what the pen draws otherwise than the scene has it.

use std::collections::BTreeMap;

use penwalk_core::problem::WarningKind::{DoodleFallsShort, DrawnDifferently, NotDrawn, TooFine};
use penwalk_core::problem::{Warning, message};
use penwalk_core::sheet::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Note {
    Background,
    WhiteBackground,
    WhiteFill,
    WhiteCover,
    WhiteText,
    WhiteLine(Color),
    WideLine,
    ThinFill,
    PaleFill,
    NoDoodle,
    OffPage,
}

impl Note {
    fn warning(self, count: usize, has_dark_lines: bool) -> Warning {
        let (kind, cause) = match self {
            Self::Background => (NotDrawn, message!("the background is skipped")),
            Self::WhiteBackground => (NotDrawn, message!("the white background is skipped")),
            Self::WhiteFill => (NotDrawn, message!("white fills are skipped")),
            Self::WhiteCover => (
                NotDrawn,
                message!("white fills are skipped, and hide nothing without [remove_hidden]"),
            ),
            Self::WhiteText => (NotDrawn, message!("white text is skipped")),
            Self::WhiteLine(_) => (DrawnDifferently, message!("white lines are drawn")),
            Self::WideLine => (
                DrawnDifferently,
                message!("wide lines and dots are drawn only as wide as the pen"),
            ),
            Self::ThinFill => (
                TooFine,
                message!("fills that are thinner than the pen are drawn too wide, or left out"),
            ),
            Self::PaleFill => {
                (TooFine, message!("fills that are too small and pale for one line are left out"))
            }
            Self::NoDoodle => {
                (DoodleFallsShort, message!("fills with no room for a doodle are hatched"))
            }
            Self::OffPage => {
                (NotDrawn, message!("what lies beyond the edge of the file's page is cut off"))
            }
        };
        let cause = if count > 1 { cause.then(format!(" ({count} places)")) } else { cause };
        let warning = Warning::new(kind, cause).with_number("count", count as f64);
        let remedy = match self {
            Self::WhiteLine(color) if has_dark_lines => {
                let name = if color == Color::WHITE { "white".into() } else { color.to_string() };
                message!("leave them out with [skip_layer {}]", name)
            }
            Self::WhiteText => {
                message!("with [fill hatch], it is left bare in the shape behind it")
            }
            Self::ThinFill | Self::PaleFill | Self::NoDoodle => {
                message!("use a finer pen and give its [pen_width], or enlarge the drawing")
            }
            _ => return warning,
        };
        warning.with_remedy(remedy)
    }
}

#[derive(Default)]
pub(super) struct Notes(BTreeMap<Note, usize>);

impl Notes {
    pub(super) fn add(&mut self, note: Note) {
        *self.0.entry(note).or_default() += 1;
    }

    /// `has_dark_lines` says whether anything would be left without the white ones.
    pub(super) fn warnings(&self, has_dark_lines: bool) -> Vec<Warning> {
        self.0.iter().map(|(note, &count)| note.warning(count, has_dark_lines)).collect()
    }
}
