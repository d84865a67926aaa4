//! What is wanted, as plain data.

use std::path::Path;

use penwalk_core::geom::Length;
use penwalk_core::problem::{Error, Message, message};
use penwalk_core::sheet::Sheet;
use penwalk_machine::device::Reinking;
use serde::{Deserialize, Serialize};

use super::limits::{in_range, usage};
use super::{
    ChartSettings, DoodleSettings, Input, Layers, Layout, Offset, Optimizing, Outputs,
    PatternsSheets, PhotoSettings, Reading, ResumeSettings, Subject,
};
use crate::connection::DeviceSettings;

/// A drawing, and all that is to be done with it.
///
/// As JSON it is one flat object, whose fields are named as the command line's flags are:
/// `{"source": {"file": "a.svg"}, "fit": true, "pens": ["black", "red"], "device": "axidraw"}`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// What to draw.
    #[serde(default)]
    pub source: Source,
    /// How to read a file.
    #[serde(flatten)]
    pub reading: Reading,
    /// The paper, and the drawing's place on it.
    #[serde(flatten)]
    pub layout: Layout,
    /// Which of a file's layers to draw, and with which pens.
    #[serde(flatten)]
    pub layers: Layers,
    /// How to shorten the plot.
    #[serde(flatten)]
    pub optimizing: Optimizing,
    /// The plotter.
    #[serde(flatten)]
    pub device: DeviceSettings,
    /// How to go about the plot.
    #[serde(flatten)]
    pub plotting: Plotting,
    /// The files to write. They are never read from JSON, which may come from a stranger.
    #[serde(skip)]
    pub outputs: Outputs,
}

/// What to draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// An SVG, HP-GL or G-code file.
    File(Input),
    /// One of Monro's doodles, walked or grown.
    Doodle(DoodleSettings),
    /// A photograph, with one line for each pen.
    Photo(PhotoSettings),
    /// Sheets for the game of Patterns.
    Patterns(PatternsSheets),
    /// A chart of speeds against pen heights.
    Chart(ChartSettings),
    /// An HP-GL or G-code file, to be sent as it is once it has been checked against the bed.
    Verbatim(Input),
    /// What is left of an interrupted plot.
    Resume(ResumeSettings),
    /// A program's own sheets, all of one size. A [`Drawing`](crate::Drawing) turns into one.
    #[serde(skip)]
    Sheets(Vec<Sheet>),
}

/// How to go about a plot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Plotting {
    /// Plots this many times, with a stop for paper.
    pub copies: Option<u16>,
    /// Stops for ink each time that this much has been drawn.
    pub reink: Option<Length>,
    /// Dips here instead of stopping for ink. It is measured from the page's top left corner, and
    /// may lie beside the page.
    pub well: Option<Offset>,
    /// Only traces the drawing's outline, with the pen up.
    pub frame: bool,
}

impl Plotting {
    fn check(&self) -> Result<(), Error> {
        in_range("copies", self.copies, 1.0..=500.0)?;
        if self.reink.is_some_and(|length| length.mm() < 5.0) {
            return Err(usage(message!("[reink] is too short"), "give at least 5mm"));
        }
        if self.well.is_some() && self.reink.is_none() {
            return Err(usage(
                message!("[well] needs to know how far a dip lasts"),
                message!("add [reink]"),
            ));
        }
        Ok(())
    }

    pub(super) fn copy_count(&self) -> u16 {
        self.copies.unwrap_or(1)
    }

    pub(super) fn reinking(&self) -> Option<Reinking> {
        Some(Reinking {
            load_mm: self.reink?.mm(),
            well: self.well.map(|well| well.vector().to_point()),
        })
    }
}

impl Request {
    /// Draws `source` with the usual settings.
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    /// Refuses values that make no sense, whatever the device.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.layout.check()?;
        self.plotting.check()?;
        self.check_arranging()?;
        self.reading.check()?;
        self.layers.check()?;
        self.optimizing.check()?;
        match &self.source {
            Source::Doodle(settings) => settings.check(),
            Source::Photo(settings) => settings.check(),
            Source::Patterns(sheets) => sheets.check(),
            Source::Chart(settings) => settings.check(),
            Source::Sheets(sheets) if sheets.iter().any(|it| it.page != sheets[0].page) => {
                Err(usage("the sheets differ in size", "plot each size by itself"))
            }
            _ => Ok(()),
        }
    }

    /// Some sources are plotted where they are.
    fn check_arranging(&self) -> Result<(), Error> {
        let (layout, only_pen) = (&self.layout, &self.layers.only_pen);
        let settings = [
            ("only_pen", only_pen.is_some()),
            ("crop", layout.crop.is_some()),
            ("tile", layout.tile.is_some()),
            ("marks", layout.marks),
            ("mirror", layout.mirror),
            ("offset", layout.offset.is_some()),
        ];
        let (barred, what) = match self.source {
            Source::Verbatim(_) => (&settings[..], "a file that is sent as it is"),
            Source::Resume(_) => (&settings[..], "a plot that has begun"),
            Source::Patterns(PatternsSheets::Live(..)) => {
                (&settings[..4], "a sheet that is drawn during a game")
            }
            _ => return Ok(()),
        };
        barred.iter().find(|(_, is_set)| *is_set).map_or(Ok(()), |(name, _)| {
            Err(usage(
                Message::setting(name).then(format!(" cannot change {what}")),
                "leave it out",
            ))
        })
    }
}

/// A handsome doodle.
impl Default for Source {
    fn default() -> Self {
        Self::Doodle(DoodleSettings::default())
    }
}

impl Source {
    /// Where the content comes from, if that is a file.
    pub fn input_mut(&mut self) -> Option<&mut Input> {
        match self {
            Self::File(input) | Self::Verbatim(input) => Some(input),
            Self::Photo(settings) => Some(&mut settings.file),
            Self::Doodle(settings) => match settings.subject.as_mut()? {
                Subject::Shape(input) | Subject::Image(input) => Some(input),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it makes pages for people to write on, which are mostly lettering.
    pub(super) fn is_handout(&self) -> bool {
        match self {
            Self::Patterns(_) => true,
            Self::Doodle(settings) => settings.worksheet,
            _ => false,
        }
    }

    /// The file that is read, if there is one. `-` is standard input.
    pub fn path(&self) -> Option<&Path> {
        let input = match self {
            Self::File(input) | Self::Verbatim(input) => input,
            Self::Doodle(settings) => settings.input()?,
            Self::Photo(settings) => &settings.file,
            _ => return None,
        };
        match input {
            Input::Path(path) => Some(path),
            Input::Bytes { .. } => None,
        }
    }
}
