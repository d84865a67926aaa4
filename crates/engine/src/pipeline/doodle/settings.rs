//! Which doodle is wanted, and in which style.

use penwalk_art::walker::digits::Digits;
use penwalk_art::walker::rules::MAX_LOOKAHEAD;
use penwalk_core::geom::Length;
use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Color;
use serde::{Deserialize, Serialize};

use super::rules::file_not_name;
use crate::pipeline::limits::{in_range, parsed, people, usage};
use crate::pipeline::{Input, Merit, Touch};

pub(super) const MAX_PENS: u32 = 32;
const MAX_PUPILS: usize = 200;
const MAX_WORD_CHARACTERS: usize = 200;

/// Which doodle to draw, and how. With nothing set, a handsome one is looked for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DoodleSettings {
    /// The same seed always gives the same doodle.
    pub seed: Option<u64>,
    /// Steers the walk with these digits instead, such as `"7203 1145"`.
    pub digits: Option<String>,
    /// Draws a contact sheet of so many doodles, each with its seed.
    pub sheet: Option<u16>,
    /// Tries so many seeds, and keeps the best.
    pub search: Option<u32>,
    /// What a search looks for, if not length.
    pub by: Option<Merit>,
    /// The first seed to try, if not a random one.
    pub from: Option<u64>,
    /// Looks for a doodle of at least so many moves.
    pub min_moves: Option<usize>,
    /// Looks for a doodle that ends so.
    pub ending: Option<WantedEnding>,
    /// The name of built-in rules, or a rule file, if not Monro's.
    pub rules: Option<String>,
    /// How many moves to look ahead, if not as the rules say.
    pub lookahead: Option<u8>,
    /// Draws the field, the tables and the digits, to do the doodle with a pencil.
    pub worksheet: bool,
    /// Shows the finished doodle on the worksheet.
    pub answer: bool,
    /// With `worksheet`, makes so many, each with other digits, and an answer key. Unless told
    /// otherwise, they are short doodles by the main rules alone.
    pub pupils: Option<usize>,
    /// The same, with a sheet for each of these names.
    pub names: Vec<String>,

    /// Grows one line into this instead of walking. Of the settings above, only `seed` counts.
    pub subject: Option<Subject>,
    /// The distance between a grown doodle's lines.
    pub pitch: Option<Length>,
    /// Keeps an SVG shape's size and position instead of fitting it to the page.
    pub true_size: bool,
    /// Multiplies a picture's contrast.
    pub contrast: Option<f32>,
    /// How much to stress a picture's small features; 1 is usual.
    pub detail: Option<f32>,
    /// Puts ink where a picture is light.
    pub invert: bool,

    /// How the line is drawn.
    pub style: Vec<Touch>,
    /// Shares the line's length among so many pens.
    pub pens: Option<u32>,
    /// The pens' colors. The checker style takes the last.
    pub colors: Vec<Color>,
}

/// What a doodle is grown into.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// The whole page.
    Page,
    /// A circle.
    Circle,
    /// A heart.
    Heart,
    /// The filled shapes of an SVG file.
    Shape(Input),
    /// The letters of a word.
    Word(String),
    /// A PNG or JPEG picture.
    Image(Input),
}

/// How a doodle that is looked for should end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(clap::ValueEnum)]
#[non_exhaustive]
pub enum WantedEnding {
    /// Back at its start
    Closed,
    /// With no legal move left
    Trapped,
    /// Either way
    Any,
}

impl Subject {
    /// `page`, `circle`, `heart`, or else the SVG file of that name.
    pub fn shape_named(name: &str) -> Result<Self, Error> {
        Ok(match name.to_lowercase().as_str() {
            "page" => Self::Page,
            "circle" => Self::Circle,
            "heart" => Self::Heart,
            _ => {
                let path = file_not_name(name, "shape", &["page", "circle", "heart"])?;
                Self::Shape(Input::Path(path.into()))
            }
        })
    }

    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        match self {
            Self::Word(word) if word.chars().count() > MAX_WORD_CHARACTERS => Err(bad_word()),
            _ => Ok(()),
        }
    }
}

impl DoodleSettings {
    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        in_range("sheet", self.sheet, 1.0..=400.0)?;
        in_range("search", self.search, 1.0..=1e9)?;
        in_range("lookahead", self.lookahead, 0.0..=MAX_LOOKAHEAD.into())?;
        in_range("contrast", self.contrast, 0.0..=10.0)?;
        in_range("detail", self.detail, 0.0..=10.0)?;
        in_range("pens", self.pens, 1.0..=MAX_PENS.into())?;
        if let Some(pitch) = self.pitch.filter(|pitch| pitch.mm() < 0.05) {
            return Err(usage(message!("[pitch] is {}", pitch), "a pitch is at least 0.05mm"));
        }
        self.subject.iter().try_for_each(Subject::check)?;
        let is_otherwise = self.digits.is_some() || self.sheet.is_some() || self.subject.is_some();
        if self.class_size()?.is_some() && is_otherwise {
            let cause = message!("[pupils] gives each pupil a worksheet with other digits");
            return Err(usage(cause, message!("leave out [digits], [sheet] and any shape")));
        }
        self.own_digits().map(drop)
    }

    pub(super) fn class_size(&self) -> Result<Option<usize>, Error> {
        let count = people("pupils", self.pupils, &self.names, 1..=MAX_PUPILS)?;
        Ok(count.filter(|_| self.worksheet))
    }

    pub(in crate::pipeline) fn input(&self) -> Option<&Input> {
        match self.subject.as_ref()? {
            Subject::Shape(input) | Subject::Image(input) => Some(input),
            _ => None,
        }
    }

    pub(super) fn own_digits(&self) -> Result<Option<Digits>, Error> {
        self.digits.as_deref().map(|digits| parsed("digits", digits)).transpose()
    }
}

pub(super) fn bad_word() -> Error {
    usage(
        message!("[word] is blank or too long"),
        format!("it takes 1 to {MAX_WORD_CHARACTERS} characters"),
    )
}
